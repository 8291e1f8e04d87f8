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
	if !ok || s.writer.file.WALSize() == 0 {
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

// emptyWAL waits only briefly, because a backup may hold its snapshot for minutes.
func (w *writer) emptyWAL() (err error) {
	for _, pragma := range []string{"PRAGMA busy_timeout = 50", "PRAGMA wal_checkpoint(TRUNCATE)", waitForLock} {
		_, failed := w.conn.conn.ExecContext(context.Background(), pragma, nil)
		err = errors.Join(err, failed)
	}
	if err == nil && w.file.WALSize() > 0 {
		return errWALInUse
	}
	return err
}
