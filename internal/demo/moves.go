package demo

import (
	"cmp"
	"context"
	"slices"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/games"
	"pegmine/internal/games/rules"
)

// input is a games.Input.
type input func(*games.Turn) error

func (in input) Apply(t *games.Turn) error { return in(t) }

// hand plays one game, knowing only what its board shows.
type hand struct {
	*history
	ctx      context.Context
	careless float64
}

func (h hand) playOut(t *games.Turn) (err error) {
	for err == nil && !t.Over() {
		err = h.step(t)
	}
	return err
}

func (h hand) step(t *games.Turn) error {
	if t.Kind == engine.CodeBreaker {
		return t.Play(rules.Move{Row: h.row(t.View().Code)})
	}
	return h.sweep(t)
}

// row is a code that fits every clue, or after a blunder only the first.
func (h hand) row(board rules.Code) codebreaker.Row {
	turns := board.Turns
	if h.rng.Float64() < h.careless {
		turns = turns[:min(1, len(turns))]
	}
	codes := h.codes.of(board.Level)
	// The answer fits, so the search ends.
	for i := h.rng.IntN(len(codes)); ; i = (i + 1) % len(codes) {
		if !slices.ContainsFunc(turns, func(t codebreaker.Turn) bool { return codebreaker.Score(codes[i], t.Guess) != t.Clue }) {
			return codes[i]
		}
	}
}

// codeBook has every code of the levels that have been played.
type codeBook map[codebreaker.Level][]codebreaker.Row

func (b codeBook) of(l codebreaker.Level) []codebreaker.Row {
	if b[l] != nil {
		return b[l]
	}
	rows := []codebreaker.Row{{}}
	for range l.Pegs {
		var longer []codebreaker.Row
		for _, row := range rows {
			for peg := range l.Colours {
				longer = append(longer, append(slices.Clip(row), codebreaker.Peg(peg+1)))
			}
		}
		rows = longer
	}
	b[l] = slices.DeleteFunc(rows, func(row codebreaker.Row) bool {
		_, err := codebreaker.New(l, row)
		return err != nil
	})
	return b[l]
}

// sweep opens every cell that is proved safe, or else the safest. A blunder opens any cell.
func (h hand) sweep(t *games.Turn) error {
	open := func(c minesweeper.Cell) error {
		return t.Play(rules.Move{Move: minesweeper.Move{Action: minesweeper.Open, Cell: c}})
	}
	view := t.View().Field.View
	if !t.Begun() {
		return open(rules.Centre(view.Level))
	}
	hidden := slices.DeleteFunc(slices.Collect(view.Level.Area().Cells()), func(c minesweeper.Cell) bool { return view.At(c) != minesweeper.Hidden })
	// A minefield forgives no blunder, so people take more care.
	const care = 3
	if h.rng.Float64() < h.careless/care {
		return open(hidden[h.rng.IntN(len(hidden))])
	}
	odds, err := minesweeper.Chances(h.ctx, view)
	if err != nil {
		return err
	}
	risk := func(c minesweeper.Cell) float64 { return odds.Chance[view.Level.Index(c)] }
	slices.SortStableFunc(hidden, func(a, b minesweeper.Cell) int { return cmp.Compare(risk(a), risk(b)) })
	err = open(hidden[0])
	for _, c := range hidden[1:] {
		if err == nil && risk(c) == 0 && t.View().Field.At(c) == minesweeper.Hidden {
			err = open(c)
		}
	}
	return err
}
