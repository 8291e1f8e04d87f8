package sqldb

const (
	MaxQueue      = maxQueue
	MaxWAL        = maxWAL
	MaxStatements = maxStatements
)

// Queued is how many writes wait for SQLite's writer.
func (db *DB) Queued() int { return len(db.backend.(*sqlite).writer.queue) }
