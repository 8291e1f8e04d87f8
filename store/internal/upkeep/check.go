package upkeep

import (
	"context"
	"fmt"

	"pegmine/store/internal/pgurl"
	"pegmine/store/internal/schema"
	"pegmine/store/internal/sqlitefile"
)

// Check says what opening the database would do, or why that would fail.
func Check(ctx context.Context, m schema.Migrations, database string) (summary string, err error) {
	if pgurl.Is(database) {
		return checkPostgres(ctx, m, database)
	}
	file, err := sqlitefile.Resolve(database)
	if err != nil {
		return "", err
	}
	if err := file.Writable(); err != nil {
		return "", err
	}
	if !file.Exists() {
		return fmt.Sprintf("%s does not exist yet and will be created at the first start", file), nil
	}
	var version int64
	err = reading(ctx, file, func(db *schema.Database) (err error) {
		if version, err = m.Version(ctx, db, db); err != nil {
			return err
		}
		return db.Verify(ctx)
	})
	if err != nil {
		return "", err
	}
	return summarise(string(file), version, m.Latest()), nil
}

func checkPostgres(ctx context.Context, m schema.Migrations, url string) (string, error) {
	db, err := connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer db.Close()
	version, err := m.Version(ctx, db, db)
	if err != nil {
		return "", err
	}
	if err := db.MayWrite(ctx, version < m.Latest()); err != nil {
		return "", err
	}
	return summarise(db.Name, version, m.Latest()), nil
}

func summarise(name string, version, latest int64) string {
	switch version {
	case 0:
		return name + " is empty, and its tables will be created at the first start"
	case latest:
		return fmt.Sprintf("%s is writable and up to date (format %d)", name, version)
	default:
		return fmt.Sprintf("%s will be backed up and migrated from format %d to %d at the next start", name, version, latest)
	}
}
