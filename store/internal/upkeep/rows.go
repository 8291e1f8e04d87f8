package upkeep

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"

	"pegmine/store/internal/schema"
)

const rowsPerReport = 10_000

// snapshot is a database at one moment, to be copied row by row into the other kind.
type snapshot struct {
	*sql.Tx
	version int64
	counts  map[string]int64
}

func takeSnapshot(ctx context.Context, m schema.Migrations, db *schema.Database) (*snapshot, error) {
	tx, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return nil, db.Explain(err)
	}
	s := &snapshot{Tx: tx}
	if s.version, err = sourceVersion(ctx, m, db, tx); err == nil {
		s.counts, err = countTables(ctx, db, tx)
	}
	if err != nil {
		return nil, errors.Join(err, tx.Rollback())
	}
	return s, nil
}

// countTables counts the rows of every table but the record of migrations.
func countTables(ctx context.Context, db *schema.Database, q schema.Querier) (map[string]int64, error) {
	tables, err := db.Tables(ctx, q)
	if err != nil {
		return nil, err
	}
	counts := map[string]int64{}
	for _, table := range tables {
		if table == schema.VersionTable {
			continue
		}
		if counts[table], err = countRows(ctx, q, table); err != nil {
			return nil, db.Explain(err)
		}
	}
	return counts, nil
}

func countRows(ctx context.Context, q schema.Querier, table string) (n int64, err error) {
	err = q.QueryRowContext(ctx, "SELECT count(*) FROM "+schema.Quote(table)).Scan(&n)
	return n, err
}

// copyTo replaces the rows of each table in another database with the snapshot's,
// which insert adds, and verifies the counts.
func (s *snapshot) copyTo(ctx context.Context, to *sql.Tx, progress schema.Progress, insert func(*tableReader) error) error {
	var done, total int64
	for _, n := range s.counts {
		total += n
	}
	tick := func() {
		if done%rowsPerReport == 0 {
			progress.Report("copying", done, total)
		}
		done++
	}
	for _, table := range slices.Sorted(maps.Keys(s.counts)) {
		if err := s.copyTable(ctx, to, table, tick, insert); err != nil {
			return fmt.Errorf("cannot copy the table %s: %w", table, err)
		}
	}
	progress.Report("copying", done, total)
	return nil
}

func (s *snapshot) copyTable(ctx context.Context, to *sql.Tx, table string, tick func(), insert func(*tableReader) error) error {
	// A migration may have put rows into the new table.
	if _, err := to.ExecContext(ctx, "DELETE FROM "+schema.Quote(table)); err != nil {
		return err
	}
	rows, err := s.QueryContext(ctx, "SELECT * FROM "+schema.Quote(table))
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	if err := insert(&tableReader{Rows: rows, name: table, columns: columns, tick: tick}); err != nil {
		return err
	}
	if err := rows.Err(); err != nil {
		return err
	}
	arrived, err := countRows(ctx, to, table)
	if err == nil && arrived != s.counts[table] {
		err = fmt.Errorf("%d of its %d rows arrived", arrived, s.counts[table])
	}
	return err
}

// tableReader streams a table's rows. It is a pgx.CopyFromSource.
type tableReader struct {
	*sql.Rows
	name    string
	columns []string
	tick    func()
}

// Values returns the current row.
func (t *tableReader) Values() ([]any, error) {
	t.tick()
	values, into := make([]any, len(t.columns)), make([]any, len(t.columns))
	for i := range values {
		into[i] = &values[i]
	}
	return values, t.Scan(into...)
}
