package sqldb

import (
	"context"
	"errors"
)

var errWALInUse = errors.New("a reader, such as a backup or an export, is still using the write-ahead log")

// Scrub empties SQLite's WAL into the file, or fails if a reader needs it. It
// does nothing on PostgreSQL.
func (db *DB) Scrub() error {
	s, ok := db.backend.(*sqlite)
	if !ok || s.writer.guard.file.WALSize() == 0 {
		return nil
	}
	result := make(chan error)
	select {
	case s.writer.scrubs <- result:
		return <-result
	case <-s.writer.stopped:
		return errClosed
	}
}

func (w *writer) scrub() error {
	err := w.guard.check(w.conn)
	if err == nil {
		err = w.conn.emptyWAL()
	}
	if err == nil && w.guard.file.WALSize() > 0 {
		return errWALInUse
	}
	return err
}

// emptyWAL waits only briefly, because a backup may hold its snapshot for minutes.
func (c *sqliteConn) emptyWAL() (err error) {
	for _, pragma := range []string{"PRAGMA busy_timeout = 50", "PRAGMA wal_checkpoint(TRUNCATE)", waitForLock} {
		_, failed := c.conn.ExecContext(context.Background(), pragma, nil)
		err = errors.Join(err, failed)
	}
	return err
}
