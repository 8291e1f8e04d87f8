package minesweeper

import (
	"pegmine/engine"
)

// Face is what a cell shows. 0 to 8 are open cells and their numbers.
type Face uint8

// The faces of cells that show no number. The last three appear only after a
// loss, but for a mine that has cost a spare life, which is Exploded.
const (
	Hidden Face = 9 + iota
	Flagged
	Mine
	Exploded
	WrongFlag
)

// Number reports whether the face is that of an open, safe cell.
func (f Face) Number() bool { return f < Hidden }

// View is all that the player may see of a board.
type View struct {
	Level Level
	// Faces has one entry for each cell, in reading order.
	Faces []Face
}

// At is the face of a cell.
func (v View) At(c Cell) Face { return v.Faces[v.Level.Index(c)] }

// Beside counts the cells with a face in the square around a cell. On a
// level with spare lives, an Exploded mine also counts as Flagged.
func (v View) Beside(centre Cell, f Face) int {
	n := 0
	for c := range v.Level.Around(centre).Cells() {
		if at := v.At(c); at == f || f == Flagged && at == Exploded && v.Level.SpareLives > 0 {
			n++
		}
	}
	return n
}

// satisfied reports a number that has as many flags beside it as it says.
func (v View) satisfied(c Cell) bool {
	return v.At(c).Number() && v.Beside(c, Flagged) == int(v.At(c))
}

// MinesLeft is the counter: mines minus flags and spare lives lost, which can
// fall below zero.
func (g *Game) MinesLeft() int {
	if g.status == engine.Won {
		return 0
	}
	return g.level.Mines - g.flags.count() - min(g.exploded(), int(g.level.SpareLives))
}

// View shows the board. A won board has every hidden mine flagged, and a lost one
// shows its mines and its wrong flags.
func (g *Game) View() View {
	l := g.level
	// Most of a large board is open for most of the game, so it is quicker to cover the rest.
	faces := make([]Face, l.size())
	copy(faces, g.numbers)
	for i := range g.open.others(l).all() {
		faces[i] = Hidden
	}
	flag := Flagged
	if g.status == engine.Lost {
		flag = WrongFlag
	}
	for i := range g.flags.all() {
		faces[i] = flag
	}
	for i := range g.mines.all() {
		switch {
		case g.open.has(i):
			faces[i] = Exploded
		case g.status == engine.Running:
		case g.flags.has(i) || g.status == engine.Won:
			faces[i] = Flagged
		default:
			faces[i] = Mine
		}
	}
	return View{l, faces}
}

// ThreeBV is the fewest openings that clear the board without chords: one for
// each cascade, and one for each number that no cascade reaches. It is 0 while
// the game is running, since it would tell of hidden cells.
func (g *Game) ThreeBV() int {
	if g.status == engine.Running || !g.Started() {
		return 0
	}
	fresh := New(g.level)
	fresh.mines, fresh.numbers = g.mines, g.numbers
	return fresh.openingsLeft()
}
