// Package noguess lays mines so that logic alone clears the board.
package noguess

import (
	"context"
	"iter"
	"math"
	"math/bits"
	"math/rand/v2"
)

// margin surrounds the board, so that looking three cells away needs no check.
// A row's 128 bits therefore hold up to 122 columns.
const margin = 3

// line is one row of the layout and of the solver's progress.
type line struct {
	mines                         row
	hiddenMines, hiddenSafe, open row
	// compared is what was hidden when pairs last looked, and stale the numbers
	// that it has yet to try.
	compared, stale row
}

func (l *line) hidden() row { return l.hiddenMines.or(l.hiddenSafe) }

// Field is a board being laid. Its coordinates include the margin.
type Field struct {
	columns, rows, mines int
	firstX, firstY       int
	rng                  *rand.Rand
	lines                []line
	// full is a whole row, and end is just below the last one.
	full row
	end  int
	// top and bottom bound the rows where one number may decide something.
	top, bottom int
}

// NewField is an empty board that will be opened at a column and row. The mines
// must fit outside the square around that cell.
func NewField(columns, rows, mines, firstColumn, firstRow int, rng *rand.Rand) *Field {
	return &Field{
		columns: columns, rows: rows, mines: mines, firstX: firstColumn + margin, firstY: firstRow + margin,
		rng: rng, lines: make([]line, rows+2*margin), end: rows + margin,
		full: below(columns + margin).without(below(margin)),
	}
}

// Mines yields the column and row of each mine.
func (f *Field) Mines() iter.Seq2[int, int] {
	return func(yield func(column, row int) bool) {
		for y := range f.lines {
			for r := f.lines[y].mines; !r.empty(); r = r.rest() {
				if !yield(r.first()-margin, y-margin) {
					return
				}
			}
		}
	}
}

const (
	// maxDraws is ample wherever worthRedrawing holds.
	maxDraws = 2000
	// maxRepairs is how many layouts are repaired before giving up.
	maxRepairs = 50
)

// Generate lays the mines. It reports false if it ran out of budget or the
// context ended, and then the layout must not be used.
func (f *Field) Generate(ctx context.Context) bool {
	if f.worthRedrawing() && f.redraw(ctx) {
		return true
	}
	for i := 0; i < maxRepairs && ctx.Err() == nil; i++ {
		if f.draw(); f.repair(ctx) {
			return true
		}
	}
	return false
}

// redraw draws until a layout can be solved, which favours none of those that can.
func (f *Field) redraw(ctx context.Context) bool {
	for i := 0; i < maxDraws && ctx.Err() == nil; i++ {
		f.draw()
		if f.restart(); f.solve() {
			return true
		}
	}
	return false
}

// worthRedrawing reports whether enough random layouts can be solved.
func (f *Field) worthRedrawing() bool {
	cells := float64(f.columns * f.rows)
	return cells*math.Pow(float64(f.mines)/cells, 5) < 0.25
}

// draw lays the mines at random, clear of the first opening. It takes a column
// and a row from a few random bits each, and passes over any that miss the board
// or hit a taken cell, so every layout is equally likely.
func (f *Field) draw() {
	for y := margin; y < f.end; y++ {
		f.lines[y].mines = f.opening(y)
	}
	xBits, yBits := bits.Len(uint(f.columns-1)), bits.Len(uint(f.rows-1))
	var random uint64
	for left, spare := f.mines, 0; left > 0; spare -= xBits + yBits {
		if spare < xBits+yBits {
			random, spare = f.rng.Uint64(), 64
		}
		x, y := int(random&(1<<xBits-1)), int(random>>xBits&(1<<yBits-1))
		random >>= xBits + yBits
		if y < f.rows {
			l := &f.lines[y+margin]
			mine := bit(x + margin).and(f.full).without(l.mines)
			l.mines = l.mines.or(mine)
			left -= mine.count()
		}
	}
	for y := f.firstY - 1; y <= f.firstY+1; y++ {
		f.lines[y].mines = f.lines[y].mines.without(f.opening(y))
	}
}

// opening is a row's part of the square around the first opening.
func (f *Field) opening(y int) row {
	if y < f.firstY-1 || y > f.firstY+1 {
		return row{}
	}
	return bit(f.firstX).spread()
}
