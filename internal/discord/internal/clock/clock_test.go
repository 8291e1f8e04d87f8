package clock

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

const ms = time.Millisecond

func TestEstimateFollowsDiscord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		millis := func(label string, lo, hi int) time.Duration {
			return time.Duration(rapid.IntRange(lo, hi).Draw(t, label)) * ms
		}
		var c Clock
		local := time.Now()
		for range 5 {
			offset := millis("offset", -100_000_000, 100_000_000)
			out, back := millis("out", 1, 200), millis("back", 1, 200)
			sent := local.Add(time.Minute)
			local = sent.Add(out + back)
			c.ObserveDate(sent.Add(out+offset).Truncate(time.Second), sent, local)
			if off := c.At(local).Sub(local.Add(offset)).Abs(); off > time.Second+max(out, back) {
				t.Fatalf("after a Date the estimate is off by %v", off)
			}

			transit := millis("transit", 0, 100)
			c.Age(local.Add(offset-transit), local)
			if behind := local.Add(offset).Sub(c.At(local)); behind > transit {
				t.Fatalf("after a snowflake that took %v the estimate is %v behind", transit, behind)
			}
		}
	})
}

func TestAnOldSnowflakeIsOldAndMovesNothing(t *testing.T) {
	var c Clock
	local, remote := time.Now(), time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	if age := c.Age(remote, local); age != 0 {
		t.Errorf("the first snowflake is %v old", age)
	}
	for range 2 {
		if age := c.Age(remote.Add(-4*time.Second), local.Add(time.Second)); age != 5*time.Second {
			t.Errorf("age %v, want 5s", age)
		}
	}
}

func TestADateFromBeforeAStepIsIgnored(t *testing.T) {
	var c Clock
	local, remote := time.Now(), time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	c.Age(remote, local)
	c.Age(remote.Add(time.Hour), local.Add(20*ms))
	c.ObserveDate(remote, local.Add(10*ms), local.Add(30*ms))
	if got := c.At(local.Add(20 * ms)); !got.Equal(remote.Add(time.Hour)) {
		t.Errorf("the estimate went back to %v", got)
	}
	if c.CheckedSince(local) {
		t.Error("the ignored Date counts as a check")
	}
}
