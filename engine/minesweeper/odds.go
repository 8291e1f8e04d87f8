package minesweeper

import (
	"context"
	"errors"

	"pegmine/engine"
	"pegmine/engine/minesweeper/internal/count"
	"pegmine/engine/minesweeper/internal/logic"
)

// Odds is the chance of a mine in each cell, taking every layout that fits the
// numbers and the mine total as equally likely.
type Odds struct {
	// Chance has one entry for each cell in reading order, and 0 for open cells.
	// A hidden cell has exactly 0 or 1 only where that is proved.
	Chance []float64
	// Exact is false if the position was too tangled to count, and the chances
	// between 0 and 1 are estimates.
	Exact bool
}

// Chances works out the odds of a position, ignoring its flags. It returns
// engine.ErrDamaged if it finds that no layout fits.
func Chances(ctx context.Context, v View) (Odds, error) {
	b, err := read(v)
	if err != nil {
		return Odds{}, err
	}
	odds, err := solve(ctx, b)
	if err != nil {
		return Odds{}, err
	}
	return oddsOf(b, v.Level, odds), nil
}

// read gives the solvers a view's numbers, and the mines that have cost a life.
func read(v View) (*logic.Board, error) {
	l := v.Level
	if min(l.Columns, l.Rows) < 1 || max(l.Columns, l.Rows) > maxSide || len(v.Faces) != l.size() {
		return nil, engine.ErrDamaged
	}
	b := logic.New(l.Columns, l.Rows, l.Mines)
	i := 0
	for s := range b.Spots() {
		if f := v.Faces[i]; f.Number() {
			b.Show(s, int(f))
		} else if f == Exploded && l.SpareLives > 0 {
			b.Mark(s, logic.Mine)
		}
		i++
	}
	return b, nil
}

func solve(ctx context.Context, b *logic.Board) (logic.Odds, error) {
	odds, err := b.Solve(ctx)
	if errors.Is(err, count.ErrImpossible) {
		err = engine.ErrDamaged
	}
	return odds, err
}

func oddsOf(b *logic.Board, l Level, odds logic.Odds) Odds {
	chance := make([]float64, 0, l.size())
	for s := range b.Spots() {
		chance = append(chance, odds.Chance[s])
	}
	return Odds{chance, odds.Exact}
}

func spotOf(b *logic.Board, c Cell) logic.Spot { return b.Spot(c.Column, c.Row) }

func cellOf(b *logic.Board, s logic.Spot) Cell {
	column, row := b.Place(s)
	return Cell{column, row}
}
