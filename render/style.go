// Package render draws what a player may see of a game, as tiles, emoji text,
// button faces and pictures. It is handed only what is visible, so it cannot give a
// secret away.
package render

import (
	"github.com/bwmarrin/discordgo"

	"pegmine/internal/tile"
	"pegmine/locales"
)

// PegStyle says how pegs are drawn. The values are stored.
type PegStyle string

// The peg styles.
const (
	PegColours PegStyle = ""
	PegMarks   PegStyle = "marks"
	PegDigits  PegStyle = "digits"
)

// ClueStyle says how clues are drawn. The values are stored.
type ClueStyle string

// The clue styles.
const (
	ClueClassic  ClueStyle = ""
	ClueContrast ClueStyle = "contrast"
	ClueNumbers  ClueStyle = "numbers"
)

// BoardStyle says how a minefield is drawn. The values are stored.
type BoardStyle string

// The board styles. BoardBoth chooses between emoji and a picture by the
// board's size, and BoardWords is for screen readers.
const (
	BoardBoth    BoardStyle = ""
	BoardEmoji   BoardStyle = "emoji"
	BoardPicture BoardStyle = "picture"
	BoardWords   BoardStyle = "words"
)

// Style is a language and a way of drawing. A value that it does not know draws
// as the default does.
type Style struct {
	*locales.Catalogue
	Pegs  PegStyle
	Clues ClueStyle
	Board BoardStyle
	// Tiles are the bot's own emoji. A game that has none there is drawn in Unicode.
	Tiles *tile.Set
}

// Unicode is the same style without tiles: for a text that tiles would make too
// long, and for the places that show no custom emoji, which are labels,
// suggestions, forms and footers.
func (s Style) Unicode() Style {
	s.Tiles = nil
	return s
}

// sign is one piece of a board: a tile if it has an id, and otherwise a Unicode emoji.
type sign discordgo.ComponentEmoji

// sign is a tile if the style has it.
func (s Style) sign(name tile.Name, otherwise string) sign {
	if id := s.Tiles.ID(name); id != "" {
		return sign{Name: string(name), ID: id}
	}
	return sign{Name: otherwise}
}

// signLength is the most bytes that a tile takes in a text.
const signLength = len("<:ab:18446744073709551615>")

func (s sign) text() string { return string(s.appendTo(make([]byte, 0, signLength))) }

func (s sign) appendTo(text []byte) []byte {
	if s.ID == "" {
		return append(text, s.Name...)
	}
	text = append(append(text, "<:"...), s.Name...)
	return append(append(append(text, ':'), s.ID...), '>')
}

func (s sign) onButton() *discordgo.ComponentEmoji { return (*discordgo.ComponentEmoji)(&s) }

// NodeBudget is how many emoji and markdown spans a text may hold. Discord's
// clients stop drawing after about 199.
const NodeBudget = 190

// emojiOnLine is how many emoji a phone shows before it wraps the line.
const emojiOnLine = 10

// zeroWidth keeps neighbouring letter emoji from fusing into a flag, and is the
// one label that leaves a button blank.
const zeroWidth = "\u200b"

var keycaps = [...]string{"0️⃣", "1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣", "6️⃣", "7️⃣", "8️⃣", "9️⃣", "🔟"}
