package minesweeper

import (
	"slices"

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
	faces := g.numbers()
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

// numbers counts the mines in the square around each cell. It does so on a board
// with a border, where every square is whole, and then cuts the border off.
func (g *Game) numbers() []Face {
	columns, width := g.level.Columns, g.level.Columns+2
	bordered := make([]Face, width*(g.level.Rows+2))
	for i := range g.mines.all() {
		square := bordered[i+2*(i/columns):]
		for _, left := range [...]int{0, width, 2 * width} {
			square[left]++
			square[left+1]++
			square[left+2]++
		}
	}
	numbers := bordered[:0]
	for row := range g.level.Rows {
		numbers = append(numbers, bordered[(row+1)*width+1:][:columns]...)
	}
	return slices.Clip(numbers)
}

// ThreeBV is the fewest openings that clear the board without chords: one for
// each cascade, and one for each number that no cascade reaches. It is 0 while
// the game is running, since it would tell of hidden cells.
func (g *Game) ThreeBV() int {
	if g.status == engine.Running || !g.Started() {
		return 0
	}
	fresh := New(g.level)
	fresh.mines = g.mines
	return fresh.openingsLeft()
}
