package sqldb_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"pegmine/internal/testdb"
	"pegmine/store/internal/sqldb"
	"pegmine/store/internal/sqlitefile"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// batch runs the functions in one shared transaction, in order, and returns their outcomes.
func batch(t *testing.T, db *sqldb.DB, fns ...func(*sqldb.Tx) error) (outcomes []error) {
	t.Helper()
	release := hold(t.Context(), db, fns[0])
	var results []<-chan error
	for i, fn := range fns[1:] {
		results = append(results, start(t.Context(), db, fn))
		eventually(t, "the write is queued", func() bool { return db.Queued() == i+1 })
	}
	outcomes = append(outcomes, release())
	for _, result := range results {
		outcomes = append(outcomes, <-result)
	}
	return outcomes
}

func TestTheWriterIsDurableAndErasesWhatItDeletes(t *testing.T) {
	db := open(t, testdb.SQLite(t))
	must(t, db.Write(t.Context(), func(tx *sqldb.Tx) error {
		var mode string
		var synchronous, secureDelete int
		_, err := tx.Get("SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_secure_delete", nil, &mode, &synchronous, &secureDelete)
		if mode != "wal" || synchronous != 2 || secureDelete != 1 {
			t.Errorf("journal_mode %s, synchronous %d, secure_delete %d", mode, synchronous, secureDelete)
		}
		return err
	}))
}

func TestAFailureInABatchSparesTheOthers(t *testing.T) {
	db := open(t, testdb.SQLite(t))
	failing := func(tx *sqldb.Tx) error { return errors.Join(insert(2)(tx), insert(1)(tx)) }
	if got := batch(t, db, insert(1), failing, insert(3)); got[0] != nil || got[1] == nil || got[2] != nil {
		t.Errorf("outcomes = %v", got)
	}
	wantIDs(t, db, 1, 3)
}

func TestNobodyIsAnsweredBeforeTheCommit(t *testing.T) {
	db := open(t, testdb.SQLite(t))
	release := hold(t.Context(), db, insert(1))
	refused := start(t.Context(), db, func(*sqldb.Tx) error { return errors.New("1 is taken") })
	eventually(t, "the refusal is queued", func() bool { return db.Queued() == 1 })
	last := start(t.Context(), db, func(*sqldb.Tx) error {
		time.Sleep(50 * time.Millisecond)
		if len(refused) > 0 {
			t.Error("the refusal came before the write that it rests on was committed")
		}
		return nil
	})
	eventually(t, "the last write is queued", func() bool { return db.Queued() == 2 })
	must(t, errors.Join(release(), <-last))
	if <-refused == nil {
		t.Error("the refusal was lost")
	}
}

func TestALostBatchFailsEveryoneInIt(t *testing.T) {
	db := open(t, testdb.SQLite(t))
	refusal := errors.New("1 is taken")
	got := batch(t, db, insert(1), func(*sqldb.Tx) error { return refusal }, exec("INSERT OR ROLLBACK INTO things (id) VALUES (1)"), insert(2))
	if got[0] == nil || got[1] == nil || errors.Is(got[1], refusal) || got[2] == nil || got[3] != nil {
		t.Errorf("outcomes = %v", got)
	}
	wantIDs(t, db, 2)
}

func TestOverloadIsRefusedAndPasses(t *testing.T) {
	db := open(t, testdb.SQLite(t))
	release := hold(t.Context(), db, insert(1))
	ctx, cancel := context.WithCancel(t.Context())
	var waiting []<-chan error
	for range sqldb.MaxQueue {
		waiting = append(waiting, start(ctx, db, insert(2)))
	}
	eventually(t, "the queue is full", func() bool { return db.Queued() == sqldb.MaxQueue })
	if err := db.Write(t.Context(), insert(3)); !errors.Is(err, sqldb.ErrBusy) {
		t.Errorf("a full queue gave %v", err)
	}
	cancel()
	for _, result := range waiting { // they return though the writer is still held
		if err := <-result; !errors.Is(err, sqldb.ErrBusy) {
			t.Fatalf("a write that ran out of time gave %v", err)
		}
	}
	must(t, release())
	must(t, db.Write(t.Context(), insert(4)))
	wantIDs(t, db, 1, 4)
}

func TestALockedDatabaseFailsWritesUntilItIsFree(t *testing.T) {
	t.Parallel()
	file := testdb.SQLite(t)
	db := open(t, file)
	other, err := testdb.SQL(t, file).BeginTx(t.Context(), nil)
	must(t, err)
	_, err = other.ExecContext(t.Context(), "INSERT INTO things (id) VALUES (9)")
	must(t, err)
	if err := db.Write(t.Context(), insert(1)); err == nil || !strings.Contains(err.Error(), "locked") {
		t.Errorf("a locked database gave %v", err)
	}
	wantIDs(t, db)
	must(t, other.Rollback())
	must(t, db.Write(t.Context(), insert(2)))
	wantIDs(t, db, 2)
}

func TestAFullDatabaseFailsWritesUntilThereIsRoom(t *testing.T) {
	db := open(t, testdb.SQLite(t))
	large := exec("INSERT INTO things (id, data) VALUES (2, $1)", make([]byte, 1<<20))
	must(t, db.Write(t.Context(), exec("PRAGMA max_page_count = 50")))
	got := batch(t, db, insert(1), large)
	if got[1] == nil || !strings.Contains(got[1].Error(), "full") {
		t.Errorf("a full database gave %v", got[1])
	}
	var saved []int
	if got[0] == nil { // SQLite may roll back the statement alone or the whole transaction
		saved = []int{1}
	}
	wantIDs(t, db, saved...)
	must(t, db.Write(t.Context(), exec("PRAGMA max_page_count = 100000")))
	must(t, db.Write(t.Context(), large))
	wantIDs(t, db, append(saved, 2)...)
}

func TestTheWALShrinksAfterALongRead(t *testing.T) {
	t.Parallel()
	file := testdb.SQLite(t)
	db := open(t, file)
	must(t, db.Read(t.Context(), func(tx *sqldb.Tx) error {
		_, err := tx.Get("SELECT count(*) FROM things", nil, new(int))
		must(t, db.Write(t.Context(), exec("INSERT INTO things (id, data) VALUES (1, zeroblob($1))", sqldb.MaxWAL)))
		if size := sqlitefile.File(file).WALSize(); size < sqldb.MaxWAL {
			t.Errorf("the WAL only grew to %d bytes", size)
		}
		return err
	}))
	eventually(t, "the WAL is empty", func() bool { return sqlitefile.File(file).WALSize() == 0 })
	wantIDs(t, db, 1)
}

func TestDeletedTextLeavesTheDiskOnceTheWriterRests(t *testing.T) {
	t.Parallel()
	file := testdb.SQLite(t)
	db := open(t, file)
	must(t, db.Write(t.Context(), exec("INSERT INTO things (id, name) VALUES (1, 'forget me'), (2, 'keep me')")))
	must(t, db.Write(t.Context(), exec("DELETE FROM things WHERE id = 1")))
	eventually(t, "the WAL is empty", func() bool { return sqlitefile.File(file).WALSize() == 0 })
	content, err := os.ReadFile(file)
	must(t, err)
	if text := string(content); strings.Contains(text, "forget me") || !strings.Contains(text, "keep me") {
		t.Error("the file should hold the kept row and not the deleted one")
	}
}

func TestMoreQueriesThanAreCachedStillWork(t *testing.T) {
	db := open(t, testdb.SQLite(t))
	must(t, db.Write(t.Context(), func(tx *sqldb.Tx) (err error) {
		for id := range 3 * sqldb.MaxStatements {
			_, err = tx.Exec(fmt.Sprintf("INSERT INTO things (id) VALUES (%d)", id))
		}
		return err
	}))
	if n := column(t, db, "SELECT count(*) FROM things")[0]; n != 3*sqldb.MaxStatements {
		t.Errorf("%d rows were stored", n)
	}
}

func TestAStatementIsCompiledOnceWhateverItsValues(t *testing.T) {
	db := open(t, testdb.SQLite(t))
	var compiled int
	db.OnCompile(func() { compiled++ })
	for n := range 4 {
		compiled = 0
		must(t, db.Write(t.Context(), exec("DELETE FROM things WHERE id IN (SELECT id FROM things WHERE n = $1 LIMIT $2)", n, n)))
		if first := n == 0; compiled > 0 != first {
			t.Errorf("run %d compiled %d parts", n+1, compiled)
		}
	}
}
