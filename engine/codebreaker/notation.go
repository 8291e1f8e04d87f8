package codebreaker

import (
	"strconv"
	"strings"

	"pegmine/engine/codebreaker/internal/notation"
)

// Vocabulary is how one language writes the colours. Each list starts from red.
// With the zero Vocabulary only numbers and emoji are read.
type Vocabulary struct {
	// Names has, for each colour, its name in the player's language, then any
	// other spellings, then the English name.
	Names [][]string
	// Marks has each colour's short mark.
	Marks []string
	// Fold gives a word in NFKC and lower case, without accents. It is never
	// given emoji.
	Fold func(string) string
}

// ParseRow reads a typed row, or returns an *engine.TypedError. With
// engine.WrongLength it also returns the pegs that it read.
//
// A peg is a number, an emoji, a mark, a name or the start of a name. "10" is
// always the tenth colour, and so is any other 0. An empty hole is "_", "?" or a
// dash that stands alone. A line copied from a board loses its number and its clue.
func ParseRow(text string, l Level, v Vocabulary) (Row, error) {
	pegs, err := notation.Parse(text, l.Pegs, l.Colours, notation.Vocabulary(v))
	if pegs == "" {
		return nil, err
	}
	return rowOf([]byte(pegs)), err
}

// Emoji is the peg's picture, or 🔘 for Empty. It panics past the tenth colour.
func (p Peg) Emoji() string { return notation.Emoji(int(p)) }

// String is the row in numbers, such as "1 2 _ 10", which ParseRow reads back.
func (r Row) String() string {
	holes := make([]string, len(r))
	for i, peg := range r {
		holes[i] = "_"
		if peg != Empty {
			holes[i] = strconv.Itoa(int(peg))
		}
	}
	return strings.Join(holes, " ")
}
