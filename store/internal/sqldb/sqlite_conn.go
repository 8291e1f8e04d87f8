package sqldb

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/mattn/go-sqlite3"
)

// maxStatements bounds a connection's memory should queries be built at run time.
const maxStatements = 256

// sqliteConn is one connection with its prepared statements. It drives mattn
// directly: database/sql would add locks, copies and a goroutine per transaction.
type sqliteConn struct {
	conn       *sqlite3.SQLiteConn
	statements map[string]*statement
	args       []driver.NamedValue
	// beforeChange, if set, runs before each statement that can change the database.
	beforeChange func() error
}

type statement struct {
	*sqlite3.SQLiteStmt
	inputs  int
	changes bool
	row     []value
}

// connect opens a connection and sets the pragmas that mattn's connection string lacks.
func connect(dsn, pragmas string) (*sqliteConn, error) {
	opened, err := (&sqlite3.SQLiteDriver{}).Open(dsn)
	if err != nil {
		return nil, err
	}
	c := &sqliteConn{conn: opened.(*sqlite3.SQLiteConn), statements: map[string]*statement{}}
	if _, err := c.conn.ExecContext(context.Background(), pragmas, nil); err != nil {
		return nil, errors.Join(err, c.close())
	}
	return c, nil
}

func (c *sqliteConn) close() error {
	c.forget()
	return c.conn.Close()
}

func (c *sqliteConn) forget() {
	for _, s := range c.statements {
		_ = s.Close() // only repeats the statement's last error
	}
	clear(c.statements)
}

var quotedOrPlaceholder = regexp.MustCompile(`'[^']*'|"[^"]*"|--.*|\$\d`)

// numbered rewrites $1 to +?1. SQLite takes $1 for a name, and numbers names in
// the order in which they first appear. The plus hides the value from the
// planner, which would otherwise compile the statement again for each new one.
func numbered(query string) string {
	return quotedOrPlaceholder.ReplaceAllStringFunc(query, func(match string) string {
		if match[0] == '$' {
			return "+?" + match[1:]
		}
		return match
	})
}

func (c *sqliteConn) prepare(query string) (*statement, error) {
	if s, ok := c.statements[query]; ok {
		return s, nil
	}
	prepared, err := c.conn.Prepare(numbered(query))
	if err != nil {
		return nil, err
	}
	stmt := prepared.(*sqlite3.SQLiteStmt)
	s := &statement{SQLiteStmt: stmt, inputs: stmt.NumInput(), changes: !stmt.Readonly()}
	c.statements[query] = s
	return s, nil
}

// bind readies the query's statement and leaves its arguments in c.args.
func (c *sqliteConn) bind(query string, args []any) (*statement, error) {
	if len(c.statements) > maxStatements {
		c.forget()
	}
	s, err := c.prepare(query)
	if err != nil {
		return nil, err
	}
	if len(args) != s.inputs {
		return nil, fmt.Errorf("sqldb: %d arguments for %d placeholders", len(args), s.inputs)
	}
	if s.changes && c.beforeChange != nil {
		if err := c.beforeChange(); err != nil {
			return nil, err
		}
	}
	c.args = c.args[:0]
	for i, arg := range args {
		v, err := plain(arg)
		if err != nil {
			return nil, err
		}
		c.args = append(c.args, driver.NamedValue{Ordinal: i + 1, Value: v})
	}
	return s, nil
}

// control runs a statement that begins or ends a transaction or savepoint.
func (c *sqliteConn) control(query string) error {
	s, err := c.prepare(query)
	if err == nil {
		_, err = s.ExecContext(context.Background(), nil)
	}
	return err
}

// rollback ends the transaction, unless an error has made SQLite do so already.
func (c *sqliteConn) rollback() {
	if !c.conn.AutoCommit() {
		_ = c.control("ROLLBACK") // a failure shows at the next BEGIN
	}
}

func (c *sqliteConn) exec(query string, args []any) (int64, error) {
	s, err := c.bind(query, args)
	if err != nil {
		return 0, err
	}
	// A context that can be cancelled would cost a goroutine for each statement.
	result, err := s.ExecContext(context.Background(), c.args)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (c *sqliteConn) query(query string, args []any, row func([]value) bool) (err error) {
	s, err := c.bind(query, args)
	if err != nil {
		return err
	}
	rows, err := s.QueryContext(context.Background(), c.args)
	if err != nil {
		return err
	}
	defer func() {
		if closeErr := rows.Close(); err == nil {
			err = closeErr
		}
	}()
	if columns := len(rows.Columns()); columns != len(s.row) {
		s.row = make([]value, columns)
	}
	for {
		if err := rows.Next(s.row); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if !row(s.row) {
			return nil
		}
	}
}

// queue holds nothing back, as SQLite has no round trips to save.
func (c *sqliteConn) queue(ifNone error, query string, args []any) error {
	changed, err := c.exec(query, args)
	if err == nil && changed == 0 {
		return ifNone
	}
	return err
}

func (*sqliteConn) lock(int64) error             { return nil }
func (*sqliteConn) prefetch(string, []any) error { return nil }
func (*sqliteConn) settle() error                { return nil }
