package sqlitefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"time"
)

// Draft creates an empty file beside f, to be filled and then put in its place.
// The caller discards it in any case.
func (f File) Draft() (File, error) {
	if err := f.Writable(); err != nil {
		return "", err
	}
	draft := f + File(".partial-"+rand.Text()[:8])
	return draft, draft.Create()
}

// Discard removes a draft and whatever SQLite left beside it.
func (f File) Discard() {
	for _, part := range []File{f, f.wal(), f.shm(), f + "-journal"} {
		_ = os.Remove(string(part)) // most of them never existed
	}
}

// vacant says why a new database cannot be given this name, if it cannot.
func (f File) vacant() error {
	// SQLite would apply a stray WAL to the new file.
	for _, part := range []File{f, f.wal()} {
		if part.Exists() {
			return fmt.Errorf("%s already exists and is never overwritten: choose another name", part)
		}
	}
	return nil
}

// Write creates f from a draft that fill has filled: whole or not at all, and
// never over another file.
func (f File) Write(fill func(draft File) error) error {
	if err := f.vacant(); err != nil {
		return err
	}
	draft, err := f.Draft()
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := fill(draft); err != nil {
		return err
	}
	return draft.publish(f)
}

func (f File) publish(to File) error {
	// Unlike renaming, linking cannot overwrite. Some file systems lack it.
	if os.Link(string(f), string(to)) != nil {
		if err := to.vacant(); err != nil {
			return err
		}
		if err := os.Rename(string(f), string(to)); err != nil {
			return err
		}
	}
	return syncFolder(to.folder())
}

// Sibling returns a vacant name beside f that holds the label and the time.
func (f File) Sibling(label string) File {
	base := fmt.Sprintf("%s.%s-%s", f, label, time.Now().UTC().Format("20060102-150405"))
	name := File(base)
	for n := 2; name.vacant() != nil; n++ {
		name = File(fmt.Sprintf("%s-%d", base, n))
	}
	return name
}

// Replace puts a finished draft in the place of f, whose lock the caller owns.
// It returns where it moved the old database and its WAL, if there was one.
func (f File) Replace(draft File) (kept File, err error) {
	if f.Exists() || f.wal().Exists() {
		kept = f.Sibling("replaced")
	}
	type move struct{ from, to File }
	var made []move
	for _, m := range []move{{f, kept}, {f.wal(), kept.wal()}, {draft, f}} {
		if m.from != draft && !m.from.Exists() {
			continue
		}
		if err := os.Rename(string(m.from), string(m.to)); err != nil {
			for _, m := range made {
				err = errors.Join(err, os.Rename(string(m.to), string(m.from)))
			}
			return "", err
		}
		made = append(made, m)
	}
	_ = os.Remove(string(f.shm())) // only an index of the old WAL, if it is there at all
	return kept, syncFolder(f.folder())
}
