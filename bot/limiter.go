package bot

import (
	"math"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"pegmine/store"
)

// limiter holds each player to a rate. It goes by when Discord made the
// interactions, so presses that queued up on the way do not count as a burst.
type limiter struct {
	perSecond rate.Limit
	burst     int
	// refill is how long an idle player takes to get their whole burst back.
	refill time.Duration

	mu sync.Mutex
	// Players who have not pressed for a whole generation are forgotten.
	current, previous map[store.ID]*rate.Limiter
	since             time.Time
}

func newLimiter(perSecond float64) *limiter {
	if perSecond <= 0 {
		return nil
	}
	burst := math.Ceil(2 * min(perSecond, math.MaxInt16))
	return &limiter{perSecond: rate.Limit(perSecond), burst: int(burst), refill: time.Duration(burst / perSecond * float64(time.Second))}
}

func (l *limiter) allow(player store.ID, now time.Time) bool {
	if l == nil {
		return true
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.current == nil || now.Sub(l.since) > l.refill {
		l.current, l.previous, l.since = map[store.ID]*rate.Limiter{}, l.current, now
	}
	if l.current[player] == nil {
		if l.current[player] = l.previous[player]; l.current[player] == nil {
			l.current[player] = rate.NewLimiter(l.perSecond, l.burst)
		}
	}
	return l.current[player].AllowN(now, 1)
}
