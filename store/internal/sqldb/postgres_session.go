package sqldb

import (
	"bytes"
	"cmp"
	"context"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

const (
	// maxHeld bounds the memory of a long transaction, and the work left for its commit.
	maxHeld = 256
	// maxLockWait is for the statements that travel with a commit, and is within endTimeout.
	maxLockWait = endTimeout - time.Second

	beginRead  = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
	beginWrite = "BEGIN ISOLATION LEVEL READ COMMITTED"
	// The transaction's id lets a lost commit be looked up. The timeout frees the
	// locks of a replica that vanished without closing its connection.
	openWrite = "SELECT txid_current(), set_config('idle_in_transaction_session_timeout', '10s', true)"
)

// pgSession is one transaction on a pooled connection.
type pgSession struct {
	ctx    context.Context
	conn   *pgx.Conn
	server server
	id     int64
	// held goes to the server in the next round trip.
	held  []pgStatement
	ahead *prefetched
	// locked is the latest lock. Taking it again would cost a statement, and what was prefetched.
	locked *int64
}

type pgStatement struct {
	query string
	args  []any
	// read takes the result. It is nil if only a failure matters.
	read func(pgx.Rows) error
}

// prefetched is a query whose rows are kept until something may have changed them.
type prefetched struct {
	query   string
	args    []any
	rows    [][]value
	arrived bool
}

func newSession(ctx context.Context, conn *pgx.Conn, writable bool) *pgSession {
	s := &pgSession{ctx: ctx, conn: conn, server: serverOf(conn), held: []pgStatement{{query: beginRead}}}
	if writable {
		s.held = []pgStatement{{query: beginWrite}, {query: openWrite, read: func(rows pgx.Rows) error {
			_, err := pgx.ForEachRow(rows, []any{&s.id, nil}, func() error { return nil })
			return err
		}}}
	}
	return s
}

// hold keeps a statement for the next round trip.
func (s *pgSession) hold(query string, args []any, read func(pgx.Rows) error) error {
	values := make([]any, len(args))
	for i, arg := range args {
		var err error
		if values[i], err = plain(arg); err != nil {
			return err
		}
		if data, ok := values[i].([]byte); ok {
			values[i] = bytes.Clone(data) // the caller may change it meanwhile
		}
	}
	if s.held = append(s.held, pgStatement{query, values, read}); len(s.held) < maxHeld {
		return nil
	}
	return s.flush(s.ctx)
}

// flush runs what is held in one round trip, and returns the first failure.
func (s *pgSession) flush(ctx context.Context) (err error) {
	held := s.held
	s.held = nil
	var batch pgx.Batch
	for _, statement := range held {
		batch.Queue(statement.query, statement.args...)
	}
	results := s.conn.SendBatch(ctx, &batch)
	defer func() { err = cmp.Or(err, results.Close()) }()
	for _, statement := range held {
		if statement.read == nil {
			_, err = results.Exec()
		} else {
			err = readResult(results, statement.read)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func readResult(results pgx.BatchResults, read func(pgx.Rows) error) error {
	rows, err := results.Query()
	if err != nil {
		return err
	}
	defer rows.Close()
	err = read(rows)
	rows.Close()
	return cmp.Or(rows.Err(), err)
}

func (s *pgSession) settle() error {
	if !slices.ContainsFunc(s.held, func(held pgStatement) bool { return held.read != nil }) {
		return nil
	}
	return s.flush(s.ctx)
}

// commit follows settle, so the transaction's id is known. It outlives the caller's
// context, because abandoning a commit would leave its outcome unknown. The server
// keeps the deadline instead, for any statement that has to wait for a lock.
func (s *pgSession) commit() error {
	if len(s.held) > 0 {
		wait := maxLockWait
		if deadline, ok := s.ctx.Deadline(); ok {
			wait = min(wait, time.Until(deadline))
		}
		milliseconds := strconv.FormatInt(max(wait.Milliseconds(), 1), 10) // 0 would be no limit
		s.held = slices.Insert(s.held, 0, pgStatement{query: "SELECT set_config('lock_timeout', $1, true)", args: []any{milliseconds}})
	}
	s.held = append(s.held, pgStatement{query: "COMMIT"})
	ctx, cancel := s.ending()
	defer cancel()
	return s.flush(ctx)
}

func (s *pgSession) rollback() {
	const idle = 'I'
	if !s.conn.IsClosed() && s.conn.PgConn().TxStatus() != idle {
		ctx, cancel := s.ending()
		defer cancel()
		_ = s.conn.PgConn().Exec(ctx, "ROLLBACK").Close() // the pool drops a connection that is left in a transaction
	}
}

func (s *pgSession) ending() (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(s.ctx), endTimeout)
}

func rowsChanged(rows pgx.Rows) int64 {
	rows.Close()
	return rows.CommandTag().RowsAffected()
}

func (s *pgSession) exec(query string, args []any) (changed int64, err error) {
	s.ahead = nil
	err = s.hold(query, args, func(rows pgx.Rows) error {
		changed = rowsChanged(rows)
		return nil
	})
	if err == nil {
		err = s.settle()
	}
	return changed, err
}

func (s *pgSession) queue(ifNone error, query string, args []any) error {
	if s.ahead = nil; ifNone == nil {
		return s.hold(query, args, nil)
	}
	return s.hold(query, args, func(rows pgx.Rows) error {
		if rowsChanged(rows) == 0 {
			return ifNone
		}
		return nil
	})
}

func (s *pgSession) lock(key int64) error {
	if s.locked != nil && *s.locked == key {
		return nil
	}
	s.locked = &key
	return s.queue(nil, "SELECT pg_advisory_xact_lock($1)", []any{key ^ s.server.schema<<32})
}

func (s *pgSession) prefetch(query string, args []any) error {
	ahead := &prefetched{query: query, args: args}
	s.ahead = ahead
	return s.hold(query, args, func(rows pgx.Rows) error {
		ahead.arrived = true
		return eachRow(rows, func(values []value) bool {
			ahead.rows = append(ahead.rows, slices.Clone(values))
			return true
		})
	})
}

func (s *pgSession) query(query string, args []any, row func([]value) bool) error {
	if ahead := s.ahead; ahead != nil && ahead.arrived && ahead.query == query && reflect.DeepEqual(ahead.args, args) {
		s.ahead = nil // the caller now owns its byte slices
		for _, values := range ahead.rows {
			if !row(values) {
				break
			}
		}
		return nil
	}
	if err := s.hold(query, args, func(rows pgx.Rows) error { return eachRow(rows, row) }); err != nil {
		return err
	}
	return s.settle()
}

func eachRow(rows pgx.Rows, row func([]value) bool) error {
	var values []value
	for rows.Next() {
		columns, err := rows.Values()
		if err != nil {
			return err
		}
		values = values[:0]
		for _, column := range columns {
			values = append(values, widen(column))
		}
		if !row(values) {
			break
		}
	}
	return nil
}

// widen turns PostgreSQL's other integers, such as the NUMERIC of a SUM, into int64.
func widen(column any) value {
	switch n := column.(type) {
	case int32:
		return int64(n)
	case pgtype.Numeric:
		if whole, err := n.Int64Value(); err == nil {
			return whole.Int64
		}
	}
	return column
}
