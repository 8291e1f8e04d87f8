// Package backoff spaces out retries.
package backoff

import (
	"context"
	"math/rand/v2"
	"time"
)

// Delay returns the pause after the given number of earlier failures. It
// doubles from first up to limit, and is cut at random by up to half so that
// clients that failed together do not come back together.
func Delay(failures int, first, limit time.Duration) time.Duration {
	d := first
	for ; failures > 0 && d < limit; failures-- {
		d *= 2
	}
	d = min(d, limit)
	return d - rand.N(d/2+1)
}

// Sleep waits for d, or returns the context's error as soon as it has one.
func Sleep(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return ctx.Err()
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
