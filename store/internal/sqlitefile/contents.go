package sqlitefile

import (
	"bytes"
	"encoding/binary"
	"io"
)

// The layouts are those of https://sqlite.org/fileformat2.html and walformat.html.
const (
	magic           = "SQLite format 3\x00"
	walHeaderSize   = 32
	frameHeaderSize = 24
	indexBlockSize  = 32 << 10
)

// indexHeader starts the -shm file, and says what the other two must hold.
type indexHeader [48]byte

func (h *indexHeader) frames() int64 { return int64(binary.NativeEndian.Uint32(h[16:])) }
func (h *indexHeader) pages() int64  { return int64(binary.NativeEndian.Uint32(h[20:])) }
func (h *indexHeader) salt() []byte  { return h[32:40] }

func (h *indexHeader) pageSize() int64 {
	size := int64(binary.NativeEndian.Uint16(h[14:]))
	return size&^1 | size&1<<16 // 1 stands for 65536
}

// checkContents looks for a file that was cut short or overwritten where it stands.
func (w *Watch) checkContents() *Loss {
	for {
		var index, again indexHeader
		if !w.shm.read(index[:]) || w.shm.size() < indexBlockSize {
			return w.shm.spoilt(IndexSpoilt)
		}
		loss := w.compare(&index)
		// Another process may rightly empty the WAL, but it changes the index first.
		if loss == nil || w.shm.read(again[:]) && again == index {
			return loss
		}
	}
}

func (w *Watch) compare(index *indexHeader) *Loss {
	var header [walHeaderSize]byte
	// A backup that was copied over the database shows by not being in WAL mode.
	if !w.main.read(header[:]) || string(header[:len(magic)]) != magic || header[18] != 2 {
		return w.main.spoilt(DatabaseSpoilt)
	}
	// The main file shrinks only by a VACUUM, and then to the size in the index.
	size := w.main.size()
	if size < w.mainSize && (index.pages() == 0 || size < index.pages()*index.pageSize()) {
		return w.main.spoilt(DatabaseSpoilt)
	}
	w.mainSize = size
	if index.frames() == 0 {
		return nil
	}
	if !w.wal.read(header[:]) || !bytes.Equal(header[16:24], index.salt()) ||
		w.wal.size() < walHeaderSize+index.frames()*(frameHeaderSize+index.pageSize()) {
		return w.wal.spoilt(LogSpoilt)
	}
	return nil
}

// read reports whether the start of the file filled into.
func (p part) read(into []byte) bool {
	_, err := p.ReadAt(into, 0)
	return err == nil
}

// size is 0 for a file that cannot be measured.
func (p part) size() int64 {
	size, _ := p.Seek(0, io.SeekEnd)
	return size
}

func (p part) spoilt(harm Harm) *Loss {
	return &Loss{harm, p.Name() + " was cut short or overwritten, or cannot be read"}
}
