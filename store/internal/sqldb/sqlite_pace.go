package sqldb

import "time"

const (
	// gatherFor is how long a write may wait for others to share its commit.
	gatherFor = 10 * time.Millisecond
	// crowd is a batch so large that waiting for more writes saves little.
	crowd = 16
	// maxSkips bounds how many commits pass before gathering is tried again.
	maxSkips = 255
)

// pace decides when waiting for more writes is worth the delay.
type pace struct {
	committed time.Time
	// One caller writing in a loop looks like a rush, yet nobody joins it. Each
	// wait in vain therefore doubles the number of commits that go without one.
	penalty, skips int
}

// gather waits a moment if writes are arriving quickly. queued counts them.
func (p *pace) gather(queued func() int) {
	if time.Since(p.committed) > gatherFor || queued() >= crowd {
		return
	}
	if p.skips > 0 && queued() == 0 {
		p.skips--
		return
	}
	// Sleeping, unlike receiving, wakes the writer once and not for each arrival.
	time.Sleep(gatherFor)
	if queued() > 0 {
		p.penalty, p.skips = 0, 0
		return
	}
	p.skips = p.penalty
	p.penalty = min(2*p.penalty+1, maxSkips)
}
