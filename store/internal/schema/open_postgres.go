package schema

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"pegmine/store/internal/pgurl"
	"pegmine/store/internal/sqldb"
)

func (m Migrations) openPostgres(ctx context.Context, url string, log *slog.Logger) (*sqldb.DB, error) {
	config, err := pgurl.Parse(url)
	if err != nil {
		return nil, err
	}
	db, err := ConnectPostgres(ctx, config)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	err = db.Alone(ctx, func() error {
		version, err := m.Version(ctx, db, db)
		if err != nil {
			return err
		}
		if err := db.MayWrite(ctx, version < m.Latest()); err != nil || version == m.Latest() {
			return err
		}
		return m.upgrade(ctx, db, version, log, func() (string, error) { return db.copyAside(ctx, version) })
	})
	if err != nil {
		return nil, err
	}
	pooled, err := db.pooled(ctx)
	if err != nil {
		return nil, err
	}
	if pooled && !strings.Contains(url, "default_query_exec_mode=") {
		log.Info("the database is behind a pooler, so statements are not kept prepared")
		config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return sqldb.OpenPostgres(ctx, config)
}

// pooled reports a pooler such as PgBouncer, which may give each transaction another
// connection to the server. It greets its clients with a process id of its own making.
func (db *Database) pooled(ctx context.Context) (pooled bool, err error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return false, err
	}
	defer conn.Close()
	err = conn.Raw(func(raw any) error {
		c := raw.(*stdlib.Conn).Conn()
		return c.QueryRow(ctx, "SELECT pg_backend_pid() <> $1::bigint", c.PgConn().PID()).Scan(&pooled)
	})
	return pooled, err
}

// Alone runs fn while no other process opens or migrates the PostgreSQL schema.
func (db *Database) Alone(ctx context.Context, fn func() error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	// Locks with two keys never collide with those of Tx.Lock, which have one.
	if _, err := tx.ExecContext(ctx, `SET LOCAL idle_in_transaction_session_timeout = 0;
		SELECT pg_advisory_xact_lock(hashtext('pegmine'), hashtext(current_schema()))`); err != nil {
		return err
	}
	return fn()
}

// MayWrite says why the PostgreSQL user cannot write to the tables, or create
// more, if it cannot. It changes nothing.
func (db *Database) MayWrite(ctx context.Context, create bool) error {
	var readOnly, mayCreate, mayChange bool
	err := db.QueryRowContext(ctx, `SELECT current_setting('transaction_read_only')::boolean,
		has_schema_privilege(current_schema(), 'CREATE'),
		COALESCE(bool_and(has_table_privilege(quote_ident(relname), privilege)), true)
		FROM (`+db.dialect.tables+`) t, unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) privilege`).Scan(&readOnly, &mayCreate, &mayChange)
	switch {
	case err != nil:
		return db.Explain(err)
	case readOnly:
		return fmt.Errorf("%s is read-only: connect to the primary server", db.Name)
	case !mayChange || create && !mayCreate:
		return fmt.Errorf("this user may not write to %s: connect as the database's owner", db.Name)
	}
	return nil
}

// copyAside copies every table into a new schema. That needs neither a disk,
// which a replica may lack, nor a pg_dump that matches the server.
func (db *Database) copyAside(ctx context.Context, version int64) (string, error) {
	tx, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead})
	if err != nil {
		return "", err
	}
	defer func() { _ = tx.Rollback() }()
	var name string
	// A name has at most 63 bytes.
	if err := tx.QueryRowContext(ctx, "SELECT left(current_schema(), 28)").Scan(&name); err != nil {
		return "", err
	}
	name += fmt.Sprintf("_format_%d_%d", version, time.Now().UnixMilli())
	tables, err := db.Tables(ctx, tx)
	if err != nil {
		return "", err
	}
	script := "CREATE SCHEMA " + Quote(name)
	for _, table := range tables {
		script += fmt.Sprintf("; CREATE TABLE %s.%s AS TABLE %[2]s", Quote(name), Quote(table))
	}
	if _, err := tx.ExecContext(ctx, script); err != nil {
		return "", db.Explain(err)
	}
	return "schema " + name, tx.Commit()
}

// Quote quotes a name for either database.
func Quote(name string) string { return pgx.Identifier{name}.Sanitize() }
