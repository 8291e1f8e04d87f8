package store

import (
	"context"
	"log/slog"
	"testing/fstest"
	"time"

	"pegmine/store/internal/schema"
)

// Plans runs use, and returns the plan of each of its statements as the database explains it.
func (tx *Tx) Plans(postgres bool, use func() error) (map[string][]string, error) {
	statements, unwatched := map[string][]any{}, *tx.sql
	tx.sql.Watch(func(query string, args []any) { statements[query] = args })
	if err := use(); err != nil {
		return nil, err
	}
	*tx.sql = unwatched
	plans := map[string][]string{}
	for query, args := range statements {
		var err error
		if postgres {
			plans[query], err = list(tx, "EXPLAIN "+query, args, func(step *string) []any { return []any{step} })
		} else {
			plans[query], err = list(tx, "EXPLAIN QUERY PLAN "+query, args, func(step *string) []any { return []any{new(int), new(int), new(int), step} })
		}
		if err != nil {
			return nil, err
		}
	}
	return plans, nil
}

// StepRows is the bound on the rows of history that one transaction deletes.
const StepRows = stepRows

// StopEraser leaves deletions unfinished, as a kill would.
func (s *Store) StopEraser() { s.eraser.stop() }

// EraseStep takes one step of a deletion.
func (tx *Tx) EraseStep(player ID) (done bool, err error) { return tx.eraseStep(player) }

// ShortHistory is the most results that a recount reads while it holds the writer.
const ShortHistory = shortHistory

// Watch tells see of each further statement.
func (tx *Tx) Watch(see func(query string)) { tx.sql.Watch(func(query string, _ []any) { see(query) }) }

// ExpireMarks is the background's clearing of marks, at a given time.
func (s *Store) ExpireMarks(ctx context.Context, now time.Time) error { return s.expireMarks(ctx, now) }

// UpgradeResults is about how many results one step of the upgrade takes.
const UpgradeResults = upgradeResults

// CreateFormat1 makes an empty database as the first release did.
func CreateFormat1(ctx context.Context, database string) error {
	script, err := embedded.ReadFile("migrations/0001_games.sql")
	if err != nil {
		return err
	}
	db, err := schema.Migrations{FS: fstest.MapFS{"0001_games.sql": {Data: script}}}.Open(ctx, database, slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	return db.Close()
}
