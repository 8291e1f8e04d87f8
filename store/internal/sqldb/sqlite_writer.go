package sqldb

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/mattn/go-sqlite3"
)

const (
	// maxQueue is about a second of work on a small machine.
	maxQueue = 4096
	// maxBatch bounds how long the first write of a batch waits for the rest.
	maxBatch = 128
	// maxWAL is the size past which the writer stops to let the WAL be emptied.
	maxWAL = 32 << 20
	// restAfter is how long the writer is idle before it empties the WAL, which
	// holds old copies of deleted rows.
	restAfter = 5 * time.Second
)

// writer runs every write on one goroutine, and commits those that arrive
// together at once: a durable commit costs more than the writes in it.
type writer struct {
	conn    *sqliteConn
	guard   *guard
	queue   chan *job
	scrubs  chan chan error
	stopped chan struct{}

	closing sync.RWMutex
	closed  bool

	// The rest belongs to the writer's goroutine.
	batch     []*job
	savepoint bool
	pace      pace
}

func startWriter(conn *sqliteConn, guard *guard) *writer {
	w := &writer{conn: conn, guard: guard, queue: make(chan *job, maxQueue), scrubs: make(chan chan error), stopped: make(chan struct{})}
	conn.beforeChange = w.takeSavepoint
	go w.loop()
	return w
}

// stop refuses new writes and waits for those that are queued.
func (w *writer) stop() {
	w.closing.Lock()
	w.closed = true
	close(w.queue)
	w.closing.Unlock()
	<-w.stopped
	_ = w.guard.check(w.conn) // the last chance of a rescue; a loss is logged
	w.guard.rescuing.Wait()
}

func (w *writer) submit(ctx context.Context, fn func(*Tx) error) error {
	j := &job{ctx: ctx, fn: fn, done: make(chan struct{})}
	if err := w.enqueue(j); err != nil {
		return err
	}
	return j.wait()
}

func (w *writer) enqueue(j *job) error {
	w.closing.RLock()
	defer w.closing.RUnlock()
	if w.closed {
		return errClosed
	}
	select {
	case w.queue <- j:
		return nil
	default:
		return ErrBusy
	}
}

func (w *writer) loop() {
	defer func() {
		// A batch is open here only if a function called runtime.Goexit, as
		// t.Fatal does. That must not leave every later write hanging.
		if len(w.batch) > 0 {
			w.finish(errGoexit)
			go w.loop()
		}
	}()
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	for {
		select {
		case first, ok := <-w.queue:
			if !ok {
				close(w.stopped)
				return
			}
			w.pace.gather(func() int { return len(w.queue) })
			w.finish(w.transact(first))
			w.pace.committed = time.Now()
		case result := <-w.scrubs:
			result <- w.scrub()
		case <-tick.C:
			if w.guard.check(w.conn) == nil {
				w.trimWAL()
			}
		}
	}
}

// transact runs first and the jobs behind it in one transaction. An error is
// the whole batch's.
func (w *writer) transact(first *job) error {
	err := w.guard.check(w.conn)
	if err == nil {
		err = w.conn.control("BEGIN IMMEDIATE")
	}
	for j := first; j != nil; j = w.next() {
		if !j.claim() {
			continue
		}
		w.batch = append(w.batch, j)
		if j.ctx.Err() != nil {
			j.err = tooLate(j.ctx)
		} else if err == nil {
			if err := w.run(j); err != nil {
				return err
			}
		}
	}
	if err != nil {
		return err
	}
	err = w.conn.control("COMMIT")
	if e, ok := errors.AsType[sqlite3.Error](err); ok && e.ExtendedCode == sqlite3.ErrIoErrFsync {
		// The commit is written, and recovery after a crash may yet find it.
		return fmt.Errorf("%w: %w", ErrUnsure, err)
	}
	if err != nil {
		return err
	}
	if err := w.guard.check(w.conn); err != nil {
		// The commit is in files that the operator may yet put back.
		return fmt.Errorf("%w: %w", ErrUnsure, err)
	}
	return nil
}

func (w *writer) next() *job {
	if len(w.batch) >= maxBatch || len(w.queue) == 0 {
		return nil
	}
	return <-w.queue
}

// run runs one job and undoes it if it fails. An error means that the shared
// transaction is lost.
func (w *writer) run(j *job) error {
	w.savepoint = false
	j.call(w.conn)
	if j.tx.failed != nil && w.conn.conn.AutoCommit() {
		return j.tx.failed // a full disk, for one, makes SQLite roll everything back
	}
	if !w.savepoint {
		return nil
	}
	if j.err != nil {
		if err := w.conn.control("ROLLBACK TO job"); err != nil {
			return err
		}
	}
	return w.conn.control("RELEASE job")
}

func (w *writer) takeSavepoint() error {
	if w.savepoint {
		return nil
	}
	w.savepoint = true
	return w.conn.control("SAVEPOINT job")
}

// finish answers the batch. If it was lost, so are its refusals, which may
// rest on writes that never happened.
func (w *writer) finish(lost error) {
	if lost != nil && w.guard.err() == nil {
		w.conn.rollback()
	}
	for _, j := range w.batch {
		if ran := j.tx.session != nil; lost != nil && (ran || j.err == nil) {
			j.err = lost
		}
		close(j.done)
	}
	clear(w.batch)
	w.batch = w.batch[:0]
}

// trimWAL empties the WAL when it is large or the writer is idle. SQLite's own
// checkpoints never catch up while readers keep overlapping.
func (w *writer) trimWAL() {
	size := w.guard.file.WALSize()
	if size == 0 || size < maxWAL && time.Since(w.pace.committed) < restAfter {
		return
	}
	_ = w.conn.emptyWAL() // a failure loses nothing, and the next tick tries again
}
