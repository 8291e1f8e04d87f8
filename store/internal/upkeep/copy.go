package upkeep

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"pegmine/store/internal/pgurl"
	"pegmine/store/internal/schema"
)

// Copy copies a SQLite file into an empty PostgreSQL database and returns each table's row count.
func Copy(ctx context.Context, m schema.Migrations, path, url string, progress schema.Progress) (map[string]int64, error) {
	file, err := resolveFile("the database to copy from", path)
	if err != nil {
		return nil, err
	}
	if !pgurl.Is(url) {
		return nil, errors.New("the database to copy into must be a postgres:// URL")
	}
	if file.HasLock() {
		// Moves made during the copy would be left behind.
		lock, err := own(file)
		if err != nil {
			return nil, err
		}
		defer lock.Close()
	}
	from, err := schema.ReadSQLite(file)
	if err != nil {
		return nil, err
	}
	defer from.Close()
	source, err := takeSnapshot(ctx, m, from)
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Rollback() }()
	if err := from.Verify(ctx); err != nil {
		return nil, err
	}

	to, err := connect(ctx, url)
	if err != nil {
		return nil, err
	}
	defer to.Close()
	if err := to.Alone(ctx, func() error { return fill(ctx, m, source, to, progress) }); err != nil {
		return nil, to.Explain(err)
	}
	return source.counts, nil
}

func fill(ctx context.Context, m schema.Migrations, source *snapshot, to *schema.Database, progress schema.Progress) error {
	version, err := m.Version(ctx, to, to)
	switch {
	case err != nil:
		return err
	case version == 0:
		if err := m.Apply(ctx, to, source.version); err != nil {
			return err
		}
	case version != source.version:
		return fmt.Errorf("%s already has tables in format %d, and the file is in format %d: copy into a new, empty database", to.Name, version, source.version)
	}

	conn, err := to.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	tables := slices.Sorted(maps.Keys(source.counts))
	for _, table := range tables {
		// The lock keeps a running bot from adding rows once the table is found empty.
		if _, err := tx.ExecContext(ctx, "LOCK TABLE "+schema.Quote(table)+" IN EXCLUSIVE MODE"); err != nil {
			return err
		}
		if n, err := countRows(ctx, tx, table); err != nil {
			return err
		} else if n > 0 && version > 0 {
			return fmt.Errorf("%s is not empty (its table %s has rows) and was left untouched: copy into a new, empty database", to.Name, table)
		}
	}
	err = source.copyTo(ctx, tx, progress, func(t *tableReader) error {
		return conn.Raw(func(raw any) error {
			_, err := raw.(*stdlib.Conn).Conn().CopyFrom(ctx, pgx.Identifier{t.name}, t.columns, t)
			return err
		})
	})
	if err != nil {
		return err
	}
	for _, table := range tables {
		// Without statistics, the first queries would be planned for empty tables.
		if _, err := tx.ExecContext(ctx, "ANALYZE "+schema.Quote(table)); err != nil {
			return err
		}
	}
	return tx.Commit()
}
