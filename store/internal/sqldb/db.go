// Package sqldb puts SQLite and PostgreSQL behind one small API, so that each
// query is written once, with $1-style placeholders.
//
// Arguments and scan targets are integers, strings, booleans, byte slices and
// named types of those kinds. A nil byte slice is stored as an empty one, and
// NULL scans as the zero value.
//
// On PostgreSQL, whatever returns no result is held back, and travels in order
// with the next statement that does, or with the commit.
package sqldb

import (
	"context"
	"errors"
	"fmt"
)

var (
	// ErrBusy means that the work did not get its turn in time and changed nothing.
	ErrBusy = errors.New("the database is busy")
	// ErrUnsure means that a commit was attempted and its outcome could not be learnt.
	ErrUnsure = errors.New("the database did not confirm whether the change was saved")
	// ErrMisfit means that a stored value is not of its column's type, which SQLite allows.
	ErrMisfit = errors.New("a stored value has the wrong type")

	errClosed   = errors.New("the database is closed")
	errNested   = errors.New("sqldb: a query was started inside Each")
	errReadOnly = errors.New("sqldb: a write was made inside Read")
	errEnough   = errors.New("sqldb: no more rows wanted")
)

// DB is an open database. It is safe for concurrent use.
type DB struct{ backend backend }

type backend interface {
	write(ctx context.Context, fn func(*Tx) error) error
	read(ctx context.Context, fn func(*Tx) error) error
	close() error
}

// Write runs fn in a transaction, which is durable when Write returns nil. If
// fn fails or panics, its writes are undone and its error or panic is passed on.
//
// fn may run more than once and on another goroutine. It holds up other
// writers, so it must be quick and must not call Write.
func (db *DB) Write(ctx context.Context, fn func(*Tx) error) error {
	return db.backend.write(ctx, fn)
}

// Read runs fn on one snapshot, without waiting for writers. fn may run more than once.
func (db *DB) Read(ctx context.Context, fn func(*Tx) error) error {
	return db.backend.read(ctx, fn)
}

// Close waits for accepted work and releases the database. It may be called again.
func (db *DB) Close() error { return db.backend.close() }

// session runs the statements of one transaction.
type session interface {
	exec(query string, args []any) (changed int64, err error)
	// query calls row for each row until it returns false.
	query(query string, args []any, row func(values []value) bool) error
	lock(key int64) error
	// queue fails with ifNone, unless that is nil, if the statement changes no row.
	queue(ifNone error, query string, args []any) error
	prefetch(query string, args []any) error
	// settle runs what is held back, if any of it has a result to look at.
	settle() error
}

// Tx is a transaction, valid until the function that received it returns.
//
// A statement that the database rejects fails the whole transaction, even if
// the function ignores the error. PostgreSQL insists on that, and SQLite is
// held to it so that the two behave alike.
type Tx struct {
	session  session
	writable bool
	reading  bool
	failed   error
}

// run calls fn and reports whether the transaction may commit.
func (tx *Tx) run(fn func(*Tx) error) error {
	err := fn(tx)
	if tx.failed == nil {
		tx.failed = tx.session.settle()
	}
	// A statement's failure came first, whatever fn made of it.
	if tx.failed != nil && !errors.Is(err, tx.failed) {
		return tx.failed
	}
	return err
}

func (tx *Tx) ready() error {
	if tx.reading {
		return errNested
	}
	return tx.failed
}

func (tx *Tx) readyToWrite() error {
	if !tx.writable {
		return errReadOnly
	}
	return tx.ready()
}

// Exec runs one statement and returns how many rows it changed.
func (tx *Tx) Exec(query string, args ...any) (changed int64, err error) {
	if err := tx.readyToWrite(); err != nil {
		return 0, err
	}
	changed, tx.failed = tx.session.exec(query, args)
	return changed, tx.failed
}

// Queue is Exec with no count and no round trip of its own. Its failure may be
// returned by a later call, or by Write.
func (tx *Tx) Queue(query string, args ...any) error { return tx.Require(nil, query, args...) }

// Require is Queue for a statement that must change a row. If it changes none,
// the transaction fails with ifNone.
func (tx *Tx) Require(ifNone error, query string, args ...any) error {
	if err := tx.readyToWrite(); err != nil {
		return err
	}
	tx.failed = tx.session.queue(ifNone, query, args)
	return tx.failed
}

// Prefetch sends a query along with the next one, so that asking for it later takes
// no round trip, unless a write or a new lock comes between. On SQLite it does nothing.
func (tx *Tx) Prefetch(query string, args ...any) error {
	if err := tx.ready(); err != nil {
		return err
	}
	tx.failed = tx.session.prefetch(query, args)
	return tx.failed
}

// Get scans the query's first row into the pointers of into.
func (tx *Tx) Get(query string, args []any, into ...any) (found bool, err error) {
	err = tx.Each(query, args, into, func() error { return errEnough })
	if errors.Is(err, errEnough) {
		return true, nil
	}
	return false, err
}

// Each scans each row into the pointers of into and then calls row, which must
// not use tx. An error from row ends the query and is returned as it is.
func (tx *Tx) Each(query string, args []any, into []any, row func() error) error {
	if err := tx.ready(); err != nil {
		return err
	}
	tx.reading = true
	defer func() { tx.reading = false }()
	var err error
	tx.failed = tx.session.query(query, args, func(values []value) bool {
		if err = scan(values, into); err == nil {
			err = row()
		}
		return err == nil
	})
	if tx.failed != nil {
		return tx.failed
	}
	return err
}

// Lock makes other writers that lock the same key wait until this transaction
// ends. It is taken before any later statement runs.
// SQLite has one writer at a time, so there, as in Read, it does nothing.
func (tx *Tx) Lock(key int64) error {
	if err := tx.ready(); err != nil || !tx.writable {
		return err
	}
	tx.failed = tx.session.lock(key)
	return tx.failed
}

// Watch tells see of each further statement, so that a test can ask for its plan.
func (tx *Tx) Watch(see func(query string, args []any)) { tx.session = watched{tx.session, see} }

type watched struct {
	session
	see func(query string, args []any)
}

func (w watched) exec(query string, args []any) (int64, error) {
	w.see(query, args)
	return w.session.exec(query, args)
}

func (w watched) queue(ifNone error, query string, args []any) error {
	w.see(query, args)
	return w.session.queue(ifNone, query, args)
}

func (w watched) query(query string, args []any, row func([]value) bool) error {
	w.see(query, args)
	return w.session.query(query, args, row)
}

// tooLate is the error for work whose context ended before it was done.
func tooLate(ctx context.Context) error {
	return fmt.Errorf("%w: %w", ErrBusy, ctx.Err())
}
