package sqldb

const (
	MaxQueue      = maxQueue
	MaxWAL        = maxWAL
	MaxStatements = maxStatements
)

// Queued is how many writes wait for SQLite's writer.
func (db *DB) Queued() int { return len(db.backend.(*sqlite).writer.queue) }

// OnCompile calls see at least once whenever SQLite's writer compiles a statement.
func (db *DB) OnCompile(see func()) {
	db.backend.(*sqlite).writer.conn.conn.RegisterAuthorizer(func(int, string, string, string) int {
		see()
		return 0
	})
}
