package engine

import "time"

// Clock times a game. It never reads the time itself. The zero Clock has not
// been started.
type Clock struct {
	// Spent is the time counted before Since.
	Spent time.Duration
	// Since is when the clock was last started, and zero while it is stopped.
	Since time.Time
	// Paused records that the clock was stopped and started again.
	Paused bool
	// Started records that the clock has run at all.
	Started bool
}

// Running reports whether the clock is counting.
func (c *Clock) Running() bool { return !c.Since.IsZero() }

// Start starts or resumes the clock, unless it is running.
func (c *Clock) Start(now time.Time) {
	if c.Running() {
		return
	}
	c.Paused = c.Started
	c.Started, c.Since = true, now
}

// Stop stops the clock, if it is running.
func (c *Clock) Stop(now time.Time) {
	c.Spent, c.Since = c.Elapsed(now), time.Time{}
}

// Elapsed is the time counted by now. Presses can arrive out of order, so a
// now before the last start adds nothing rather than taking time away.
func (c *Clock) Elapsed(now time.Time) time.Duration {
	if !c.Running() {
		return c.Spent
	}
	return c.Spent + max(0, now.Sub(c.Since))
}
