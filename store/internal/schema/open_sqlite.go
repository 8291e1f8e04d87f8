package schema

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"time"

	"pegmine/store/internal/pgurl"
	"pegmine/store/internal/sqldb"
	"pegmine/store/internal/sqlitefile"
)

// maxTurns bounds, at some five seconds, the wait for other processes to let go
// of a file that needs migrating.
const maxTurns = 100

// Open opens a SQLite path or a PostgreSQL URL, and creates or migrates the
// database if it needs that. Processes that start together migrate once.
func (m Migrations) Open(ctx context.Context, database string, log *slog.Logger) (*sqldb.DB, error) {
	if pgurl.Is(database) {
		return m.openPostgres(ctx, database, log)
	}
	file, err := sqlitefile.Resolve(database)
	if err != nil {
		return nil, err
	}
	if err := file.Writable(); err != nil {
		return nil, err
	}
	// A file that is refused should not gain a lock file either. Where there is
	// one, the file may be changing, and is read only under that lock.
	if !file.HasLock() {
		if _, err := m.fileVersion(ctx, file); err != nil && !file.HasLock() {
			return nil, err
		}
	}
	for range maxTurns {
		if db, err := m.openIfCurrent(ctx, file, database, log); db != nil || err != nil {
			return db, err
		}
		if err := m.migrateFile(ctx, file, log); errors.Is(err, sqlitefile.ErrInUse) {
			time.Sleep(rand.N(100 * time.Millisecond))
		} else if err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("%s needs migrating, but an older bot is using it: stop that bot first", file)
}

func (m Migrations) fileVersion(ctx context.Context, file sqlitefile.File) (int64, error) {
	if !file.Exists() {
		return 0, nil
	}
	db, err := ReadSQLite(file)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	return m.Version(ctx, db, db)
}

// openIfCurrent returns no database and no error if the file needs migrating.
func (m Migrations) openIfCurrent(ctx context.Context, file sqlitefile.File, path string, log *slog.Logger) (db *sqldb.DB, err error) {
	lock, err := file.Share(ctx)
	if err != nil {
		return nil, err
	}
	defer func() {
		if db == nil {
			err = errors.Join(err, lock.Close())
		}
	}()
	if version, err := m.fileVersion(ctx, file); err != nil || version < m.Latest() {
		return nil, err
	}
	db, err = sqldb.OpenSQLite(file, path, lock, log)
	return db, (&Database{Name: string(file)}).Explain(err)
}

func (m Migrations) migrateFile(ctx context.Context, file sqlitefile.File, log *slog.Logger) (err error) {
	lock, err := file.Own()
	if err != nil {
		return err
	}
	defer lock.Close()
	version, err := m.fileVersion(ctx, file)
	if err != nil || version == m.Latest() {
		return err
	}
	if err := file.Create(); err != nil {
		return err
	}
	db, err := WriteSQLite(file)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if err := db.UseWAL(ctx); err != nil {
		return err
	}
	return m.upgrade(ctx, db, version, log, func() (string, error) {
		backup := file.Sibling(fmt.Sprintf("format-%d", version))
		return string(backup), db.SaveAs(ctx, backup, nil)
	})
}

// UseWAL puts a SQLite file into WAL mode. Bots that start together would
// trip over each other doing so, so it is done by whoever owns the file.
func (db *Database) UseWAL(ctx context.Context) error {
	_, err := db.ExecContext(ctx, "PRAGMA journal_mode = WAL")
	return db.Explain(err)
}

// upgrade migrates from the given version, after a backup if there is anything to lose.
func (m Migrations) upgrade(ctx context.Context, db *Database, version int64, log *slog.Logger, backUp func() (where string, err error)) error {
	if version == 0 {
		log.Info("creating the database", "database", db.Name)
		return m.Apply(ctx, db, m.Latest())
	}
	log.Info("backing up the database before migrating it", "database", db.Name)
	where, err := backUp()
	if err != nil {
		return fmt.Errorf("the backup before migrating failed, so nothing was migrated: %w", err)
	}
	log.Info("migrating the database", "from", version, "to", m.Latest(), "backup", where)
	return m.Apply(ctx, db, m.Latest())
}
