package codebreaker

import (
	"context"
	"slices"

	"pegmine/engine/codebreaker/internal/solver"
)

// RowReview is what one played row achieved.
type RowReview struct {
	// Before and After count the codes that fitted without and with its clue.
	Before, After int
	// Contradicts is the number, from 1, of the first earlier row whose clue this
	// row goes against, or 0. A row with empty holes goes against a clue only if
	// every way of filling them would.
	Contradicts int
	// Suggestion is what Advise would have played instead.
	Suggestion Row
}

// ReviewGame reviews each played row. It returns engine.ErrDamaged for turns
// that no game could have.
func ReviewGame(ctx context.Context, l Level, turns []Turn) ([]RowReview, error) {
	played, err := packTurns(l, turns)
	if err != nil {
		return nil, err
	}
	codes := solver.NewSpace(l.shape()).All()
	// The repeat limit binds only the code: breaking it contradicts no clue.
	fillings := solver.NewSpace(solver.Shape{Pegs: l.Pegs, Colours: l.Colours, Repeats: l.Pegs})
	before, err := takeCensus(ctx, codes)
	if err != nil {
		return nil, err
	}
	reviews := make([]RowReview, len(turns))
	for i, turn := range played {
		codes.Narrow(turn)
		after, err := takeCensus(ctx, codes)
		if err != nil {
			return nil, err
		}
		contradicted := slices.IndexFunc(played[:i], func(earlier solver.Turn) bool {
			return fillings.Alone(earlier, turn.Guess) == solver.Options{}
		})
		reviews[i] = RowReview{before.Count, after.Count, contradicted + 1, l.suggest(before, i)}
		before = after
	}
	return reviews, nil
}
