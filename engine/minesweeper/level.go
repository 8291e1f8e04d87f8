// Package minesweeper holds the rules, the notation and the solvers of
// Minesweeper.
package minesweeper

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"pegmine/engine"
)

// Level is the shape of a board.
type Level struct {
	// ID is a standard level's name, or a custom one's numbers: "30x16x99".
	ID                   string
	Columns, Rows, Mines int
	// SpareLives is how many mines may be opened without losing. Such a mine shows
	// as Exploded and counts as flagged. It is no part of the ID.
	SpareLives uint8
}

// The settings of a custom level.
const (
	SettingColumns engine.Setting = "columns"
	SettingRows    engine.Setting = "rows"
	SettingMines   engine.Setting = "mines"
)

const (
	minSide = 5
	maxSide = 100
	// safeCells is the 3 × 3 square that the first opening keeps clear.
	safeCells = 9
	customID  = "%dx%dx%d"
)

var levels = []Level{
	{ID: "beginner", Columns: 9, Rows: 9, Mines: 10},
	{ID: "medium", Columns: 16, Rows: 10, Mines: 25},
	{ID: "hard", Columns: 20, Rows: 12, Mines: 40},
	{ID: "expert", Columns: 30, Rows: 16, Mines: 60},
	{ID: "extreme", Columns: 40, Rows: 20, Mines: 60},
	{ID: "marathon", Columns: 80, Rows: 40, Mines: 240},
	{ID: "classic-intermediate", Columns: 16, Rows: 16, Mines: 40},
	{ID: "classic-expert", Columns: 30, Rows: 16, Mines: 99},
}

// Levels lists the standard levels.
func Levels() []Level { return slices.Clone(levels) }

// Custom makes a level of any size, or returns an *engine.RangeError.
func Custom(columns, rows, mines int) (Level, error) {
	if err := cmp.Or(
		SettingColumns.Check(columns, minSide, maxSide),
		SettingRows.Check(rows, minSide, maxSide),
		SettingMines.Check(mines, 1, columns*rows-safeCells),
	); err != nil {
		return Level{}, err
	}
	return Level{ID: fmt.Sprintf(customID, columns, rows, mines), Columns: columns, Rows: rows, Mines: mines}, nil
}

// LevelByID finds a standard or a custom level.
func LevelByID(id string) (Level, error) {
	if i := slices.IndexFunc(levels, func(l Level) bool { return l.ID == id }); i >= 0 {
		return levels[i], nil
	}
	var columns, rows, mines int
	if _, err := fmt.Sscanf(id, customID, &columns, &rows, &mines); err == nil {
		if l, err := Custom(columns, rows, mines); err == nil && l.ID == id {
			return l, nil
		}
	}
	return Level{}, engine.ErrNoLevel
}

// Standard reports whether the level is one of Levels, whatever its lives.
func (l Level) Standard() bool {
	l.SpareLives = 0
	return slices.Contains(levels, l)
}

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
