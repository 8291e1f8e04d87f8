// Package minesweeper holds the rules, the notation and the solvers of
// Minesweeper.
package minesweeper

import (
	"cmp"
	"fmt"
	"slices"

	"pegmine/engine"
)

// Level is the shape of a board.
type Level struct {
	// ID is a standard level's name, or a custom one's numbers: "30x16x99".
	ID                   string
	Columns, Rows, Mines int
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
	{"beginner", 9, 9, 10},
	{"medium", 16, 10, 25},
	{"hard", 20, 12, 40},
	{"expert", 30, 16, 60},
	{"extreme", 40, 20, 60},
	{"marathon", 80, 40, 240},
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
	return Level{fmt.Sprintf(customID, columns, rows, mines), columns, rows, mines}, nil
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

// Standard reports whether the level is one of Levels.
func (l Level) Standard() bool { return slices.Contains(levels, l) }
