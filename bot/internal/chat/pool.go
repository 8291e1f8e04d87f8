package chat

import (
	"context"
	"errors"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"

	"pegmine/store"
)

// workBudget is how long one job may hold a worker.
const workBudget = 5 * time.Second

// Pool runs heavy work, such as solvers, on all cores but one, which stays free
// for presses.
type Pool struct{ workers *semaphore.Weighted }

// NewPool sizes a pool for this machine.
func NewPool() *Pool {
	return &Pool{semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)-1)))}
}

// Work waits for a worker and runs work with a deadline. Running out of time is
// store.ErrBusy. Never call it inside a transaction.
func Work[T any](ctx context.Context, p *Pool, work func(context.Context) (T, error)) (result T, err error) {
	if p.workers.Acquire(ctx, 1) != nil {
		return result, store.ErrBusy
	}
	defer p.workers.Release(1)
	ctx, cancel := context.WithTimeout(ctx, workBudget)
	defer cancel()
	if result, err = work(ctx); errors.Is(err, context.DeadlineExceeded) {
		err = store.ErrBusy
	}
	return result, err
}
