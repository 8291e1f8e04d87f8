//go:build unix

package sqldb_test

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pegmine/internal/testdb"
	"pegmine/store/internal/dbtest"
	"pegmine/store/internal/sqldb"
	"pegmine/store/internal/upkeep"
)

// watched is a database that is opened through a link. Its row 1 is in the main
// file, and its row 2 only in the WAL.
type watched struct {
	*sqldb.DB
	file, link string
	log        bytes.Buffer
}

func openWatched(t *testing.T) *watched {
	folder, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	t.Setenv("TMPDIR", folder)
	w := &watched{file: filepath.Join(folder, "data", "games.db"), link: filepath.Join(folder, "link.db")}
	must(t, os.Mkdir(filepath.Dir(w.file), 0o700))
	dbtest.Seed(t, w.file, "INSERT INTO things (id) VALUES (1)")
	must(t, os.Symlink(w.file, w.link))
	must(t, upkeep.Backup(t.Context(), dbtest.Migrations(), w.file, w.link+".backup", nil))
	w.DB, err = dbtest.Migrations().Open(t.Context(), w.link, slog.New(slog.NewTextHandler(&w.log, nil)))
	must(t, err)
	t.Cleanup(func() { must(t, w.Close()) })
	must(t, w.Write(t.Context(), insert(2)))
	return w
}

// rescued closes the database and returns the file that its log names, if any.
func (w *watched) rescued(t *testing.T, cause string) string {
	t.Helper()
	must(t, w.Close())
	log := w.log.String()
	if strings.Count(log, "cause=") != 1 || strings.Count(log, "cure=") != 1 || !strings.Contains(log, cause) {
		t.Errorf("want one cure and one cause with %q in the log:\n%s", cause, log)
	}
	return regexp.MustCompile(`/\S+\.rescued-[\d-]+`).FindString(log)
}

func cut(file string, by int64) error {
	info, err := os.Stat(file)
	if err != nil {
		return err
	}
	return os.Truncate(file, info.Size()-by)
}

func TestNothingIsConfirmedOnceTheFilesAreNotThoseOfTheNextStart(t *testing.T) {
	type mishap struct {
		do      func(*watched) error
		cause   string
		rescued bool
	}
	mishaps := map[string]mishap{
		"folder renamed": {func(w *watched) error { return os.Rename(filepath.Dir(w.file), filepath.Dir(w.file)+".old") }, "its folder", true},
		"folder removed": {func(w *watched) error { return os.RemoveAll(filepath.Dir(w.file)) }, "its folder", true},
		"link retargeted": {func(w *watched) error {
			return errors.Join(os.Remove(w.link), os.Symlink(w.link+".backup", w.link))
		}, "no longer leads", true},
		"backup copied over": {func(w *watched) error {
			backup, err := os.ReadFile(w.link + ".backup")
			return errors.Join(err, os.WriteFile(w.file, backup, 0o600))
		}, "games.db was cut short or overwritten", false},
	}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		name := "games.db" + suffix
		mishaps[name+" removed"] = mishap{func(w *watched) error { return os.Remove(w.file + suffix) }, name + " was removed", true}
		mishaps[name+" moved"] = mishap{func(w *watched) error { return os.Rename(w.file+suffix, w.link+".moved") }, name + " was removed or moved", true}
		mishaps[name+" replaced"] = mishap{func(w *watched) error { return os.Rename(w.link+".backup", w.file+suffix) }, name + " was replaced", true}
		mishaps[name+" emptied"] = mishap{func(w *watched) error { return os.Truncate(w.file+suffix, 0) }, name + " was cut short", suffix == "-wal"}
		mishaps[name+" cut"] = mishap{func(w *watched) error { return cut(w.file+suffix, 1) }, name + " was cut short", suffix == "-wal"}
	}
	for name, m := range mishaps {
		t.Run(name, func(t *testing.T) {
			w := openWatched(t)
			must(t, m.do(w))
			for id := 3; id < 5; id++ {
				err := w.Write(t.Context(), insert(id))
				if dbtest.WantError(t, err, m.cause); errors.Is(err, sqldb.ErrUnsure) {
					t.Errorf("a write that never began is called unsure: %v", err)
				}
			}
			dbtest.WantError(t, w.Read(t.Context(), func(*sqldb.Tx) error { return nil }), m.cause)
			rescued := w.rescued(t, m.cause)
			if (rescued != "") != m.rescued {
				t.Fatalf("rescued into %q, with the log:\n%s", rescued, &w.log)
			}
			if m.rescued {
				restored := testdb.SQLite(t)
				_, err := upkeep.Restore(t.Context(), dbtest.Migrations(), restored, rescued, nil)
				must(t, err)
				wantIDs(t, open(t, restored), 1, 2)
			}
		})
	}
}

func TestACommitIntoAMovedFileIsUnsure(t *testing.T) {
	w := openWatched(t)
	release := hold(t.Context(), w.DB, insert(3))
	must(t, os.Rename(w.file, w.file+".moved"))
	if err := release(); !errors.Is(err, sqldb.ErrUnsure) {
		t.Errorf("got %v, want ErrUnsure", err)
	}
	must(t, os.Rename(w.file+".moved", w.file))
	dbtest.WantError(t, w.Write(t.Context(), insert(4)), "until a restart")
	must(t, w.Close())
	wantIDs(t, open(t, w.file), 1, 2, 3)
}

func TestAMovedFileIsMadeWholeEvenIfNobodyWrites(t *testing.T) {
	w := openWatched(t)
	must(t, os.Rename(w.file, w.file+".moved"))
	wantIDs(t, open(t, w.rescued(t, "was removed or moved")), 1, 2)
	wantIDs(t, open(t, w.file+".moved"), 1, 2)
}

func TestUpkeepByAnotherConnectionIsNoLoss(t *testing.T) {
	w := openWatched(t)
	other := testdb.SQL(t, w.file)
	for i, statement := range []string{
		"INSERT INTO things (id, data) VALUES (-1, zeroblob(1000000)); PRAGMA wal_checkpoint(TRUNCATE)",
		"DELETE FROM things WHERE id = -1; PRAGMA wal_checkpoint(RESTART)",
		"VACUUM; PRAGMA wal_checkpoint(TRUNCATE)",
	} {
		_, err := other.Exec(statement)
		must(t, err)
		must(t, w.Write(t.Context(), insert(3+i)))
	}
	second := open(t, w.file)
	for id := 100; id < 300; id += 2 {
		mine, theirs := start(t.Context(), w.DB, insert(id)), start(t.Context(), second, insert(id+1))
		_, err := other.Exec("PRAGMA wal_checkpoint(TRUNCATE)")
		must(t, errors.Join(err, <-mine, <-theirs))
	}
}
