package upkeep

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"strings"

	"pegmine/store/internal/pgurl"
	"pegmine/store/internal/schema"
	"pegmine/store/internal/sqlitefile"
)

// Backup writes one snapshot of either kind of database to a new SQLite file.
func Backup(ctx context.Context, m schema.Migrations, database, path string, progress schema.Progress) error {
	target, err := resolveFile("the backup", path)
	if err != nil {
		return err
	}
	if pgurl.Is(database) {
		return target.Write(func(draft sqlitefile.File) error { return dumpPostgres(ctx, m, database, draft, progress) })
	}
	file, err := sqlitefile.Resolve(database)
	if err != nil {
		return err
	}
	return reading(ctx, file, func(db *schema.Database) error {
		if _, err := sourceVersion(ctx, m, db, db); err != nil {
			return err
		}
		return db.SaveAs(ctx, target, progress)
	})
}

func dumpPostgres(ctx context.Context, m schema.Migrations, url string, draft sqlitefile.File, progress schema.Progress) (err error) {
	from, err := connect(ctx, url)
	if err != nil {
		return err
	}
	defer from.Close()
	source, err := takeSnapshot(ctx, m, from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Rollback() }()

	to, err := schema.WriteSQLite(draft)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, to.Close()) }()
	if err := m.Apply(ctx, to, source.version); err != nil {
		return err
	}
	tx, err := to.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	err = source.copyTo(ctx, tx, progress, func(t *tableReader) error { return insertRows(ctx, tx, t) })
	if err == nil {
		err = tx.Commit()
	}
	if err != nil {
		return to.Explain(err)
	}
	return to.Verify(ctx)
}

func insertRows(ctx context.Context, tx *sql.Tx, t *tableReader) error {
	names := make([]string, len(t.columns))
	for i, column := range t.columns {
		names[i] = schema.Quote(column)
	}
	insert, err := tx.PrepareContext(ctx, fmt.Sprintf("INSERT INTO %s (%s) VALUES (?%s)",
		schema.Quote(t.name), strings.Join(names, ", "), strings.Repeat(", ?", len(names)-1)))
	if err != nil {
		return err
	}
	defer insert.Close()
	// The reader notices cancellation. Here it would cost a goroutine for each row.
	ctx = context.WithoutCancel(ctx)
	for t.Next() {
		values, err := t.Values()
		if err != nil {
			return err
		}
		if _, err := insert.ExecContext(ctx, values...); err != nil {
			return err
		}
	}
	return t.Err()
}

// Restore puts a verified copy of a backup in the place of a SQLite database,
// and returns where it kept the old one.
func Restore(ctx context.Context, m schema.Migrations, database, path string, progress schema.Progress) (kept string, err error) {
	if pgurl.Is(database) {
		return "", errors.New("restore replaces only a SQLite database: for PostgreSQL, create an empty database and load the backup into it with the copy command")
	}
	file, err := sqlitefile.Resolve(database)
	if err != nil {
		return "", err
	}
	backup, err := resolveFile("the backup", path)
	if err != nil {
		return "", err
	}
	if backup == file {
		return "", fmt.Errorf("%s is the database itself: give the path of a backup", file)
	}
	draft, err := file.Draft()
	if err != nil {
		return "", err
	}
	defer draft.Discard()
	err = reading(ctx, backup, func(from *schema.Database) error {
		if _, err := sourceVersion(ctx, m, from, from); err != nil {
			return err
		}
		return from.Snapshot(ctx, draft, progress)
	})
	if err != nil {
		return "", err
	}
	restored, err := schema.WriteSQLite(draft)
	if err != nil {
		return "", err
	}
	if err := errors.Join(restored.UseWAL(ctx), restored.Close()); err != nil {
		return "", err
	}

	lock, err := own(file)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	old, err := file.Replace(draft)
	return string(old), err
}

func own(file sqlitefile.File) (io.Closer, error) {
	lock, err := file.Own()
	if errors.Is(err, sqlitefile.ErrInUse) {
		return nil, fmt.Errorf("%s is in use: stop the bot, let any backup finish, and try again", file)
	}
	return lock, err
}
