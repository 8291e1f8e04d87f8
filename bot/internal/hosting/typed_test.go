package hosting

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"pegmine/store"
)

func TestZonesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"Los Angeles": "America/Los_Angeles", "  los   angeles ": "America/Los_Angeles", "america/los_angeles": "America/Los_Angeles",
		"São Paulo": "America/Sao_Paulo", "Paris · 13:00": "Europe/Paris", "Mumbai": "Asia/Kolkata", "utc": "UTC", "US/Pacific": "US/Pacific",
		"UTC+2": "Etc/GMT-2", "gmt -8": "Etc/GMT+8", "+09:00": "Etc/GMT-9", "UTC−03": "Etc/GMT+3", "UTC+14": "Etc/GMT-14", "UTC+0": "Etc/GMT+0",
		"": "", "EST": "", "Local": "", "Narnia": "", "UTC+5:30": "", "UTC-13": "", "Europe/": "", "Europe//Paris": "", "posix/Europe/Paris": "", "../etc/UTC": "",
	} {
		if got, ok := readZone(typed); ok != (want != "") || ok && got != want {
			t.Errorf("%q is %q, %v; want %q", typed, got, ok, want)
		}
	}
}

func TestEveryCityLeadsBackToItsZone(t *testing.T) {
	now := time.Date(2040, 3, 14, 12, 0, 0, 0, time.UTC)
	for _, c := range cities() {
		if _, err := time.LoadLocation(c.zone); err != nil {
			t.Error(err)
		}
		if got, _ := readZone(zoneName(c.name, store.Calendar{Zone: c.zone}, now)); got != c.zone {
			t.Errorf("the suggestion for %s leads to %q, not %s", c.name, got, c.zone)
		}
	}
	for _, name := range suggested {
		if _, ok := readZone(name); !ok {
			t.Errorf("%s is suggested, but is no city", name)
		}
	}
}

func TestLengthsAsPeopleTypeThem(t *testing.T) {
	const m, h = time.Minute, time.Hour
	for typed, want := range map[string]time.Duration{
		"45": 45 * m, "45m": 45 * m, "45 Mins.": 45 * m, "2 hours": 2 * h, "1h30": 90 * m, "1 hour and 30 minutes": 90 * m, "1,5h": 90 * m,
		"1.5 days": 36 * h, "1d, 2hrs": 26 * h, "1 week": 7 * day, "３０ｍ": 30 * m, "2 hours · 2h": 2 * h, "999999w": 365 * day,
		"": 0, "soon": 0, "-1h": 0, "30s": 0, "1 month": 0, "1:30": 0, "h": 0, "1 2 h": 0,
	} {
		if got, ok := readLength(typed); got != want || ok != (want != 0) {
			t.Errorf("%q is %v, %v; want %v", typed, got, ok, want)
		}
	}
}

func TestStartsAsPeopleTypeThem(t *testing.T) {
	zone := store.Calendar{Zone: "America/Los_Angeles"}.Location()
	// Summer time begins in the night that follows.
	now := time.Date(2040, 3, 10, 17, 0, 20, 0, zone)
	for typed, want := range map[string]string{
		"": "03-10 17:00 PST", "NOW": "03-10 17:00 PST", "17:00": "03-10 17:00 PST", "in 2 hours": "03-10 19:00 PST", "+30m": "03-10 17:30 PST",
		"2h from now": "03-10 19:00 PST",
		"18:30":       "03-10 18:30 PST", "18.30": "03-10 18:30 PST", "8pm": "03-10 20:00 PST", "at 8 P.M.": "03-10 20:00 PST", "12am": "03-11 00:00 PST",
		"12 pm": "03-11 12:00 PDT", "9:05": "03-11 09:05 PDT", "1d": "03-11 18:00 PDT", "tomorrow": "03-11 00:00 PST", "tomorrow at 18": "03-11 18:00 PDT",
		"8pm tomorrow": "03-11 20:00 PDT", "today 9:00": "03-10 09:00 PST", "2040-03-20 18:00": "03-20 18:00 PDT", "2040/3/20, 6pm": "03-20 18:00 PDT",
		"2040-03-20T18:00": "03-20 18:00 PDT", "2040-03-10 18:00 PST · 18:00": "03-10 18:00 PST",
		"18": "", "24:00": "", "18:60": "", "13pm": "", "0am": "", "2040-02-30 10:00": "", "2040-03-2018": "", "3/4 18:00": "", "friday": "", "-1h": "",
	} {
		got, ok := readStart(typed, now, zone)
		if text := got.In(zone).Format("01-02 15:04 MST"); ok != (want != "") || ok && text != want {
			t.Errorf("%q is %s, %v; want %q", typed, text, ok, want)
		}
	}
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 0))
		zone := store.Calendar{Zone: cities()[random.IntN(len(cities()))].zone}.Location()
		now := time.Unix(1800000000+random.Int64N(1e8), 0)
		d, h, m := random.IntN(7), random.IntN(24), 1+random.IntN(59)
		length := time.Duration((d*24+h)*60+m) * time.Minute
		text := fmt.Sprintf([]string{"%dd%dh%dm", "%d days, %d hours and %d minutes", "%dD %dH %d"}[random.IntN(3)], d, h, m)
		if got, ok := readLength(text); !ok || got != length {
			t.Fatalf("seed %d: %q is %v, %v", seed, text, got, ok)
		}
		// A wall clock's reading may stand for two moments, so only the reading must come back.
		for _, layout := range []string{dateAndTime, "2006/1/2 3:04pm"} {
			text = now.Add(length).In(zone).Format(layout)
			if got, ok := readStart(text, now, zone); !ok || got.In(zone).Format(layout) != text {
				t.Fatalf("seed %d: %q is %v, %v", seed, text, got, ok)
			}
		}
		text = fmt.Sprintf("%d:%02d", h, m)
		if got, ok := readStart(text, now, zone); !ok || got.Before(now) || got.Sub(now) > 26*time.Hour {
			t.Fatalf("seed %d: at %v, %q is %v, %v", seed, now.In(zone), text, got, ok)
		}

		pieces := strings.Fields("1 30 999999 2040-03-20 : . , · - + / h d w pm at in tomorrow utc Europe \x00 ٣ 🙂")
		var jumble strings.Builder
		for range random.IntN(8) {
			jumble.WriteString(pieces[random.IntN(len(pieces))] + " "[random.IntN(2):])
		}
		if got, ok := readLength(jumble.String()); got < 0 || !ok && got != 0 {
			t.Fatalf("seed %d: %q is %v, %v", seed, &jumble, got, ok)
		}
		if got, ok := readStart(jumble.String(), now, zone); ok && got.Before(now.Add(-26*time.Hour)) {
			t.Fatalf("seed %d: %q is %v", seed, &jumble, got)
		}
		if got, ok := readZone(jumble.String()); ok && (store.Calendar{Zone: got}).Location().String() != got {
			t.Fatalf("seed %d: %q is the unknown zone %q", seed, &jumble, got)
		}
	}
}
