package upkeep

import (
	"context"
	"errors"
	"fmt"
	"io"

	"pegmine/store/internal/pgurl"
	"pegmine/store/internal/schema"
	"pegmine/store/internal/sqlitefile"
)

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
