// Package notation reads typed rows of pegs: numbers, emoji, and the names and
// marks of a language.
package notation

import (
	"errors"
	"slices"
	"strings"

	"pegmine/engine"
	"pegmine/engine/internal/typed"
)

type parser struct {
	typed.Text
	line    line
	holes   int
	colours byte
	// accented is asked before folded, as Ž and Z may be two colours' marks.
	accented, folded lexicon
	// english has only the English names, for their initials.
	english lexicon
	manner
	// spans are the single pegs of the latest reading.
	spans []span
}

// Parse reads a row, and returns one byte for each peg: its colour from 1, or 0
// for an empty hole. It also returns the pegs with engine.WrongLength.
func Parse(text string, holes, colours int, v Vocabulary) (string, error) {
	cleaned, err := typed.Clean(text)
	if err != nil {
		return "", err
	}
	p := parser{Text: cleaned, line: findLine(cleaned, holes), holes: holes, colours: byte(colours)}
	if slices.ContainsFunc(p.Runes, typed.Letter) {
		p.accented, p.english = newLexicon(v, strings.ToLower), newLexicon(inEnglish(v), strings.ToLower)
		if p.folded = p.accented; v.Fold != nil {
			p.folded = newLexicon(v, v.Fold)
		}
	}
	if row, ok, err := p.suggested(); ok {
		return row, err
	}
	p.Runes = p.Runes[:p.line.to]
	row, err := p.read()
	if doubt := p.counts(row); doubt != nil {
		return "", doubt
	}
	// "1 - 2 - 3" is too long with its dashes as holes, and whole without them.
	pegs := strings.ReplaceAll(row, one(empty), "")
	if len(pegs) == holes && len(row) == 2*holes-1 && strings.Count(string(p.Runes), " - ") == holes-1 {
		return pegs, nil
	}
	return row, err
}

func problem(err error) engine.Problem {
	if e, ok := errors.AsType[*engine.TypedError](err); ok {
		return e.Problem
	}
	return ""
}

// unbroken reports whether the whole row is written without a separator.
func (p *parser) unbroken() bool {
	end := p.Skip(p.Skip(0, separator), func(r rune) bool { return !separator(r) })
	return p.Skip(end, separator) == len(p.Runes)
}

func separator(r rune) bool { return typed.Separator(r) || strings.ContainsRune(":!>→➡", r) }

func (p *parser) row() (string, error) {
	rows := readings{""}
	doubtFrom, doubtTo := 0, 0
	p.spans = nil
	for at := p.Skip(p.line.from, separator); at < len(p.Runes); {
		next, end, err := p.piece(at)
		if err != nil {
			return "", err
		}
		if len(next) > 1 && doubtTo == 0 {
			doubtFrom, doubtTo = at, end
		}
		if len(next[0]) == 1 {
			p.spans = append(p.spans, span{at, end, next[0][0]})
		}
		rows, at = readings(nil).with(rows, next), p.Skip(end, separator)
		if commas := strings.Count(string(p.Runes[end:at]), ","); p.prose && commas > 1 {
			rows = readings(nil).with(rows, readings{strings.Repeat(one(empty), commas-1)})
		}
	}
	switch whole := rows.ofLength(p.holes); {
	case len(whole) == 1:
		return whole[0], nil
	case len(whole) > 1:
		hole := 0
		for whole[0][hole] == whole[1][hole] {
			hole++
		}
		return "", p.ambiguous(doubtFrom, doubtTo, []byte{whole[0][hole], whole[1][hole]})
	case rows[0] == "":
		return "", &engine.TypedError{Problem: engine.NothingTyped}
	}
	return rows[0], &engine.TypedError{Problem: engine.WrongLength, Count: len(rows[0])}
}

// piece reads what begins at a place, and returns the place after it.
func (p *parser) piece(at int) (readings, int, error) {
	if peg, end, ok := picture(p.Text, at); ok {
		next, _, err := p.peg([]byte{peg}, at, end)
		return next, p.skipMark(peg, end), err
	}
	switch r := p.At(at); {
	case r == '1' && p.At(at+1) == '0' && p.At(at+2) != typed.Keycap && (!p.apart || p.colours < tenth):
		return p.peg([]byte{tenth}, at, at+2)
	case typed.Digit(r):
		return p.peg([]byte{digitPeg(r)}, at, at+1)
	case r == '_' || r == '?':
		return readings{one(empty)}, at + 1, nil
	case r == '-' && p.At(at+1) == '>':
		return readings{""}, at + 2, nil
	case r == '-':
		return p.dashes(at)
	case typed.Letter(r):
		return p.words(at)
	}
	return nil, 0, p.RefuseAround(engine.Unreadable, at, at+1)
}

// peg accepts a piece that could mean the given colours, if that is one colour
// of the level.
func (p *parser) peg(colours []byte, from, to int) (readings, int, error) {
	colours = slices.DeleteFunc(colours, func(c byte) bool { return c > p.colours })
	switch len(colours) {
	case 0:
		return nil, 0, p.Refuse(engine.OutOfRange, from, to)
	case 1:
		return readings{one(colours[0])}, to, nil
	}
	return nil, 0, p.ambiguous(from, to, colours)
}

func (p *parser) ambiguous(from, to int, colours []byte) error {
	err := p.Refuse(engine.Ambiguous, from, to)
	for _, c := range colours {
		err.Colours = append(err.Colours, int(c))
	}
	slices.Sort(err.Colours)
	return err
}

// skipMark passes over the mark that a board draws directly after an emoji. In a
// whole line of them the marks may be those of another player's language.
func (p *parser) skipMark(peg byte, at int) int {
	end := p.Skip(at, typed.Letter)
	if end == at {
		return at
	}
	if p.line.marked || slices.Contains(p.exact(string(p.Runes[at:end])), peg) {
		return end
	}
	return at
}

// dashes reads dashes that stand alone as empty holes, and one between two pegs
// as a separator.
func (p *parser) dashes(at int) (readings, int, error) {
	end := p.Skip(at, func(r rune) bool { return r == '-' })
	apart := func(r rune) bool { return r == typed.End || separator(r) }
	switch before, after := apart(p.At(at-1)), apart(p.At(end)); {
	case before && after:
		return readings{strings.Repeat(one(empty), end-at)}, end, nil
	case !before && !after && end == at+1:
		return readings{""}, end, nil
	}
	return nil, 0, p.RefuseAround(engine.Unreadable, at, end)
}

func (p *parser) exact(word string) []byte {
	if colours := p.accented.exact(word); len(colours) > 0 {
		return colours
	}
	return p.folded.exact(word)
}

func (p *parser) split(word string, colours byte) readings {
	if rows := p.accented.split(word, colours); rows != nil {
		return rows
	}
	return p.folded.split(word, colours)
}

// longestName is the most words that are tried as one name.
const longestName = 3

// phrase is some words from one place on, and the place after them.
type phrase struct {
	text string
	end  int
}

// phrases lists what could be a name at a place, longest first.
func (p *parser) phrases(at int) []phrase {
	var found []phrase
	for text := ""; len(found) < longestName && typed.Letter(p.At(at)); text += " " {
		end := p.Skip(at, typed.Letter)
		text += string(p.Runes[at:end])
		found = append(found, phrase{text, end})
		if at = p.Skip(end, func(r rune) bool { return r == ' ' }); p.At(end) == '-' {
			at++
		}
	}
	slices.Reverse(found)
	return found
}

// words reads a whole name or mark if it can, else the start of a name, else
// names and marks run together.
func (p *parser) words(at int) (readings, int, error) {
	phrases := p.phrases(at)
	word := phrases[len(phrases)-1]
	if p.initials {
		if row, err := p.initialsOf(at, word.end); row != nil {
			return row, word.end, err
		}
	}
	if p.joins(at, word.end) {
		return readings{""}, word.end, nil
	}
	for _, ph := range phrases {
		if colours := p.exact(ph.text); len(colours) > 0 {
			return p.peg(colours, at, ph.end)
		}
	}
	together := p.split(word.text, p.colours)
	for _, ph := range phrases {
		if colours := p.folded.begun(ph.text, p.colours); len(colours) > 0 && (together == nil || !p.apart) {
			return p.peg(colours, at, ph.end)
		}
	}
	switch {
	case together != nil:
		return together, word.end, nil
	case len(p.folded.begun(word.text, tenth)) > 0 || p.split(word.text, tenth) != nil:
		return nil, 0, p.Refuse(engine.OutOfRange, at, word.end)
	}
	return nil, 0, p.Refuse(engine.Unreadable, at, word.end)
}
