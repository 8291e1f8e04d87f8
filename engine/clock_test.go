package engine_test

import (
	"testing"
	"time"

	"pegmine/engine"
)

func TestClockCountsOnlyWhileRunning(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(1_000_000+second, 0) }
	var c engine.Clock
	c.Stop(at(0))
	c.Start(at(5))
	c.Start(at(7))
	if got := c.Elapsed(at(15)); got != 10*time.Second || c.Paused {
		t.Fatalf("before any pause: %v, paused %v", got, c.Paused)
	}
	c.Stop(at(20))
	if got := c.Elapsed(at(500)); got != 15*time.Second || c.Paused {
		t.Fatalf("while stopped: %v, paused %v", got, c.Paused)
	}
	c.Start(at(600))
	if got := c.Elapsed(at(601)); got != 16*time.Second || !c.Paused {
		t.Fatalf("after resuming: %v, paused %v", got, c.Paused)
	}
	if got := c.Elapsed(at(590)); got != 15*time.Second {
		t.Fatalf("a press from before the resume took time away: %v", got)
	}
}
