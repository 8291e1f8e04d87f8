// Package store keeps games, moves, results and preferences in SQLite or
// PostgreSQL. A change is durable by the time its method returns.
package store

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"log/slog"

	"pegmine/store/internal/pgurl"
	"pegmine/store/internal/schema"
	"pegmine/store/internal/sqldb"
)

var (
	// ErrBusy means that an operation did not get its turn in time and changed nothing.
	ErrBusy = sqldb.ErrBusy
	// ErrUnsure means that the database failed during a commit, and the change
	// may or may not have been saved.
	ErrUnsure = sqldb.ErrUnsure
)

//go:embed migrations/*.sql
var embedded embed.FS

func migrations() schema.Migrations {
	files, _ := fs.Sub(embedded, "migrations") // fails only on a malformed name
	return schema.Migrations{FS: files}
}

// Options say which database to open.
type Options struct {
	// Database is the path of a SQLite file or a postgres:// URL.
	Database string
	// Log is told of migrations and their backups, of deletions that are held up, and
	// of the loss of a SQLite database's files. It may be nil.
	Log *slog.Logger
}

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db       *sqldb.DB
	eraser   *eraser
	postgres bool
}

// Open opens the database, creating it or migrating it after a backup as
// needed. It refuses, untouched, one that another program or a newer release wrote.
// Until Close, the Store finishes players' deletions in the background.
func Open(ctx context.Context, options Options) (*Store, error) {
	log := options.Log
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	db, err := migrations().Open(ctx, options.Database, log)
	if err != nil {
		return nil, err
	}
	s := &Store{db: db, postgres: pgurl.Is(options.Database)}
	if err := s.upgrade(ctx, log); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	s.startEraser(ctx, log)
	return s, nil
}

// Replicable reports whether several bots can use the database at once.
func (s *Store) Replicable() bool { return s.postgres }

// Close lets accepted changes finish and releases the database.
func (s *Store) Close() error {
	s.eraser.stop()
	return s.db.Close()
}

// Writable commits a small change, to learn whether a move could be saved now.
func (s *Store) Writable(ctx context.Context) error {
	return s.db.Write(ctx, func(tx *sqldb.Tx) error {
		// SQLite skips a write that changes nothing, so this flips the sign of an id
		// that nothing depends on: that of the migration table's first row, which only
		// has to stay below the others. A table of its own would cost a migration.
		_, err := tx.Exec("UPDATE " + schema.VersionTable + " SET id = -id WHERE version_id = 0")
		return err
	})
}
