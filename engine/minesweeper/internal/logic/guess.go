package logic

import (
	"cmp"
	"context"
	"math"
	"slices"

	"pegmine/engine/minesweeper/internal/count"
	"pegmine/engine/minesweeper/internal/endgame"
)

// The limits on choosing a guess. They count work, not time, so that a review
// finds the same guess as a hint.
const (
	// lookBudget is in the units of count.Budget.
	lookBudget = count.Budget / 2
	// The endgame is searched from endLayouts down, for at most endSteps.
	endLayouts = 4000
	endSteps   = 4_000_000
	// freeTries is how many cells that touch no number are looked at.
	freeTries = 8
)

// How a position is valued after a guess, where 1 is a board that has opened up.
const (
	// stall is the loss expected with just one safe cell to go on from. Each
	// further one multiplies it by fade.
	stall, fade = 0.06, 0.4
	// stuck is the worth of having none, before the risk of the next guess.
	stuck = 0.92
	// runnerUp is the weight of the second safest cell in that risk.
	runnerUp = 0.2
	// tossWeight is how much of the risk that lies in tosses is forgiven. It is
	// not all, since tosses may overlap.
	tossWeight = 0.9
)

// Choice is the best guesses of a position, all equally good.
type Choice struct {
	Cells []Spot
	// Toss says that no clue can ever settle these cells, so they come first even
	// if others are safer.
	Toss bool
}

// guesser looks ahead from a solved board.
type guesser struct {
	board *Board
	odds  Odds
	work  int
}

// Guess chooses where to guess on a solved board that has no safe cell: a toss
// that cannot be avoided, else the best move of an endgame, else the cell that
// is likeliest to get through both this guess and the next.
func (b *Board) Guess(ctx context.Context, o Odds) (Choice, error) {
	if !o.Exact {
		return Choice{Cells: b.Plainest(o)}, nil
	}
	g := guesser{board: b, odds: o}
	paid, tosses := g.weighTosses(ctx)
	if len(tosses) > 0 {
		return Choice{tosses, true}, ctx.Err()
	}
	cells := b.searchEndgame(o)
	if len(cells) == 0 {
		cells = g.lookAhead(ctx, paid)
	}
	if len(cells) == 0 {
		cells = b.Plainest(o)
	}
	return Choice{Cells: cells}, ctx.Err()
}

// Plainest lists those of the safest cells that are likeliest to be a zero.
func (b *Board) Plainest(o Odds) []Spot {
	cells, most := b.Safest(o), 0.0
	for _, s := range cells {
		most = max(most, b.promise(o, s))
	}
	return slices.DeleteFunc(cells, func(s Spot) bool { return b.promise(o, s) < most-Tie })
}

// promise is roughly the chance that a cell's undecided neighbours are all safe.
func (b *Board) promise(o Odds, s Spot) float64 {
	promise := 1.0
	for _, d := range &b.neighbours {
		if b.State(s+d) == Unknown {
			promise *= 1 - o.Chance[s+d]
		}
	}
	return promise
}

// solve solves a board that supposes something, and gives the chance of that.
// It reports false once the budget is spent.
func (g *guesser) solve(ctx context.Context, b *Board) (o Odds, chance float64, ok bool) {
	if g.work+g.odds.Work > lookBudget || ctx.Err() != nil {
		return o, 0, false
	}
	o, err := b.Solve(ctx)
	g.work += max(o.Work, cellWork*len(b.cells))
	if err != nil {
		return o, 0, true
	}
	return o, math.Exp(o.logLayouts - g.odds.logLayouts), o.Exact
}

// weighTosses gives the part of each cell's risk that lies in tosses, and lists
// the cells of the tosses that are certain.
func (g *guesser) weighTosses(ctx context.Context) (paid []float64, unavoidable []Spot) {
	paid = make([]float64, len(g.board.cells))
	for _, t := range g.board.tosses() {
		_, chance, ok := g.solve(ctx, t.suppose(g.board))
		if !ok {
			break
		}
		for _, s := range t.cells() {
			paid[s] = min(paid[s]+chance, g.odds.Chance[s])
		}
		// The other half of the layouts have the mines on the other side.
		if chance > 0.5-Tie {
			unavoidable = append(unavoidable, t.cells()...)
		}
	}
	return paid, unavoidable
}

func (b *Board) searchEndgame(o Odds) []Spot {
	if b.unknown > endgame.MaxCells || o.logLayouts > math.Log(endLayouts+0.5) {
		return nil
	}
	problem, spots := b.problem(b.edge())
	for s := range b.Spots() {
		if b.State(s) == Unknown && b.free(s) {
			spots = append(spots, s)
		}
	}
	p := endgame.Position{Neighbours: make([]endgame.Set, len(spots)), Rules: []endgame.Rule{{Cells: 1<<len(spots) - 1, Mines: b.mines}}}
	for _, r := range problem.Rules {
		rule := endgame.Rule{Mines: r.Mines}
		for _, c := range r.Cells {
			rule.Cells |= 1 << c
		}
		p.Rules = append(p.Rules, rule)
	}
	for i, s := range spots {
		for j, t := range spots {
			if b.touches(s, t) {
				p.Neighbours[i] |= 1 << j
			}
		}
	}
	var best []Spot
	for _, i := range endgame.Best(p, endSteps) {
		best = append(best, spots[i])
	}
	return best
}

// lookAhead lists the cells with the best outlook. The risk that a cell pays in
// tosses counts in its favour.
func (g *guesser) lookAhead(ctx context.Context, paid []float64) []Spot {
	safety := func(s Spot) float64 { return 1 - g.odds.Chance[s] + tossWeight*paid[s] }
	cells := g.board.candidates(g.odds)
	slices.SortStableFunc(cells, func(s, t Spot) int { return cmp.Compare(safety(t), safety(s)) })
	var best []Spot
	most := 2 * Tie
	for _, s := range cells {
		switch score := safety(s) * g.outlook(ctx, s, (most-Tie)/safety(s)); {
		case score > most+Tie:
			best, most = []Spot{s}, score
		case score > most-Tie:
			best = append(best, s)
		}
	}
	return best
}

// candidates lists the undecided cells that could tell something. Of those that
// touch no number, it keeps the few with the fewest such cells as neighbours.
func (b *Board) candidates(o Odds) []Spot {
	type ranked struct {
		spot    Spot
		free    int
		promise float64
	}
	var cells []Spot
	var inland []ranked
	free := make([]bool, len(b.cells))
	for s := range b.Spots() {
		free[s] = b.State(s) == Unknown && b.free(s)
	}
	for s := range b.Spots() {
		switch {
		case b.State(s) != Unknown:
		case free[s]:
			r := ranked{spot: s, promise: b.promise(o, s)}
			for _, d := range &b.neighbours {
				if free[s+d] {
					r.free++
				}
			}
			if r.free < len(b.neighbours) && !b.dead(s) {
				inland = append(inland, r)
			}
		case !b.dead(s):
			cells = append(cells, s)
		}
	}
	slices.SortStableFunc(inland, func(a, b ranked) int { return cmp.Or(cmp.Compare(a.free, b.free), cmp.Compare(b.promise, a.promise)) })
	for _, r := range inland[:min(len(inland), freeTries)] {
		cells = append(cells, r.spot)
	}
	return cells
}

// outlook is the mean worth of the positions that a cell leads to if it is safe.
// It is 0 if that is below floor, if the cell can show only one number, or if
// the budget runs out.
func (g *guesser) outlook(ctx context.Context, s Spot, floor float64) float64 {
	// Each number counts as worth 1 until it has been tried.
	outlook, untried := 1.0, 1.0
	for number := g.board.around(s, Mine); untried > Tie && number <= len(g.board.neighbours); number++ {
		if outlook < floor {
			return 0
		}
		b := g.board.Clone()
		b.Show(s, number)
		o, chance, ok := g.solve(ctx, b)
		if chance /= 1 - g.odds.Chance[s]; !ok || chance > 1-Tie {
			return 0
		}
		if chance > 0 {
			outlook, untried = outlook-chance*(1-b.worth(o)), untried-chance
		}
	}
	return outlook
}

// worth values a solved board by its safe cells that could tell something, or
// failing those by its safest guesses that could.
func (b *Board) worth(o Odds) float64 {
	safe, lowest, second := 0, 1.0, 1.0
	for i := range b.cells {
		switch s, p := Spot(i), o.Chance[i]; {
		case b.State(s) != Safe && b.State(s) != Unknown, p > 0 && p >= second, b.dead(s):
		case p == 0:
			safe++
		default:
			lowest, second = min(lowest, p), max(lowest, p)
		}
	}
	switch {
	case b.unknown == 0:
		return 1
	case safe > 0:
		return 1 - stall*math.Pow(fade, float64(safe-1))
	}
	// Where nothing can tell anything, what is left is about a coin toss.
	return stuck * (1 - (1-runnerUp)*min(lowest, 0.5) - runnerUp*min(second, 0.5))
}

// dead reports whether a hidden cell's number is plain beforehand, because its
// undecided neighbours are just those of some numbers.
func (b *Board) dead(s Spot) bool {
	var rest window
	for i, d := range &b.neighbours {
		if b.State(s+d) == Unknown {
			rest |= neighbourBits[i]
		}
	}
	for dy := -2; dy <= 2; dy++ {
		for dx := -2; dx <= 2; dx++ {
			if theirs := b.cells[s+Spot(dy*b.stride+dx)].unknown.moved(dx, dy) &^ centreBit; theirs&^rest == 0 {
				rest &^= theirs
			}
		}
	}
	return rest == 0
}

// free reports whether a cell touches no number.
func (b *Board) free(s Spot) bool { return b.around(s, Open) == 0 }

// around counts a cell's neighbours in a state.
func (b *Board) around(s Spot, state State) int {
	n := 0
	for _, d := range &b.neighbours {
		if b.State(s+d) == state {
			n++
		}
	}
	return n
}
