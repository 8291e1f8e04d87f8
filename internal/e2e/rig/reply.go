package rig

import (
	"fmt"
	"strings"
	"testing"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// Reply is an answer, with checks that end the test if they fail.
type Reply struct {
	standin.Reply
	tb testing.TB
}

// IsRefusal reports whether the answer is bare text that only the player sees.
func (r Reply) IsRefusal() bool {
	m := r.Last()
	return m.Ephemeral && len(m.Rows) == 0 && len(m.Embeds) == 0
}

// Refused requires a refusal that holds each of the texts.
func (r Reply) Refused(texts ...string) Reply {
	r.tb.Helper()
	if !r.IsRefusal() {
		r.tb.Fatalf("want a refusal, got:\n%s", r)
	}
	return r.holding(texts, true)
}

// Shows requires an answer that is no refusal, and has each of the texts in its words or labels.
func (r Reply) Shows(texts ...string) Reply {
	r.tb.Helper()
	if r.IsRefusal() {
		r.tb.Fatalf("refused: %s", r)
	}
	return r.holding(texts, true)
}

// Lacks requires that none of the texts is in the answer's words or labels.
func (r Reply) Lacks(texts ...string) Reply {
	r.tb.Helper()
	return r.holding(texts, false)
}

// Offers requires an enabled button with each of the labels or emoji.
func (r Reply) Offers(faces ...string) Reply {
	r.tb.Helper()
	for _, face := range faces {
		if !enabled(r.Last(), face) {
			r.tb.Fatalf("no button %q to press on:\n%s", face, r)
		}
	}
	return r
}

func (r Reply) holding(texts []string, want bool) Reply {
	r.tb.Helper()
	for _, text := range texts {
		if strings.Contains(r.String(), text) != want {
			r.tb.Fatalf("has %q: %t, want %t, in:\n%s", text, !want, want, r)
		}
	}
	return r
}

// String is everything that the answer shows.
func (r Reply) String() string {
	switch r.Type {
	case chat.OpenModal:
		return r.Modal.Title + describeRows(r.Modal.Rows)
	case chat.Suggest:
		return fmt.Sprint(r.Choices)
	default:
		return Describe(r.Last())
	}
}

// Describe writes a message's words, its files' alt texts, and a line for each row
// of controls: [enabled] (disabled) {a select: its | entries}.
func Describe(m chat.Message) string {
	var text strings.Builder
	text.WriteString(m.Text())
	for _, file := range m.Attachments {
		fmt.Fprintf(&text, "\n<%s: %s>", file.Filename, file.Description)
	}
	return text.String() + describeRows(m.Rows)
}

func describeRows(rows []chat.Row) string {
	var text strings.Builder
	for _, row := range rows {
		text.WriteByte('\n')
		for _, c := range row.Components {
			face := strings.TrimSpace(c.EmojiName() + " " + c.Label + " " + c.Placeholder)
			switch {
			case c.Type == chat.StringSelect:
				entries := make([]string, len(c.Options))
				for i, o := range c.Options {
					entries[i] = strings.TrimSpace(o.Label + " " + o.Description)
				}
				fmt.Fprintf(&text, "{%s: %s}", face, strings.Join(entries, " | "))
			case c.Disabled:
				fmt.Fprintf(&text, "(%s)", face)
			default:
				fmt.Fprintf(&text, "[%s]", face)
			}
		}
	}
	return text.String()
}
