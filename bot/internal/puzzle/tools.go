package puzzle

import (
	"github.com/bwmarrin/discordgo"
	"github.com/rivo/uniseg"

	"pegmine/bot/internal/ui"
	"pegmine/locales"
	"pegmine/render"
)

// icons are those of the controls under a board, by the keys of their names.
var icons = map[locales.Key]string{
	"button.dig": "⛏️", "button.flag": "🚩", "button.own-flags": "🚩", "button.edge": "⏭️", "button.move": "🧭",
	"button.copy": "📋", "button.type": "⌨️", "button.menu": "⚙️", "button.give-up": "🏳️", "button.back": "↩️",
	"button.rules": "📖", "button.hint": "💡", "button.more": "💡", "button.close-up": "🔍", "button.picture": "🗺️",
	"button.take-back": "⏪",
}

// Button is a control with its icon and its name.
func Button(s render.Style, id string, name locales.Key) discordgo.Button {
	return ui.Button(id, icons[name], s.Text(name))
}

// Explain is a line of the rules about a control. Its text is NAME.about.
func Explain(s render.Style, name locales.Key, vars locales.Vars) string {
	line := "**" + s.Text(name) + "**: " + s.Fill(name+".about", vars)
	if icons[name] == "" {
		return line
	}
	return icons[name] + "\u00a0" + line
}

// Tool is a control in the last row of a board.
type Tool struct {
	ID   string
	Name locales.Key
	// Dress, if set, gives the button its colour or its guard.
	Dress func(discordgo.Button) discordgo.Button
}

// Toolbar makes the last row of a board. Its buttons have icons alone, since five
// words do not fit a phone, and it keeps their names for a key.
type Toolbar struct {
	Style render.Style
	// Common are the tools that every puzzle has.
	Common []Tool
	// Extra, if set, takes the place of the puzzle's least needed tool: Rules before
	// the first move, or More beside a hint.
	Extra *Tool
	named []locales.Key
}

// Button makes one tool. A screen reader gets its name on the button.
func (t *Toolbar) Button(tool Tool) discordgo.Button {
	b := Button(t.Style, tool.ID, tool.Name)
	if t.Style.Board != render.BoardWords {
		// The arrow back needs no key, where on its own it would pass for a button.
		if b.Label = ""; tool.Name != "button.back" {
			t.named = append(t.named, tool.Name)
		}
	}
	if tool.Dress != nil {
		return tool.Dress(b)
	}
	return b
}

// Row ends a puzzle's own buttons with the common ones.
func (t *Toolbar) Row(row ...discordgo.MessageComponent) ui.Row {
	for _, tool := range t.Common {
		row = append(row, t.Button(tool))
	}
	return row
}

// keyWidth is how many columns of small text a phone shows in an embed.
const keyWidth = 40

// Key names the icons of the buttons made so far. It breaks its own lines, since one
// that wraps could end between an icon and its name.
func (t *Toolbar) Key() string {
	const iconWidth, dotWidth = 3, 3
	var lines []string
	width := keyWidth
	for _, name := range t.named {
		text := t.Style.Text(name)
		entry, entryWidth := icons[name]+"\u00a0"+text, iconWidth+uniseg.StringWidth(text)
		if width += dotWidth + entryWidth; width > keyWidth {
			lines, width = append(lines, entry), entryWidth
		} else {
			lines[len(lines)-1] = ui.Dots(lines[len(lines)-1], entry)
		}
	}
	return ui.Lines(lines...)
}
