package sqlitefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Harm says what is left of a database whose files were interfered with.
type Harm int

// The harms.
const (
	// Misplaced files are whole, but a new start would not open them.
	Misplaced Harm = iota
	// LogSpoilt means that the WAL was cut or overwritten. SQLite's cache may
	// still hold what is missing.
	LogSpoilt
	// IndexSpoilt means that the -shm file was. SQLite would crash on using it,
	// and a new start rebuilds it.
	IndexSpoilt
	// DatabaseSpoilt means that the main file was, so nothing read can be trusted.
	DatabaseSpoilt
)

// Loss says why a commit would not be in the database that the next start opens.
type Loss struct {
	Harm  Harm
	Cause string
}

// Watch notices when an open database's files are removed, moved, replaced or
// cut short. SQLite does not: it goes on writing to what it opened. A Watch is
// for one goroutine at a time.
type Watch struct {
	file File
	// link is the configured path, if that leads to file through a symbolic link.
	link           string
	main, wal, shm part
	mainSize       int64
}

// part is one of the database's files, as it was opened.
type part struct {
	*os.File
	opened fs.FileInfo
}

// Closing a descriptor drops every lock that this process has on its file, so a
// database's descriptors are closed only with the last Watch of it.
var watches = struct {
	sync.Mutex
	count   map[File]int
	waiting map[File][]*os.File
}{count: map[File]int{}, waiting: map[File][]*os.File{}}

// NewWatch watches a database that SQLite has open in WAL mode, by the path
// that the next start will be given. Close it after SQLite's connections, or
// before them if OpenFilesStay.
func NewWatch(path string) (*Watch, error) {
	abs, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	file, err := Resolve(path)
	if err != nil {
		return nil, err
	}
	w := &Watch{file: file}
	if abs != string(file) {
		w.link = abs
	}
	watches.Lock()
	watches.count[file]++
	watches.Unlock()
	if err := errors.Join(w.main.open(file), w.wal.open(file.wal()), w.shm.open(file.shm())); err != nil {
		w.Close()
		return nil, err
	}
	w.mainSize = w.main.opened.Size()
	return w, nil
}

func (p *part) open(file File) (err error) {
	if p.File, err = os.Open(string(file)); err == nil {
		p.opened, err = p.Stat()
	}
	return err
}

// Close releases the files.
func (w *Watch) Close() {
	watches.Lock()
	defer watches.Unlock()
	watches.waiting[w.file] = append(watches.waiting[w.file], w.main.File, w.wal.File, w.shm.File)
	if watches.count[w.file]--; watches.count[w.file] > 0 {
		return
	}
	for _, file := range watches.waiting[w.file] {
		_ = file.Close() // it was only read
	}
	delete(watches.count, w.file)
	delete(watches.waiting, w.file)
}

// Check returns nil if a new start would find all that has been committed.
func (w *Watch) Check() *Loss {
	// Damage comes first, as it decides what may still be done with the files.
	if loss := w.checkContents(); loss != nil {
		return loss
	}
	for _, p := range []part{w.main, w.wal, w.shm} {
		switch now, err := os.Lstat(p.Name()); {
		case errors.Is(err, fs.ErrNotExist):
			return &Loss{Misplaced, p.Name() + " was removed or moved, or its folder was"}
		case err != nil:
			return &Loss{Misplaced, fmt.Sprintf("%s can no longer be reached (%v)", p.Name(), cause(err))}
		case !OpenFilesStay && !os.SameFile(now, p.opened):
			return &Loss{Misplaced, p.Name() + " was replaced by another file"}
		}
	}
	if w.link != "" {
		if target, _ := filepath.EvalSymlinks(w.link); target != string(w.file) {
			return &Loss{Misplaced, fmt.Sprintf("%s no longer leads to %s", w.link, w.file)}
		}
	}
	return nil
}
