// Package schema recognises a database, and brings it to the format that this
// release needs.
package schema

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"strings"
	"text/template"

	"github.com/pressly/goose/v3"
)

// VersionTable is where goose records migrations. It also marks a database as ours.
const VersionTable = "pegmine_migrations"

// Migrations is a folder of files named 0001_something.sql and so on, without
// gaps. Each is plain SQL for both databases, and a template of a dialect.
type Migrations struct{ FS fs.FS }

// dialect is all that differs between the two databases' schemas.
type dialect struct {
	Key, Blob, Clustered string

	goose  goose.Dialect
	tables string
}

var (
	sqliteDialect = dialect{
		Key: "INTEGER PRIMARY KEY", Blob: "BLOB", Clustered: "WITHOUT ROWID",
		goose:  goose.DialectSQLite3,
		tables: "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name",
	}
	postgresDialect = dialect{
		Key: "BIGINT PRIMARY KEY", Blob: "BYTEA",
		goose: goose.DialectPostgres,
		// Hosting services put the tables of extensions into new databases.
		tables: `SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
			WHERE nspname = current_schema() AND relkind IN ('r', 'p') AND NOT EXISTS (
				SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
			ORDER BY relname`,
	}
)

func (m Migrations) files() []string {
	names, _ := fs.Glob(m.FS, "*.sql") // fails only on a malformed pattern
	return names
}

// Latest is the format version that the migrations lead to.
func (m Migrations) Latest() int64 { return int64(len(m.files())) }

func (m Migrations) render(d dialect) ([]*goose.Migration, error) {
	var list []*goose.Migration
	for i, name := range m.files() {
		if prefix := fmt.Sprintf("%04d_", i+1); !strings.HasPrefix(name, prefix) {
			return nil, fmt.Errorf("migration %s should start with %s", name, prefix)
		}
		source, err := template.ParseFS(m.FS, name)
		if err != nil {
			return nil, err
		}
		var script strings.Builder
		if err := source.Execute(&script, d); err != nil {
			return nil, err
		}
		up := func(ctx context.Context, tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, script.String())
			return err
		}
		list = append(list, goose.NewGoMigration(int64(i+1), &goose.GoFunc{RunTx: up}, nil))
	}
	return list, nil
}

// Apply brings the database to the given version, each migration in a
// transaction of its own. The caller keeps other processes away.
func (m Migrations) Apply(ctx context.Context, db *Database, version int64) error {
	list, err := m.render(db.dialect)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(db.dialect.goose, db.DB, nil,
		goose.WithTableName(VersionTable), goose.WithDisableGlobalRegistry(true), goose.WithGoMigrations(list...))
	if err != nil {
		return err
	}
	if _, err := provider.UpTo(ctx, version); err != nil {
		return fmt.Errorf("cannot bring %s to format %d: %w", db.Name, version, db.Explain(err))
	}
	return nil
}
