package minesweeper

import (
	"context"
	"slices"

	"pegmine/engine/minesweeper/internal/logic"
)

// Judgement weighs a move against the best on offer.
type Judgement struct {
	// Sound is true of a move that is provably safe. When no cell is, it is true
	// of any guess that Advise could give, and of one about as safe as Best.
	Sound bool
	// Chance is that of the move hitting a mine.
	Chance float64
	// Best is the nearest provably safe cell, or else the guess that Advise would
	// give, or the safest if that one is Unavoidable. ChanceAtBest is its chance of a mine.
	Best         Cell
	ChanceAtBest float64
	// Estimate marks a position too tangled to count.
	Estimate bool
}

// leeway is how much riskier than the best a sound guess may be.
const leeway = 0.03

// Judge weighs an opening or a chord by what the player could see before it. It
// returns ErrNoEffect for a move that opens no cell, and the errors of Advise.
func Judge(ctx context.Context, v View, m Move) (Judgement, error) {
	j, _, err := judge(ctx, v, m, m.Cell)
	return j, err
}

func judge(ctx context.Context, v View, m Move, near Cell) (Judgement, Odds, error) {
	b, err := read(v)
	if err == nil {
		err = inPlay(v)
	}
	if err != nil {
		return Judgement{}, Odds{}, err
	}
	cells := opens(b, v.Level, m, func(i int) bool { return v.Faces[i] == Hidden })
	if len(cells) == 0 || m.Action == Chord && !v.satisfied(m.Cell) {
		return Judgement{}, Odds{}, ErrNoEffect
	}
	odds, err := solve(ctx, b)
	if err != nil {
		return Judgement{}, Odds{}, err
	}
	risk, err := b.Risk(ctx, odds, cells)
	if err != nil {
		return Judgement{}, Odds{}, err
	}
	best, sound := b.Nearest(b.Safest(odds), spotOf(b, near)), risk.Chance == 0
	if odds.Chance[best] > 0 {
		choice, err := b.Guess(ctx, odds)
		if err != nil {
			return Judgement{}, Odds{}, err
		}
		// A toss that is still to come excuses no risk elsewhere.
		if !choice.Toss {
			best = b.Nearest(choice.Cells, spotOf(b, near))
		}
		advised := len(cells) == 1 && slices.Contains(choice.Cells, cells[0])
		sound = advised || risk.Chance < 1 && risk.Chance <= odds.Chance[best]+leeway
	}
	return Judgement{sound, risk.Chance, cellOf(b, best), odds.Chance[best], !risk.Exact}, oddsOf(b, v.Level, odds), nil
}

// opens lists the cells that a move would open, before any cascade. hidden
// reports whether the cell at an index is neither open nor flagged.
func opens(b *logic.Board, l Level, m Move, hidden func(int) bool) []logic.Spot {
	area := Area{m.Cell, m.Cell}
	switch {
	case !l.Area().Contains(m.Cell), m.Action != Open && m.Action != Chord:
		return nil
	case m.Action == Chord:
		area = l.Around(m.Cell)
	}
	var cells []logic.Spot
	for c := range area.Cells() {
		if hidden(l.Index(c)) {
			cells = append(cells, spotOf(b, c))
		}
	}
	return cells
}
