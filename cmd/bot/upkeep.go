package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"pegmine/internal/config"
	"pegmine/store"
)

// sqliteFile is an argument that names a SQLite file.
type sqliteFile string

// UnmarshalText keeps a URL from being taken for a path, which messages would quote.
func (f *sqliteFile) UnmarshalText(text []byte) error {
	path, err := config.ParseDatabase(string(text))
	if err != nil || path == "" || isPostgres(path) {
		return errors.New("give the path of a file")
	}
	*f = sqliteFile(path)
	return nil
}

// isPostgres takes a name that config has tidied, where no other URL gets through.
func isPostgres(database string) bool { return strings.Contains(database, "://") }

type backupCommand struct {
	File sqliteFile `arg:"" help:"The file to write. It must not exist yet."`
}

func (b backupCommand) Run(ctx context.Context, p *program) error {
	c, _, err := p.settings()
	if err != nil {
		return err
	}
	if err := store.Backup(ctx, c.Database, string(b.File), progress(p.stderr)); err != nil {
		return err
	}
	fmt.Fprintf(p.stdout, "Saved and verified %s\n", b.File)
	return nil
}

type restoreCommand struct {
	File sqliteFile `arg:"" help:"A file written by backup."`
}

func (r restoreCommand) Run(ctx context.Context, p *program) error {
	c, _, err := p.settings()
	if err != nil {
		return err
	}
	kept, err := store.Restore(ctx, c.Database, string(r.File), progress(p.stderr))
	if err != nil {
		return err
	}
	fmt.Fprintf(p.stdout, "Restored %s from %s\n", c.Database, r.File)
	if kept != "" {
		fmt.Fprintf(p.stdout, "The database that it replaced is kept as %s\n", kept)
	}
	return nil
}

type copyCommand struct {
	File sqliteFile `arg:"" help:"The SQLite database or backup to read."`
	URL  string     `arg:"" optional:"" help:"The postgres:// URL to fill (default: the database in the settings)."`
}

func (cp copyCommand) Run(ctx context.Context, p *program) error {
	c, _, err := p.settings()
	if err != nil {
		return err
	}
	if cp.URL != "" {
		if c.Database, err = config.ParseDatabase(cp.URL); err != nil {
			return fmt.Errorf("the second argument %w", err)
		}
	}
	if !isPostgres(c.Database) {
		return errors.New("there is no PostgreSQL database to copy into: set PEGMINE_DATABASE to its postgres:// URL, or give the URL after the file")
	}
	rows, err := store.Copy(ctx, string(cp.File), c.Database, progress(p.stderr))
	if err != nil {
		return err
	}
	for _, table := range slices.Sorted(maps.Keys(rows)) {
		fmt.Fprintf(p.stdout, "%10d  %s\n", rows[table], table)
	}
	fmt.Fprintf(p.stdout, "Copied %s into PostgreSQL and verified these counts of rows\n", cp.File)
	return nil
}

// userID is an argument that names a Discord user.
type userID store.ID

// UnmarshalText also takes a mention, which is how Discord copies a user.
func (u *userID) UnmarshalText(text []byte) error {
	id, err := strconv.ParseInt(strings.Trim(string(text), "<@!> \t\r\n"), 10, 64)
	if err != nil || id <= 0 {
		return errors.New("give the user's number, not their name: turn on Developer Mode in Discord and choose Copy User ID")
	}
	*u = userID(id)
	return nil
}

type eraseCommand struct {
	UserID userID `arg:"" name:"user-id" help:"The user's Discord ID."`
}

// scrubPatience is how long erase waits for readers to let go of the write-ahead log.
const scrubPatience = 5 * time.Second

func (e eraseCommand) Run(ctx context.Context, p *program) error {
	return p.withStore(ctx, func(db *store.Store, database string) error {
		held, err := db.Holds(ctx, store.ID(e.UserID))
		if err != nil {
			return err
		}
		report := fmt.Sprintf("Nothing was stored about user %d", e.UserID)
		if held {
			if err := db.Erase(ctx, store.ID(e.UserID)); err != nil {
				// Not wrapped, so that an interruption keeps this message too.
				return fmt.Errorf("user %d may not be wholly deleted yet (%s): run this again", e.UserID, err.Error())
			}
			report = fmt.Sprintf("Deleted everything about user %d", e.UserID)
		}
		// An earlier run may have left this undone, so it follows either way.
		patience, cancel := context.WithTimeout(ctx, scrubPatience)
		defer cancel()
		if err := db.Scrub(patience); err != nil {
			return fmt.Errorf("no row about user %d is left, but old copies of deleted rows may remain in %s and its -wal file (%w): run this again when that is over",
				e.UserID, database, err)
		}
		fmt.Fprintln(p.stdout, report+". Older backups may still hold their data.")
		if held && isPostgres(database) {
			fmt.Fprintln(p.stdout, "PostgreSQL keeps deleted rows in its own files until it has vacuumed them and recycled its log.")
		}
		return nil
	})
}

type exportCommand struct {
	UserID userID `arg:"" name:"user-id" help:"The user's Discord ID."`
	Folder string `arg:"" optional:"" default:"." type:"existingdir" help:"Where to put the file (default: the current folder)."`
}

func (e exportCommand) Run(ctx context.Context, p *program) error {
	return p.withStore(ctx, func(db *store.Store, _ string) error {
		// The file gets its name only once it is whole, and its kind is known.
		draft, err := os.CreateTemp(e.Folder, "pegmine-export-*.partial")
		if err != nil {
			return fmt.Errorf("cannot write in %s (%w): give another folder after the ID", e.Folder, err)
		}
		defer os.Remove(draft.Name())
		export, err := db.WriteExport(ctx, draft, store.ID(e.UserID), math.MaxInt64)
		if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
			return err
		}
		if export.Records == 0 {
			fmt.Fprintf(p.stdout, "Nothing is stored about user %d, so no file was written.\n", e.UserID)
			return nil
		}
		file := filepath.Join(e.Folder, fmt.Sprintf("pegmine-%d%s", e.UserID, filepath.Ext(export.Name)))
		if _, err := os.Lstat(file); err == nil {
			return fmt.Errorf("%s exists and was left untouched: move it, or give another folder after the ID", file)
		}
		if err := os.Rename(draft.Name(), file); err != nil {
			return err
		}
		fmt.Fprintf(p.stdout, "Saved everything about user %d as %s\n", e.UserID, file)
		return nil
	})
}

// withStore opens the database in the settings, which must exist.
func (p *program) withStore(ctx context.Context, use func(db *store.Store, database string) error) error {
	c, log, err := p.settings()
	if err != nil {
		return err
	}
	// Opening would create the file, and then report that nothing is stored.
	if !isPostgres(c.Database) {
		if _, err := os.Stat(c.Database); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("there is no database at %s: run this with the bot's settings, in the bot's folder", c.Database)
		}
	}
	db, err := store.Open(ctx, store.Options{Database: c.Database, Log: log})
	if err != nil {
		return err
	}
	return errors.Join(use(db, c.Database), db.Close())
}

const progressEvery = time.Second

// progress writes whole lines, which suit a terminal and a log alike. A job that
// ends quickly writes none.
func progress(w io.Writer) store.Progress {
	last := time.Now()
	return func(step string, done, total int64) {
		if time.Since(last) < progressEvery {
			return
		}
		last = time.Now()
		if total > 0 {
			step = fmt.Sprintf("%s: %d%%", step, 100*done/total)
		}
		fmt.Fprintln(w, step)
	}
}
