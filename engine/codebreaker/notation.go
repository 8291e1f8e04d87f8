package codebreaker

import (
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
	// English has each colour's usual English name, whose initial is understood in any language.
	English []string
	// Joins are the words, such as "and", that may stand between pegs.
	Joins []string
}

// ParseRow reads a typed row, or returns an *engine.TypedError. With
// engine.WrongLength it also returns the pegs that it read.
//
// A peg is a number, an emoji, a mark, a name, the start of a name, or one of a
// run of initials. The tenth colour is "10" or "0"; in an unbroken row that would
// otherwise be short, "10" is two pegs. An empty hole is "_", "?", a dash that
// stands alone or the gap in ",,". A line copied from a board loses its number and
// its clue, and a row given in emoji and again in numbers is read once.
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
	pegs := make([]byte, len(r))
	for i, peg := range r {
		pegs[i] = byte(peg)
	}
	return notation.Numbers(string(pegs))
}
