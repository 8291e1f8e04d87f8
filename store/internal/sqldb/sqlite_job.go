package sqldb

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
)

var errGoexit = errors.New("sqldb: the function ended its goroutine")

// job is one call of Write on its way through the writer.
type job struct {
	ctx context.Context
	fn  func(*Tx) error
	// claimed goes to whoever is first: the writer, to run the job, or the
	// caller, to give up on it.
	claimed atomic.Bool
	done    chan struct{}

	tx       Tx
	err      error
	panicked *Panic
}

// Panic is what Write panics with when its function panicked on the writer's
// goroutine, whose stack would otherwise be lost.
type Panic struct {
	Value any
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("%v\n\n%s", p.Value, p.Stack) }

func (j *job) claim() bool { return j.claimed.CompareAndSwap(false, true) }

// call runs the job's function and keeps its outcome.
func (j *job) call(conn *sqliteConn) {
	defer func() {
		if v := recover(); v != nil {
			j.panicked = &Panic{Value: v, Stack: debug.Stack()}
		}
	}()
	j.tx = Tx{session: conn, writable: true}
	j.err = errGoexit // stands unless the function returns
	j.err = j.tx.run(j.fn)
}

// wait returns the job's outcome, or ErrBusy if its context ends before it starts.
func (j *job) wait() error {
	select {
	case <-j.done:
	case <-j.ctx.Done():
		if j.claim() {
			return tooLate(j.ctx)
		}
		<-j.done
	}
	if j.panicked != nil {
		panic(j.panicked)
	}
	return j.err
}
