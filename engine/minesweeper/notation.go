package minesweeper

import (
	"pegmine/engine"
	"pegmine/engine/minesweeper/internal/notation"
)

// MaxListed is the most cells that one typed list may hold, ranges expanded.
const MaxListed = 400

// Words are what a list may hold besides cells. They are matched without regard to case.
type Words struct {
	// Dig, Flag, Unflag and Chord are verbs.
	Dig, Flag, Unflag, Chord []string
	// And stands between entries, and To between the corners of a range.
	And, To []string
	// Filler is passed over, like the "from" of a range.
	Filler []string
}

// Entry is one cell or one range of a typed list.
type Entry struct {
	Area Area
	Flag bool
	// Only is Unflag or Chord for an entry that must do nothing else, or empty.
	Only Action
}

// String is the entry as "C4" or "C4:E6", with "!" in front of a flag, or the
// only action that it allows.
func (e Entry) String() string {
	s := e.Area.First.String()
	if !e.single() {
		s += ":" + e.Area.Last.String()
	}
	switch {
	case e.Only != "":
		return string(e.Only) + " " + s
	case e.Flag:
		return "!" + s
	}
	return s
}

func (e Entry) single() bool { return e.Area.First == e.Area.Last }

var onlyActions = map[notation.Meaning]Action{notation.Unflag: Unflag, notation.Chord: Chord}

// ParseCells reads a typed list of cells and ranges, or returns an
// *engine.TypedError. They are flags if flag is set, until one of the words
// says otherwise; "!" or 🚩 before an entry flags that one, and ⛏ digs it. A verb
// is for the cells after it, or for those before it in a list that ends in a verb.
func ParseCells(text string, l Level, flag bool, w Words) ([]Entry, error) {
	verb := notation.Dig
	if flag {
		verb = notation.Flag
	}
	read, err := notation.Parse(text, notation.Board{Columns: l.Columns, Rows: l.Rows}, verb, notation.Words{
		notation.Dig: w.Dig, notation.Flag: w.Flag, notation.Unflag: w.Unflag, notation.Chord: w.Chord,
		notation.And: w.And, notation.To: w.To, notation.Filler: w.Filler,
	})
	if err != nil {
		return nil, err
	}
	entries, cells := make([]Entry, len(read)), 0
	for i, e := range read {
		first := Cell{min(e.From.Column, e.To.Column), min(e.From.Row, e.To.Row)}
		last := Cell{max(e.From.Column, e.To.Column), max(e.From.Row, e.To.Row)}
		entries[i] = Entry{Area{first, last}, e.Verb == notation.Flag || e.Verb == notation.Unflag, onlyActions[e.Verb]}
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
