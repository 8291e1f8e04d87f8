// Package testdb gives tests fresh, real databases.
package testdb

import (
	"context"
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver "pgx"
	_ "github.com/mattn/go-sqlite3"    // the driver "sqlite3"
)

const (
	serverVariable = "PEGMINE_TEST_POSTGRES"
	// poolerVariable names a PgBouncer in front of that server, which looks its users up there.
	poolerVariable = "PEGMINE_TEST_PGBOUNCER"
)

// Each runs test on a fresh SQLite database and on a fresh PostgreSQL one.
func Each(t *testing.T, test func(t *testing.T, database string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// SQLite returns the path of a file that does not exist yet, in a folder of its own.
func SQLite(tb testing.TB) string {
	tb.Helper()
	return filepath.Join(tb.TempDir(), "pegmine.db")
}

// Postgres returns the URL of an empty schema that is dropped after the test.
// It skips the test unless PEGMINE_TEST_POSTGRES names a server. With
// PEGMINE_TEST_PGBOUNCER too, the URL leads through that.
func Postgres(tb testing.TB) string {
	tb.Helper()
	server := os.Getenv(serverVariable)
	if server == "" {
		tb.Skipf("skipping the tests on PostgreSQL: set %s to a postgres:// URL", serverVariable)
	}
	u := parse(tb, server)
	name := "test_" + strings.ToLower(rand.Text()[:16])
	admin := SQL(tb, server)
	admin.SetMaxIdleConns(0) // parallel tests share the server's few connections
	if _, err := admin.ExecContext(tb.Context(), "CREATE SCHEMA "+name); err != nil {
		tb.Fatalf("%s: %v", serverVariable, err)
	}
	tb.Cleanup(func() {
		// A migration's backup is a schema whose name starts with the original's.
		_, err := admin.ExecContext(context.Background(), `SET lock_timeout = '30s'; DO $$ DECLARE s name; BEGIN
			FOR s IN SELECT nspname FROM pg_namespace WHERE starts_with(nspname, '`+name+`') LOOP
				EXECUTE format('DROP SCHEMA %I CASCADE', s);
			END LOOP; END $$`)
		if err != nil {
			tb.Errorf("dropping the test's schema: %v", err)
		}
	})
	if Pooled() {
		return throughPooler(tb, admin, name)
	}
	query := u.Query()
	query.Set("search_path", name)
	u.RawQuery = query.Encode()
	return u.String()
}

// Pooled reports whether Postgres gives URLs that lead through PgBouncer.
func Pooled() bool { return os.Getenv(poolerVariable) != "" }

// throughPooler reaches a schema as a user of the same name, because PgBouncer refuses a search_path.
func throughPooler(tb testing.TB, admin *sql.DB, schema string) string {
	tb.Helper()
	if _, err := admin.ExecContext(tb.Context(), "CREATE USER "+schema+" PASSWORD 'test' IN ROLE CURRENT_USER"); err != nil {
		tb.Fatalf("%s: %v", serverVariable, err)
	}
	tb.Cleanup(func() {
		if _, err := admin.ExecContext(context.Background(), "REASSIGN OWNED BY "+schema+" TO CURRENT_USER; DROP USER "+schema); err != nil {
			tb.Errorf("dropping the test's user: %v", err)
		}
	})
	u := parse(tb, os.Getenv(poolerVariable))
	u.User = url.UserPassword(schema, "test")
	return u.String()
}

func parse(tb testing.TB, database string) *url.URL {
	tb.Helper()
	u, err := url.Parse(database)
	if err != nil || !IsPostgres(database) {
		tb.Fatalf("%s and %s must be postgres:// URLs", serverVariable, poolerVariable)
	}
	return u
}

// IsPostgres tells which of its two databases Each has given a test.
func IsPostgres(database string) bool {
	return strings.HasPrefix(database, "postgres://") || strings.HasPrefix(database, "postgresql://")
}

// SQL opens the database directly until the test ends, to inspect or damage it.
// Both drivers take $1, $2 and so on, provided that they first appear in order.
func SQL(tb testing.TB, database string) *sql.DB {
	tb.Helper()
	driver := "pgx"
	if !IsPostgres(database) {
		driver, database = "sqlite3", "file:"+(&url.URL{Path: database}).EscapedPath()+"?_busy_timeout=30000"
	} else if Pooled() {
		u := parse(tb, database)
		query := u.Query()
		query.Set("default_query_exec_mode", "cache_describe")
		u.RawQuery = query.Encode()
		database = u.String()
	}
	db, err := sql.Open(driver, database)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = db.Close() })
	return db
}

// Tables lists the database's tables by name, without the record of migrations.
func Tables(tb testing.TB, database string) []string {
	tb.Helper()
	query := "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
	if IsPostgres(database) {
		query = "SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()"
	}
	db := SQL(tb, database)
	defer db.Close()
	var names string
	err := db.QueryRowContext(tb.Context(), "SELECT COALESCE(string_agg(name, ' ' ORDER BY name), '') FROM ("+query+") t WHERE name <> 'pegmine_migrations'").Scan(&names)
	if err != nil {
		tb.Fatal(err)
	}
	return strings.Fields(names)
}
