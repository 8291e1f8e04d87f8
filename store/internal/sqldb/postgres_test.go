package sqldb_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"pegmine/internal/testdb"
	"pegmine/store/internal/sqldb"
)

func TestADeadlockIsRetried(t *testing.T) {
	t.Parallel()
	db := open(t, testdb.Postgres(t))
	var holding sync.WaitGroup
	holding.Add(2)
	cross := func(first, second int) func(*sqldb.Tx) error {
		meet := sync.OnceFunc(func() { holding.Done(); holding.Wait() })
		return func(tx *sqldb.Tx) error {
			err := errors.Join(tx.Lock(int64(first)), insert(first)(tx))
			meet()
			return errors.Join(err, tx.Lock(int64(second)))
		}
	}
	a, b := start(t.Context(), db, cross(1, 2)), start(t.Context(), db, cross(2, 1))
	must(t, errors.Join(<-a, <-b))
	wantIDs(t, db, 1, 2)
}

func TestWaitingPastTheDeadlineIsBusy(t *testing.T) {
	lockAndInsert := func(id int) func(*sqldb.Tx) error {
		return func(tx *sqldb.Tx) error { return errors.Join(tx.Lock(1), insert(id)(tx)) }
	}
	for name, option := range map[string]string{"for a connection": "&pool_max_conns=1", "for a lock": ""} {
		t.Run(name, func(t *testing.T) {
			db := open(t, testdb.Postgres(t)+option)
			release := hold(t.Context(), db, lockAndInsert(1))
			ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
			defer cancel()
			if err := db.Write(ctx, lockAndInsert(2)); !errors.Is(err, sqldb.ErrBusy) {
				t.Errorf("got %v, want ErrBusy", err)
			}
			must(t, release())
			must(t, db.Write(t.Context(), lockAndInsert(3)))
			wantIDs(t, db, 1, 3)
		})
	}
}

func TestALateWriteKeepsItsConnection(t *testing.T) {
	if testdb.Pooled() {
		t.Skip("skipping a test of one connection: PgBouncer chooses among several")
	}
	db := open(t, testdb.Postgres(t)+"&pool_max_conns=1")
	backend := func() (pid int64) {
		must(t, db.Read(t.Context(), func(tx *sqldb.Tx) error {
			_, err := tx.Get("SELECT pg_backend_pid()", nil, &pid)
			return err
		}))
		return pid
	}
	// On a busy machine a statement may outlast its grace, so one try in ten will do.
	for range 10 {
		before := backend()
		ctx, cancel := context.WithCancel(t.Context())
		err := db.Write(ctx, func(tx *sqldb.Tx) error {
			time.AfterFunc(20*time.Millisecond, cancel)
			_, err := tx.Exec("SELECT pg_sleep(0.1)")
			<-ctx.Done()
			return errors.Join(err, insert(1)(tx))
		})
		if cancel(); !errors.Is(err, sqldb.ErrBusy) {
			t.Fatalf("got %v, want ErrBusy", err)
		}
		if wantIDs(t, db); backend() == before {
			return
		}
	}
	t.Error("every late write cost its connection")
}

func TestSchemasDoNotShareLocks(t *testing.T) {
	lock := func(tx *sqldb.Tx) error { return errors.Join(tx.Lock(1), insert(1)(tx)) }
	a, b := open(t, testdb.Postgres(t)), open(t, testdb.Postgres(t))
	release := hold(t.Context(), a, lock)
	must(t, errors.Join(b.Write(t.Context(), lock), release()))
}

func TestTheServerGoesAwayAndComesBack(t *testing.T) {
	relay := testdb.NewRelay(t, testdb.Postgres(t))
	db := open(t, relay.URL)
	// More idle connections die than there are attempts.
	var releases []func() error
	for range 8 {
		releases = append(releases, hold(t.Context(), db, exec("SELECT 1")))
	}
	for _, release := range releases {
		must(t, release())
	}
	relay.Cut()
	relay.Restore()
	must(t, db.Write(t.Context(), insert(1)))

	relay.Cut()
	if err := db.Write(t.Context(), insert(2)); err == nil || errors.Is(err, sqldb.ErrUnsure) {
		t.Errorf("without a server, Write gave %v", err)
	}
	relay.Restore()
	wantIDs(t, db, 1)
	must(t, db.Write(t.Context(), insert(3)))
	wantIDs(t, db, 1, 3)
}

func TestALostConnectionNeverAppliesAWriteTwice(t *testing.T) {
	for name, trap := range map[string]testdb.Trap{
		"statement lost": {Text: "SELECT txid_current"},
		"commit lost":    {Text: "COMMIT"},
		"answer lost":    {Text: "COMMIT", Deliver: true},
		"server lost":    {Text: "COMMIT", Deliver: true, Cut: true},
	} {
		t.Run(name, func(t *testing.T) {
			relay := testdb.NewRelay(t, testdb.Postgres(t))
			db := open(t, relay.URL+"&pool_max_conns=1")
			must(t, db.Write(t.Context(), insert(1)))
			relay.Set(trap)
			runs := 0
			err := db.Write(t.Context(), func(tx *sqldb.Tx) error {
				runs++
				return tx.Queue("UPDATE things SET n = n + 1")
			})
			if trap.Cut != errors.Is(err, sqldb.ErrUnsure) || !trap.Cut && err != nil {
				t.Fatalf("Write gave %v", err)
			}
			if trap.Deliver != (runs == 1) {
				t.Errorf("the function ran %d times", runs)
			}
			relay.Restore()
			if n := column(t, db, "SELECT n FROM things")[0]; n != 1 {
				t.Errorf("the write was applied %d times", n)
			}
		})
	}
}

func TestAWriteThatWaitsWithTheCommitIsBusyAtTheDeadline(t *testing.T) {
	db := open(t, testdb.Postgres(t))
	must(t, db.Write(t.Context(), insert(1)))
	const add = "UPDATE things SET n = n + 1"
	release := hold(t.Context(), db, exec(add))
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	if err := db.Write(ctx, func(tx *sqldb.Tx) error { return errors.Join(insert(2)(tx), tx.Queue(add)) }); !errors.Is(err, sqldb.ErrBusy) {
		t.Errorf("got %v, want ErrBusy", err)
	}
	must(t, release())
	must(t, db.Write(t.Context(), exec(add)))
	if got := column(t, db, "SELECT n FROM things"); len(got) != 1 || got[0] != 2 {
		t.Errorf("the rows hold %v, want only 2", got)
	}
}

func TestTheRelayDelaysEachRoundTrip(t *testing.T) {
	const delay = 20 * time.Millisecond
	relay := testdb.NewRelay(t, testdb.Postgres(t))
	db := open(t, relay.URL+"&pool_max_conns=1")
	must(t, db.Write(t.Context(), insert(1)))
	relay.SetDelay(delay)
	before, began := relay.RoundTrips(), time.Now()
	must(t, db.Write(t.Context(), insert(2)))
	if trips, took := relay.RoundTrips()-before, time.Since(began); trips != 2 || took < 2*delay {
		t.Errorf("a statement and its commit took %d round trips and %v", trips, took)
	}
}
