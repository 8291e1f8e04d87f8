package store_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pegmine/internal/testdb"
	"pegmine/store"
	"pegmine/store/internal/dbtest"
)

func TestTheRealSchemaIsBackedUpRestoredAndCopied(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		s, err := store.Open(t.Context(), store.Options{Database: database})
		dbtest.Must(t, err)
		defer s.Close()
		_, err = testdb.SQL(t, database).ExecContext(t.Context(), "INSERT INTO interactions (id) VALUES (1), (2)")
		dbtest.Must(t, err)

		backup, restored := testdb.SQLite(t), testdb.SQLite(t)
		dbtest.Must(t, store.Backup(t.Context(), database, backup, nil))
		_, err = store.Restore(t.Context(), restored, backup, nil)
		dbtest.Must(t, err)
		if summary, err := store.Check(t.Context(), restored); !strings.Contains(summary, "up to date") {
			t.Errorf("Check gave %q, %v", summary, err)
		}

		rows, err := store.Copy(t.Context(), restored, testdb.Postgres(t), nil)
		dbtest.Must(t, err)
		if tables := testdb.Tables(t, database); rows["interactions"] != 2 || len(rows) != len(tables) {
			t.Errorf("copied %v of the tables %v", slices.Sorted(maps.Keys(rows)), tables)
		}
	})
}
