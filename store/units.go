package store

import (
	"strconv"
	"time"
)

// ID is a Discord snowflake. 0 means none.
type ID int64

const (
	discordEpoch = 1420070400000
	idTimeShift  = 22
)

// Time is when Discord made the id.
func (id ID) Time() time.Time { return time.UnixMilli(int64(id)>>idTimeShift + discordEpoch).UTC() }

// MarshalText makes JSON quote an id, which is too long for a JSON number.
func (id ID) MarshalText() ([]byte, error) { return strconv.AppendInt(nil, int64(id), 10), nil }

// Millis is a stored time or duration in milliseconds. Times count from 1970.
type Millis int64

// MillisOf converts a time. The zero time becomes 0.
func MillisOf(t time.Time) Millis {
	if t.IsZero() {
		return 0
	}
	return Millis(t.UnixMilli())
}

// Time reads m as a time. 0 becomes the zero time.
func (m Millis) Time() time.Time {
	if m == 0 {
		return time.Time{}
	}
	return time.UnixMilli(int64(m)).UTC()
}

// Duration reads m as a duration.
func (m Millis) Duration() time.Duration { return time.Duration(m) * time.Millisecond }
