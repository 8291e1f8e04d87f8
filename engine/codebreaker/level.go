// Package codebreaker holds the rules, the notation and the solver of Code
// Breaker, in which the player finds a hidden row of coloured pegs.
package codebreaker

import (
	"cmp"
	"fmt"
	"slices"

	"pegmine/engine"
	"pegmine/engine/codebreaker/internal/solver"
)

// Level is the shape of a game.
type Level struct {
	// ID is a standard level's name, or a custom one's numbers: "4p6c10r2".
	ID                  string
	Pegs, Colours, Rows int
	// Repeats is how often one colour may appear in the code.
	Repeats int
}

// The settings of a custom level.
const (
	SettingPegs    engine.Setting = "pegs"
	SettingColours engine.Setting = "colours"
	SettingRows    engine.Setting = "rows"
	SettingRepeats engine.Setting = "repeats"
)

// The largest level is the largest that one chat message can draw.
const (
	maxPegs    = solver.MaxPegs
	maxColours = 10
	maxRows    = 20
)

const customID = "%dp%dc%dr%d"

var levels = []Level{
	{"easy", 3, 5, 10, 1},
	{"medium", 4, 6, 8, 1},
	{"hard", 5, 7, 15, 2},
	{"extreme", 6, 7, 20, 3},
	{"master-easy", 4, 6, 10, 1},
	{"master-medium", 5, 8, 12, 1},
	{"master-hard", 6, 9, 15, 2},
	{"master-extreme", 7, 10, 20, 3},
	{"classic", 4, 6, 10, 4},
}

// Levels lists the standard levels.
func Levels() []Level { return slices.Clone(levels) }

// Custom makes a level of any size, or returns an *engine.RangeError.
func Custom(pegs, colours, rows, repeats int) (Level, error) {
	if err := cmp.Or(
		SettingPegs.Check(pegs, 2, maxPegs),
		SettingColours.Check(colours, 2, maxColours),
		SettingRows.Check(rows, 1, maxRows),
	); err != nil {
		return Level{}, err
	}
	// With fewer repeats the colours run out before the holes are full.
	fewest := (pegs + colours - 1) / colours
	if err := SettingRepeats.Check(repeats, fewest, pegs); err != nil {
		return Level{}, err
	}
	return Level{fmt.Sprintf(customID, pegs, colours, rows, repeats), pegs, colours, rows, repeats}, nil
}

// LevelByID finds a standard or a custom level.
func LevelByID(id string) (Level, error) {
	if i := slices.IndexFunc(levels, func(l Level) bool { return l.ID == id }); i >= 0 {
		return levels[i], nil
	}
	var pegs, colours, rows, repeats int
	if _, err := fmt.Sscanf(id, customID, &pegs, &colours, &rows, &repeats); err == nil {
		if l, err := Custom(pegs, colours, rows, repeats); err == nil && l.ID == id {
			return l, nil
		}
	}
	return Level{}, engine.ErrNoLevel
}
