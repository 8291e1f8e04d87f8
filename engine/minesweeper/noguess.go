package minesweeper

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"

	"pegmine/engine/minesweeper/internal/noguess"
)

// ErrNoBoard reports that no board without a guess was found within the budget.
var ErrNoBoard = errors.New("no board without a guess was found")

// NoGuessMines is the most mines that a no-guess board may have: the density of
// 30 × 16 with 130, and room for the first opening.
func NoGuessMines(columns, rows int) int {
	return min(columns*rows*130/(30*16), columns*rows-safeCells)
}

// LayNoGuess places the mines so that logic alone wins from the first opening.
// At the standard levels it redraws, so every layout that steps of one or two
// numbers can solve is equally likely; a board too dense or too large for that
// is repaired instead. It returns ErrNoBoard rather than a board that needs a
// guess, and an *engine.RangeError for more mines than NoGuessMines.
func LayNoGuess(ctx context.Context, l Level, first Cell, rng *rand.Rand) (Layout, error) {
	if err := cmp.Or(
		SettingColumns.Check(l.Columns, minSide, maxSide),
		SettingRows.Check(l.Rows, minSide, maxSide),
		SettingMines.Check(l.Mines, 1, NoGuessMines(l.Columns, l.Rows)),
	); err != nil {
		return nil, err
	}
	if !l.Area().Contains(first) {
		return nil, ErrOffBoard
	}
	f := noguess.NewField(l.Columns, l.Rows, l.Mines, first.Column, first.Row, rng)
	if !f.Generate(ctx) {
		return nil, cmp.Or(ctx.Err(), ErrNoBoard)
	}
	mines := newCellSet(l)
	for column, row := range f.Mines() {
		mines.add(l.Index(Cell{column, row}))
	}
	return Layout(mines), nil
}
