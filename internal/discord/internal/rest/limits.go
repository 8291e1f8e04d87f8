package rest

import (
	"context"
	"sync"
	"time"

	"pegmine/internal/discord/internal/backoff"
)

// fullRate is in requests a second. With the one request by which pace may
// catch up, no second holds more than Discord's 50.
const fullRate = 48

// pace spaces out requests under the global limit. Replicas share that limit
// and cannot see each other, so each learns its part from the 429s.
type pace struct {
	turnstile chan struct{} // a lock that can be given up on

	mu   sync.Mutex
	next time.Time // when the next request may go
	// share is the rate that was found to fit when the pause that ends at resume began.
	share  float64
	resume time.Time
}

func newPace() *pace { return &pace{turnstile: make(chan struct{}, 1), share: fullRate} }

// rate stays near the share at first, and then rises fast in case the others have finished.
func (p *pace) rate(now time.Time) float64 {
	calm := max(0, now.Sub(p.resume).Seconds())
	return min(fullRate, p.share+calm*calm/4)
}

// wait returns when one request may go.
func (p *pace) wait(ctx context.Context) error {
	select {
	case p.turnstile <- struct{}{}:
		defer func() { <-p.turnstile }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for {
		early := p.take()
		if err := backoff.Sleep(ctx, early); err != nil || early == 0 {
			return err
		}
	}
}

// take uses up the next turn, or says how far off it is.
func (p *pace) take() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if now.Before(p.next) {
		return p.next.Sub(now)
	}
	// Counting from when it was due keeps late timers from lowering the rate.
	if p.next = p.next.Add(time.Duration(float64(time.Second) / p.rate(now))); p.next.Before(now) {
		p.next = now
	}
	return 0
}

// exceeded takes note of a global 429. The limit ran out with wait left of its
// second, so every sender fits if it slows down by that fraction.
func (p *pace) exceeded(wait time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if now.After(p.resume) {
		p.share = max(1, p.rate(now)*max(1-wait.Seconds(), 0.25))
	}
	if end := now.Add(wait); end.After(p.next) {
		p.next, p.resume = end, end
	}
}

// buckets sends the requests for one channel or server one at a time, and holds
// them while Discord says that none is left. Routes that Discord counts apart
// wait together, so it does not matter which of them share a bucket.
type buckets struct {
	mu      sync.Mutex
	byOwner map[string]*bucket
}

type bucket struct {
	turnstile chan struct{} // guards refill
	refill    time.Time
	users     int // guarded by buckets.mu
}

// use calls send when the bucket has room. send returns how long it will then have none.
func (bs *buckets) use(ctx context.Context, owner string, send func() time.Duration) error {
	bs.mu.Lock()
	b := bs.byOwner[owner]
	if b == nil {
		b = &bucket{turnstile: make(chan struct{}, 1)}
		bs.byOwner[owner] = b
	}
	b.users++
	bs.mu.Unlock()

	// A bucket is kept only while it is in use or empty.
	var empty time.Duration
	defer func() { time.AfterFunc(empty, func() { bs.leave(owner, b) }) }()
	select {
	case b.turnstile <- struct{}{}:
		defer func() { <-b.turnstile }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := backoff.Sleep(ctx, time.Until(b.refill)); err != nil {
		return err
	}
	empty = send()
	b.refill = time.Now().Add(empty)
	return nil
}

func (bs *buckets) leave(owner string, b *bucket) {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	if b.users--; b.users == 0 {
		delete(bs.byOwner, owner)
	}
}
