package sqldb

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgconn/ctxwatch"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	maxAttempts = 5
	// endTimeout bounds a commit or rollback, which ignores the caller's context.
	endTimeout = 5 * time.Second
	// statementGrace lets a statement that is under way outlast its caller's deadline.
	// Cutting it off closes the connection, and a new one must prepare every statement
	// again. With a slow server that misses the next deadline too, and so on for ever.
	statementGrace = 250 * time.Millisecond

	deadlockDetected, lockNotAvailable = "40P01", "55P03"
)

type postgres struct{ pool *pgxpool.Pool }

// OpenPostgres opens a pool, which connects as it needs to.
func OpenPostgres(ctx context.Context, config *pgxpool.Config) (*DB, error) {
	config = config.Copy()
	config.AfterConnect = learnServer
	// A ping would cost a quiet bot's every press a round trip, and a dead connection is retried anyway.
	config.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return false }
	config.ConnConfig.BuildContextWatcherHandler = func(conn *pgconn.PgConn) ctxwatch.Handler {
		return &pgconn.DeadlineContextWatcherHandler{Conn: conn.Conn(), DeadlineDelay: statementGrace}
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, err
	}
	return &DB{&postgres{pool}}, nil
}

func (p *postgres) close() error {
	p.pool.Close()
	return nil
}

func (p *postgres) write(ctx context.Context, fn func(*Tx) error) error {
	return p.transact(ctx, true, fn)
}

func (p *postgres) read(ctx context.Context, fn func(*Tx) error) error {
	return p.transact(ctx, false, fn)
}

func (p *postgres) transact(ctx context.Context, writable bool, fn func(*Tx) error) error {
	for attempt := 1; ; attempt++ {
		again, err := p.attempt(ctx, writable, fn)
		if !again || attempt == maxAttempts {
			return err
		}
		select {
		case <-time.After(rand.N(time.Millisecond << attempt)):
		case <-ctx.Done():
			return tooLate(ctx)
		}
	}
}

// attempt runs fn once. again means that nothing was saved and another try may work.
func (p *postgres) attempt(ctx context.Context, writable bool, fn func(*Tx) error) (again bool, err error) {
	conn, err := p.pool.Acquire(ctx)
	if err != nil {
		if ctx.Err() != nil {
			return false, tooLate(ctx)
		}
		return false, err
	}
	s := newSession(ctx, conn.Conn(), writable)
	release := func() {
		s.rollback()
		conn.Release()
	}
	defer func() { release() }()

	tx := &Tx{session: s, writable: writable}
	err = tx.run(fn)
	switch {
	case ctx.Err() != nil && (tx.failed != nil || err == nil && len(s.held) > 0):
		return false, tooLate(ctx)
	case tx.failed != nil && s.conn.IsClosed():
		p.pool.Reset() // the idle connections have most likely died too
		return true, err
	case err != nil || !writable:
		return hasCode(tx.failed, deadlockDetected), err
	}

	switch err = s.commit(); {
	case hasCode(err, lockNotAvailable):
		return false, fmt.Errorf("%w: %w", ErrBusy, err)
	case err == nil || !s.conn.IsClosed():
		return hasCode(err, deadlockDetected), err
	}
	release() // finding out takes a connection, and this may be the pool's only one
	release = func() {}
	p.pool.Reset()
	switch p.outcome(ctx, s) {
	case committed:
		return false, nil
	case aborted:
		return true, err
	default:
		return false, fmt.Errorf("%w: %w", ErrUnsure, err)
	}
}

func hasCode(err error, code string) bool {
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && e.Code == code
}

// server is what a connection learns once about the other end.
type server struct {
	// run changes whenever the server restarts or recovers from a crash, which
	// resets its statistics.
	run string
	// schema tells apart the locks of bots that share a database.
	schema int64
}

const (
	serverKey = "server"
	serverRun = "concat(extract(epoch FROM pg_postmaster_start_time()), ' ', extract(epoch FROM pg_stat_get_bgwriter_stat_reset_time()))"
)

func learnServer(ctx context.Context, conn *pgx.Conn) error {
	var s server
	err := conn.QueryRow(ctx, "SELECT "+serverRun+", oid::bigint FROM pg_namespace WHERE nspname = current_schema()").Scan(&s.run, &s.schema)
	conn.PgConn().CustomData()[serverKey] = s
	return err
}

func serverOf(conn *pgx.Conn) server { return conn.PgConn().CustomData()[serverKey].(server) }

// txStatus is a transaction's status in the words of txid_status.
type txStatus string

const (
	committed txStatus = "committed"
	aborted   txStatus = "aborted"
	unknown   txStatus = "in progress"

	// The player is waiting, so the search for a lost commit is brief.
	outcomeTimeout = time.Second
	outcomePause   = 25 * time.Millisecond
)

// outcome asks what became of a transaction whose connection died during COMMIT.
func (p *postgres) outcome(ctx context.Context, s *pgSession) txStatus {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), outcomeTimeout)
	defer cancel()
	for ctx.Err() == nil {
		var status txStatus
		var run string
		err := p.pool.QueryRow(ctx, "SELECT txid_status($1), "+serverRun, s.id).Scan(&status, &run)
		switch {
		case err != nil || status == unknown:
			time.Sleep(outcomePause)
		case status == committed && run != s.server.run:
			// After a crash the id may have been given to another transaction.
			return unknown
		default:
			return status
		}
	}
	return unknown
}
