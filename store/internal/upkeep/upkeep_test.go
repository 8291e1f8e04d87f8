package upkeep_test

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pegmine/internal/testdb"
	"pegmine/store/internal/dbtest"
	"pegmine/store/internal/sqldb"
	"pegmine/store/internal/upkeep"
)

var current = dbtest.Migrations()

const (
	later    = "CREATE TABLE later (id {{.Key}}); INSERT INTO later VALUES (1);"
	oneThing = "INSERT INTO things (id) VALUES (1)"
)

// large fills the database enough for a copy to take several steps.
func large(t *testing.T, db *sqldb.DB) {
	t.Helper()
	dbtest.Must(t, db.Write(t.Context(), dbtest.Exec(`WITH RECURSIVE ids (id) AS (SELECT -1 UNION ALL SELECT id - 1 FROM ids WHERE id > -12000)
		INSERT INTO things (id, data) SELECT id, $1 FROM ids`, make([]byte, 500))))
}

func wantColumn(t *testing.T, db *sqldb.DB, query string, want ...int) {
	t.Helper()
	if got := dbtest.Column(t, db, query); !slices.Equal(got, want) {
		t.Errorf("%s gave %v, want %v", query, got, want)
	}
}

func TestCheckSaysWhatOpenWouldDo(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		check := func(want string, scripts ...string) {
			t.Helper()
			run := func() {
				summary, err := upkeep.Check(t.Context(), dbtest.Migrations(scripts...), database)
				if err != nil {
					summary = err.Error()
				}
				if !strings.Contains(summary, want) || (err != nil) != (want == "newer release") {
					t.Errorf("got %q, want %q", summary, want)
				}
			}
			if testdb.IsPostgres(database) {
				run()
			} else {
				dbtest.Unchanged(t, database, run)
			}
		}
		check("will be created")
		check("will be created")
		dbtest.Seed(t, database, oneThing)
		check("up to date (format 1)")
		check("from format 1 to 2", later)
		check("up to date (format 1)")
		dbtest.Seed(t, database, "DELETE FROM things", later)
		check("newer release")
	})
}

func TestBackupWhilePeoplePlay(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		db := dbtest.Open(t, database)
		large(t, db)
		// Each move writes to two tables, which agree in any one snapshot.
		move := func() {
			err := db.Write(t.Context(), func(tx *sqldb.Tx) error {
				return errors.Join(tx.Lock(1),
					dbtest.Exec("INSERT INTO seen SELECT count(*) + 1 FROM seen")(tx),
					dbtest.Exec("UPDATE things SET n = n + 1 WHERE id = -1")(tx))
			})
			if err != nil {
				t.Errorf("a move failed: %v", err)
			}
		}
		move()
		playing, stop := context.WithCancel(t.Context())
		var players sync.WaitGroup
		for range 4 {
			players.Go(func() {
				for playing.Err() == nil {
					move()
				}
			})
		}
		file, reports, finished := testdb.SQLite(t), 0, false
		err := upkeep.Backup(t.Context(), current, database, file, func(_ string, done, total int64) {
			move() // whatever the scheduler does, moves land in the middle of the copy
			reports, finished = reports+1, done == total
		})
		stop()
		players.Wait()
		dbtest.Must(t, err)
		if reports < 3 || !finished {
			t.Errorf("%d reports of progress; finished: %v", reports, finished)
		}
		if files, _ := filepath.Glob(file + "*"); len(files) != 1 {
			t.Errorf("the backup left %v", files)
		}
		backup := dbtest.Open(t, file)
		wantColumn(t, backup, "SELECT count(*) FROM things", 12000)
		wantColumn(t, backup, "SELECT n - (SELECT count(*) FROM seen) FROM things WHERE id = -1 AND n > 0", 0)
	})
}

func TestAFailedBackupLeavesNothing(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		file := testdb.SQLite(t)
		dbtest.Unchanged(t, file, func() {
			if upkeep.Backup(t.Context(), current, database, file, nil) == nil {
				t.Error("a database that was never created was backed up")
			}
			large(t, dbtest.Open(t, database))
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			if upkeep.Backup(ctx, current, database, file, func(string, int64, int64) { cancel() }) == nil {
				t.Error("an interrupted backup succeeded")
			}
			dbtest.WantError(t, upkeep.Backup(t.Context(), current, database, file+"/x.db", nil), "does not exist")
		})

		// The name is taken first during a backup, and then before one.
		take := func(string, int64, int64) { dbtest.Must(t, os.WriteFile(file, []byte("precious"), 0o600)) }
		dbtest.WantError(t, upkeep.Backup(t.Context(), current, database, file, take), "already exists")
		dbtest.WantError(t, upkeep.Backup(t.Context(), current, database, file, nil), "already exists")
		if content, _ := os.ReadFile(file); string(content) != "precious" {
			t.Error("the file was overwritten")
		}
	})
}

func TestRestoreKeepsWhatItReplaces(t *testing.T) {
	live, crashed, backup := testdb.SQLite(t), testdb.SQLite(t), testdb.SQLite(t)
	db := dbtest.Open(t, live)
	dbtest.Must(t, db.Write(t.Context(), dbtest.Exec(oneThing)))
	dbtest.Must(t, upkeep.Backup(t.Context(), current, live, backup, nil))

	link := filepath.Join(t.TempDir(), "link.db")
	dbtest.Must(t, os.Symlink(live, link))
	for _, name := range []string{live, link} {
		_, err := upkeep.Restore(t.Context(), current, name, backup, nil)
		dbtest.WantError(t, err, "stop the bot")
	}

	// The open snapshot keeps the second row in the WAL alone, as after a kill.
	dbtest.Must(t, db.Read(t.Context(), func(tx *sqldb.Tx) error {
		_, err := tx.Get("SELECT id FROM things", nil, new(int))
		dbtest.Must(t, db.Write(t.Context(), dbtest.Exec("INSERT INTO things (id) VALUES (2)")))
		for _, suffix := range []string{"", "-wal", "-shm"} {
			content, err := os.ReadFile(live + suffix)
			dbtest.Must(t, errors.Join(err, os.WriteFile(crashed+suffix, content, 0o600)))
		}
		return err
	}))
	var kept string
	dbtest.Unchanged(t, backup, func() {
		var err error
		kept, err = upkeep.Restore(t.Context(), current, crashed, backup, nil)
		dbtest.Must(t, err)
	})
	restored := dbtest.Open(t, crashed)
	wantColumn(t, restored, "SELECT id FROM things", 1)
	dbtest.Must(t, restored.Close())

	// What was kept is a backup in its turn.
	again, err := upkeep.Restore(t.Context(), current, crashed, kept, nil)
	if err != nil || again == kept {
		t.Fatalf("the second restore kept %q: %v", again, err)
	}
	wantColumn(t, dbtest.Open(t, crashed), "SELECT id FROM things ORDER BY id", 1, 2)

	if kept, err := upkeep.Restore(t.Context(), current, testdb.SQLite(t), backup, nil); kept != "" || err != nil {
		t.Errorf("restoring onto a new machine kept %q: %v", kept, err)
	}
}

func TestABadFileIsNeverRestoredCopiedOrCalledGood(t *testing.T) {
	good, newer := testdb.SQLite(t), testdb.SQLite(t)
	db := dbtest.Open(t, good)
	large(t, db)
	dbtest.Must(t, db.Close())
	dbtest.Seed(t, newer, oneThing, later)
	whole, err := os.ReadFile(good)
	dbtest.Must(t, err)
	future, err := os.ReadFile(newer)
	dbtest.Must(t, err)
	scratched := slices.Clone(whole)
	copy(scratched[len(whole)/2:], bytes.Repeat([]byte{0xff}, 8192))

	for name, c := range map[string]struct {
		content []byte
		want    string
	}{
		"scratched":       {scratched, "damaged"},
		"cut short":       {whole[:len(whole)/2], "damaged"},
		"a byte short":    {whole[:len(whole)-1], "bytes long"},
		"100 bytes short": {whole[:len(whole)-100], "bytes long"},
		"a page short":    {whole[:len(whole)-4096], "damaged"},
		"a byte long":     {append(slices.Clone(whole), '\n'), "bytes long"},
		"twice over":      {slices.Concat(whole, whole), "bytes long"},
		"text":            {[]byte("hello, world"), "not a Pegmine database"},
		"empty":           {nil, "holds no Pegmine data"},
		"newer":           {future, "newer release"},
	} {
		t.Run(name, func(t *testing.T) {
			bad := testdb.SQLite(t)
			dbtest.Must(t, os.WriteFile(bad, c.content, 0o600))
			dbtest.Unchanged(t, good, func() {
				_, err := upkeep.Restore(t.Context(), current, good, bad, nil)
				dbtest.WantError(t, err, c.want)
				dbtest.WantError(t, err, bad)
				dbtest.WantError(t, upkeep.Backup(t.Context(), current, bad, good+".new", nil), c.want)
			})
			if c.content != nil {
				_, err := upkeep.Check(t.Context(), current, bad)
				dbtest.WantError(t, err, c.want)
			}
			_, err := upkeep.Copy(t.Context(), current, bad, testdb.Postgres(t), nil)
			dbtest.WantError(t, err, c.want)
		})
	}
}

func TestMisplacedArgumentsAreExplained(t *testing.T) {
	file, server := testdb.SQLite(t), testdb.Postgres(t)
	dbtest.Seed(t, file, oneThing)
	dbtest.Unchanged(t, file, func() {
		for want, args := range map[string][2]string{
			"copy command": {server, file}, "SQLite file": {file, server}, "itself": {file, file}, "does not exist": {file, file + ".typo"},
		} {
			_, err := upkeep.Restore(t.Context(), current, args[0], args[1], nil)
			dbtest.WantError(t, err, want)
		}
		for want, args := range map[string][2]string{"SQLite file": {server, file}, "postgres://": {file, file}} {
			_, err := upkeep.Copy(t.Context(), current, args[0], args[1], nil)
			dbtest.WantError(t, err, want)
		}
	})
}

func TestEveryValueSurvivesTheRoundTripThroughPostgres(t *testing.T) {
	file, server, back := testdb.SQLite(t), testdb.Postgres(t), testdb.SQLite(t)
	dbtest.Seed(t, file, `INSERT INTO things VALUES
		(9223372036854775807, -1, 'ї	💣''\N', true, x'00ff5c'), (2, 0, '', false, x''), (3, 0, NULL, NULL, NULL)`, later)
	// The file is one format behind, and has a row that its migration put there.
	release := dbtest.Migrations(later, "CREATE TABLE latest (id {{.Key}})")
	counts, err := upkeep.Copy(t.Context(), release, file, server, nil)
	if want := map[string]int64{"things": 3, "moves": 0, "seen": 0, "later": 1}; err != nil || !maps.Equal(counts, want) {
		t.Fatalf("copied %v, want %v: %v", counts, want, err)
	}
	dbtest.Must(t, upkeep.Backup(t.Context(), release, server, back, nil))
	dump := func(file string) (rows string) {
		dbtest.Must(t, testdb.SQL(t, file).QueryRowContext(t.Context(),
			"SELECT string_agg(concat_ws(' ', id, n, quote(name), quote(flag), quote(data)), '; ' ORDER BY id) FROM things").Scan(&rows))
		return rows
	}
	if got, want := dump(back), dump(file); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	wantColumn(t, dbtest.Open(t, server, later), "SELECT id FROM things WHERE NOT flag", 2)
}

func TestCopyIsAllOrNothingAndOnlyIntoAnEmptyDatabase(t *testing.T) {
	file, server := testdb.SQLite(t), testdb.Postgres(t)
	try := func() error {
		_, err := upkeep.Copy(t.Context(), current, file, server, nil)
		return err
	}
	dbtest.Seed(t, file, "INSERT INTO seen VALUES (1)")
	running := dbtest.Open(t, file)
	dbtest.WantError(t, try(), "stop the bot")
	dbtest.Must(t, running.Close())

	// The last table to be copied holds what PostgreSQL cannot take.
	dbtest.Seed(t, file, "INSERT INTO things (id, n) VALUES (1, 'many')")
	dbtest.WantError(t, try(), "table things")
	target := dbtest.Open(t, server)
	wantColumn(t, target, "SELECT id FROM seen")

	dbtest.Seed(t, file, "UPDATE things SET n = 4")
	dbtest.Must(t, try())
	dbtest.Seed(t, file, "UPDATE things SET n = 5")
	dbtest.WantError(t, try(), "not empty")
	wantColumn(t, target, "SELECT n FROM things", 4)
}
