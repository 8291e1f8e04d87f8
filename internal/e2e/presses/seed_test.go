package presses

import (
	"crypto/rand"
	"io"
	"sync/atomic"
)

// dealer stands in for crypto/rand's reader, so that the unmodified bot lays the
// same mines again. The wire draws on it too, in no fixed order, so one seeded
// stream would not do: only reads as long as a generator's seed are pinned.
type dealer struct {
	io.Reader
	seed atomic.Pointer[[32]byte]
}

var deal = &dealer{Reader: rand.Reader}

func init() { rand.Reader = deal }

func (d *dealer) Read(b []byte) (int, error) {
	if seed := d.seed.Load(); seed != nil && len(b) == len(seed) {
		return copy(b, seed[:]), nil
	}
	return d.Reader.Read(b)
}

// with runs a first opening under a seed.
func (d *dealer) with(seed int, open func()) {
	d.seed.Store(&[32]byte{byte(seed), byte(seed >> 8), byte(seed >> 16)})
	defer d.seed.Store(nil)
	open()
}
