package store

// Plans runs use, and returns the plan of each of its statements as SQLite's
// EXPLAIN QUERY PLAN gives it.
func (tx *Tx) Plans(use func() error) (map[string][]string, error) {
	statements, unwatched := map[string][]any{}, *tx.sql
	tx.sql.Watch(func(query string, args []any) { statements[query] = args })
	if err := use(); err != nil {
		return nil, err
	}
	*tx.sql = unwatched
	plans := map[string][]string{}
	for query, args := range statements {
		var err error
		plans[query], err = list(tx, "EXPLAIN QUERY PLAN "+query, args, func(step *string) []any {
			return []any{new(int), new(int), new(int), step}
		})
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
