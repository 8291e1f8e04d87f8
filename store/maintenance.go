package store

import (
	"context"

	"pegmine/store/internal/schema"
	"pegmine/store/internal/upkeep"
)

// Progress is told, one call at a time, that a step of a long job has
// done so many of its total units. It may be nil.
type Progress func(step string, done, total int64)

// Check says in one line what Open would do with the database: use it, create
// it or migrate it. It fails if the database is unreachable, unwritable,
// damaged, another program's or a newer release's. It creates and changes nothing.
func Check(ctx context.Context, database string) (summary string, err error) {
	return upkeep.Check(ctx, migrations(), database)
}

// Backup writes the database as it is at one moment to a new SQLite file, while
// play goes on. The file appears only once it is whole and verified, and never
// in the place of another.
func Backup(ctx context.Context, database, file string, progress Progress) error {
	return upkeep.Backup(ctx, migrations(), database, file, schema.Progress(progress))
}

// Restore verifies a backup and puts a copy of it in the place of a SQLite
// database that no bot is using. It returns the path at which it kept the old
// database, or "" if there was none.
func Restore(ctx context.Context, database, file string, progress Progress) (kept string, err error) {
	return upkeep.Restore(ctx, migrations(), database, file, schema.Progress(progress))
}

// Copy copies a SQLite file that no bot is using into an empty PostgreSQL
// database, all of it or nothing. It returns the verified count of each table's rows.
func Copy(ctx context.Context, from, to string, progress Progress) (rows map[string]int64, err error) {
	return upkeep.Copy(ctx, migrations(), from, to, schema.Progress(progress))
}
