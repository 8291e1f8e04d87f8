// Package sqlitefile handles a SQLite database as files on a disk: its path,
// its permissions, its lock, and putting one in place of another.
//
// Only a [Watch] opens a database that may be in use, because closing any
// descriptor of a file drops the locks that SQLite holds on it.
package sqlitefile

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// private keeps players' data and unfinished games' secrets from other users.
// SQLite gives the WAL the mode of its database.
const private = 0o600

// File is the absolute path of a database, which need not exist yet.
type File string

// Resolve follows symbolic links, so that every name of a database leads to one lock.
func Resolve(path string) (File, error) {
	switch {
	case path == "" || path == ":memory:":
		return "", errors.New("the database needs a file: give a path such as pegmine.db")
	case strings.Contains(path, "://") || strings.Contains(path, "password=") || strings.Contains(path, ":/") && strings.Contains(path, "@"):
		// The value may hold a password, so it is not quoted.
		return "", errors.New("the database is neither a file path nor a URL that starts with postgres://: give one of those")
	}
	abs, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	if target, err := filepath.EvalSymlinks(abs); err == nil {
		return File(target), nil
	}
	if target, err := os.Readlink(abs); err == nil {
		return "", fmt.Errorf("%s is a link to %s, which does not exist: mend the link, or give the file's own path", abs, target)
	}
	return File(abs), nil
}

// DSN is the driver's connection string for the file, with the given options.
func (f File) DSN(options string) string {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(string(f)), "/")
	return (&url.URL{Scheme: "file", Path: path, RawQuery: options}).String()
}

// ReadOnlyDSN is a connection string that changes nothing and leaves nothing behind.
func (f File) ReadOnlyDSN() string {
	switch {
	case f.wal().Exists() || (f + "-journal").Exists():
		// A connection that could write would fold these into the file.
		return f.DSN("mode=ro")
	case f.Writable() != nil:
		// Reading in WAL mode creates two files, which is not possible here.
		return f.DSN("mode=ro&immutable=1")
	default:
		// Only a connection that could write removes those two files again.
		return f.DSN("mode=rw&_query_only=on")
	}
}

func (f File) wal() File { return f + "-wal" }
func (f File) shm() File { return f + "-shm" }

func (f File) folder() string { return filepath.Dir(string(f)) }

// Exists reports whether anything has the file's name.
func (f File) Exists() bool {
	_, err := os.Lstat(string(f))
	return err == nil
}

// WALSize is the size of the write-ahead log in bytes, or 0 if there is none.
func (f File) WALSize() int64 {
	info, err := os.Stat(string(f.wal()))
	if err != nil {
		return 0
	}
	return info.Size()
}

// Readable says why the file cannot be read, if it cannot.
func (f File) Readable() error {
	info, err := os.Stat(string(f))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s does not exist: check the path", f)
	case err != nil:
		return fmt.Errorf("cannot read %s (%w): check the path and its permissions", f, cause(err))
	case !info.Mode().IsRegular():
		return f.notAFile()
	}
	return nil
}

func (f File) notAFile() error {
	return fmt.Errorf("%s is a folder or a device: give the path of a file, such as pegmine.db", f)
}

// Writable says why the file cannot be written or created, if it cannot. It changes nothing.
func (f File) Writable() error {
	const cure = "let this user write to it, or choose another path"
	switch info, err := os.Stat(f.folder()); {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the folder %s does not exist: create it, or choose another path", f.folder())
	case err == nil && !info.IsDir():
		return fmt.Errorf("%s is not a folder: choose another path", f.folder())
	}
	if err := mayWrite(f.folder()); err != nil {
		return fmt.Errorf("cannot write in the folder %s (%w): %s", f.folder(), cause(err), cure)
	}
	if info, err := os.Stat(string(f)); err == nil && !info.Mode().IsRegular() {
		return f.notAFile()
	}
	for _, part := range []File{f, f.wal(), f.shm()} {
		if err := mayWrite(string(part)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot write to %s (%w): %s", part, cause(err), cure)
		}
	}
	return nil
}

// cause drops the operation and path that the message around it already gives.
func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

// Create makes an empty file, unless there is one.
func (f File) Create() error {
	file, err := os.OpenFile(string(f), os.O_WRONLY|os.O_CREATE|os.O_EXCL, private)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("cannot create %s (%w): choose another path", f, cause(err))
	}
	return errors.Join(file.Close(), adopt(f), syncFolder(f.folder()))
}
