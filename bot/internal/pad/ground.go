package pad

import "pegmine/engine/minesweeper"

// ground is what a cell is to the pad.
type ground uint8

const (
	// settled cells are open or flagged.
	settled ground = iota
	// edge cells are hidden and touch an open one.
	edge
	// inland cells are hidden and touch no open one.
	inland
	// leftover cells are those of the edge that are some open cell's only closed
	// neighbour. They can only be mines, and many players never flag them.
	leftover
)

// wanted is the order in which the pad looks for ground. It gets as far as
// inland when mines wall the open area in.
var wanted = [...]ground{edge, inland, leftover}

func groundOf(v minesweeper.View, c minesweeper.Cell) ground {
	if v.At(c) != minesweeper.Hidden {
		return settled
	}
	g := inland
	for n := range v.Level.Around(c).Cells() {
		if !v.At(n).Number() {
			continue
		}
		if onlyClosed(v, n, c) {
			return leftover
		}
		g = edge
	}
	return g
}

// onlyClosed reports whether all the cells around centre are open but c.
func onlyClosed(v minesweeper.View, centre, c minesweeper.Cell) bool {
	for n := range v.Level.Around(centre).Cells() {
		if n != c && !v.At(n).Number() {
			return false
		}
	}
	return true
}
