package logic

import (
	"cmp"
	"context"
	"slices"

	"pegmine/engine/minesweeper/internal/count"
)

// Odds is the chance of a mine in each cell. A chance of 0 or 1 is a proof,
// even in an estimate.
type Odds struct {
	// Chance is indexed by Spot.
	Chance []float64
	Exact  bool
	// Work measures the effort spent, in the units of count.Budget.
	Work       int
	logLayouts float64
}

// cellWork is how many bytes take about as long to count as one cell to read.
const cellWork = 4

// Solve works out the odds and marks every cell that they prove. It returns
// count.ErrImpossible if no layout fits.
func (b *Board) Solve(ctx context.Context) (Odds, error) {
	b.Deduce()
	if !b.possible() {
		return Odds{}, count.ErrImpossible
	}
	p, spots := b.problem(b.edge())
	res, err := count.Chances(ctx, p)
	if err != nil {
		return Odds{}, err
	}
	chance := make([]float64, len(b.cells))
	for s := range b.cells {
		switch b.cells[s].state {
		case Unknown:
			chance[s] = res.Free
		case Mine:
			chance[s] = 1
		}
	}
	for i, s := range spots {
		chance[s] = res.Chance[i]
	}
	for s, p := range chance {
		switch {
		case b.cells[s].state != Unknown:
		case p == 0:
			b.Mark(Spot(s), Safe)
		case p == 1:
			b.Mark(Spot(s), Mine)
		}
	}
	return Odds{chance, res.Exact, res.Work + cellWork*len(b.cells), res.LogLayouts}, nil
}

// Risk is the chance of a mine in any of some cells.
type Risk struct {
	Chance float64
	Exact  bool
	// Work is the effort spent beyond that of the odds.
	Work int
}

// Risk weighs opening some cells at once on a solved board. They are not
// independent: each is weighed given that those before it were safe.
func (b *Board) Risk(ctx context.Context, o Odds, cells []Spot) (Risk, error) {
	r := Risk{Exact: o.Exact}
	for i, s := range cells {
		if o.Chance[s] == 1 {
			r.Chance = 1
			break
		}
		r.Chance += (1 - r.Chance) * o.Chance[s]
		if i == len(cells)-1 || b.State(s) == Safe {
			continue
		}
		b = b.Clone()
		b.Mark(s, Safe)
		var err error
		if o, err = b.Solve(ctx); err != nil {
			// Only an estimate can have missed that the cell must be a mine.
			r.Chance = 1
			break
		}
		r.Exact, r.Work = r.Exact && o.Exact, r.Work+o.Work
	}
	return r, ctx.Err()
}

// possible reports whether each number, and the total, can still be met.
func (b *Board) possible() bool {
	for s := range b.cells {
		if c := &b.cells[s]; c.need != 0 && (c.need < 0 || int(c.need) > c.unknown.count()) {
			return false
		}
	}
	return 0 <= b.mines && b.mines <= b.unknown
}

// problem states what some numbers say, and lists the cells that it names.
func (b *Board) problem(numbers []Spot) (count.Problem, []Spot) {
	size := 0
	for _, n := range numbers {
		size += b.cells[n].unknown.count()
	}
	var (
		rules = make([]count.Rule, len(numbers))
		cells = make([]int, 0, size)
		spots = make([]Spot, 0, size)
		// names holds each cell's place in spots, plus one.
		names = make([]uint16, len(b.cells))
	)
	for i, n := range numbers {
		first := len(cells)
		for s := range b.within(n, b.cells[n].unknown) {
			if names[s] == 0 {
				spots = append(spots, s)
				names[s] = uint16(len(spots))
			}
			cells = append(cells, int(names[s])-1)
		}
		rules[i] = count.Rule{Cells: cells[first:], Mines: int(b.cells[n].need)}
	}
	return count.Problem{Rules: rules, Cells: len(spots), Free: b.unknown - len(spots), Mines: b.mines}, spots
}

// Tie is the difference below which two chances are the same but for rounding.
const Tie = 1e-9

// Safest lists the hidden cells with the lowest chance of a mine.
func (b *Board) Safest(o Odds) []Spot {
	lowest := 1.0
	for s := range b.Spots() {
		if b.State(s) != Open {
			lowest = min(lowest, o.Chance[s])
		}
	}
	var safest []Spot
	for s := range b.Spots() {
		if p := o.Chance[s]; b.State(s) != Open && (p == lowest || lowest > 0 && p < lowest+Tie) {
			safest = append(safest, s)
		}
	}
	return safest
}

// Nearest is the first of the cells that are nearest to another.
func (b *Board) Nearest(cells []Spot, to Spot) Spot {
	return slices.MinFunc(cells, func(s, t Spot) int { return cmp.Compare(b.Distance(s, to), b.Distance(t, to)) })
}
