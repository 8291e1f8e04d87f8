package count

import (
	"context"
	"math"
)

const (
	estimateRounds = 40
	// shrinkage is how far each estimate is drawn towards the board's density. Rules
	// that overlap count the same evidence twice and grow too sure, and a chance of 0 or 1
	// would claim a proof.
	shrinkage = 0.1
	// trace keeps a count of cells above zero.
	trace = 0.005
	// maxOdds bounds what one rule may say of a cell, so that rounds settle.
	maxOdds = 1e3
)

// estimate replaces the chances that are not proofs, by belief propagation:
// each rule tells each of its cells the odds that it sees, given what the other
// rules told its other cells. The mine total acts as odds common to all cells.
func estimate(ctx context.Context, p Problem, res *Result) error {
	told := make([][maxRules]float64, len(p.Rules))
	for r := range told {
		for i := range told[r] {
			told[r][i] = 1
		}
	}
	odds := make([]float64, p.Cells)
	for c := range odds {
		odds[c] = 1
	}
	mines := float64(max(p.Mines, 0)) + trace
	common := mines / (float64(max(p.Cells+p.Free-p.Mines, 0)) + trace)
	density := chanceOf(common)
	for range estimateRounds {
		if err := ctx.Err(); err != nil {
			return err
		}
		for r, rule := range p.Rules {
			tell(rule, &told[r], odds, common)
		}
		expected := float64(p.Free)*chanceOf(common) + trace
		for _, o := range odds {
			expected += chanceOf(o * common)
		}
		common *= mines / expected
		common = min(max(common, 1/maxOdds), maxOdds)
	}
	shrunk := func(odds float64) float64 { return (1-shrinkage)*chanceOf(odds) + shrinkage*density }
	for c, o := range odds {
		if known := res.Chance[c]; known != 0 && known != 1 {
			res.Chance[c] = shrunk(o * common)
		}
	}
	res.Free = shrunk(common)
	return nil
}

func chanceOf(odds float64) float64 { return odds / (1 + odds) }

// tell renews what one rule says of its cells.
func tell(rule Rule, told *[maxRules]float64, odds []float64, common float64) {
	var heard [maxRules]float64
	for i, c := range rule.Cells {
		heard[i] = odds[c] / told[i] * common
	}
	for i, c := range rule.Cells {
		// ways[k+1] weighs the layouts with k mines in the other cells.
		ways := [maxRules + 2]float64{1: 1}
		for j, o := range heard[:len(rule.Cells)] {
			for k := rule.Mines + 1; k > 1 && j != i; k-- {
				ways[k] += ways[k-1] * o
			}
		}
		says := min(max(ways[rule.Mines]/ways[rule.Mines+1], 1/maxOdds), maxOdds)
		// Going only half way stops neighbouring rules from swinging each other.
		says = math.Sqrt(says * told[i])
		odds[c] *= says / told[i]
		told[i] = says
	}
}
