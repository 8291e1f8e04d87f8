package pad

import "pegmine/engine/minesweeper"

// cellTest picks out cells.
type cellTest func(minesweeper.Cell) bool

func (picks cellTest) within(a minesweeper.Area) bool {
	for c := range a.Cells() {
		if picks(c) {
			return true
		}
	}
	return false
}

// nearest searches outwards in square rings, so that its cost depends on how far
// the cell is and not on the board. In a ring, the middle of a side is nearest.
func (picks cellTest) nearest(l minesweeper.Level, from minesweeper.Cell) (best minesweeper.Cell, found bool) {
	reach := max(from.Column, from.Row, l.Columns-1-from.Column, l.Rows-1-from.Row)
	for radius := 0; radius <= reach && !found; radius++ {
		left, right, top, bottom := from.Column-radius, from.Column+radius, from.Row-radius, from.Row+radius
		for _, side := range [...]minesweeper.Area{
			clipped(l, left, top, right, top), clipped(l, left, top+1, left, bottom),
			clipped(l, right, top+1, right, bottom), clipped(l, left+1, bottom, right-1, bottom),
		} {
			for c := range side.Cells() {
				if picks(c) && (!found || distance(c, from) < distance(best, from)) {
					best, found = c, true
				}
			}
		}
	}
	return best, found
}

// clipped is the part of a rectangle that is on the board, which may have no cells.
func clipped(l minesweeper.Level, left, top, right, bottom int) minesweeper.Area {
	return minesweeper.Area{
		First: minesweeper.Cell{Column: max(left, 0), Row: max(top, 0)},
		Last:  minesweeper.Cell{Column: min(right, l.Columns-1), Row: min(bottom, l.Rows-1)},
	}
}

// distance is squared, which keeps its order.
func distance(a, b minesweeper.Cell) int {
	x, y := a.Column-b.Column, a.Row-b.Row
	return x*x + y*y
}

// frame is the pad that holds the most picked cells, of those that hold c and
// all its neighbours. Those are the numbers that decide it and chord it.
func (picks cellTest) frame(l minesweeper.Level, c minesweeper.Cell) minesweeper.Area {
	around := l.Around(c)
	firsts := clipped(l, around.Last.Column+1-Columns, around.Last.Row+1-Rows, around.First.Column, around.First.Row)
	// The pads overlap, so each cell is tested once for all of them.
	picked := make([]minesweeper.Cell, 0, 2*Columns*Rows)
	for n := range (minesweeper.Area{First: At(l, firsts.First).First, Last: At(l, firsts.Last).Last}).Cells() {
		if picks(n) {
			picked = append(picked, n)
		}
	}
	best := Around(l, c)
	most := held(best, picked)
	for first := range firsts.Cells() {
		if n := held(At(l, first), picked); n > most {
			best, most = At(l, first), n
		}
	}
	return best
}

func held(pad minesweeper.Area, cells []minesweeper.Cell) (n int) {
	for _, c := range cells {
		if pad.Contains(c) {
			n++
		}
	}
	return n
}
