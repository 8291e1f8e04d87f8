package schema_test

import (
	"context"
	"errors"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"pegmine/internal/testdb"
	"pegmine/store/internal/dbtest"
)

const (
	oneThing = "INSERT INTO things (id, n) VALUES (1, 5)"
	// Running this twice would show in the data.
	doubling = "UPDATE things SET n = n * 2; CREATE TABLE later (id {{.Key}});"
)

// backups returns the databases that migrations left beside this one.
func backups(t *testing.T, database string) []string {
	t.Helper()
	if !testdb.IsPostgres(database) {
		files, err := filepath.Glob(database + ".format-*")
		dbtest.Must(t, err)
		return files
	}
	if testdb.Pooled() {
		t.Skip("skipping the look at a backup: PgBouncer refuses a search_path")
	}
	var names string
	dbtest.Must(t, testdb.SQL(t, database).QueryRowContext(t.Context(),
		"SELECT COALESCE(string_agg(nspname, ' '), '') FROM pg_namespace WHERE starts_with(nspname, current_schema() || '_format_')").Scan(&names))
	var urls []string
	for name := range strings.FieldsSeq(names) {
		urls = append(urls, edit(t, database, func(_ *url.URL, query url.Values) { query.Set("search_path", name) }))
	}
	return urls
}

func edit(t *testing.T, database string, change func(*url.URL, url.Values)) string {
	t.Helper()
	u, err := url.Parse(database)
	dbtest.Must(t, err)
	query := u.Query()
	change(u, query)
	u.RawQuery = query.Encode()
	return u.String()
}

func wantN(t *testing.T, database string, want int) {
	t.Helper()
	var n int
	dbtest.Must(t, testdb.SQL(t, database).QueryRowContext(t.Context(), "SELECT n FROM things").Scan(&n))
	if n != want {
		t.Errorf("n = %d, want %d", n, want)
	}
}

func TestBotsThatStartTogetherMigrateOnceAfterABackup(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		together := func(later ...string) {
			var group errgroup.Group
			closers := make([]func() error, 6)
			for i := range closers {
				group.Go(func() error {
					db, err := dbtest.TryOpen(t, database, later...)
					if err != nil {
						return err
					}
					closers[i] = db.Close
					return db.Write(t.Context(), dbtest.Exec(oneThing+" ON CONFLICT DO NOTHING"))
				})
			}
			dbtest.Must(t, group.Wait())
			for _, closer := range closers {
				dbtest.Must(t, closer())
			}
		}
		together()
		if got := backups(t, database); len(got) != 0 {
			t.Errorf("creating a database left the backups %v", got)
		}
		together(doubling)
		wantN(t, database, 10)
		got := backups(t, database)
		if len(got) != 1 {
			t.Fatalf("backups = %v, want one", got)
		}
		wantN(t, got[0], 5)
	})
}

func TestAFailedMigrationChangesNothing(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		dbtest.Seed(t, database, oneThing)
		_, err := dbtest.TryOpen(t, database, doubling+"DROP TABLE nowhere;")
		dbtest.WantError(t, err, "format 2")
		wantN(t, database, 5)
		if slices.Contains(testdb.Tables(t, database), "later") {
			t.Error("half of the migration was applied")
		}
		dbtest.Open(t, database, doubling)
		wantN(t, database, 10)
	})
}

func TestAFileIsNotMigratedUnderAnOlderBot(t *testing.T) {
	t.Parallel()
	file := testdb.SQLite(t)
	dbtest.Seed(t, file, oneThing)
	dbtest.Open(t, file)
	_, err := dbtest.TryOpen(t, file, doubling)
	dbtest.WantError(t, err, "stop that bot")
	wantN(t, file, 5)
}

// wantRefusal checks that opening fails and, for a file, leaves its folder as it was.
func wantRefusal(t *testing.T, database, want string) {
	t.Helper()
	refuse := func() {
		_, err := dbtest.TryOpen(t, database)
		dbtest.WantError(t, err, want)
	}
	if testdb.IsPostgres(database) {
		refuse()
	} else {
		dbtest.Unchanged(t, database, refuse)
	}
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		dbtest.Seed(t, database, oneThing, doubling)
		wantRefusal(t, database, "newer release")
	})
}

func TestANewerWALLeftByACrashIsRefusedUntouched(t *testing.T) {
	live, crashed := testdb.SQLite(t), testdb.SQLite(t)
	dbtest.Seed(t, live, oneThing)
	_, err := testdb.SQL(t, live).ExecContext(t.Context(), "INSERT INTO pegmine_migrations (version_id, is_applied) VALUES (2, 1)")
	dbtest.Must(t, err)
	want := map[string][]byte{}
	for _, suffix := range []string{"", "-wal"} {
		want[suffix], err = os.ReadFile(live + suffix)
		dbtest.Must(t, errors.Join(err, os.WriteFile(crashed+suffix, want[suffix], 0o600)))
	}
	_, err = dbtest.TryOpen(t, crashed)
	dbtest.WantError(t, err, "newer release")
	for suffix := range want {
		if got, _ := os.ReadFile(crashed + suffix); !slices.Equal(got, want[suffix]) {
			t.Errorf("pegmine.db%s changed", suffix)
		}
	}
}

func TestAnotherProgramsDataIsRefusedUntouched(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		_, err := testdb.SQL(t, database).ExecContext(t.Context(), "CREATE TABLE invoices (id BIGINT)")
		dbtest.Must(t, err)
		wantRefusal(t, database, "not a Pegmine database")
	})
	text := testdb.SQLite(t)
	dbtest.Must(t, os.WriteFile(text, []byte("token: abc\n"), 0o600))
	wantRefusal(t, text, "not a Pegmine database")
}

func TestOddPathsWorkAndFilesArePrivate(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "50% off #1")
	dbtest.Must(t, os.Mkdir(folder, 0o755))
	t.Chdir(folder)
	const name = "file:ігри %41?mode=memory&x#.db"
	dbtest.Seed(t, name, oneThing)
	dbtest.Must(t, dbtest.Open(t, name, doubling).Write(t.Context(), dbtest.Exec("DELETE FROM things")))
	entries, err := os.ReadDir(".")
	dbtest.Must(t, err)
	if len(entries) != 5 {
		t.Errorf("got %v, want the database, its WAL, index, lock and backup", entries)
	}
	for _, entry := range entries {
		info, err := entry.Info()
		dbtest.Must(t, err)
		if !strings.HasPrefix(entry.Name(), name) || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", entry.Name(), info.Mode())
		}
	}
}

func TestABadPathNamesItsCause(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	dbtest.Must(t, errors.Join(os.WriteFile("plain", nil, 0o600), os.Symlink("unmounted/x.db", "link")))
	for path, want := range map[string]string{
		"":                          "needs a file",
		":memory:":                  "needs a file",
		"missing/x.db":              "does not exist: create it",
		"plain/x.db":                "is not a folder",
		folder:                      "is a folder",
		"link":                      "mend the link",
		strings.Repeat("x", 300):    "too long",
		"mysql://bot:hunter2@db/x":  "postgres://",
		"host=db password=hunter2":  "postgres://",
		"postgres:/bot:hunter2@db/": "postgres://",
	} {
		_, err := dbtest.TryOpen(t, path)
		dbtest.WantError(t, err, want)
		if err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the password is in %q", err)
		}
	}
}

func TestABadServerNamesItsCause(t *testing.T) {
	database := testdb.Postgres(t)
	if testdb.Pooled() {
		_, err := dbtest.TryOpen(t, database+"&search_path=other")
		dbtest.WantError(t, err, "ALTER ROLE")
		return // PgBouncer answers the rest itself
	}
	gone := testdb.NewRelay(t, database)
	gone.Cut()
	asStranger := func(u *url.URL, _ url.Values) { u.User = url.UserPassword("pegmine_stranger", "hunter2") }
	for want, bad := range map[string]string{
		"server is running": edit(t, gone.URL, asStranger),
		"user and password": edit(t, database, asStranger),
		"createdb":          edit(t, database, func(u *url.URL, _ url.Values) { u.Path = "/pegmine_missing" }),
		"search_path":       edit(t, database, func(_ *url.URL, q url.Values) { q.Set("search_path", "missing") }),
		"read-only":         database + "&default_transaction_read_only=on",
		"may not write":     database + "&role=pg_read_all_data",
	} {
		_, err := dbtest.TryOpen(t, bad)
		dbtest.WantError(t, err, want)
		if err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the password is in %q", err)
		}
	}
}

func TestTheDatabaseOutlivesTheContextThatOpenedIt(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		dbtest.Seed(t, database, oneThing)
		ctx, cancel := context.WithCancel(t.Context())
		db, err := dbtest.Migrations().Open(ctx, database, slog.New(slog.DiscardHandler))
		cancel()
		dbtest.Must(t, err)
		dbtest.Must(t, errors.Join(db.Write(t.Context(), dbtest.Exec("UPDATE things SET n = 6")), db.Close()))
		wantN(t, database, 6)
	})
}
