package noguess

import (
	"context"
	"slices"
)

const (
	// maxScatters and maxSwaps bound the repair of one layout; maxSwaps is per cell.
	maxScatters = 300
	maxSwaps    = 4
	// setback is how many decided cells a scatter may cost. With none allowed, a
	// wall of mines could seldom be broken.
	setback = 12
)

// repair moves mines where the solver is stuck. It reports true only after a
// pass from the first opening that needed no change.
func (f *Field) repair(ctx context.Context) bool {
	swaps, scatters := 0, 0
	for ctx.Err() == nil {
		if f.restart(); f.solve() {
			return true
		}
		for solved := false; !solved; solved = f.solve() {
			if swaps++; swaps > maxSwaps*f.columns*f.rows {
				return false
			}
			// Going both ways keeps the edge as dense as the rest of the board.
			// Strict turns could undo each other for ever.
			if outwards := f.rng.IntN(2) == 0; f.swap(outwards) || f.swap(!outwards) {
				continue
			}
			if scatters++; scatters > maxScatters || ctx.Err() != nil {
				return false
			}
			f.scatter()
		}
	}
	return false
}

// swap moves a mine from the edge of the open area to a cell that touches no
// number, or the other way. Both are undecided, and a step decides every cell
// that it depends on, so the steps taken so far still hold.
func (f *Field) swap(outwards bool) bool {
	side := func(y int, cells row, edge bool) row {
		if edge {
			return cells.and(f.nearOpen(y))
		}
		return cells.without(f.nearOpen(y))
	}
	from, ok := f.pick(func(y int) row { return side(y, f.lines[y].hiddenMines, outwards) })
	if !ok {
		return false
	}
	to, ok := f.pick(func(y int) row { return side(y, f.lines[y].hiddenSafe, !outwards) })
	if ok {
		f.flip(from)
		f.flip(to)
	}
	return ok
}

// scatter is for when no swap is left, at the end or behind a wall of mines: a
// mine between the open and the undecided cells goes anywhere. That can spoil an
// early step, and on a narrow board all that follows it, so then it is taken back.
func (f *Field) scatter() {
	from, found := f.pick(func(y int) row {
		return f.lines[y].mines.and(f.nearOpen(y)).and(f.nearHidden(y))
	})
	to, room := f.pick(func(y int) row { return f.full.without(f.lines[y].mines).without(f.opening(y)) })
	if !found || !room {
		return
	}
	before, undecided := slices.Clone(f.lines), f.undecided()
	f.flip(from)
	f.flip(to)
	if f.restart(); !f.solve() && f.undecided() > undecided+setback {
		f.lines = before
	}
}

func (f *Field) undecided() int {
	n := 0
	for y := margin; y < f.end; y++ {
		n += f.lines[y].hidden().count()
	}
	return n
}

// place is one cell.
type place struct {
	y    int
	cell row
}

// flip adds or removes a mine in an undecided cell.
func (f *Field) flip(p place) {
	l := &f.lines[p.y]
	l.mines, l.hiddenMines, l.hiddenSafe = l.mines.xor(p.cell), l.hiddenMines.xor(p.cell), l.hiddenSafe.xor(p.cell)
	l.compared = l.compared.without(p.cell)
	f.wake(p.y)
}

// pick chooses at random from a set, given row by row, unless it is empty.
func (f *Field) pick(set func(y int) row) (place, bool) {
	total := 0
	for y := margin; y < f.end; y++ {
		total += set(y).count()
	}
	if total == 0 {
		return place{}, false
	}
	n := f.rng.IntN(total)
	for y := margin; ; y++ {
		r := set(y)
		if n >= r.count() {
			n -= r.count()
			continue
		}
		for range n {
			r = r.rest()
		}
		return place{y, bit(r.first())}, true
	}
}
