// Package notation reads typed lists of cells. A wrong guess here opens a mine,
// so whatever could be meant in two ways is refused.
package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"pegmine/engine"
	"pegmine/engine/internal/typed"
)

// Board is the size of a board.
type Board struct{ Columns, Rows int }

// Entry is a range between two corners, which are the same for a single cell.
type Entry struct {
	From, To Cell
	Flag     bool
}

// Word switches the action for the cells after it.
type Word struct {
	Text string
	Flag bool
}

// signs says, for each sign that sets the action of one entry, whether it flags.
var signs = map[rune]bool{'!': true, '🚩': true, '⛏': false}

type parser struct {
	typed.Text
	board   Board
	words   []Word
	flag    bool
	entries []Entry
	// bare records an entry without a sign, and bareEnd is where the latest ends.
	bare    bool
	bareEnd int
	// loose refuses the first sign that a space parts from its cell.
	loose error
}

// Parse reads a list whose action is flag until a word or a sign says otherwise.
func Parse(text string, b Board, flag bool, words []Word) ([]Entry, error) {
	cleaned, err := typed.Clean(text)
	if err != nil {
		return nil, err
	}
	p := parser{Text: cleaned, board: b, words: words, flag: flag}
	// unused refuses an action word until a cell follows it: "C4 flag" must not dig.
	var unused error
	for at := p.Skip(0, typed.Separator); at < len(p.Runes); at = p.Skip(at, typed.Separator) {
		if word, end := p.word(at); end > at {
			if unused != nil {
				return nil, unused
			}
			unused = p.Refuse(engine.Ambiguous, at, end)
			p.flag, at = word.Flag, end
			if p.At(at) == ':' {
				at++
			}
			continue
		}
		if at, err = p.entry(at); err != nil {
			return nil, err
		}
		unused = nil
	}
	switch {
	case len(p.entries) == 0:
		return nil, &engine.TypedError{Problem: engine.NothingTyped}
	case unused != nil:
		return nil, unused
	case p.loose != nil && p.bare:
		// The flag of "C4 🚩 D5 E6" could be for any of the three.
		return nil, p.loose
	}
	return p.entries, nil
}

func space(r rune) bool { return r == ' ' }

// entry reads a cell or a range with its sign, and returns the place after it.
func (p *parser) entry(start int) (int, error) {
	at := start
	flag, signed := signs[p.At(start)]
	if !signed {
		flag = p.flag
	} else {
		at = p.Skip(start+1, space)
		// The sign of "C4!" or "C4!D5" may be meant for C4.
		if p.bare && p.bareEnd == start || len(p.entries) > 0 && at == len(p.Runes) {
			return 0, p.RefuseAround(engine.Ambiguous, start, start+1)
		}
	}
	first, end, err := p.cell(at)
	if err != nil {
		if signed && !inCell(p.At(at)) {
			err = p.RefuseAround(engine.Unreadable, start, start+1)
		}
		return 0, err
	}
	if at > start+1 && p.loose == nil {
		p.loose = p.Refuse(engine.Ambiguous, start, end)
	}
	last, end, err := p.corner(start, first, end)
	if err != nil {
		return 0, err
	}
	if !signed {
		p.bare, p.bareEnd = true, end
	}
	p.entries = append(p.entries, Entry{first, last, flag})
	return end, nil
}

// corner reads the rest of a range, if any follows its first cell.
func (p *parser) corner(start int, first Cell, end int) (Cell, int, error) {
	dash := p.Skip(end, space)
	switch r := p.At(dash); {
	case r == '-' || r == ':' || r == '~':
		next := p.Skip(dash+1, space)
		if !inCell(p.At(next)) {
			return Cell{}, 0, p.RefuseAround(engine.Unreadable, start, dash+1)
		}
		return p.cell(next)
	case r == '…' || r == '.' && p.At(dash+1) == '.':
		// "C4..C8" is a range to some people, and two cells to others.
		if next := p.Skip(dash, typed.Separator); next < len(p.Runes) {
			return Cell{}, 0, p.RefuseAround(engine.Ambiguous, start, next)
		}
	}
	return first, end, nil
}

// word finds the longest action word at a place, and the place after it.
func (p *parser) word(at int) (found Word, end int) {
	end = at
	for _, w := range p.words {
		to := at + utf8.RuneCountInString(w.Text)
		if to > end && to <= len(p.Runes) && sameWord(p.Runes[at:to], w.Text) && p.endsWord(to) {
			found, end = w, to
		}
	}
	if end > at && end-at < longestColumn && p.Skip(at, inColumn) == end {
		// A word as short as "f" is a column where it can be one.
		if _, _, err := p.cell(at); err == nil || typed.Digit(p.At(end)) {
			return Word{}, at
		}
	}
	return found, end
}

// endsWord lets a cell follow a word directly only in scripts that are written
// without spaces or capitals: "flags4" is no order to flag S4.
func (p *parser) endsWord(at int) bool {
	last, next := p.At(at-1), p.At(at)
	return !typed.Letter(next) || !unicode.In(last, unicode.Lu, unicode.Ll) && inCell(next)
}

// dotless undoes the Turkish pairing of i with İ and of ı with I.
var dotless = strings.NewReplacer("İ", "i", "ı", "i")

func sameWord(text []rune, word string) bool {
	return strings.EqualFold(dotless.Replace(string(text)), dotless.Replace(word))
}
