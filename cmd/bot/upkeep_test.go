package main

import (
	"maps"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pegmine/internal/standin/check"
	"pegmine/internal/testdb"
)

func TestABackupTakenDuringPlayCanBeRestored(t *testing.T) {
	o := newOperator(t)
	bot := o.start()
	saved := o.guess("1 1 1")
	o.wantIn(o.succeeds("backup", "my backup.db"), "my backup.db")
	latest := o.guess("2 2 2")
	o.wantIn(o.fails(exitFailure, "backup", "my backup.db"), "exists")
	o.wantIn(o.fails(exitFailure, "restore", "my backup.db"), "stop")
	o.wantBoard(latest)
	bot.stop()

	o.write("cut.db", o.files()["my backup.db"][:10_000])
	before := o.files()
	o.wantIn(o.fails(exitFailure, "restore", "cut.db"), "cut.db")
	o.wantIn(o.fails(exitFailure, "restore", "absent.db"), "absent.db")
	if !maps.Equal(before, o.files()) {
		t.Error("a refused restore changed something")
	}

	kept := regexp.MustCompile(`kept as (.+)`).FindStringSubmatch(o.succeeds("restore", "my backup.db"))
	if kept == nil {
		t.Fatal("restore did not say where the old database is")
	}
	for database, board := range map[string]string{"pegmine.db": saved, kept[1]: latest} {
		bot = o.with("PEGMINE_DATABASE=" + database).start()
		o.wantBoard(board)
		bot.stop()
	}
	// Neither database can know that its board's message has been replaced since.
	if faults := o.discord.TakeFaults(check.UnknownMessage); len(faults) > 2 {
		t.Errorf("a message that is gone was tried again: %v", faults)
	}
}

func TestGamesMoveToPostgreSQLAndBack(t *testing.T) {
	url := testdb.Postgres(t)
	o := newOperator(t)
	bot := o.start()
	board := o.guess("1 1 1")
	o.wantIn(o.fails(exitFailure, "copy", "pegmine.db", url), "stop")
	bot.stop()

	onPostgres := o.with("PEGMINE_DATABASE=" + url)
	o.wantIn(o.fails(exitFailure, "copy", "pegmine.db"), "PEGMINE_DATABASE")
	o.wantIn(onPostgres.succeeds("copy", "pegmine.db"), " 1  games\n")
	o.wantIn(o.fails(exitFailure, "copy", "pegmine.db", url), "empty")
	bot = onPostgres.start()
	o.wantBoard(board)
	board = o.guess("2 2 2")
	onPostgres.succeeds("backup", "back.db")
	bot.stop()

	o.wantIn(onPostgres.fails(exitFailure, "restore", "back.db"), "copy")
	o.succeeds("restore", "back.db")
	o.start()
	o.wantBoard(board)
}

func TestEraseForgetsAPlayerWhileTheBotRuns(t *testing.T) {
	o := newOperator(t)
	mention := "<@" + strconv.Itoa(playerID) + ">"
	o.wantIn(o.fails(exitFailure, "erase", mention), "no database at pegmine.db")
	o.start()
	fresh := o.board()
	o.guess("1 1 1")
	inFiles := func() bool {
		files := o.files()
		return strings.Contains(files["pegmine.db"]+files["pegmine.db-wal"], playerName)
	}
	if !inFiles() {
		t.Fatal("the name was never stored")
	}
	o.wantIn(o.succeeds("erase", mention), "Deleted everything about user "+strconv.Itoa(playerID))
	if inFiles() {
		t.Error("the name is still in the database or its log")
	}
	o.wantIn(o.succeeds("erase", mention), "Nothing was stored")
	o.wantBoard(fresh)
}

func TestEraseSaysWhatAReaderKeepsInTheLog(t *testing.T) {
	o := newOperator(t)
	o.start()
	o.guess("1 1 1")
	reader, err := testdb.SQL(t, filepath.Join(o.folder, "pegmine.db")).BeginTx(t.Context(), nil)
	if err == nil {
		err = reader.QueryRowContext(t.Context(), "SELECT COUNT(*) FROM games").Scan(new(int))
	}
	if err != nil {
		t.Fatal(err)
	}
	o.wantIn(o.fails(exitFailure, "erase", strconv.Itoa(playerID)), "-wal", "reader", "run this again")
	if err := reader.Rollback(); err != nil {
		t.Fatal(err)
	}
	o.succeeds("erase", strconv.Itoa(playerID))
}

func TestExportSavesAPlayersDataWhileTheBotRuns(t *testing.T) {
	o := newOperator(t)
	id := strconv.Itoa(playerID)
	file := "pegmine-" + id + ".json"
	o.wantIn(o.fails(exitFailure, "export", id), "no database at pegmine.db")
	o.start()
	o.wantIn(o.succeeds("export", id), "Nothing is stored")
	o.guess("1 1 1")
	o.wantIn(o.succeeds("export", id), file)
	o.wantIn(o.files()[file], `"status": "running"`, `"1 1 1: `)
	o.wantIn(o.fails(exitFailure, "export", id), file, "exists")
	o.wantIn(o.fails(exitUsage, "export", id, "absent"), "absent")
	for name := range o.files() {
		if name != file && !strings.HasPrefix(name, "pegmine.db") {
			t.Errorf("%s was left behind", name)
		}
	}
}

func TestAQuickJobShowsNoProgressAndALongOneDoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		report := progress(&out)
		for done := range int64(5) {
			report("Copying", done, 4)
			time.Sleep(progressEvery / 2)
		}
		if want := "Copying: 50%\nCopying: 100%\n"; out.String() != want {
			t.Errorf("got %q, want %q", &out, want)
		}
	})
}
