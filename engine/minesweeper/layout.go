package minesweeper

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"

	"pegmine/engine/minesweeper/internal/noguess"
)

// Layout says where the mines are: one bit for each cell in reading order,
// lowest bit first. It is stored as it is.
type Layout []byte

// Lay places the mines clear of the square around the first opening. Every such
// layout is equally likely.
func Lay(l Level, first Cell, rng *rand.Rand) Layout {
	safe := l.Around(first)
	free := make([]int, 0, l.size())
	for c := range l.Area().Cells() {
		if !safe.Contains(c) {
			free = append(free, l.Index(c))
		}
	}
	mines := newCellSet(l)
	for n := range l.Mines {
		pick := n + rng.IntN(len(free)-n)
		free[n], free[pick] = free[pick], free[n]
		mines.add(free[n])
	}
	return Layout(mines)
}

// LayAt places the mines on the given cells, which must be on the board.
func LayAt(l Level, cells ...Cell) Layout {
	mines := newCellSet(l)
	for _, c := range cells {
		mines.add(l.Index(c))
	}
	return Layout(mines)
}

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
