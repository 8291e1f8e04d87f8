package sqldb_test

import (
	"os"
	osexec "os/exec"
	"syscall"
	"testing"

	"pegmine/internal/testdb"
)

// A limit on the size of files fails the commit itself, as a full disk does. It
// binds a whole process, so the test runs in one of its own.
func TestAFullDiskFailsCommitsUntilThereIsRoom(t *testing.T) {
	const inChild = "PEGMINE_TEST_FULL_DISK"
	if os.Getenv(inChild) == "" {
		child := osexec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), inChild+"=1")
		if output, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	file := testdb.SQLite(t)
	db := open(t, file)
	var roomy syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &roomy))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 200 << 10, Max: roomy.Max}))
	var saved []int
	for id := 0; id < 200; id += 2 {
		for i, err := range batch(t, db, insert(id), insert(id+1)) {
			if err == nil {
				saved = append(saved, id+i)
			}
		}
	}
	if len(saved) == 0 || len(saved) == 200 {
		t.Fatalf("%d of 200 writes were saved, so the disk did not fill midway", len(saved))
	}
	wantIDs(t, db, saved...)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &roomy))
	must(t, db.Write(t.Context(), insert(1000)))
	must(t, db.Close())
	wantIDs(t, open(t, file), append(saved, 1000)...)
}
