package backoff

import (
	"testing"
	"time"
)

func TestDelayDoublesUpToTheLimitWithJitter(t *testing.T) {
	for failures, longest := range map[int]time.Duration{0: time.Second, 1: 2 * time.Second, 5: 32 * time.Second, 6: time.Minute, 1 << 30: time.Minute} {
		distinct := map[time.Duration]bool{}
		for range 100 {
			d := Delay(failures, time.Second, time.Minute)
			if d < longest/2 || d > longest {
				t.Fatalf("after %d failures: %v, want %v to %v", failures, d, longest/2, longest)
			}
			distinct[d] = true
		}
		if len(distinct) < 50 {
			t.Errorf("after %d failures: only %d different pauses in 100", failures, len(distinct))
		}
	}
}
