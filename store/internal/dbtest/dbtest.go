// Package dbtest holds what the tests of the store's internal packages share.
package dbtest

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"pegmine/store/internal/schema"
	"pegmine/store/internal/sqldb"
)

// things is a first migration that uses every kind of column.
const things = `
	CREATE TABLE things (id {{.Key}}, n BIGINT NOT NULL DEFAULT 0, name TEXT, flag BOOLEAN, data {{.Blob}});
	CREATE TABLE moves (thing BIGINT, number BIGINT, move TEXT, PRIMARY KEY (thing, number)) {{.Clustered}};
	CREATE TABLE seen (id {{.Key}});`

// Migrations returns one that creates the tables things, moves and seen, and then the given scripts.
func Migrations(later ...string) schema.Migrations {
	files := fstest.MapFS{}
	for i, script := range append([]string{things}, later...) {
		files[fmt.Sprintf("%04d_test.sql", i+1)] = &fstest.MapFile{Data: []byte(script)}
	}
	return schema.Migrations{FS: files}
}

// TryOpen opens the database with Migrations(later...) until the test ends.
func TryOpen(tb testing.TB, database string, later ...string) (*sqldb.DB, error) {
	tb.Helper()
	db, err := Migrations(later...).Open(tb.Context(), database, slog.New(slog.DiscardHandler))
	if err == nil {
		tb.Cleanup(func() { Must(tb, db.Close()) })
	}
	return db, err
}

// Open is TryOpen for a database that must open.
func Open(tb testing.TB, database string, later ...string) *sqldb.DB {
	tb.Helper()
	db, err := TryOpen(tb, database, later...)
	Must(tb, err)
	return db
}

// Seed opens the database, runs one statement and closes it again.
func Seed(tb testing.TB, database, statement string, later ...string) {
	tb.Helper()
	db := Open(tb, database, later...)
	Must(tb, db.Write(tb.Context(), Exec(statement)))
	Must(tb, db.Close())
}

// Exec returns a write of one statement.
func Exec(query string, args ...any) func(*sqldb.Tx) error {
	return func(tx *sqldb.Tx) error {
		_, err := tx.Exec(query, args...)
		return err
	}
}

// Column returns the integers that a query selects.
func Column(tb testing.TB, db *sqldb.DB, query string) (list []int) {
	tb.Helper()
	Must(tb, db.Read(tb.Context(), func(tx *sqldb.Tx) error {
		var n int
		list = nil
		return tx.Each(query, nil, []any{&n}, func() error {
			list = append(list, n)
			return nil
		})
	}))
	return list
}

// Must ends the test on an error.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// WantError fails the test unless err is one line that contains want.
func WantError(tb testing.TB, err error, want string) {
	tb.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		tb.Errorf("got the error %q, want one line with %q", err, want)
	}
}

// Unchanged fails the test if fn creates, removes or changes anything beside the given file.
func Unchanged(tb testing.TB, file string, fn func()) {
	tb.Helper()
	before := listing(tb, filepath.Dir(file))
	fn()
	if after := listing(tb, filepath.Dir(file)); after != before {
		tb.Errorf("the folder held\n%sand now holds\n%s", before, after)
	}
}

func listing(tb testing.TB, folder string) string {
	tb.Helper()
	entries, err := os.ReadDir(folder)
	Must(tb, err)
	var list strings.Builder
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		Must(tb, err)
		fmt.Fprintf(&list, "%s %.6x\n", entry.Name(), sha256.Sum256(content))
	}
	return list.String()
}
