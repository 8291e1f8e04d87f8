package store

import (
	"fmt"
	"sync"
	"time"
	_ "time/tzdata" // a machine may have no zones of its own
)

// Day is a date, counted from 1970.
type Day int64

const (
	secondsInDay = 24 * 60 * 60
	// lastZone is how far the last time zone is behind UTC.
	lastZone = 12 * time.Hour
	// shortDay is how long the days are while a server catches up with a new zone.
	shortDay = 20 * time.Hour
)

// DayOf is the date of a time in UTC.
func DayOf(t time.Time) Day { return Day(t.Unix() / secondsInDay) }

// Start is the day's first moment in UTC.
func (d Day) Start() time.Time { return time.Unix(int64(d)*secondsInDay, 0).UTC() }

// Closes is when the date has ended in every zone.
func (d Day) Closes() time.Time { return (d + 1).Start().Add(lastZone) }

// roundEnd is when a round was closed or is to end. For a daily it is Closes, in milliseconds.
var roundEnd = fmt.Sprintf(`CASE WHEN day <> 0 THEN day * %d + %d WHEN closed_at = 0 THEN ends_at ELSE closed_at END`,
	secondsInDay*1000, MillisOf(Day(0).Closes()))

// oldestOpen is the first date that has not ended in every zone.
func oldestOpen(now time.Time) Day { return DayOf(now.Add(-lastZone)) }

// Week is the Monday on or before the day.
func (d Day) Week() Day { return d - Day(d.Start().Weekday()+6)%7 }

// Month is the first day of the day's month.
func (d Day) Month() Day { return d + 1 - Day(d.Start().Day()) }

// Calendar gives a server's dates. No change of its zone repeats or skips one
// that anybody has played for. The zero Calendar is UTC's.
type Calendar struct {
	// Zone is a name such as Europe/Paris, or empty.
	Zone string
	// held is the date that was running when the zone changed, and until when it was to end.
	held  Day
	until Millis
}

// zones saves parsing a zone's rules for each press.
var zones sync.Map

// Location is the zone, or UTC if there is no such zone.
func (c Calendar) Location() *time.Location {
	known, ok := zones.Load(c.Zone)
	if !ok {
		location, err := time.LoadLocation(c.Zone)
		if err != nil {
			return time.UTC
		}
		known, _ = zones.LoadOrStore(c.Zone, location)
	}
	return known.(*time.Location)
}

func (c Calendar) local(t time.Time) Day {
	_, offset := t.In(c.Location()).Zone()
	return DayOf(t.Add(time.Duration(offset) * time.Second))
}

// Day is the date at a time.
func (c Calendar) Day(t time.Time) Day {
	if c.held == 0 {
		return c.local(t)
	}
	late := t.Sub(c.until.Time())
	if late < 0 {
		return c.held
	}
	return max(c.held, min(c.local(t), c.held+1+Day(late/shortDay)))
}

// End is when a date gives way to the next.
func (c Calendar) End(d Day) time.Time {
	year, month, day := (d + 1).Start().Date()
	end := time.Date(year, month, day, 0, 0, 0, 0, c.Location())
	if c.local(end) == d { // summer time has skipped midnight
		end = end.Add(time.Hour)
	}
	if held := c.until.Time().Add(time.Duration(d-c.held) * shortDay); c.held != 0 && held.After(end) {
		return held
	}
	return end.UTC()
}

// movedTo holds the running date until it would have ended.
func (c Calendar) movedTo(zone string, now time.Time) Calendar {
	today := c.Day(now)
	return Calendar{Zone: zone, held: today, until: MillisOf(c.End(today))}
}

// Calendar reads a server's calendar. Outside a server it is UTC's.
func (tx *Tx) Calendar(guild ID) (c Calendar, err error) {
	_, err = tx.sql.Get(`SELECT zone, held_day, held_until FROM servers WHERE guild_id = $1`, []any{guild}, &c.Zone, &c.held, &c.until)
	return c, err
}

// SetZone changes a server's time zone. Where dailies are being played, the date
// that is running ends no sooner than it would have, so that nobody misses one.
// Nor does it go back to the last week or month, which would empty their leaderboards.
func (tx *Tx) SetZone(guild ID, zone string, now time.Time) error {
	old, err := tx.Calendar(guild)
	if err != nil || old.Zone == zone {
		return err
	}
	next, today := Calendar{Zone: zone}, old.Day(now)
	// The hidden and the struck have streaks too.
	const recent = `SELECT player_id FROM entries WHERE guild_id = $1 AND day >= $2 AND `
	active, err := tx.findID(recent+`listed UNION ALL `+recent+`game_id <> 0 AND NOT listed LIMIT 1`, guild, today-1)
	if day := next.Day(now); err == nil && active == 0 && day < max(today.Week(), today.Month()) {
		active, err = tx.findID(`SELECT player_id FROM names WHERE guild_id = $1 AND guild_id <> 0 LIMIT 1`, guild)
	}
	if err != nil {
		return err
	}
	if active != 0 {
		next = old.movedTo(zone, now)
	}
	return tx.exec(`INSERT INTO servers (guild_id, zone, held_day, held_until) VALUES ($1, $2, $3, $4)
		ON CONFLICT (guild_id) DO UPDATE SET zone = $2, held_day = $3, held_until = $4`, guild, zone, next.held, next.until)
}
