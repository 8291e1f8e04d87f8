// Package chat holds the values that a Discord client shows: messages, modals and commands.
// They encode as Discord's JSON. Treat them as immutable, since copies share their slices.
package chat

import (
	"strconv"
	"time"
)

// Epoch is the first instant that a snowflake can name, in Unix milliseconds.
const Epoch = 1420070400000

// ID is a snowflake. In JSON it is a string.
type ID uint64

// Time returns the moment at which the id was made.
func (id ID) Time() time.Time { return time.UnixMilli(int64(id>>22) + Epoch).UTC() }

// String returns the id in decimal.
func (id ID) String() string { return strconv.FormatUint(uint64(id), 10) }

// MarshalText encodes the id in decimal.
func (id ID) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(id), 10), nil }

// UnmarshalText decodes a decimal id.
func (id *ID) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 64)
	*id = ID(n)
	return err
}
