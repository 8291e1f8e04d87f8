package upkeep_test

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"pegmine/internal/testdb"
	"pegmine/store/internal/dbtest"
	"pegmine/store/internal/upkeep"
)

const nobody = 65534

// asOrdinaryUser drops root, whom permissions do not bind, until the test ends.
func asOrdinaryUser(t *testing.T) {
	t.Helper()
	if os.Geteuid() != 0 {
		return
	}
	if err := syscall.Setresuid(nobody, nobody, 0); err != nil {
		t.Skipf("cannot stop being root: %v", err)
	}
	t.Cleanup(func() { dbtest.Must(t, syscall.Setresuid(0, 0, 0)) })
	if syscall.Access(os.TempDir(), 0o7) != nil {
		t.Skip("the temporary folder is root's alone")
	}
}

func TestAnUnwritableDatabaseIsRefusedButCanBeRescued(t *testing.T) {
	asOrdinaryUser(t)
	file := testdb.SQLite(t)
	dbtest.Seed(t, file, oneThing)
	for path, want := range map[string]string{file: "cannot write to", filepath.Dir(file): "cannot write in the folder"} {
		dbtest.Must(t, os.Chmod(path, 0o500))
		dbtest.Unchanged(t, file, func() {
			_, err := dbtest.TryOpen(t, file)
			dbtest.WantError(t, err, want)
			_, err = upkeep.Check(t.Context(), current, file)
			dbtest.WantError(t, err, want)
			rescued := testdb.SQLite(t)
			dbtest.Must(t, upkeep.Backup(t.Context(), current, file, rescued, nil))
			wantColumn(t, dbtest.Open(t, rescued), "SELECT id FROM things", 1)
		})
		dbtest.Must(t, os.Chmod(path, 0o700))
	}
}

func TestRootRestoresForTheFoldersOwner(t *testing.T) {
	backup, file := testdb.SQLite(t), testdb.SQLite(t)
	if err := os.Chown(filepath.Dir(file), nobody, nobody); err != nil {
		t.Skipf("needs root: %v", err)
	}
	dbtest.Seed(t, backup, oneThing)
	_, err := upkeep.Restore(t.Context(), current, file, backup, nil)
	for _, path := range []string{file, file + ".lock"} {
		var info syscall.Stat_t
		dbtest.Must(t, errors.Join(err, syscall.Stat(path, &info)))
		if info.Uid != nobody {
			t.Errorf("%s belongs to user %d", path, info.Uid)
		}
	}
}
