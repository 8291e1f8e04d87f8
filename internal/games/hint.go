package games

import (
	"context"
	"errors"

	"pegmine/internal/games/rules"
)

// MayHint reports whether the game has a hint to give, as long as it runs.
func (g *Game) MayHint() bool { return g.Rules.Hints && g.Moves > 0 }

// Hinted reports whether a hint has been taken since the last move.
func (g *Game) Hinted() bool { return g.HintedAt == g.Moves }

// Hint solves a running game that Look returned, and hands the advice to the
// input. The game is unranked only then, and not at all if it has moved on. It is slow.
func (c *Core) Hint(ctx context.Context, call *Call, asked *Game, near rules.Focus, in Input) (*Game, error) {
	if !asked.MayHint() {
		return nil, Impossible
	}
	advice, err := Work(ctx, c, call, Short, func(ctx context.Context) (rules.Advice, error) { return asked.position.Advise(ctx, near) })
	if err != nil {
		return nil, err
	}
	return c.act(ctx, call, asked.ID, func(t *Turn) error {
		if t.Moves != asked.Moves {
			return nil
		}
		t.HintedAt, t.Advice = t.Moves, &advice
		return errors.Join(t.Resume(), in.Apply(t))
	})
}
