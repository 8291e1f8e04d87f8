package bot

import (
	"testing"
	"time"

	"pegmine/store"
)

func allowed(l *limiter, player store.ID, at time.Time, presses int) (n int) {
	for range presses {
		if l.allow(player, at) {
			n++
		}
	}
	return n
}

func TestEachPlayerGetsABurstAndThenTheRate(t *testing.T) {
	l, start := newLimiter(5), time.Unix(1_800_000_000, 0)
	if got := allowed(l, 1, start, 50); got != 10 {
		t.Errorf("the burst is %d presses, want 10", got)
	}
	// Long enough for several generations, none of which may hand out a new burst.
	for second := range 10 {
		if got := allowed(l, 1, start.Add(time.Duration(second+1)*time.Second), 50); got != 5 {
			t.Errorf("second %d allowed %d presses, want 5", second+1, got)
		}
	}
	if got := allowed(l, 2, start.Add(10*time.Second), 50); got != 10 {
		t.Errorf("another player got %d presses, want 10", got)
	}
}

func TestZeroIsNoLimit(t *testing.T) {
	if got := allowed(newLimiter(0), 1, time.Now(), 1000); got != 1000 {
		t.Errorf("%d presses of 1000 were allowed", got)
	}
}

func TestIdlePlayersAreForgotten(t *testing.T) {
	l, now := newLimiter(5), time.Unix(1_800_000_000, 0)
	for player := range store.ID(1000) {
		now = now.Add(time.Second)
		l.allow(player, now)
	}
	if kept := len(l.current) + len(l.previous); kept > 10 {
		t.Errorf("%d players are remembered", kept)
	}
}
