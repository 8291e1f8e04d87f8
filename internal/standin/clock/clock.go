// Package clock is the stand-in's own time, and the snowflakes made from it.
package clock

import (
	"sync"
	"time"

	"pegmine/internal/standin/chat"
)

// Clock runs at the host's pace from wherever it was last set. The zero value shows the host's time.
type Clock struct {
	mu     sync.Mutex
	offset time.Duration
	frozen time.Time // the host's time at Freeze
	serial uint64
	last   chat.ID
}

func (c *Clock) host() time.Time {
	if c.frozen.IsZero() {
		return time.Now()
	}
	return c.frozen
}

// Now returns the stand-in's time.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.host().Add(c.offset).UTC()
}

// Set moves the clock to t.
func (c *Clock) Set(t time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.shift(t.Sub(c.host()) - c.offset)
}

// Advance moves the clock by d, which may be negative. On a new clock, that is its skew against the host.
func (c *Clock) Advance(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.shift(d)
}

func (c *Clock) shift(d time.Duration) {
	c.offset += d
	if d < 0 {
		c.last = 0 // ids must follow the clock back; the serial number keeps them unique
	}
}

// Freeze stops the clock, so that only Set and Advance move it and durations come out exact.
func (c *Clock) Freeze() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.frozen = c.host()
}

// NewID returns a unique snowflake for now. Ids increase unless the clock is set back.
func (c *Clock) NewID() chat.ID {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.serial++
	ms := uint64(c.host().Add(c.offset).UnixMilli() - chat.Epoch)
	c.last = max(c.last+1, chat.ID(ms<<22|c.serial%(1<<22)))
	return c.last
}
