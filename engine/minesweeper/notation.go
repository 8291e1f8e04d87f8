package minesweeper

import (
	"pegmine/engine"
	"pegmine/engine/minesweeper/internal/notation"
)

// MaxListed is the most cells that one typed list may hold, ranges expanded.
const MaxListed = 400

// Words are the words that switch the action for the cells after them. They are
// matched without regard to case.
type Words struct{ Dig, Flag []string }

// Entry is one cell or one range of a typed list.
type Entry struct {
	Area Area
	Flag bool
}

// String is the entry as "C4" or "C4:E6", with "!" in front of a flag.
func (e Entry) String() string {
	s := e.Area.First.String()
	if !e.single() {
		s += ":" + e.Area.Last.String()
	}
	if e.Flag {
		return "!" + s
	}
	return s
}

func (e Entry) single() bool { return e.Area.First == e.Area.Last }

// ParseCells reads a typed list of cells and ranges, or returns an
// *engine.TypedError. They are flags if flag is set, until one of the words
// says otherwise; "!" or 🚩 before an entry flags that one, and ⛏ digs it.
func ParseCells(text string, l Level, flag bool, w Words) ([]Entry, error) {
	words := make([]notation.Word, 0, len(w.Dig)+len(w.Flag))
	for _, word := range w.Dig {
		words = append(words, notation.Word{Text: word})
	}
	for _, word := range w.Flag {
		words = append(words, notation.Word{Text: word, Flag: true})
	}
	read, err := notation.Parse(text, notation.Board{Columns: l.Columns, Rows: l.Rows}, flag, words)
	if err != nil {
		return nil, err
	}
	entries, cells := make([]Entry, len(read)), 0
	for i, e := range read {
		first := Cell{min(e.From.Column, e.To.Column), min(e.From.Row, e.To.Row)}
		last := Cell{max(e.From.Column, e.To.Column), max(e.From.Row, e.To.Row)}
		entries[i] = Entry{Area{first, last}, e.Flag}
		cells += (last.Column - first.Column + 1) * (last.Row - first.Row + 1)
	}
	if cells > MaxListed {
		return nil, &engine.TypedError{Problem: engine.TooMany, Count: cells}
	}
	return entries, nil
}

// ParseCell reads exactly what Cell.String writes for a cell of the largest board.
func ParseCell(text string) (Cell, bool) {
	read, ok := notation.Board{Columns: maxSide, Rows: maxSide}.Lone(text)
	if !ok || Cell(read).String() != text {
		return Cell{}, false
	}
	return Cell(read), true
}
