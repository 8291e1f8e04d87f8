package notation

import (
	"strconv"
	"strings"

	"pegmine/engine"
	"pegmine/engine/internal/typed"
)

// Cell is a column and a row, counted from 0.
type Cell struct{ Column, Row int }

// lookAlikes gives the Latin letter for each Cyrillic, Greek or Turkish letter
// that looks like one. A letter with two entries could stand for either.
var lookAlikes = func() map[rune]string {
	table := map[rune]string{
		'ν': "NV", 'η': "HN", 'υ': "YU", 'μ': "MU", 'µ': "MU", 'γ': "GY",
		'З': "Z3", 'з': "Z3", 'б': "B6",
	}
	for latin, others := range map[string]string{
		"A": "АаΑα", "B": "ВвΒβ", "C": "Сс", "E": "ЕеΕε", "H": "НнΗ", "I": "ІіΙιİı",
		"J": "Јј", "K": "КкΚκ", "M": "МмΜ", "N": "Ν", "O": "ОоΟο", "P": "РрΡρ",
		"S": "Ѕѕ", "T": "ТтΤτ", "X": "ХхΧχ", "Y": "УуΥ", "Z": "Ζζ",
	} {
		for _, r := range others {
			table[r] = latin
		}
	}
	for r := 'A'; r <= 'Z'; r++ {
		table[r], table[r-'A'+'a'] = string(r), string(r)
	}
	for r := '0'; r <= '9'; r++ {
		table[r] = string(r)
	}
	return table
}()

func inCell(r rune) bool   { return lookAlikes[r] != "" }
func inColumn(r rune) bool { return inCell(r) && !typed.Digit(r) }

// latin spells a stretch of cell characters in capitals and digits, in the first
// and in the last way that it can be read.
func latin(runes []rune) (first, last string) {
	var a, b []byte
	for _, r := range runes {
		readings := lookAlikes[r]
		a, b = append(a, readings[0]), append(b, readings[len(readings)-1])
	}
	return string(a), string(b)
}

// halves cuts capitals and digits wherever one kind gives way to the other.
func halves(s string) []string {
	var parts []string
	start := 0
	for i := 1; i <= len(s); i++ {
		if i == len(s) || number(s[i:]) != number(s[start:]) {
			parts, start = append(parts, s[start:i]), i
		}
	}
	return parts
}

func number(half string) bool { return typed.Digit(rune(half[0])) }

// name is a cell's two halves, which may lie off any board.
type name struct{ letters, digits string }

func nameOf(a, b string) name {
	if number(a) {
		return name{b, a}
	}
	return name{a, b}
}

func (n name) String() string { return n.letters + n.digits }

// longestColumn is one letter more than any board uses. A longer run is a word.
const longestColumn = 3

func (n name) on(b Board) (Cell, bool) {
	row, err := strconv.Atoi(n.digits)
	if err != nil || len(n.letters) > longestColumn {
		return Cell{}, false
	}
	column := 0
	for _, letter := range n.letters {
		column = column*('Z'-'A'+1) + int(letter-'A') + 1
	}
	return Cell{column - 1, row - 1}, column <= b.Columns && 1 <= row && row <= b.Rows
}

// Lone reads capitals and digits that hold one cell of the board and no more.
func (b Board) Lone(s string) (Cell, bool) {
	if strings.ContainsFunc(s, func(r rune) bool { return lookAlikes[r] != string(r) }) {
		return Cell{}, false
	}
	parts := halves(s)
	if len(parts) != 2 {
		return Cell{}, false
	}
	return nameOf(parts[0], parts[1]).on(b)
}

var asDigits = strings.NewReplacer("O", "0", "I", "1", "L", "1")

// cell reads the cell that begins at a place, and returns the place after it.
func (p *parser) cell(from int) (Cell, int, error) {
	end := p.Skip(from, inCell)
	if end == from {
		return Cell{}, 0, p.RefuseAround(engine.Unreadable, from, min(from+1, len(p.Runes)))
	}
	end = p.beforeWord(from, end)
	run, other := latin(p.Runes[from:end])
	if run != other {
		return Cell{}, 0, p.doubtfulLetter(from, end, run, other)
	}
	parts := halves(run)
	switch {
	case len(parts) == 1:
		return p.spacedCell(from, end, run)
	case len(parts)%2 == 1:
		return Cell{}, 0, p.halfLeftOver(from, end, parts)
	}
	return p.place(nameOf(parts[0], parts[1]), from, from+len(parts[0])+len(parts[1]))
}

// beforeWord shortens a run such as "d4f" by the word at its end.
func (p *parser) beforeWord(from, end int) int {
	at := end
	for at > from && !typed.Digit(p.At(at-1)) {
		at--
	}
	// The "i" of "c1i" is more likely a 1 than Polish for "and".
	if meaning, to := p.spelt(at); at > from && !typed.Digit(p.At(from)) && (to > at+1 || to > at && meaning < And) {
		return at
	}
	return end
}

// spacedCell completes a half that stands alone with the next one, as in "c 4".
// That must stand alone too, since "A B4" may be meant as AB4.
func (p *parser) spacedCell(from, end int, half string) (Cell, int, error) {
	next := p.Skip(end, space)
	if r := p.At(next); r == ',' || r == '-' || r == '.' {
		next = p.Skip(next+1, space)
	}
	to := p.Skip(next, inCell)
	run, other := latin(p.Runes[next:to])
	switch parts := halves(run); {
	case run != other:
		return Cell{}, 0, p.doubtfulLetter(next, to, run, other)
	case len(parts) == 1 && number(run) != number(half):
		return p.place(nameOf(half, run), from, to)
	case len(parts) > 1 && !number(half) && number(run) && p.readsWithDigits(half+run):
		return Cell{}, 0, p.Refuse(engine.Ambiguous, from, to)
	}
	return Cell{}, 0, p.RefuseAround(engine.Unreadable, from, end)
}

// place finds a named cell on the board. A cell written as the board labels it
// is always taken at its word, or AI2 and A12 could not be typed at all.
func (p *parser) place(n name, from, to int) (Cell, int, error) {
	c, ok := n.on(p.board)
	twin := n.letters[:1] + asDigits.Replace(n.letters[1:]) + n.digits
	if ok && n.digits[0] == '0' {
		twin = n.letters + "O" + n.digits[1:]
	}
	_, twinOK := p.board.Lone(twin)
	switch {
	case twinOK && twin != n.String() && (!ok || n.digits[0] == '0'):
		return Cell{}, 0, p.ambiguous(from, to, n.String(), twin)
	case ok:
		return c, to, nil
	case len(n.letters) > longestColumn:
		return Cell{}, 0, p.RefuseAround(engine.Unreadable, from, to)
	}
	return Cell{}, 0, p.Refuse(engine.OutOfRange, from, to)
}

// halfLeftOver refuses a run such as "4c5", whose middle could belong to either end.
func (p *parser) halfLeftOver(from, to int, parts []string) error {
	first, last := nameOf(parts[0], parts[1]), nameOf(parts[1], parts[2])
	run := strings.Join(parts, "")
	_, firstOK := first.on(p.board)
	_, lastOK := last.on(p.board)
	switch {
	case len(parts) > 3:
		return p.Refuse(engine.Ambiguous, from, to)
	case p.readsWithDigits(run):
		return p.ambiguous(from, to, first.String(), run[:1]+asDigits.Replace(run[1:]))
	case firstOK && lastOK && first != last:
		return p.ambiguous(from, to, first.String(), last.String())
	}
	return p.RefuseAround(engine.Unreadable, from, to)
}

// readsWithDigits reports whether a run would be a cell if O, I and l after its
// first character were meant as 0 and 1.
func (p *parser) readsWithDigits(run string) bool {
	_, ok := p.board.Lone(run[:1] + asDigits.Replace(run[1:]))
	return ok
}

// doubtfulLetter refuses a run with a letter that looks like two, unless the run
// is only part of some word.
func (p *parser) doubtfulLetter(from, to int, run, other string) error {
	if typed.Letter(p.At(to)) || p.Skip(from, inColumn)-from > longestColumn {
		return p.RefuseAround(engine.Unreadable, from, to)
	}
	return p.ambiguous(from, to, run, other)
}

// longestReading keeps a refusal short: the longest cell is "CV100".
const longestReading = 5

func (p *parser) ambiguous(from, to int, one, other string) error {
	err := p.Refuse(engine.Ambiguous, from, to)
	if max(len(one), len(other)) <= longestReading {
		err.Readings = []string{one, other}
	}
	return err
}
