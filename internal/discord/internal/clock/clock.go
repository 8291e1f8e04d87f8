// Package clock estimates Discord's time on the host's monotonic clock, so
// that a wall clock that is wrong, or steps, misjudges no interaction's age.
package clock

import (
	"sync"
	"time"
)

// step is the smallest correction that is taken for a change of Discord's
// clock. Smaller ones come from the Date header having only whole seconds.
const step = time.Second

// Clock holds the latest time that Discord is known to have reached. Since
// that is a lower bound, its errors make interactions look younger: at worst
// the bot answers one in vain, and it never drops a good one.
//
// The zero value is ready. It knows nothing until its first observation.
type Clock struct {
	mu      sync.Mutex
	remote  time.Time // Discord's time at the instant local
	local   time.Time
	stepped time.Time // when the estimate last jumped
	checked time.Time // when the newest request that brought a Date was sent
}

// At returns Discord's time at a local instant.
func (c *Clock) At(local time.Time) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.at(local)
}

// Age takes note of something that Discord stamped with created and that
// arrived at a local instant, and returns how old it was on arrival.
func (c *Clock) Age(created, arrived time.Time) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if age := c.at(arrived).Sub(created); age >= 0 {
		return age
	}
	c.set(created, arrived)
	return 0
}

// ObserveDate takes note of the Date header of a response. Discord's clock
// read between date and a second later at some instant between sent and
// received, which bounds the estimate on both sides.
func (c *Clock) ObserveDate(date, sent, received time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if sent.Before(c.stepped) {
		return // it may tell of the time before the step
	}
	if c.at(received).Before(date) || c.at(sent).After(date.Add(time.Second)) {
		c.set(date, received)
	}
	if sent.After(c.checked) {
		c.checked = sent
	}
}

// CheckedSince reports whether a request sent after a local instant has
// confirmed or corrected the estimate.
func (c *Clock) CheckedSince(local time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.checked.After(local)
}

func (c *Clock) at(local time.Time) time.Time {
	return c.remote.Add(local.Sub(c.local))
}

func (c *Clock) set(remote, local time.Time) {
	if c.at(local).Sub(remote).Abs() > step {
		c.stepped = local
	}
	c.remote, c.local = remote, local
}
