package sqldb

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"pegmine/store/internal/sqlitefile"
)

// guard stops all work, for good, once the open files are not the ones that the
// next start would find, and rescues what they hold.
type guard struct {
	file  sqlitefile.File
	watch *sqlitefile.Watch
	log   *slog.Logger

	loss     atomic.Pointer[sqlitefile.Loss]
	rescuing sync.WaitGroup
}

// err says why work has stopped, if it has. Any goroutine may call it.
func (g *guard) err() error {
	if loss := g.loss.Load(); loss != nil {
		return fmt.Errorf("the database is out of use until a restart: %s", loss.Cause)
	}
	return nil
}

// check looks at the files. The writer calls it between transactions, and after
// an error must leave its connection to the rescue.
func (g *guard) check(conn *sqliteConn) error {
	if g.loss.Load() == nil {
		if loss := g.watch.Check(); loss != nil {
			g.loss.Store(loss)
			g.log.Error("THE DATABASE'S FILES WERE CHANGED UNDER THE BOT, which now saves nothing; let it run until it logs the cure", "cause", loss.Cause)
			g.rescuing.Go(func() { g.log.Error("to bring the database back", "cure", g.rescue(conn, loss.Harm)) })
		}
	}
	return g.err()
}

// spoilt reports whether a file's contents were damaged.
func (g *guard) spoilt() bool {
	loss := g.loss.Load()
	return loss != nil && loss.Harm != sqlitefile.Misplaced
}

// rescue saves what it can, and returns what the operator should do.
func (g *guard) rescue(conn *sqliteConn, harm sqlitefile.Harm) (cure string) {
	const lastBackup = "stop the bot, run `pegmine restore` with your latest backup, and start it again"
	switch harm {
	case sqlitefile.IndexSpoilt:
		return "restart the bot: nothing is lost"
	case sqlitefile.DatabaseSpoilt:
		return "nothing could be rescued: " + lastBackup
	case sqlitefile.Misplaced:
		// This makes the main file whole wherever it is now, and leaves nothing in
		// the WAL that a start could apply to another database.
		defer func() { _ = conn.emptyWAL() }() // the rescued copy does not depend on it
	}
	var failures error
	// The database's folder may be gone.
	for _, place := range []sqlitefile.File{g.file, sqlitefile.File(filepath.Join(os.TempDir(), filepath.Base(string(g.file))))} {
		rescued := place.Sibling("rescued")
		err := rescued.Write(func(draft sqlitefile.File) error {
			_, err := conn.conn.ExecContext(context.Background(), "VACUUM INTO ?", []driver.NamedValue{{Ordinal: 1, Value: string(draft)}})
			return err
		})
		if err == nil {
			return fmt.Sprintf("every confirmed move was rescued into %s: copy it somewhere safe, stop the bot, run `pegmine restore` with it, and start the bot again", rescued)
		}
		failures = errors.Join(failures, err)
	}
	return fmt.Sprintf("nothing could be rescued (%v): if the files were moved, stop the bot and put them back; otherwise %s", failures, lastBackup)
}
