package sqldb

import (
	"context"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// pgSession is one transaction on a pooled connection.
type pgSession struct {
	ctx    context.Context
	conn   *pgx.Conn
	server server
	id     int64
}

func (s *pgSession) begin(writable bool) error {
	if !writable {
		return s.conn.PgConn().Exec(s.ctx, beginRead).Close()
	}
	results, err := s.conn.PgConn().Exec(s.ctx, beginWrite).ReadAll()
	if err != nil {
		return err
	}
	s.id, err = strconv.ParseInt(string(results[len(results)-1].Rows[0][0]), 10, 64)
	return err
}

// end commits or rolls back. It outlives the caller's context, because
// abandoning a commit would leave its outcome unknown.
func (s *pgSession) end(command string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.ctx), endTimeout)
	defer cancel()
	return s.conn.PgConn().Exec(ctx, command).Close()
}

func (s *pgSession) rollback() {
	const idle = 'I'
	if !s.conn.IsClosed() && s.conn.PgConn().TxStatus() != idle {
		_ = s.end("ROLLBACK") // the pool drops a connection that is left in a transaction
	}
}

func plainAll(args []any) ([]any, error) {
	values := make([]any, len(args))
	for i, arg := range args {
		var err error
		if values[i], err = plain(arg); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (s *pgSession) exec(query string, args []any) (int64, error) {
	args, err := plainAll(args)
	if err != nil {
		return 0, err
	}
	tag, err := s.conn.Exec(s.ctx, query, args...)
	return tag.RowsAffected(), err
}

func (s *pgSession) query(query string, args []any, row func([]value) bool) error {
	args, err := plainAll(args)
	if err != nil {
		return err
	}
	rows, err := s.conn.Query(s.ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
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
	rows.Close()
	return rows.Err()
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

func (s *pgSession) lock(key int64) error {
	_, err := s.conn.Exec(s.ctx, "SELECT pg_advisory_xact_lock($1)", key^s.server.schema<<32)
	return err
}
