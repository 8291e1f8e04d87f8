package minesweeper

import (
	"context"
	"slices"

	"pegmine/engine"
	"pegmine/engine/minesweeper/internal/logic"
)

// Reason is the kind of argument behind a hint. An argument may rely on flags,
// but only on those that logic proves right. A guess has the zero Reason.
type Reason int

// The reasons, simplest first.
const (
	// OneNumber is a number whose mines are all flagged, or one with just as
	// many hidden neighbours as mines.
	OneNumber Reason = iota + 1
	// TwoNumbers compares two numbers that share hidden cells.
	TwoNumbers
	// Pattern says that every way to fit several numbers agrees on the cell.
	Pattern
	// MineCount needs the number of mines on the whole board.
	MineCount
)

// HintKind is what a hint says of its cell.
type HintKind int

// The kinds of hint.
const (
	// HintSafe is a safe cell with no flag.
	HintSafe HintKind = iota + 1
	// HintMine is an unflagged mine that helps to prove a safe cell.
	HintMine
	// HintWrongFlag is a safe cell with a flag.
	HintWrongFlag
	// HintGuess is the best cell to try when none is provably safe. It need
	// not be the safest, since what a cell could reveal counts too. It is flagged
	// only if all the best guesses are.
	HintGuess
)

// Hint is a next move and the argument for it.
type Hint struct {
	Kind   HintKind
	Cell   Cell
	Reason Reason
	// Numbers are the open cells that prove it, in reading order: one for
	// OneNumber, two for TwoNumbers, more for Pattern and none for MineCount.
	Numbers []Cell
	// Chance is that of a mine, for HintGuess.
	Chance float64
	// Estimate marks a guess in a position too tangled to count: Chance is
	// approximate, and a safe cell may have been missed.
	Estimate bool
	// Unavoidable marks a 50/50 that no clue can ever settle, which comes before
	// any safer guess.
	Unavoidable bool
}

// Advise gives a hint: a flag that is provably wrong, else the next step on the
// simplest way to a safe cell, else the best guess. Of equal hints it gives the
// one nearest to near. It returns ErrNotStarted or engine.ErrOver unless the
// board is in play, and engine.ErrDamaged if it finds that no layout fits.
func Advise(ctx context.Context, v View, near Cell) (Hint, error) {
	shown, err := read(v)
	if err == nil {
		err = inPlay(v)
	}
	if err != nil {
		return Hint{}, err
	}
	solved := shown.Clone()
	odds, err := solve(ctx, solved)
	if err != nil {
		return Hint{}, err
	}
	// From here on, shown is what the player has rightly worked out.
	var wrong []logic.Spot
	for i, f := range v.Faces {
		if f != Flagged {
			continue
		}
		switch s := spotOf(shown, v.Level.cell(i)); solved.State(s) {
		case logic.Mine:
			shown.Mark(s, logic.Mine)
		case logic.Safe:
			wrong = append(wrong, s)
		}
	}
	from := shown.Spot(min(max(near.Column, 0), v.Level.Columns-1), min(max(near.Row, 0), v.Level.Rows-1))
	if len(wrong) > 0 {
		lesson, err := shown.Explain(ctx, wrong, from)
		return hintOf(shown, HintWrongFlag, lesson), err
	}
	safest := solved.Safest(odds)
	if odds.Chance[safest[0]] == 0 {
		lesson, err := shown.NextLesson(ctx, safest, from)
		return hintOf(shown, HintSafe, lesson), err
	}
	choice, err := solved.Guess(ctx, odds)
	if err != nil {
		return Hint{}, err
	}
	flagged := func(s logic.Spot) bool { return v.At(cellOf(shown, s)) == Flagged }
	if bare := slices.DeleteFunc(slices.Clone(choice.Cells), flagged); len(bare) > 0 {
		choice.Cells = bare
	}
	s := solved.Nearest(choice.Cells, from)
	return Hint{Kind: HintGuess, Cell: cellOf(shown, s), Chance: odds.Chance[s], Estimate: !odds.Exact, Unavoidable: choice.Toss}, nil
}

func inPlay(v View) error {
	open, spare := 0, v.Level.SpareLives
	for _, f := range v.Faces {
		switch {
		case f.Number():
			open++
		case f == Exploded && spare > 0:
			spare--
		case f > Flagged:
			return engine.ErrOver
		}
	}
	switch open {
	case 0:
		return ErrNotStarted
	case len(v.Faces) - v.Level.Mines, len(v.Faces):
		return engine.ErrOver
	}
	return nil
}

// hintOf words a lesson. safe is the kind to give it if it proves a safe cell.
func hintOf(b *logic.Board, safe HintKind, l logic.Lesson) Hint {
	h := Hint{Kind: safe, Cell: cellOf(b, l.Cell), Reason: Pattern}
	if l.State == logic.Mine {
		h.Kind = HintMine
	}
	switch len(l.Numbers) {
	case 0:
		h.Reason = MineCount
	case 1:
		h.Reason = OneNumber
	case 2:
		h.Reason = TwoNumbers
	}
	for _, s := range l.Numbers {
		h.Numbers = append(h.Numbers, cellOf(b, s))
	}
	return h
}
