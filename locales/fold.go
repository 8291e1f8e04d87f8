package locales

import (
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold gives text the form in which typed words are compared: one width, no
// case and no accents. The vowel signs of Indic and Thai scripts and the voicing
// marks of kana are part of the spelling, and stay.
func Fold(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36F {
			return -1
		}
		if plain, ok := plainLetters[r]; ok {
			return plain
		}
		return r
	}, norm.NFKD.String(cases.Fold().String(text))))
}

// plainLetters holds the accented letters that Unicode does not decompose.
var plainLetters = map[rune]rune{'đ': 'd', 'ł': 'l', 'ø': 'o', 'ı': 'i'}
