// Package count works out the chance of a mine in each cell by counting the
// layouts that fit. Cells that share no number form independent regions; each
// is counted by its number of mines, and the mine total ties them together.
package count

import (
	"cmp"
	"context"
	"errors"
	"slices"
)

// Rule says how many mines some cells hold. It has from 1 to 8 cells, and a
// cell is in at most 8 rules.
type Rule struct {
	Cells []int
	Mines int
}

// Problem is the undecided part of a board.
type Problem struct {
	Rules []Rule
	// Cells is how many cells the rules name. They are numbered from 0.
	Cells int
	// Free is how many other cells there are.
	Free int
	// Mines is the total in both kinds of cell.
	Mines int
}

// Result holds the chances of a mine. A chance of 0 or 1 is always a proof,
// even in an estimate.
type Result struct {
	Chance []float64
	// Free is the chance in each cell that no rule names.
	Free  float64
	Exact bool
	// LogLayouts is the natural logarithm of the number of layouts, if Exact.
	LogLayouts float64
	// Work measures the effort spent, in the units of Budget.
	Work int
}

// Budget is the most bytes that the tables of one count may take. Time is
// proportional to them, so this bounds it too, alike on every machine.
const Budget = 4 << 20

// ErrImpossible reports a problem that no layout fits.
var ErrImpossible = errors.New("no layout fits")

// Chances solves a problem, or estimates it if that would exceed Budget.
func Chances(ctx context.Context, p Problem) (Result, error) {
	res, regions, err := countRegions(ctx, p)
	if err != nil {
		return Result{}, err
	}
	if !res.Exact {
		shareApart(regions, res.Chance)
		return res, estimate(ctx, p, &res)
	}
	root := join(regions)
	rest := binomials(p.Free, p.Mines-root.low, len(root.weights))
	var mined, empty wide
	for i, w := range root.weights {
		if rest[i].m != 0 {
			w, left := w.times(rest[i]), p.Mines-root.low-i
			mined = mined.plus(w.times(wide{m: float64(left)}))
			empty = empty.plus(w.times(wide{m: float64(p.Free - left)}))
		}
	}
	layouts := dot(root.weights, rest)
	if layouts.m == 0 {
		return Result{}, ErrImpossible
	}
	res.Free, res.LogLayouts = share(mined, empty), layouts.log()
	root.share(rest, res.Chance)
	return res, nil
}

// Proofs is what the rules prove without the mine total: only chances of 0 and
// 1 mean anything.
func Proofs(ctx context.Context, p Problem) (Result, error) {
	res, regions, err := countRegions(ctx, p)
	shareApart(regions, res.Chance)
	return res, err
}

// countRegions counts the regions that fit the budget, smallest first, so that
// one tangle does not hide the proofs elsewhere.
func countRegions(ctx context.Context, p Problem) (Result, []*region, error) {
	res := Result{Chance: slices.Repeat([]float64{0.5}, p.Cells), Free: 0.5, Exact: true}
	g := newGraph(p)
	orders := g.regions()
	slices.SortStableFunc(orders, func(a, b []*box) int { return cmp.Compare(len(a), len(b)) })
	c := counter{index: map[tally]int32{}}
	regions := make([]*region, 0, len(orders))
	for _, order := range orders {
		if err := ctx.Err(); err != nil {
			return Result{}, nil, err
		}
		r, ok := c.count(order)
		switch {
		case !ok:
			res.Exact = false
		case len(r.weights) == 0:
			return Result{}, nil, ErrImpossible
		default:
			regions = append(regions, r)
		}
	}
	res.Work = c.bytes
	return res, regions, ctx.Err()
}

func shareApart(regions []*region, chance []float64) {
	for _, r := range regions {
		r.share(slices.Repeat([]wide{one}, len(r.weights)), chance)
	}
}

// group is a node in a balanced tree of regions. Each region needs the product
// of all the others, which the tree gives in little more memory than one product.
type group struct {
	series
	left, right *group
	leaf        *region
}

func join(regions []*region) *group {
	switch len(regions) {
	case 0:
		return &group{series: series{weights: []wide{one}}}
	case 1:
		return &group{series: regions[0].series, leaf: regions[0]}
	}
	left, right := join(regions[:len(regions)/2]), join(regions[len(regions)/2:])
	return &group{series: left.times(right.series), left: left, right: right}
}

// share writes the chances of the group's cells. For each number of mines in
// the group, outside has the ways to lay the rest of the board.
func (g *group) share(outside []wide, chance []float64) {
	if g.leaf != nil {
		g.leaf.share(outside, chance)
	}
	if g.left == nil {
		return
	}
	for _, pair := range [][2]*group{{g.left, g.right}, {g.right, g.left}} {
		rest := make([]wide, len(pair[0].weights))
		for i := range rest {
			rest[i] = dot(pair[1].weights, outside[i:])
		}
		pair[0].share(rest, chance)
	}
}
