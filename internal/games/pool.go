package games

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"pegmine/store"
)

// Lane is a queue for slow work. Each has its own workers, so that a hint never
// waits behind somebody's export.
type Lane int

// The lanes.
const (
	// Short is for work of milliseconds, such as a hint.
	Short Lane = iota
	// Long is for work of up to seconds: reviews, replays, exports and large no-guess boards.
	Long
)

// budgets are how long one job may hold a worker.
var budgets = [...]time.Duration{Short: 5 * time.Second, Long: 20 * time.Second}

// jobsEach is how many jobs a player may have: one that runs and one that waits,
// which lets a quick second press through.
const jobsEach = 2

// pool shares the workers fairly. A player's jobs queue for a worker one at a
// time, so everybody who waits gets a turn before anybody gets a second.
type pool struct {
	lanes [len(budgets)]*semaphore.Weighted

	mu      sync.Mutex
	players map[store.ID]*queue
}

// queue is one player's jobs.
type queue struct {
	jobs int
	turn *semaphore.Weighted
}

// longWorkers is two on any machine. One player could keep a single one to
// themselves, and more could take all the database's readers, which an export
// holds for as long as it runs.
const longWorkers = 2

// newPool leaves a core to the presses. Short has two workers even so, or one
// player could keep it to themselves.
func newPool() *pool {
	spare := int64(runtime.GOMAXPROCS(0) - 1)
	return &pool{
		lanes:   [...]*semaphore.Weighted{Short: semaphore.NewWeighted(max(2, spare)), Long: semaphore.NewWeighted(longWorkers)},
		players: map[store.ID]*queue{},
	}
}

// join returns nil if the player has all the jobs that they may have.
func (p *pool) join(player store.ID) *queue {
	p.mu.Lock()
	defer p.mu.Unlock()
	q := p.players[player]
	if q == nil {
		q = &queue{turn: semaphore.NewWeighted(1)}
		p.players[player] = q
	}
	if q.jobs == jobsEach {
		return nil
	}
	q.jobs++
	return q
}

func (p *pool) leave(player store.ID, q *queue) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if q.jobs--; q.jobs == 0 {
		delete(p.players, player)
	}
}

// Work waits for the player's turn and a worker, and runs work with a deadline.
// Running out of time is store.ErrBusy. Load anything large inside work, and
// never call Work inside a transaction.
func Work[T any](ctx context.Context, c *Core, call *Call, lane Lane, work func(context.Context) (T, error)) (result T, err error) {
	q := c.pool.join(call.Player)
	if q == nil {
		return result, Occupied
	}
	defer c.pool.leave(call.Player, q)
	for _, gate := range []*semaphore.Weighted{q.turn, c.pool.lanes[lane]} {
		if gate.Acquire(ctx, 1) != nil {
			return result, store.ErrBusy
		}
		defer gate.Release(1)
	}
	ctx, cancel := context.WithTimeout(ctx, budgets[lane])
	defer cancel()
	if result, err = work(ctx); errors.Is(err, context.DeadlineExceeded) {
		err = store.ErrBusy
	}
	return result, err
}
