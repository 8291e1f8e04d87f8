package sqldb

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestGatheringDelaysOnlyARush(t *testing.T) {
	const commits = 1000
	for name, c := range map[string]struct {
		gap         time.Duration
		joiners     int
		least, most int
	}{
		"lone presses":       {gap: time.Second, joiners: 3},
		"a rush":             {gap: time.Millisecond, joiners: 3, least: commits - 1, most: commits},
		"one caller in loop": {least: 1, most: commits / 50},
	} {
		synctest.Test(t, func(t *testing.T) {
			var p pace
			waits := 0
			for range commits {
				time.Sleep(c.gap)
				arrived := time.Now()
				p.gather(func() int { return c.joiners * int(time.Since(arrived)/gatherFor) })
				waits += int(time.Since(arrived) / gatherFor)
				p.committed = time.Now()
			}
			if waits < c.least || waits > c.most {
				t.Errorf("%s: waited %d times, want %d to %d", name, waits, c.least, c.most)
			}
		})
	}
}
