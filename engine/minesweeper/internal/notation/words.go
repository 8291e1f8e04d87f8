package notation

import (
	"unicode"
	"unicode/utf8"

	"pegmine/engine/internal/typed"
)

// Meaning is what a word does in a list.
type Meaning int

// The meanings. Those before And are verbs.
const (
	Dig Meaning = iota
	Flag
	Unflag
	Chord
	And
	To
	Filler
)

// Words has the spellings of each meaning.
type Words [Filler + 1][]string

// spelt finds the longest word at a place, and the place after it.
func (p *parser) spelt(at int) (found Meaning, end int) {
	end = at
	for meaning, spellings := range p.words {
		for _, word := range spellings {
			to := at + utf8.RuneCountInString(word)
			if to > end && to <= len(p.Runes) && p.endsWord(to) && sameWord(p.Runes[at:to], word) {
				found, end = Meaning(meaning), to
			}
		}
	}
	return found, end
}

// word is spelt, except that a word as short as "f" is a column where it can be one.
func (p *parser) word(at int) (Meaning, int, error) {
	meaning, end := p.spelt(at)
	if end == at || end-at >= longestColumn || p.Skip(at, inColumn) != end {
		return meaning, end, nil
	}
	if _, _, err := p.cell(at); err == nil || typed.Digit(p.At(end)) {
		return 0, at, nil
	}
	// On a wide board, the "a" of "a D6" may be half of AD6.
	next := p.Skip(end, space)
	to := p.Skip(next, inCell)
	letter, _ := latin(p.Runes[at:end])
	cell, _ := latin(p.Runes[next:to])
	if _, ok := p.board.Lone(letter + cell); ok && meaning >= And && inColumn(p.At(next)) {
		return 0, 0, p.ambiguous(at, to, cell, letter+cell)
	}
	return meaning, end, nil
}

func cased(r rune) bool { return unicode.In(r, unicode.Lu, unicode.Ll) }

// endsWord lets a letter follow a word directly only in scripts that are written
// without spaces or capitals: "flags4" is no order to flag S4.
func (p *parser) endsWord(at int) bool { return !typed.Letter(p.At(at)) || !cased(p.At(at-1)) }

// caseless also undoes the Turkish pairing of i with İ and of ı with I.
func caseless(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }

func sameWord(text []rune, word string) bool {
	for _, r := range word {
		if caseless(r) != caseless(text[0]) {
			return false
		}
		text = text[1:]
	}
	return true
}
