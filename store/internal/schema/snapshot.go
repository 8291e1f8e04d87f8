package schema

import (
	"context"
	"errors"

	"github.com/mattn/go-sqlite3"

	"pegmine/store/internal/sqlitefile"
)

// Progress is told how far a long job has come.
type Progress func(step string, done, total int64)

// Report calls p, unless it is nil.
func (p Progress) Report(step string, done, total int64) {
	if p != nil {
		p(step, done, total)
	}
}

const pagesPerStep = 1024

// Snapshot fills the empty file draft with a SQLite database as it is at one
// moment, and verifies the copy. Writers carry on meanwhile.
func (db *Database) Snapshot(ctx context.Context, draft sqlitefile.File, progress Progress) (err error) {
	if err := db.verifyLength(ctx); err != nil {
		return err
	}
	target, err := WriteSQLite(draft)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, target.Close()) }()
	err = db.raw(ctx, func(from *sqlite3.SQLiteConn) error {
		return target.raw(ctx, func(to *sqlite3.SQLiteConn) error { return copyPages(ctx, from, to, progress) })
	})
	if err != nil {
		return target.Explain(err)
	}
	// Out of WAL mode the copy is one file, which opens on a read-only disk too.
	if _, err := target.ExecContext(ctx, "PRAGMA journal_mode = DELETE"); err != nil {
		return target.Explain(err)
	}
	target.Name = db.Name // the pages are the original's, and so is any damage
	progress.Report("verifying", 0, 1)
	if err := target.Verify(ctx); err != nil {
		return err
	}
	progress.Report("verifying", 1, 1)
	return nil
}

func (db *Database) raw(ctx context.Context, fn func(*sqlite3.SQLiteConn) error) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(raw any) error { return fn(raw.(*sqlite3.SQLiteConn)) })
}

func copyPages(ctx context.Context, from, to *sqlite3.SQLiteConn, progress Progress) (err error) {
	// Outside a read transaction, every commit would start the copy over.
	if _, err := from.ExecContext(ctx, "BEGIN; SELECT count(*) FROM sqlite_schema", nil); err != nil {
		return err
	}
	defer func() {
		_, endErr := from.ExecContext(context.WithoutCancel(ctx), "ROLLBACK", nil)
		err = errors.Join(err, endErr)
	}()
	backup, err := to.Backup("main", from, "main")
	if err != nil {
		return err
	}
	for done := false; !done && err == nil; {
		if err = ctx.Err(); err == nil {
			done, err = backup.Step(pagesPerStep)
			progress.Report("copying", int64(backup.PageCount()-backup.Remaining()), int64(backup.PageCount()))
		}
	}
	if finishErr := backup.Finish(); err == nil {
		err = finishErr
	}
	return err
}

// SaveAs writes a snapshot of a SQLite database to a new file, whole or not at all.
func (db *Database) SaveAs(ctx context.Context, file sqlitefile.File, progress Progress) error {
	return file.Write(func(draft sqlitefile.File) error { return db.Snapshot(ctx, draft, progress) })
}
