package sqlitefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/gofrs/flock"
)

// ErrInUse means that another process holds the database's lock.
var ErrInUse = errors.New("the database is in use")

// The lock is a file of its own because a restore replaces the database's.
func (f File) lockFile() File { return f + ".lock" }

// HasLock reports whether the database has ever been locked.
func (f File) HasLock() bool { return f.lockFile().Exists() }

func (f File) lock(take func(*flock.Flock) (bool, error)) (io.Closer, error) {
	path := f.lockFile()
	if err := path.Create(); err != nil {
		return nil, err
	}
	lock := flock.New(string(path))
	switch ok, err := take(lock); {
	case err != nil:
		return nil, fmt.Errorf("cannot lock %s: %w", path, cause(err))
	case !ok:
		return nil, ErrInUse
	}
	return lock, nil
}

// Share takes the lock that every running bot holds. It waits for a migration
// or a restore to end.
func (f File) Share(ctx context.Context) (io.Closer, error) {
	return f.lock(func(l *flock.Flock) (bool, error) { return l.TryRLockContext(ctx, 20*time.Millisecond) })
}

// Own takes the lock for this caller alone, or fails at once with ErrInUse.
func (f File) Own() (io.Closer, error) { return f.lock((*flock.Flock).TryLock) }
