package logic

import "slices"

// tie is the difference below which two chances are the same but for rounding.
const tie = 1e-9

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
		if p := o.Chance[s]; b.State(s) != Open && (p == lowest || lowest > 0 && p < lowest+tie) {
			safest = append(safest, s)
		}
	}
	return safest
}

// Guess chooses among equally safe cells the one likeliest to lead on: that
// whose undecided neighbours are likeliest to be all safe, as in a corner.
func (b *Board) Guess(o Odds, cells []Spot, near Spot) Spot {
	promise := make([]float64, len(cells))
	for i, s := range cells {
		promise[i] = 1
		for _, d := range &b.neighbours {
			if b.State(s+d) == Unknown {
				promise[i] *= 1 - o.Chance[s+d]
			}
		}
	}
	best, most := nearest{board: b, to: near}, slices.Max(promise)
	for i, s := range cells {
		if promise[i] > most-tie {
			best.offer(Lesson{Cell: s})
		}
	}
	return best.Cell
}
