// Package picture draws Minesweeper boards as PNG files and whole games as
// animated GIFs. The pictures hold no words, and everything that colour tells
// is also told by a shape. All functions are safe for concurrent use.
package picture

import "pegmine/engine/minesweeper"

// Marks are drawn over a board. Whatever lies off the board is left out.
type Marks struct {
	// Pad is outlined, and its letters and numbers are lit on the axes.
	Pad *minesweeper.Area
	// Last is the cell of the last move, which gets four dark corners.
	Last *minesweeper.Cell
	// Hint lists the cells that get a ring.
	Hint []minesweeper.Cell
	// Places are outlined and labelled.
	Places []Place
	// Window, if set, is the only part of the board that Board draws.
	Window *minesweeper.Area
}

// Board is a PNG of the board.
func Board(v minesweeper.View, m Marks) []byte {
	return encodePNG(newScene(v, m, kitFor(sizeOf(m.window(v)))))
}

func (m Marks) window(v minesweeper.View) minesweeper.Area {
	if m.Window == nil {
		return v.Level.Area()
	}
	onBoard := func(c minesweeper.Cell) minesweeper.Cell {
		return minesweeper.Cell{Column: min(max(c.Column, 0), v.Level.Columns-1), Row: min(max(c.Row, 0), v.Level.Rows-1)}
	}
	first, last := onBoard(m.Window.First), onBoard(m.Window.Last)
	return minesweeper.Area{First: first, Last: minesweeper.Cell{Column: max(first.Column, last.Column), Row: max(first.Row, last.Row)}}
}

func sizeOf(a minesweeper.Area) minesweeper.Level {
	return minesweeper.Level{Columns: a.Last.Column - a.First.Column + 1, Rows: a.Last.Row - a.First.Row + 1}
}

// Odds is Board with the chance of a mine on each hidden or flagged cell: a
// tick for exactly 0, a mine for exactly 1, and otherwise a percentage from 1
// to 99. A key to the colours stands below. chance has one entry for each cell,
// in reading order.
func Odds(v minesweeper.View, chance []float64, m Marks) []byte {
	m.Window = nil
	s := newScene(v, m, oddsKitFor(v.Level))
	for i, f := range v.Faces {
		if f == minesweeper.Hidden || f == minesweeper.Flagged {
			s.looks[i] = s.looks[i].withChance(chance[i])
		}
	}
	s.key = drawKey(s.frame().Dx(), s.kit.size)
	return encodePNG(s)
}
