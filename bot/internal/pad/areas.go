package pad

import (
	"math"

	"pegmine/engine/minesweeper"
)

// Fits reports whether one pad covers an area.
func Fits(a minesweeper.Area) bool {
	return a.Last.Column-a.First.Column < Columns && a.Last.Row-a.First.Row < Rows
}

// Split cuts an area into a grid of at most so many columns and rows, in parts
// of nearly one size that do not overlap. Each part Fits if the grid allows it.
// Otherwise the parts are to be split again, into a grid much like this one.
func Split(a minesweeper.Area, columns, rows int) (grid [][]minesweeper.Area) {
	width, height := a.Last.Column-a.First.Column+1, a.Last.Row-a.First.Row+1
	padsAcross, padsDown := (width+Columns-1)/Columns, (height+Rows-1)/Rows
	across, down := padsAcross, padsDown
	if across > columns || down > rows {
		across, down = min(root(across), columns), min(root(down), rows)
	}
	// Cuts fall between pads, so that no part needs more pads than its share.
	cut := func(part, parts, pads, length int) int { return part * pads / parts * length / pads }
	for y := range down {
		var line []minesweeper.Area
		for x := range across {
			line = append(line, minesweeper.Area{
				First: minesweeper.Cell{Column: a.First.Column + cut(x, across, padsAcross, width), Row: a.First.Row + cut(y, down, padsDown, height)},
				Last:  minesweeper.Cell{Column: a.First.Column + cut(x+1, across, padsAcross, width) - 1, Row: a.First.Row + cut(y+1, down, padsDown, height) - 1},
			})
		}
		grid = append(grid, line)
	}
	return grid
}

func root(n int) int { return int(math.Ceil(math.Sqrt(float64(n)))) }

// Over is the pad that covers an area that Fits, with what it has to spare on both sides.
func Over(l minesweeper.Level, a minesweeper.Area) minesweeper.Area {
	return At(l, minesweeper.Cell{Column: (a.First.Column + a.Last.Column + 2 - Columns) / 2, Row: (a.First.Row + a.Last.Row + 2 - Rows) / 2})
}
