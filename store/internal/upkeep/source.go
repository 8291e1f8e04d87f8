// Package upkeep checks, backs up, restores and copies whole databases.
package upkeep

import (
	"context"
	"fmt"

	"pegmine/store/internal/pgurl"
	"pegmine/store/internal/schema"
	"pegmine/store/internal/sqlitefile"
)

func connect(ctx context.Context, url string) (*schema.Database, error) {
	config, err := pgurl.Parse(url)
	if err != nil {
		return nil, err
	}
	return schema.ConnectPostgres(ctx, config)
}

// resolveFile resolves an argument that must be a SQLite file.
func resolveFile(role, path string) (sqlitefile.File, error) {
	if path == "" || pgurl.Is(path) {
		return "", fmt.Errorf("%s must be the path of a SQLite file", role)
	}
	return sqlitefile.Resolve(path)
}

// reading runs fn on a SQLite file that is neither migrated nor replaced meanwhile.
func reading(ctx context.Context, file sqlitefile.File, fn func(*schema.Database) error) error {
	db, err := schema.ReadSQLite(file)
	if err != nil {
		return err
	}
	if file.HasLock() {
		lock, err := file.Share(ctx)
		if err != nil {
			return err
		}
		defer lock.Close()
	}
	defer db.Close()
	return fn(db)
}

// sourceVersion returns the format version of a database that is to be copied.
func sourceVersion(ctx context.Context, m schema.Migrations, db *schema.Database, q schema.Querier) (int64, error) {
	version, err := m.Version(ctx, db, q)
	if err == nil && version == 0 {
		err = fmt.Errorf("%s holds no Pegmine data: check that it is the one you meant", db.Name)
	}
	return version, err
}
