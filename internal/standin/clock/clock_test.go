package clock_test

import (
	"testing"
	"testing/synctest"
	"time"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/clock"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func TestClockRunsUntilFrozen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c clock.Clock
		c.Set(noon)
		time.Sleep(time.Second)
		c.Freeze()
		time.Sleep(time.Hour)
		c.Advance(time.Minute)
		if got := c.Now().Sub(noon); got != 61*time.Second {
			t.Errorf("%v passed", got)
		}
	})
}

func TestIDsAreUniqueAndFollowTheClock(t *testing.T) {
	var c clock.Clock
	c.Freeze()
	seen := map[chat.ID]bool{}
	for _, now := range []time.Time{noon, noon.Add(time.Hour), noon} {
		c.Set(now)
		for range 100 {
			id := c.NewID()
			if seen[id] || !id.Time().Equal(now) {
				t.Fatalf("at %v came %d of %v, seen before: %v", now, id, id.Time(), seen[id])
			}
			seen[id] = true
		}
	}
}
