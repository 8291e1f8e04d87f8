// Package notation reads typed lists of cells. A wrong guess here opens a mine,
// so whatever could be meant in two ways is refused.
package notation

import (
	"slices"
	"strconv"

	"pegmine/engine"
	"pegmine/engine/internal/typed"
)

// Board is the size of a board.
type Board struct{ Columns, Rows int }

// Entry is a range between two corners, which are the same for a single cell.
type Entry struct {
	From, To Cell
	Verb     Meaning
}

// signs set the verb of one entry.
var signs = map[rune]Meaning{'!': Flag, '🚩': Flag, '⛏': Dig}

type parser struct {
	typed.Text
	board Board
	words Words
	items []item
	// gap is what has been passed over since the last item.
	gap gap
	// bare records an entry without a sign, and bareEnd is where the latest ends.
	bare    bool
	bareEnd int
	// loose refuses the first sign that a space parts from its cell.
	loose error
}

// Parse reads a list whose entries take a verb until a word or a sign says otherwise.
func Parse(text string, b Board, verb Meaning, words Words) ([]Entry, error) {
	cleaned, err := typed.Clean(text)
	if err != nil {
		return nil, err
	}
	p := parser{Text: cleaned, board: b, words: words}
	for at := p.pass(0); at < len(p.Runes); at = p.pass(at) {
		if at, err = p.next(at); err != nil {
			return nil, err
		}
	}
	if p.loose != nil && p.bare {
		// The flag of "C4 🚩 D5 E6" could be for any of the three.
		return nil, p.loose
	}
	return p.entries(verb)
}

func space(r rune) bool { return r == ' ' }

// pass goes over separators.
func (p *parser) pass(at int) int {
	end := p.Skip(at, typed.Separator)
	if slices.ContainsFunc(p.Runes[at:end], func(r rune) bool { return r == ',' || r == ';' || r == '.' || r == '\n' }) {
		p.gap = parted
	} else if end > at {
		p.gap = max(p.gap, spaced)
	}
	return end
}

func (p *parser) add(it item) {
	it.gap, p.gap = p.gap, touching
	p.items = append(p.items, it)
}

// next reads the word or the entry at a place, and returns the place after it.
func (p *parser) next(at int) (int, error) {
	meaning, end, err := p.word(at)
	// A sign after the only entry can be for no other, but "C4!" may be mere emphasis.
	if sign, ok := signs[p.At(at)]; ok && p.At(at) != '!' && len(p.items) == 1 && p.bare && p.Skip(at+1, typed.Separator) == len(p.Runes) {
		meaning, end = sign, at+1
	}
	switch {
	case err != nil:
		return 0, err
	case end == at:
		return p.entry(at)
	case meaning == To, meaning > Chord && cased(p.At(at)) && p.Skip(end, typed.Separator) == len(p.Runes):
		// A last word such as Spanish "y" may be half a cell.
		return 0, p.Refuse(engine.Unreadable, at, end)
	case meaning == And:
		p.gap = parted
	case meaning == Filler:
	case p.bare && p.bareEnd == at && cased(p.At(at)):
		// The verb of "d4f" is for that cell alone.
		last := &p.items[len(p.items)-1]
		last.Verb, last.settled = meaning, true
	default:
		p.add(item{Entry: Entry{Verb: meaning}, from: at, to: end, isVerb: true})
		if p.At(end) == ':' {
			return p.Skip(end+1, typed.Separator), nil
		}
	}
	return end, nil
}

// entry reads a cell or a range with its sign, and returns the place after it.
func (p *parser) entry(start int) (int, error) {
	at := start
	verb, signed := signs[p.At(start)]
	if signed {
		at = p.Skip(start+1, space)
		// The sign of "C4!" or "C4!D5" may be meant for C4.
		if p.bare && p.bareEnd == start || len(p.items) > 0 && at == len(p.Runes) {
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
	last, end, err := p.corner(at, first, end)
	if err != nil {
		return 0, err
	}
	if !signed {
		p.bare, p.bareEnd = true, end
	}
	p.add(item{Entry: Entry{first, last, verb}, from: start, to: end, settled: signed})
	return end, nil
}

// corner reads the rest of a range, if any follows its first cell.
func (p *parser) corner(start int, first Cell, end int) (Cell, int, error) {
	after, err := p.link(start, end)
	if err != nil || after == end {
		return first, end, err
	}
	next := p.Skip(after, space)
	if !inCell(p.At(next)) {
		return Cell{}, 0, p.RefuseAround(engine.Unreadable, start, after)
	}
	last, to, err := p.cell(next)
	digits := p.Skip(next, typed.Digit)
	letters := p.Skip(digits, typed.Separator)
	meaning, wordEnd := p.spelt(letters)
	joins := (letters > digits || err != nil) && p.Skip(wordEnd, typed.Separator) < len(p.Runes)
	switch worded := wordEnd > letters && (meaning < And || joins || !cased(p.At(letters))); {
	case digits == next, err == nil && (!worded || typed.Digit(p.At(start))), err != nil && !worded && inCell(p.At(digits)):
		return last, to, err
	case err == nil:
		// "d4-6 f" may end at F6, or be flags down to D6.
		refusal := p.Refuse(engine.Ambiguous, start, to)
		refusal.Readings = []string{p.Piece(start, next) + p.Piece(letters, to) + p.Piece(next, digits), p.Piece(letters, to) + " " + p.Piece(start, digits)}
		return Cell{}, 0, refusal
	}
	// A row alone, as in "d4-6", stays in the first cell's column.
	row, err := strconv.Atoi(string(p.Runes[next:digits]))
	if err != nil || row < 1 || row > p.board.Rows {
		return Cell{}, 0, p.Refuse(engine.OutOfRange, start, digits)
	}
	return Cell{first.Column, row - 1}, digits, nil
}

// link returns the place after the sign or word that makes a range of the cell
// from start to end, or end if there is none.
func (p *parser) link(start, end int) (int, error) {
	at := p.Skip(end, space)
	if meaning, to := p.spelt(at); p.At(at) == '-' && to > at {
		// Hungarian joins its words on with a dash: "D4-től D6-ig".
		if meaning == To {
			return to, nil
		}
		return end, nil
	}
	switch r := p.At(at); {
	case r == '-' || r == ':' || r == '~':
		return at + 1, nil
	case r == '…' || r == '.' && p.At(at+1) == '.':
		dots := p.Skip(at, func(r rune) bool { return r == '.' || r == '…' })
		next := p.Skip(dots, typed.Separator)
		if next == len(p.Runes) {
			return end, nil
		}
		// "C4... C8" is a range to some people, and a pause to others.
		if next > dots && (at == end || next > p.Skip(dots, space)) {
			return 0, p.RefuseAround(engine.Ambiguous, start, next)
		}
		return dots, nil
	}
	meaning, spelt := p.spelt(at)
	if meaning != To {
		return end, nil
	}
	_, to, err := p.word(at)
	if err != nil || to > at {
		return to, err
	}
	// Spanish "D4 a 6" may be a range, or D4 and A6. "d 4 a 6" is spaced throughout.
	if row := p.Skip(spelt, space); row > spelt && !slices.Contains(p.Runes[start:end], ' ') {
		to = p.Skip(row, inCell)
		refusal := p.Refuse(engine.Ambiguous, start, to)
		refusal.Readings = []string{p.Piece(start, end) + "-" + p.Piece(row, to), p.Piece(start, spelt) + p.Piece(row, to)}
		return 0, refusal
	}
	return end, nil
}
