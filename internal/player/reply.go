package player

import (
	"fmt"
	"strings"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// Reply is an answer, with checks that are fatal if they fail.
type Reply struct {
	standin.Reply
	t Reporter
}

// IsRefusal reports whether the answer is bare text that only the player sees.
func (r Reply) IsRefusal() bool {
	m := r.Last()
	return m.Ephemeral && len(m.Rows) == 0 && len(m.Embeds) == 0
}

// Refused requires a refusal that holds each of the texts.
func (r Reply) Refused(texts ...string) Reply {
	r.t.Helper()
	if !r.IsRefusal() {
		r.t.Fatalf("want a refusal, got:\n%s", r)
	}
	return r.holding(texts, true)
}

// Shows requires an answer that is no refusal, and has each of the texts in its words or labels.
func (r Reply) Shows(texts ...string) Reply {
	r.t.Helper()
	if r.IsRefusal() {
		r.t.Fatalf("refused: %s", r)
	}
	return r.holding(texts, true)
}

// Lacks requires that none of the texts is in the answer's words or labels.
func (r Reply) Lacks(texts ...string) Reply {
	r.t.Helper()
	return r.holding(texts, false)
}

// Offers requires a control that Find finds by each of the names.
func (r Reply) Offers(names ...string) Reply {
	r.t.Helper()
	for _, name := range names {
		if _, ok := Find(r.Last(), name); !ok {
			r.t.Fatalf("no button %q to press on:\n%s", name, r)
		}
	}
	return r
}

func (r Reply) holding(texts []string, want bool) Reply {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(r.String(), text) != want {
			r.t.Fatalf("has %q: %t, want %t, in:\n%s", text, !want, want, r)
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

// Private requires an answer that only the player sees.
func (r Reply) Private() Reply {
	r.t.Helper()
	if !r.Last().Ephemeral {
		r.t.Fatalf("everybody sees:\n%s", r)
	}
	return r
}

// Public requires an answer that everybody sees.
func (r Reply) Public() Reply {
	r.t.Helper()
	if r.Last().Ephemeral {
		r.t.Fatalf("only one player sees:\n%s", r)
	}
	return r
}
