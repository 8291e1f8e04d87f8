package pad

import "pegmine/engine/minesweeper"

// Follow is where the pad goes after a move on the cell last. It stays while it
// holds a part of the edge, and otherwise goes to the part nearest to that move.
func Follow(v minesweeper.View, pad minesweeper.Area, last minesweeper.Cell) minesweeper.Area {
	on := func(g ground) cellTest {
		return func(c minesweeper.Cell) bool { return v.At(c) == minesweeper.Hidden && groundOf(v, c) == g }
	}
	// A typed move may be anywhere, and the pad joins it.
	here := pad.Contains(last)
	// Leftovers hold the pad only for a player who is using flags.
	if here && v.Beside(last, minesweeper.Flagged) > 0 && on(leftover).within(pad) {
		return pad
	}
	for _, g := range wanted {
		if here && on(g).within(pad) {
			return pad
		}
		if c, ok := on(g).nearest(v.Level, last); ok {
			return on(g).frame(v.Level, c)
		}
	}
	return pad
}
