package sqldb

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"sync"

	"pegmine/store/internal/sqlitefile"
)

const (
	readers = 4
	// Page caches are in KiB. A reader drops its cache after every commit, so
	// only the writer gains from a large one.
	readerOptions = "mode=rw&_mutex=no&_query_only=on&_busy_timeout=1000&_cache_size=-512"
	writerOptions = "mode=rw&_mutex=no&_journal_mode=WAL&_synchronous=FULL&_secure_delete=on&_cache_size=-2048"
	// Savepoints would otherwise spill into temporary files.
	readerPragmas = "PRAGMA temp_store = MEMORY"
	// On macOS only fullfsync reaches the disk.
	writerPragmas = readerPragmas + "; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 8388608; " + waitForLock
	// A write may sit out two such waits, the previous batch's and its own, and
	// must still be answered within Discord's three seconds.
	waitForLock = "PRAGMA busy_timeout = 750"
	// A file that has just been put into WAL mode has no WAL until it is read.
	openWAL = "PRAGMA schema_version"
)

// abandoned keeps the connections to damaged files open until the process ends.
var abandoned sync.Map

type sqlite struct {
	writer    *writer
	readers   chan *sqliteConn
	closeOnce func() error
}

// OpenSQLite opens an existing file, to which the configured path leads. On
// success the DB owns lock, and closes it last.
func OpenSQLite(file sqlitefile.File, path string, lock io.Closer, log *slog.Logger) (*DB, error) {
	conn, err := connect(file.DSN(writerOptions), writerPragmas+"; "+openWAL)
	if err != nil {
		return nil, err
	}
	watch, err := sqlitefile.NewWatch(path)
	if err != nil {
		return nil, errors.Join(err, conn.close())
	}
	s := &sqlite{writer: startWriter(conn, &guard{file: file, watch: watch, log: log}), readers: make(chan *sqliteConn, readers)}
	for opened := range readers {
		conn, err := connect(file.DSN(readerOptions), readerPragmas)
		if err != nil {
			return nil, errors.Join(err, s.release(opened))
		}
		s.readers <- conn
	}
	s.closeOnce = sync.OnceValue(func() error { return errors.Join(s.release(readers), lock.Close()) })
	return &DB{s}, nil
}

// release closes the writer last, so that it folds the WAL into the file.
func (s *sqlite) release(readers int) error {
	s.writer.stop()
	var conns []*sqliteConn
	for range readers {
		conns = append(conns, <-s.readers)
	}
	close(s.readers)
	if s.writer.guard.spoilt() {
		// Closing would fold the damage in too, and so would the driver's finalizers.
		abandoned.Store(s, conns)
		return nil
	}
	if sqlitefile.OpenFilesStay {
		s.writer.guard.watch.Close() // or SQLite could not remove its WAL
	} else {
		defer s.writer.guard.watch.Close()
	}
	var err error
	for _, conn := range append(conns, s.writer.conn) {
		err = errors.Join(err, conn.close())
	}
	return err
}

func (s *sqlite) close() error { return s.closeOnce() }

func (s *sqlite) write(ctx context.Context, fn func(*Tx) error) error {
	return s.writer.submit(ctx, fn)
}

func (s *sqlite) read(ctx context.Context, fn func(*Tx) error) error {
	if ctx.Err() != nil {
		return tooLate(ctx)
	}
	var conn *sqliteConn
	select {
	case conn = <-s.readers:
	case <-ctx.Done():
		return tooLate(ctx)
	}
	if conn == nil {
		return errClosed
	}
	defer func() {
		conn.rollback()
		s.readers <- conn
	}()
	if err := s.writer.guard.err(); err != nil {
		return err
	}
	if err := conn.control("BEGIN"); err != nil {
		return err
	}
	return (&Tx{session: conn}).run(fn)
}
