package minesweeper

import (
	"iter"
	"strconv"
)

// Cell is a place on the board, counted from 0 at the top left.
type Cell struct{ Column, Row int }

// ColumnName is a column's letters: A to Z, then AA, AB and so on.
func ColumnName(column int) string {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	last := letters[column%len(letters):][:1]
	if column < len(letters) {
		return last
	}
	return ColumnName(column/len(letters)-1) + last
}

// String is the cell as players write it, such as "C4".
func (c Cell) String() string { return ColumnName(c.Column) + strconv.Itoa(c.Row+1) }

// Area is a rectangle of cells, both corners included.
type Area struct{ First, Last Cell }

// Contains reports whether the cell is in the area.
func (a Area) Contains(c Cell) bool {
	return a.First.Column <= c.Column && c.Column <= a.Last.Column &&
		a.First.Row <= c.Row && c.Row <= a.Last.Row
}

// Cells yields the area's cells in reading order.
func (a Area) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for row := a.First.Row; row <= a.Last.Row; row++ {
			for column := a.First.Column; column <= a.Last.Column; column++ {
				if !yield(Cell{column, row}) {
					return
				}
			}
		}
	}
}

// Area is the whole board.
func (l Level) Area() Area { return Area{Last: Cell{l.Columns - 1, l.Rows - 1}} }

// Around is the 3 × 3 square centred on a cell, cut off by the board's edges.
func (l Level) Around(c Cell) Area {
	return Area{
		First: Cell{max(c.Column-1, 0), max(c.Row-1, 0)},
		Last:  Cell{min(c.Column+1, l.Columns-1), min(c.Row+1, l.Rows-1)},
	}
}

// Index is a cell's place in reading order.
func (l Level) Index(c Cell) int { return c.Row*l.Columns + c.Column }

func (l Level) cell(index int) Cell { return Cell{index % l.Columns, index / l.Columns} }

func (l Level) size() int { return l.Columns * l.Rows }
