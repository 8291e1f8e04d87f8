package sqldb_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"pegmine/internal/testdb"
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

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func each(t *testing.T, test func(t *testing.T, db *sqldb.DB)) {
	t.Helper()
	testdb.Each(t, func(t *testing.T, database string) { test(t, open(t, database)) })
}

type (
	status uint8
	label  string
	toggle bool
	packed []byte
)

func (status) String() string { return "not the number" }

func TestValuesComeBackAsTheyWent(t *testing.T) {
	type thing struct {
		ID   int64
		N    status
		Name label
		Flag toggle
		Data packed
	}
	each(t, func(t *testing.T, db *sqldb.DB) {
		for _, want := range []thing{
			{math.MaxInt64, 200, "'); DROP TABLE things; -- $1 ї💣", true, packed{0, 255}},
			{math.MinInt64, 0, "", false, packed{}},
		} {
			// The placeholders are out of order on purpose.
			must(t, db.Write(t.Context(), exec("INSERT INTO things (data, flag, name, n, id) VALUES ($5, $4, $3, $2, $1)",
				want.ID, want.N, want.Name, want.Flag, want.Data)))
			var got thing
			must(t, db.Read(t.Context(), func(tx *sqldb.Tx) error {
				_, err := tx.Get("SELECT * FROM things WHERE id = $1 AND $1 = id", []any{want.ID}, &got.ID, &got.N, &got.Name, &got.Flag, &got.Data)
				return err
			}))
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}
	})
}

func TestExpressionsScanAlike(t *testing.T) {
	each(t, func(t *testing.T, db *sqldb.DB) {
		must(t, db.Write(t.Context(), func(tx *sqldb.Tx) error {
			changed, err := tx.Exec("INSERT INTO things (id, n, data) VALUES (1, 300, $1), (2, 4, $1)", []byte(nil))
			if err != nil || changed != 2 {
				return fmt.Errorf("changed %d rows: %w", changed, err)
			}
			sum, one, blobs, null, quoted, positive := 0, 0, 0, "stale", "", false
			_, err = tx.Get("SELECT sum(n), 1, count(data), max(name), '$1', min(n) > 0 FROM things", nil, &sum, &one, &blobs, &null, &quoted, &positive)
			if err != nil || sum != 304 || one != 1 || blobs != 2 || null != "" || quoted != "$1" || !positive {
				t.Errorf("got %v %v %v %q %q %v, %v", sum, one, blobs, null, quoted, positive, err)
			}
			if found, err := tx.Get("SELECT n FROM things WHERE id = 3", nil, &sum); found || err != nil {
				t.Errorf("a missing row gave %v, %v", found, err)
			}
			for _, target := range []any{new(status), new(string), new([]byte), sum} {
				if _, err := tx.Get("SELECT n FROM things WHERE id = 1", nil, target); err == nil {
					t.Errorf("300 was scanned into %T", target)
				}
			}
			return nil
		}))
		wantIDs(t, db, 1, 2) // a row that does not scan leaves the transaction usable
	})
}

func TestAFailedWriteIsUndone(t *testing.T) {
	refusal := errors.New("refused")
	var id int
	endings := map[string]func(*sqldb.Tx) error{
		"refusal":        func(*sqldb.Tx) error { return refusal },
		"ignored error":  func(tx *sqldb.Tx) error { _ = insert(1)(tx); return nil },
		"bad SQL":        exec("INSERT INTO nowhere VALUES (1)"),
		"too few values": exec("INSERT INTO things (id, n) VALUES ($1, $2)", 2),
		"bad value":      exec("INSERT INTO things (id) VALUES ($1)", uint64(math.MaxUint64)),
		"nested query": func(tx *sqldb.Tx) error {
			return tx.Each("SELECT id FROM things", nil, []any{&id}, func() error { return insert(2)(tx) })
		},
	}
	each(t, func(t *testing.T, db *sqldb.DB) {
		for name, ending := range endings {
			err := db.Write(t.Context(), func(tx *sqldb.Tx) error {
				// A write need not come through Exec.
				if _, err := tx.Get("INSERT INTO things (id) VALUES (1) RETURNING id", nil, &id); err != nil {
					t.Error(err)
				}
				return ending(tx)
			})
			if err == nil || name == "refusal" && !errors.Is(err, refusal) {
				t.Errorf("%s gave %v", name, err)
			}
			wantIDs(t, db)
		}
	})
}

func TestAPanicCostsOneWrite(t *testing.T) {
	each(t, func(t *testing.T, db *sqldb.DB) {
		for want, leave := range map[string]func(){"boom": func() { panic("boom") }, "<nil>": runtime.Goexit} {
			outcome := make(chan any, 1)
			go func() {
				defer func() { outcome <- recover() }()
				err := db.Write(t.Context(), func(tx *sqldb.Tx) error {
					var id int
					_ = insert(1)(tx)
					return tx.Each("SELECT id FROM things", nil, []any{&id}, func() error { leave(); return nil })
				})
				if err == nil {
					t.Error("the write succeeded")
				}
			}()
			if v := <-outcome; !strings.HasPrefix(fmt.Sprint(v), want) {
				t.Errorf("the caller recovered %v", v)
			}
		}
		must(t, db.Write(t.Context(), insert(2)))
		wantIDs(t, db, 2)
	})
}

func TestReadSeesOneSnapshotAndDoesNotWait(t *testing.T) {
	each(t, func(t *testing.T, db *sqldb.DB) {
		release := hold(t.Context(), db, insert(1))
		must(t, db.Read(t.Context(), func(tx *sqldb.Tx) error {
			var before, after int
			_, err := tx.Get("SELECT count(*) FROM things", nil, &before)
			must(t, errors.Join(err, release()))
			_, err = tx.Get("SELECT count(*) FROM things", nil, &after)
			if before != 0 || after != 0 {
				t.Errorf("the snapshot had %d rows, then %d", before, after)
			}
			return err
		}))
		wantIDs(t, db, 1)
	})
}

func TestReadCannotWrite(t *testing.T) {
	each(t, func(t *testing.T, db *sqldb.DB) {
		returning := func(tx *sqldb.Tx) error {
			_, err := tx.Get("INSERT INTO things (id) VALUES (1) RETURNING id", nil, new(int))
			return err
		}
		if db.Read(t.Context(), insert(1)) == nil || db.Read(t.Context(), returning) == nil {
			t.Error("a write inside Read succeeded")
		}
		wantIDs(t, db)
	})
}

func TestLockedWritesDoNotLoseUpdates(t *testing.T) {
	const writers, rounds = 20, 10
	each(t, func(t *testing.T, db *sqldb.DB) {
		must(t, db.Write(t.Context(), insert(1)))
		var wg sync.WaitGroup
		for range writers {
			wg.Go(func() {
				for range rounds {
					err := db.Write(t.Context(), func(tx *sqldb.Tx) error {
						var n int
						_ = tx.Lock(-7) // an error fails the transaction anyway
						_, _ = tx.Get("SELECT n FROM things", nil, &n)
						return exec("UPDATE things SET n = $1", n+1)(tx)
					})
					if err != nil {
						t.Error(err)
					}
				}
			})
		}
		wg.Wait()
		if n := column(t, db, "SELECT n FROM things")[0]; n != writers*rounds {
			t.Errorf("counted to %d, want %d", n, writers*rounds)
		}
	})
}

func TestLateWorkNeverRuns(t *testing.T) {
	each(t, func(t *testing.T, db *sqldb.DB) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		never := func(*sqldb.Tx) error { t.Error("the function ran"); return nil }
		for range 50 {
			if w, r := db.Write(ctx, never), db.Read(ctx, never); !errors.Is(w, sqldb.ErrBusy) || !errors.Is(r, sqldb.ErrBusy) {
				t.Fatalf("Write gave %v and Read %v, want ErrBusy", w, r)
			}
		}
	})
}

func TestAFinishedWriteCommitsWhateverItsContextDoes(t *testing.T) {
	each(t, func(t *testing.T, db *sqldb.DB) {
		ctx, cancel := context.WithCancel(t.Context())
		release := hold(ctx, db, insert(1))
		cancel()
		must(t, release())
		wantIDs(t, db, 1)
	})
}

func TestCloseWaitsForAcceptedWrites(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		db := open(t, database)
		release := hold(t.Context(), db, insert(1))
		closed := make(chan error)
		go func() { closed <- db.Close() }()
		must(t, errors.Join(release(), <-closed))
		if db.Write(t.Context(), insert(2)) == nil || db.Read(t.Context(), func(*sqldb.Tx) error { return nil }) == nil {
			t.Error("a closed database still works")
		}
		wantIDs(t, open(t, database), 1)
	})
}
