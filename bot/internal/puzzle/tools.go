package puzzle

import (
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/ui"
	"pegmine/locales"
	"pegmine/render"
)

// Icons are those of the controls under a board, by the keys of their names.
var Icons = map[locales.Key]string{
	"button.dig": "⛏️", "button.flag": "🚩", "button.edge": "⏭️", "button.move": "🧭",
	"button.type": "⌨️", "button.menu": "⚙️", "button.give-up": "🏳️", "button.back": "↩️",
}

// Button is a control with its icon and its name.
func Button(s render.Style, id string, name locales.Key) discordgo.Button {
	return ui.Button(id, Icons[name], s.Text(name))
}

// Tool is a control in the last row of a board.
type Tool struct {
	ID   string
	Name locales.Key
	// Instead, if set, takes its place.
	Instead *discordgo.Button
}

// Toolbar makes the last row of a board. Its buttons have icons alone, since five
// words do not fit a phone, and it keeps their names for a key.
type Toolbar struct {
	Style render.Style
	// Common are the tools that every puzzle has.
	Common []Tool
	named  []locales.Key
}

// Button makes one tool. A screen reader gets its name on the button.
func (t *Toolbar) Button(id string, name locales.Key) discordgo.Button {
	if t.Style.Board == render.BoardWords {
		return Button(t.Style, id, name)
	}
	t.named = append(t.named, name)
	return ui.Button(id, Icons[name], "")
}

// Row ends a puzzle's own buttons with the common ones.
func (t *Toolbar) Row(row ...discordgo.MessageComponent) ui.Row {
	for _, tool := range t.Common {
		if tool.Instead != nil {
			row = append(row, *tool.Instead)
		} else {
			row = append(row, t.Button(tool.ID, tool.Name))
		}
	}
	return row
}

// Key names the icons of the buttons made so far.
func (t *Toolbar) Key() string {
	parts := make([]string, len(t.named))
	for i, name := range t.named {
		parts[i] = Icons[name] + "\u00a0" + t.Style.Text(name)
	}
	return ui.Dots(parts...)
}

// Illustrate puts each tool's icon before its name, where a text has that in bold.
func Illustrate(s render.Style, text string) string {
	for name, icon := range Icons {
		bold := "**" + s.Text(name) + "**"
		text = strings.ReplaceAll(text, bold, icon+"\u00a0"+bold)
	}
	return text
}
