package store_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pegmine/internal/testdb"
	"pegmine/store"
)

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
