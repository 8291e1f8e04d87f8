// Package engine holds what every puzzle shares: its name, the state of a game,
// the clock and the ways a game refuses. The rules are in the packages below it.
package engine

import (
	"errors"
	"fmt"
)

// Kind names a puzzle. The values are stored.
type Kind string

// The puzzles.
const (
	CodeBreaker Kind = "codebreaker"
	Minesweeper Kind = "minesweeper"
)

// Status says whether a game is over, and how. The values are stored.
type Status int

// The states of a game.
const (
	Running Status = 1
	Won     Status = 2
	Lost    Status = 3
)

var (
	// ErrOver refuses a move in a finished game.
	ErrOver = errors.New("the game is over")
	// ErrDamaged reports stored data that no game could have produced.
	ErrDamaged = errors.New("the stored game is damaged")
	// ErrNoLevel reports an id that names no level.
	ErrNoLevel = errors.New("no such level")
)

// Setting names one number of a custom level.
type Setting string

// RangeError refuses a custom level and gives the range that would work with
// the settings that were checked before this one.
type RangeError struct {
	Setting       Setting
	Got, Min, Max int
}

func (e *RangeError) Error() string {
	return fmt.Sprintf("%s must be from %d to %d, not %d", e.Setting, e.Min, e.Max, e.Got)
}

// Check returns a *RangeError unless got is from low to high.
func (s Setting) Check(got, low, high int) error {
	if got < low || got > high {
		return &RangeError{Setting: s, Got: got, Min: low, Max: high}
	}
	return nil
}
