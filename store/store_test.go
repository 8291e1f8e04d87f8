package store_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/internal/testdb"
	"pegmine/store"
)

func TestOpenCreatesAWritableDatabase(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		for range 2 {
			s := open(t, database)
			must(t, s.Writable(t.Context()))
			must(t, s.Close())
			if s.Writable(t.Context()) == nil {
				t.Error("a closed store says that it is writable")
			}
		}
		if len(testdb.Tables(t, database)) == 0 {
			t.Error("no tables were created")
		}
	})
}

func TestTheRealSchemaIsBackedUpRestoredAndCopied(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.exec("INSERT INTO interactions (id) VALUES (1), (2)")

		backup, restored := testdb.SQLite(t), testdb.SQLite(t)
		must(t, store.Backup(t.Context(), f.database, backup, nil))
		_, err := store.Restore(t.Context(), restored, backup, nil)
		must(t, err)
		if summary, err := store.Check(t.Context(), restored); !strings.Contains(summary, "up to date") {
			t.Errorf("Check gave %q, %v", summary, err)
		}

		rows, err := store.Copy(t.Context(), restored, testdb.Postgres(t), nil)
		must(t, err)
		if tables := testdb.Tables(t, f.database); rows["interactions"] != 2 || len(rows) != len(tables) {
			t.Errorf("copied %v of the tables %v", slices.Sorted(maps.Keys(rows)), tables)
		}
	})
}

func nothing(*store.Tx) error { return nil }

func TestAnIDKnowsItsTime(t *testing.T) {
	same(t, "time", store.ID(175928847299117063).Time(), time.Date(2016, time.April, 30, 11, 18, 25, 796e6, time.UTC))
}

func TestAnInteractionChangesSomethingOnce(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		g, press := f.save(f.newGame(ann, home, easy, store.Coop)), f.id()
		refused := errors.New("refused")
		wantError(t, "a refusal", f.Update(t.Context(), press, ann, func(tx *store.Tx) error {
			return errors.Join(move(tx, g.ID, ann), refused)
		}), refused)
		same(t, "moves after a refusal", f.count("moves"), 0)

		applied := 0
		for _, err := range f.together(12, func(f *fixture, _ int) error {
			return f.Update(t.Context(), press, ann, func(tx *store.Tx) error { return move(tx, g.ID, ann) })
		}) {
			if err == nil {
				applied++
			} else {
				wantError(t, "another delivery", err, store.ErrRepeated)
			}
		}
		same(t, "deliveries applied, and moves", []int{applied, f.count("moves")}, []int{1, 1})

		must(t, f.Close())
		wantError(t, "after a restart", open(t, f.database).Update(t.Context(), press, ann, nothing), store.ErrRepeated)
	})
}

func TestOnlyOldInteractionsAreForgotten(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		const old, presses = 700, 600
		f.exec(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1)
			INSERT INTO interactions SELECT i + CAST($2 AS BIGINT) FROM n`, old, int64(idAt(start.Add(-6*time.Minute))))
		recent := idAt(start.Add(-4 * time.Minute))
		must(t, f.Update(t.Context(), recent, ann, nothing))
		// Like Discord's, these ids differ in their times and not in their low bits.
		first := f.id() >> 22 << 22
		must(t, errors.Join(f.together(presses, func(f *fixture, i int) error {
			return f.Update(t.Context(), first+store.ID(i)<<22, ann+store.ID(i), nothing)
		})...))
		// Sweeps that run together may pick the same rows, so a few presses go again alone.
		for i := range store.ID(200) {
			must(t, f.Update(t.Context(), first+(presses+i)<<22, ann, nothing))
		}
		same(t, "interactions remembered", f.count("interactions"), 1+presses+200)
		wantError(t, "a recent one", f.Update(t.Context(), recent, ann, nothing), store.ErrRepeated)
	})
}

func TestAViewChangesNothing(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		if f.View(t.Context(), func(tx *store.Tx) error { return tx.SaveName(ann, home, "Ann") }) == nil || f.count("names") != 0 {
			t.Error("a view stored a name")
		}
	})
}
