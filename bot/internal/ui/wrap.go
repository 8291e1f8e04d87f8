package ui

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
	"github.com/rivo/uniseg"
)

// A phone's measures in pixels. Discord publishes none, so the letters err on the wide side.
const (
	phoneWidth   = 284
	buttonMargin = 30
	emojiWidth   = 26
	letterWidth  = 9
)

// Wrap splits the rows that a phone would wrap, as long as the message has rows
// to spare. A phone would leave a button on its own, wherever that falls.
func Wrap(rows []Row) []Row {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return len(row) == 0 })
	for i := 0; i < len(rows) && len(rows) < MaxRows; i++ {
		if fits := rows[i].fitting(); fits < len(rows[i]) {
			rows = slices.Replace(rows, i, i+1, rows[i][:fits], rows[i][fits:])
		}
	}
	return rows
}

// fitting is how many of a row's components fit side by side, and at least one.
func (row Row) fitting() int {
	width := 0
	for i, component := range row {
		b, _ := component.(discordgo.Button)
		if width += buttonMargin + letterWidth*uniseg.StringWidth(b.Label); b.Emoji != nil {
			width += emojiWidth
		}
		if width > phoneWidth && i > 0 {
			return i
		}
	}
	return len(row)
}

var tileMarkup = regexp.MustCompile(`<:\w+:\d+>`)

// Height is about how many lines a message's text takes on a phone.
func Height(text string) (lines int) {
	for line := range strings.SplitSeq(tileMarkup.ReplaceAllString(text, "###"), "\n") {
		lines += 1 + uniseg.StringWidth(line)*letterWidth/phoneWidth
	}
	return lines
}
