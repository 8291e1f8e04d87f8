package store

import (
	"math/rand/v2"
	"testing"
	"time"
)

// oddZones skip or repeat midnight, shift by half an hour or two hours, or lie at the ends of the earth.
var oddZones = []string{
	"", "America/Los_Angeles", "America/Havana", "America/Santiago", "America/Nuuk", "America/Scoresbysund", "America/St_Johns", "Atlantic/Azores",
	"Africa/Cairo", "Africa/Casablanca", "Asia/Beirut", "Asia/Gaza", "Asia/Kathmandu", "Antarctica/Troll", "Australia/Lord_Howe", "Europe/Dublin",
	"Pacific/Chatham", "Pacific/Easter", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Etc/GMT+12",
}

func wantEnd(t *testing.T, c Calendar, d Day) time.Time {
	t.Helper()
	end := c.End(d)
	if before, after := c.Day(end.Add(-time.Millisecond)), c.Day(end); before != d || after != d+1 || end.After(d.Closes()) {
		t.Fatalf("%+v: day %d (%s) ends at %v, between days %d and %d, and closes at %v", c, d, d.Start().Format(time.DateOnly), end.UTC(), before, after, d.Closes())
	}
	return end
}

func TestADayEndsWhereTheNextBegins(t *testing.T) {
	first := DayOf(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC))
	for _, zone := range oddZones {
		c := Calendar{Zone: zone}
		if zone != "" && c.Location() == time.UTC {
			t.Fatalf("there is no zone %s", zone)
		}
		for d := first; d < first+15*365; d++ {
			if wall := wantEnd(t, c, d).In(c.Location()); wall.Hour() > 1 || wall.Minute() != 0 {
				t.Fatalf("a day ends at %v", wall)
			}
		}
	}
}

func TestNoChangeOfZoneRepeatsOrSkipsADate(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		now := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(random.IntN(365*24)) * time.Hour)
		c := Calendar{Zone: oddZones[random.IntN(len(oddZones))]}
		today, began, calm := c.Day(now), time.Time{}, now
		for often := 2 + random.IntN(200); now.Sub(calm) < 9*24*time.Hour; often++ {
			if random.IntN(often) == 0 && often < 400 {
				c, calm = c.movedTo(oddZones[random.IntN(len(oddZones))], now), now
			}
			if c.Day(now) != today {
				t.Fatalf("seed %d: %+v has day %d at %v, not %d", seed, c, c.Day(now), now, today)
			}
			end := wantEnd(t, c, today)
			if now = now.Add(time.Duration(random.IntN(6*60)) * time.Minute); now.Before(end) {
				continue
			}
			if end.Sub(began) < shortDay {
				t.Fatalf("seed %d: %+v has a day of %v", seed, c, end.Sub(began))
			}
			today, began = today+1, end
		}
		if !c.End(today).Equal(Calendar{Zone: c.Zone}.End(today)) {
			t.Fatalf("seed %d: %+v has not caught up with its zone in nine days", seed, c)
		}
	}
}
