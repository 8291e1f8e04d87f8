package puzzle

import (
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/chat"
	"pegmine/locales"
	"pegmine/render"
)

// Icons are those of the controls under a board, by the keys of their names.
var Icons = map[locales.Key]string{
	"button.dig": "⛏️", "button.flag": "🚩", "button.edge": "⏭️", "button.move": "🧭",
	"button.type": "⌨️", "button.menu": "⚙️", "button.give-up": "🏳️", "button.back": "↩️",
}

// Tool is a control with its icon and its name.
func Tool(s render.Style, id string, name locales.Key) discordgo.Button {
	return chat.Button(id, Icons[name], s.Text(name))
}

// Shrink takes the names off a row's tools, since five words do not fit a phone,
// and returns them as a key. A screen reader keeps them on the buttons.
func Shrink(s render.Style, row chat.Row) (key string) {
	if s.Board == render.BoardWords {
		return ""
	}
	for i, component := range row {
		if b, ok := component.(discordgo.Button); ok && isTool(b) {
			key, b.Label = chat.Dots(key, b.Emoji.Name+"\u00a0"+b.Label), ""
			row[i] = b
		}
	}
	return key
}

func isTool(b discordgo.Button) bool {
	for _, icon := range Icons {
		if b.Emoji != nil && b.Emoji.Name == icon {
			return true
		}
	}
	return false
}

// Illustrate puts each tool's icon before its name, where a text has that in bold.
func Illustrate(s render.Style, text string) string {
	for name, icon := range Icons {
		bold := "**" + s.Text(name) + "**"
		text = strings.ReplaceAll(text, bold, icon+"\u00a0"+bold)
	}
	return text
}
