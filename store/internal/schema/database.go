package schema

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/mattn/go-sqlite3"

	"pegmine/store/internal/pgurl"
	"pegmine/store/internal/sqlitefile"
)

// Database is a plain connection, for work on the database as a whole.
type Database struct {
	*sql.DB
	// Name is safe to show.
	Name    string
	dialect dialect
	file    sqlitefile.File // "" for PostgreSQL
}

// Querier is a connection or a transaction.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

func openSQLite(file sqlitefile.File, dsn string) (*Database, error) {
	if err := file.Readable(); err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite3", dsn)
	if err != nil {
		return nil, err
	}
	return &Database{DB: db, Name: string(file), dialect: sqliteDialect, file: file}, nil
}

// ReadSQLite opens an existing file in a way that leaves it as it is.
func ReadSQLite(file sqlitefile.File) (*Database, error) { return openSQLite(file, file.ReadOnlyDSN()) }

// WriteSQLite opens an existing file for writing.
func WriteSQLite(file sqlitefile.File) (*Database, error) {
	return openSQLite(file, file.DSN("mode=rw&_synchronous=FULL&_secure_delete=on"))
}

// ConnectPostgres connects to the server.
func ConnectPostgres(ctx context.Context, config *pgxpool.Config) (*Database, error) {
	// This prepares nothing under a name, so it works through any pooler.
	unprepared := *config.ConnConfig
	unprepared.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	db := &Database{DB: stdlib.OpenDB(unprepared), Name: pgurl.Name(config), dialect: postgresDialect}
	var schema sql.NullString
	err := db.QueryRowContext(ctx, "SELECT current_schema()").Scan(&schema)
	if err != nil {
		err = pgurl.Unreachable(config, err)
	} else if !schema.Valid {
		err = fmt.Errorf("%s has no schema that this user may use: create the one that search_path names, or grant USAGE on it", db.Name)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// Tables lists the tables, VersionTable among them.
func (db *Database) Tables(ctx context.Context, q Querier) ([]string, error) {
	rows, err := q.QueryContext(ctx, db.dialect.tables)
	if err != nil {
		return nil, db.Explain(err)
	}
	defer rows.Close()
	var tables []string
	for rows.Next() {
		var name string
		if err := rows.Scan(&name); err != nil {
			return nil, err
		}
		tables = append(tables, name)
	}
	return tables, db.Explain(rows.Err())
}

// Version returns the database's format version, which is 0 if it is empty. It
// refuses one that is another program's or a newer release's.
func (m Migrations) Version(ctx context.Context, db *Database, q Querier) (int64, error) {
	tables, err := db.Tables(ctx, q)
	if err != nil || len(tables) == 0 {
		return 0, err
	}
	if !slices.Contains(tables, VersionTable) {
		return 0, fmt.Errorf("%s is not a Pegmine database (it has a table %q) and was left untouched: give Pegmine a database of its own", db.Name, tables[0])
	}
	var version int64
	if err := q.QueryRowContext(ctx, "SELECT COALESCE(MAX(version_id), 0) FROM "+VersionTable).Scan(&version); err != nil {
		return 0, db.Explain(err)
	}
	if version > m.Latest() {
		return 0, fmt.Errorf("%s was written by a newer release of Pegmine (format %d; this release reads up to %d) and was left untouched: upgrade Pegmine, or restore an older backup",
			db.Name, version, m.Latest())
	}
	return version, nil
}

// Verify reads the whole of a SQLite file in search of damage.
func (db *Database) Verify(ctx context.Context) error {
	if err := db.verifyLength(ctx); err != nil {
		return err
	}
	var finding string
	if err := db.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&finding); err != nil {
		return db.Explain(err)
	}
	if finding != "ok" {
		return db.damaged(fmt.Errorf("%q", finding))
	}
	return nil
}

// verifyLength finds what SQLite's own check does not: it reads the missing end
// of a last page as zeros, and ignores anything after it.
func (db *Database) verifyLength(ctx context.Context) error {
	// The snapshot keeps a running bot from emptying the WAL meanwhile.
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return db.Explain(err)
	}
	defer func() { _ = tx.Rollback() }()
	var want int64
	if err := tx.QueryRowContext(ctx, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").Scan(&want); err != nil {
		return db.Explain(err)
	}
	if db.file.WALSize() > 0 {
		return nil // the last pages may be there
	}
	info, err := os.Stat(string(db.file))
	if err == nil && info.Size() != want {
		err = db.damaged(fmt.Errorf("it is %d bytes long and should be %d", info.Size(), want))
	}
	return err
}

func (db *Database) damaged(cause error) error {
	return fmt.Errorf("%s is damaged (%w): restore a good backup", db.Name, cause)
}

// Explain adds the database's name and the cure to errors that an operator can mend.
func (db *Database) Explain(err error) error {
	const insufficientPrivilege, readOnlyTransaction = "42501", "25006"
	if e, ok := errors.AsType[*pgconn.PgError](err); ok && (e.Code == insufficientPrivilege || e.Code == readOnlyTransaction) {
		return fmt.Errorf("%w: connect to the primary server, as the database's owner", e)
	}
	e, _ := errors.AsType[sqlite3.Error](err)
	switch e.Code {
	case sqlite3.ErrNotADB:
		return fmt.Errorf("%s is not a Pegmine database (%w) and was left untouched: check the path", db.Name, e)
	case sqlite3.ErrCorrupt:
		return db.damaged(e)
	case sqlite3.ErrBusy:
		return fmt.Errorf("%s is locked by another program (%w): close that program", db.Name, e)
	case sqlite3.ErrFull, sqlite3.ErrIoErr:
		return fmt.Errorf("the disk failed on %s (%w): check that it has free space", db.Name, e)
	case sqlite3.ErrCantOpen, sqlite3.ErrReadonly, sqlite3.ErrPerm:
		return fmt.Errorf("cannot open %s (%w): let this user read and write it and its folder", db.Name, e)
	}
	return err
}
