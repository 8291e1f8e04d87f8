package sqldb_test

import (
	"context"
	"slices"
	"testing"

	"pegmine/store/internal/dbtest"
	"pegmine/store/internal/sqldb"
)

var (
	open   = dbtest.Open
	must   = dbtest.Must
	exec   = dbtest.Exec
	column = dbtest.Column
)

func insert(id int) func(*sqldb.Tx) error { return exec("INSERT INTO things (id) VALUES ($1)", id) }

func wantIDs(t *testing.T, db *sqldb.DB, want ...int) {
	t.Helper()
	if got := column(t, db, "SELECT id FROM things ORDER BY id"); !slices.Equal(got, want) {
		t.Errorf("stored ids = %v, want %v", got, want)
	}
}

// start runs a write in the background.
func start(ctx context.Context, db *sqldb.DB, fn func(*sqldb.Tx) error) <-chan error {
	result := make(chan error, 1)
	go func() { result <- db.Write(ctx, fn) }()
	return result
}

// hold keeps a write open, after it has run fn, until release is called.
func hold(ctx context.Context, db *sqldb.DB, fn func(*sqldb.Tx) error) (release func() error) {
	entered, leave := make(chan struct{}), make(chan struct{})
	result := start(ctx, db, func(tx *sqldb.Tx) error {
		err := fn(tx)
		close(entered)
		<-leave
		return err
	})
	<-entered
	return func() error {
		close(leave)
		return <-result
	}
}
