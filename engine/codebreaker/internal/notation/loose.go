package notation

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pegmine/engine"
	"pegmine/engine/internal/typed"
)

// manner is a set of liberties, which are taken only with a row that cannot be
// read without them.
type manner struct {
	// apart reads "or" as the marks O and R, and "10" as 1 and 0.
	apart bool
	// prose reads ",," as an empty hole, and Spanish "y" as "and" rather than yellow.
	prose bool
	// initials reads each letter of a word as a peg.
	initials bool
}

// read tries the strictest manner first.
func (p *parser) read() (string, error) {
	row, err := p.row()
	if err == nil {
		return row, nil
	}
	counted, unbroken := problem(err) == engine.WrongLength, p.unbroken()
	// "or gr" is two pegs of a short row, and not four initials.
	for _, p.manner = range []manner{{apart: unbroken}, {prose: true}, {apart: unbroken, prose: true, initials: unbroken || !counted}} {
		other, otherErr := p.row()
		switch why := problem(otherErr); {
		case otherErr == nil:
			return other, nil
		case !p.initials:
		case why == engine.Ambiguous && len(p.Runes) == p.holes,
			!counted && problem(err) != engine.Ambiguous && (why != engine.WrongLength || problem(err) == engine.Unreadable):
			return other, otherErr
		}
	}
	p.manner = manner{}
	return p.row()
}

// initialsOf reads a word as one peg for each letter, all in the player's language
// or all in English: the G of "RGBY" is not Italian giallo. It returns no
// readings if some letter fits no colour.
func (p *parser) initialsOf(from, to int) (readings, error) {
	if to-from < 2 || p.folded.named(string(p.Runes[from:to]), english) {
		return nil, nil
	}
	for _, lexicons := range [][]lexicon{{p.accented, p.folded}, {p.english}} {
		var row string
		var doubt error
		for at := from; at < to; at++ {
			var colours []byte
			for _, x := range lexicons {
				if len(colours) == 0 {
					colours = x.initial(string(p.Runes[at]), p.colours)
				}
			}
			if len(colours) == 0 {
				break
			}
			if row += one(colours[0]); len(colours) > 1 && doubt == nil {
				doubt = p.ambiguous(at, at+1, colours)
			}
		}
		if len(row) == to-from {
			return readings{row}, doubt
		}
	}
	return nil, nil
}

// joins reports whether a word only joins two pegs. One that could be a peg is
// a peg beside other single letters, and never between two of its language's names.
func (p *parser) joins(from, to int) bool {
	word := string(p.Runes[from:to])
	if !slices.Contains(p.accented.joins, strings.ToLower(word)) {
		return false
	}
	if len(p.exact(word)) == 0 && len(p.folded.begun(word, p.colours)) == 0 && p.split(word, p.colours) == nil {
		return true
	}
	other := func(r rune) bool { return !typed.Letter(r) }
	before, after := strings.FieldsFunc(string(p.Runes[:from]), other), strings.FieldsFunc(string(p.Runes[to:]), other)
	beside := slices.Concat(before[max(len(before)-1, 0):], after[:min(len(after), 1)])
	if len(beside) == 2 && p.folded.named(beside[0], otherSpelling) && p.folded.named(beside[1], otherSpelling) {
		return true
	}
	return p.prose && !slices.ContainsFunc(beside, func(w string) bool { return len([]rune(w)) == 1 })
}

// spaceless reports whether a word is of a script that needs no spaces around it.
func spaceless(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return unicode.In(r, unicode.Lu, unicode.Ll) })
}

// span is the place of a piece that was read as one peg.
type span struct {
	from, to int
	peg      byte
}

// counts refuses a row such as "2 red 2 blue", which is also a whole row if each
// number says how many there are of the colour beside it.
func (p *parser) counts(row string) error {
	if len(p.spans) != len(row) {
		return nil
	}
	number := func(s span) bool { return typed.Digit(p.At(s.from)) && p.At(s.from+1) != typed.Keycap }
	for _, numberFirst := range []bool{true, false} {
		var counted string
		pairs, worded := 0, numberFirst
		for rest := p.spans; len(rest) > 0; rest = rest[1:] {
			if len(rest) > 1 && p.Skip(rest[0].to, func(r rune) bool { return r == ' ' }) == rest[1].from &&
				number(rest[0]) == numberFirst && number(rest[1]) != numberFirst && rest[0].peg != empty && rest[1].peg != empty {
				count, colour := rest[0], rest[1]
				if !numberFirst {
					count, colour = colour, count
				}
				counted += strings.Repeat(one(colour.peg), int(count.peg))
				pairs, worded, rest = pairs+1, worded && colour.to-colour.from > 2 && typed.Letter(p.At(colour.from)), rest[1:]
			} else if counted += one(rest[0].peg); number(rest[0]) {
				counted = ""
				break
			}
		}
		if len(counted) == p.holes && pairs > 0 && (worded || 2*pairs == len(p.spans)) {
			err := p.Refuse(engine.Ambiguous, p.spans[0].from, p.spans[len(p.spans)-1].to)
			err.Readings = []string{Numbers(row), Numbers(counted)}
			return err
		}
	}
	return nil
}

// Numbers writes pegs as "1 2 _ 10".
func Numbers(pegs string) string {
	holes := make([]string, len(pegs))
	for i, peg := range []byte(pegs) {
		holes[i] = "_"
		if peg != empty {
			holes[i] = strconv.Itoa(int(peg))
		}
	}
	return strings.Join(holes, " ")
}

// suggested reads a row as it is suggested, in emoji and again in numbers:
// "🔴🟡 · 1 2 … …". The numbers may have been added to.
func (p *parser) suggested() (string, bool, error) {
	var drawn string
	at := p.Skip(0, separator)
	for peg, end, ok := picture(p.Text, at); ok; peg, end, ok = picture(p.Text, at) {
		drawn, at = drawn+one(peg), p.Skip(end, func(r rune) bool { return r == ' ' || typed.Letter(r) })
	}
	if _, _, more := picture(p.Text, p.Skip(at, separator)); more || drawn == "" || p.At(at) != '·' {
		return "", false, nil
	}
	numbers := *p
	numbers.line = line{from: at, to: len(p.Runes)}
	row, err := numbers.row()
	return row, strings.HasPrefix(row, drawn) && (err == nil || slices.Contains(p.Runes[at:], '…')), err
}
