// Package pad places the cell buttons on a Minesweeper board. It goes by which
// cells are open, hidden or flagged, and never by their numbers or the mines, so
// where it goes tells the player nothing that the board's outline does not.
package pad

import "pegmine/engine/minesweeper"

// The pad's size in cells.
const (
	Columns = 5
	Rows    = 4
)

// At is the pad with its top left on a cell, pushed back onto the board.
func At(l minesweeper.Level, first minesweeper.Cell) minesweeper.Area {
	first.Column, first.Row = max(0, min(first.Column, l.Columns-Columns)), max(0, min(first.Row, l.Rows-Rows))
	return minesweeper.Area{First: first, Last: minesweeper.Cell{Column: first.Column + Columns - 1, Row: first.Row + Rows - 1}}
}

// Around is the pad centred on a cell.
func Around(l minesweeper.Level, c minesweeper.Cell) minesweeper.Area {
	return At(l, minesweeper.Cell{Column: c.Column - Columns/2, Row: c.Row - Rows/2})
}
