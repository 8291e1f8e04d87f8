package ui

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// readingTime is the least that a person takes to see what a press has changed.
const readingTime = 250 * time.Millisecond

// stampMark starts the last argument of a Careful button, which holds the time
// of the press that drew it. So the guard needs no memory, and works across replicas.
const stampMark = separator + "@"

// Careful marks a button that cannot be undone and that may just have come under
// the player's finger. A press on it within readingTime is the second half of a
// double tap, and is ignored.
func Careful(b discordgo.Button) discordgo.Button {
	b.CustomID += stampMark
	return b
}

// Stamped is the row with a time in its Careful buttons. The zero time removes their guard.
func (row Row) Stamped(drawn time.Time) Row {
	row = slices.Clone(row)
	for i, component := range row {
		b, _ := component.(discordgo.Button)
		id, careful := strings.CutSuffix(b.CustomID, stampMark)
		if !careful {
			continue
		}
		if b.CustomID = id; !drawn.IsZero() {
			b.CustomID += stampMark + strconv.FormatInt(drawn.UnixMilli(), 36)
		}
		row[i] = b
	}
	return row
}

// unstamp takes the stamp off a custom_id, and reports whether the press came too soon after it.
func unstamp(id string, now time.Time) (bare string, hasty bool) {
	bare, stamp, _ := strings.Cut(id, stampMark)
	drawn, err := strconv.ParseInt(stamp, 36, 64)
	return bare, err == nil && now.Sub(time.UnixMilli(drawn)).Abs() < readingTime
}
