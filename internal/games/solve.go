package games

import (
	"context"
	"errors"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"

	"pegmine/internal/games/rules"
	"pegmine/store"
)

// workBudget is how long one job may hold a worker.
const workBudget = 5 * time.Second

// pool runs slow work on all cores but one, which stays free for presses.
type pool struct{ workers *semaphore.Weighted }

func newPool() *pool { return &pool{semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)-1)))} }

// Work waits for a worker and runs work with a deadline. Running out of time is
// store.ErrBusy. Never call it inside a transaction.
func Work[T any](ctx context.Context, c *Core, work func(context.Context) (T, error)) (result T, err error) {
	if c.pool.workers.Acquire(ctx, 1) != nil {
		return result, store.ErrBusy
	}
	defer c.pool.workers.Release(1)
	ctx, cancel := context.WithTimeout(ctx, workBudget)
	defer cancel()
	if result, err = work(ctx); errors.Is(err, context.DeadlineExceeded) {
		err = store.ErrBusy
	}
	return result, err
}

// MayHint reports whether the game has a hint to give, as long as it runs.
func (g *Game) MayHint() bool { return g.Rules.Hints && g.Moves > 0 }

// Hinted reports whether a hint has been taken since the last move.
func (g *Game) Hinted() bool { return g.HintedAt == g.Moves }

// Hint solves a running game that Look returned, and hands the advice to the
// input. The game is unranked only then, and not at all if it has moved on. It is slow.
func (c *Core) Hint(ctx context.Context, call *Call, asked *Game, near rules.Move, in Input) (*Game, error) {
	if !asked.MayHint() {
		return nil, Impossible
	}
	advice, err := Work(ctx, c, func(ctx context.Context) (rules.Advice, error) { return asked.position.Advise(ctx, near) })
	if err != nil {
		return nil, err
	}
	return c.act(ctx, call, asked.ID, func(t *Turn) error {
		if t.Moves != asked.Moves {
			return nil
		}
		t.HintedAt, t.Advice = t.Moves, &advice
		return errors.Join(t.resume(), in.Apply(t))
	})
}

// Reviewable reports whether the game is over and has moves to look back on.
func (g *Game) Reviewable() bool { return g.Over() && g.Moves > 0 }

// History reads the moves of a Reviewable game that Look returned.
func (c *Core) History(ctx context.Context, call *Call, g *Game) ([]rules.Move, error) {
	if !g.Reviewable() {
		return nil, Impossible
	}
	stored, err := view(ctx, c, call, func(tx tx) ([]store.Move, error) { return tx.Moves(g.ID) })
	switch {
	case err != nil:
		return nil, err
	case len(stored) == 0:
		return nil, Gone
	}
	return g.position.History(stored)
}
