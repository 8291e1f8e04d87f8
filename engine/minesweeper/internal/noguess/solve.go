package noguess

import "math/bits"

// The solver asks what a player could deduce, and knowing the layout lets it do
// so without counting. A number decides its undecided neighbours exactly when
// they are all mines or all safe. Two numbers decide the cells that they do not
// share exactly when those of one are all mines and those of the other all
// safe. Both are tests on sets, made for many cells at once.

// restart hides everything and makes the first opening.
func (f *Field) restart() {
	for y := margin; y < f.end; y++ {
		l := &f.lines[y]
		*l = line{mines: l.mines, hiddenMines: l.mines, hiddenSafe: f.full.without(l.mines), compared: f.full}
	}
	f.top, f.bottom = f.end, 0
	f.decide(f.firstY, bit(f.firstX))
}

// decide opens the safe cells and flags the mines among some cells of a row.
func (f *Field) decide(y int, cells row) {
	f.lines[y].decide(cells)
	f.wake(y)
}

func (l *line) decide(cells row) {
	l.open = l.open.or(l.hiddenSafe.and(cells))
	l.hiddenSafe = l.hiddenSafe.without(cells)
	l.hiddenMines = l.hiddenMines.without(cells)
}

// nearOpen is the cells of a row that are open or touch an open cell.
func (f *Field) nearOpen(y int) row {
	return f.lines[y-1].open.or(f.lines[y].open).or(f.lines[y+1].open).spread()
}

// nearHidden is the cells of a row that are undecided or touch an undecided cell.
func (f *Field) nearHidden(y int) row {
	return f.lines[y-1].hidden().or(f.lines[y].hidden()).or(f.lines[y+1].hidden()).spread()
}

// wake has the numbers around a row looked at again.
func (f *Field) wake(y int) { f.top, f.bottom = min(f.top, y-1), max(f.bottom, y+1) }

// solve deduces all it can, and reports whether that wins. Once every mine is
// found, the mine total shows the rest to be safe.
func (f *Field) solve() bool {
	for {
		f.singles()
		var mines, safe row
		for y := margin; y < f.end; y++ {
			mines, safe = mines.or(f.lines[y].hiddenMines), safe.or(f.lines[y].hiddenSafe)
		}
		if mines.empty() || safe.empty() {
			return true
		}
		if !f.pairs() {
			return false
		}
	}
}

// singles takes every step that needs one number.
func (f *Field) singles() {
	bottom := f.bottom
	for y := max(f.top, margin); y <= bottom && y < f.end; {
		l := (*[3]line)(f.lines[y-1:])
		moved := false
		for {
			mines := l[0].hiddenMines.or(l[1].hiddenMines).or(l[2].hiddenMines).spread()
			safe := l[0].hiddenSafe.or(l[1].hiddenSafe).or(l[2].hiddenSafe).spread()
			ready := l[1].open.and(mines.xor(safe))
			if ready.empty() {
				break
			}
			cells := ready.spread()
			l[0].decide(cells)
			l[1].decide(cells)
			l[2].decide(cells)
			moved = true
		}
		if moved {
			y, bottom = max(y-2, margin), max(bottom, y+2)
		} else {
			y++
		}
	}
	f.top, f.bottom = f.end, 0
}

// pairs takes a step that needs two numbers, and reports whether there was one.
// It tries only numbers whose surroundings have changed since it last did.
func (f *Field) pairs() bool {
	for y := margin; y < f.end; y++ {
		l := (*[3]line)(f.lines[y-1:])
		hidden := l[1].hidden()
		if changed := hidden.xor(l[1].compared).spread(); !changed.empty() {
			l[0].stale, l[1].stale, l[2].stale = l[0].stale.or(changed), l[1].stale.or(changed), l[2].stale.or(changed)
			l[1].compared = hidden
		}
	}
	for y := margin; y < f.end; y++ {
		l := &f.lines[y]
		stale := l.stale.and(l.open)
		if !stale.empty() {
			stale = stale.and(f.nearHidden(y))
		}
		for !stale.empty() {
			x := stale.first()
			if f.compare(x, y) {
				l.stale = stale
				return true
			}
			stale = stale.rest()
		}
		l.stale = row{}
	}
	return false
}

// compare tries a number with each that shares a cell with it. It works on the
// 7 × 7 square around the number, 8 bits to a row.
func (f *Field) compare(x, y int) bool {
	const (
		centre = 3*8 + 3
		own    = 0x070707 << (centre - 9)
	)
	var mines, safe, open uint64
	for i := range 7 {
		l := &f.lines[y-3+i]
		mines |= l.hiddenMines.byteAt(x-3) << (8 * i)
		safe |= l.hiddenSafe.byteAt(x-3) << (8 * i)
		open |= l.open.byteAt(x-3) << (8 * i)
	}
	hidden := mines | safe
	reach := hidden & own
	reach |= reach<<1 | reach>>1
	reach |= reach<<8 | reach>>8
	var decided uint64
	for others := reach & open; others != 0; others &= others - 1 {
		other := bits.RotateLeft64(own, bits.TrailingZeros64(others)-centre)
		ours, theirs := own&^other, other&^own
		if ours&safe|theirs&mines == 0 || ours&mines|theirs&safe == 0 {
			decided |= (ours | theirs) & hidden
		}
	}
	for i := range 7 {
		if cells := decided >> (8 * i) & 0xff; cells != 0 {
			f.decide(y-3+i, rowOf(cells, x-3))
		}
	}
	return decided != 0
}
