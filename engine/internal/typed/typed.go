// Package typed evens out what keyboards, phones and copying do to text, so
// that the notations of the games have one form of each character to read.
package typed

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"pegmine/engine"
)

// longestPiece is how many code points a refusal quotes.
const longestPiece = 20

// Text is cleaned text that remembers how it was typed.
type Text struct {
	// Runes has ASCII for every digit, dash, space, line break and full-width
	// character, emoji for shortcodes, and nothing invisible.
	Runes  []rune
	source string
	// starts has the offset in source of each rune, and then source's length.
	starts []int
}

// Clean prepares text for reading, or refuses it as too long.
func Clean(source string) (Text, error) {
	if len(source) > utf8.UTFMax*engine.MaxTyped || utf8.RuneCountInString(source) > engine.MaxTyped {
		return Text{}, &engine.TypedError{Problem: engine.TooLong}
	}
	t := Text{source: source, Runes: make([]rune, 0, len(source)), starts: make([]int, 0, len(source)+1)}
	for at := 0; at < len(source); {
		emoji, size := shortcode(source[at:])
		for _, r := range emoji {
			t.Runes, t.starts = append(t.Runes, r), append(t.starts, at)
		}
		if size == 0 {
			var r rune
			if r, size = utf8.DecodeRuneInString(source[at:]); !invisible(r) {
				t.Runes, t.starts = append(t.Runes, plain(r, t.At(len(t.Runes)-1))), append(t.starts, at)
			}
		}
		at += size
	}
	t.starts = append(t.starts, len(source))
	return t, nil
}

// End is what At gives outside the text.
const End rune = -1

// At is the rune at a place, or End.
func (t Text) At(i int) rune {
	if i < 0 || i >= len(t.Runes) {
		return End
	}
	return t.Runes[i]
}

// Skip returns the first place, from i on, whose rune is not of a kind.
func (t Text) Skip(i int, kind func(rune) bool) int {
	for i < len(t.Runes) && kind(t.Runes[i]) {
		i++
	}
	return i
}

// Piece is the runes from one place up to another as they were typed, cut short for quoting.
func (t Text) Piece(from, to int) string {
	piece := []rune(strings.TrimSpace(t.source[t.starts[from]:t.starts[to]]))
	if len(piece) > longestPiece {
		piece = append(piece[:longestPiece], '…')
	}
	return string(piece)
}

// Refuse blames the runes from one place up to another.
func (t Text) Refuse(problem engine.Problem, from, to int) *engine.TypedError {
	return &engine.TypedError{Problem: problem, Piece: t.Piece(from, to)}
}

// RefuseAround blames those runes and all that is joined to them, up to a space
// or a comma on either side.
func (t Text) RefuseAround(problem engine.Problem, from, to int) *engine.TypedError {
	joined := func(r rune) bool { return r != ' ' && r != '\n' && r != ',' }
	for from > 0 && joined(t.Runes[from-1]) {
		from--
	}
	return t.Refuse(problem, from, t.Skip(to, joined))
}

// Digit reports whether a cleaned rune is a digit.
func Digit(r rune) bool { return '0' <= r && r <= '9' }

// Letter reports whether a rune can be part of a word.
func Letter(r rune) bool { return r != Keycap && (unicode.IsLetter(r) || unicode.IsMark(r)) }

// Keycap turns the digit before it into an emoji.
const Keycap = '\u20e3'

// Separator reports whether a cleaned rune only stands between things.
func Separator(r rune) bool { return r != End && strings.ContainsRune(" \n,;.…/\\|·+&()[]\"'`", r) }

func invisible(r rune) bool {
	return r >= utf8.RuneSelf &&
		unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// punctuation gives the marks of other scripts that do the job of an ASCII one.
var punctuation = map[rune]rune{
	'。': '.', '｡': '.', '।': '.', '۔': '.',
	'、': ',', '､': ',', '،': ',', '؛': ';', '\u037e': ';', '؟': '?',
	'・': '·', '･': '·', '•': '·', '\u0387': '·',
	'−': '-', '\u2800': ' ', '❗': '!', '❓': '?',
	'「': '"', '」': '"', '„': '"',
}

func plain(r, previous rune) rune {
	const fullWidth = '！' - '!'
	switch {
	case r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029':
		return '\n'
	case unicode.IsSpace(r):
		return ' '
	case r < utf8.RuneSelf:
		return r
	case '！' <= r && r <= '～':
		return r - fullWidth
	case unicode.IsDigit(r):
		return '0' + digitValue(r)
	case unicode.Is(unicode.Pd, r):
		return '-'
	case unicode.In(r, unicode.Pi, unicode.Pf):
		return '"'
	case (r == 'ー' || r == 'ｰ') && !kana(previous):
		// A Japanese keyboard's dash key gives the mark that lengthens a vowel.
		return '-'
	}
	if ascii, ok := punctuation[r]; ok {
		return ascii
	}
	return r
}

func kana(r rune) bool {
	voicing := []rune{'\u3099', '\u309a', 'ﾞ', 'ﾟ'}
	return unicode.In(r, unicode.Hiragana, unicode.Katakana) || slices.Contains(voicing, r)
}

// digitValue relies on Unicode laying every script's digits out from 0 to 9.
func digitValue(r rune) rune {
	first := r
	for unicode.IsDigit(first - 1) {
		first--
	}
	return (r - first) % 10
}
