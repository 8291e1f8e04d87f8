package codebreaker

import (
	"errors"
	"math/rand/v2"
	"slices"

	"pegmine/engine"
)

// Peg is a colour, counted from 1 in the palette's order, or Empty.
type Peg uint8

// Empty is a hole without a peg.
const Empty Peg = 0

// Row is one peg for each hole.
type Row []Peg

// Clue is the answer to a guess.
type Clue struct{ Exact, Misplaced int }

// Ways in which a row can break the rules.
var (
	ErrShape      = errors.New("the row does not fit the level's holes and colours")
	ErrEmptyRow   = errors.New("the row has no peg")
	ErrIncomplete = errors.New("the row must be full")
	ErrRepeats    = errors.New("the code repeats a colour too often")
)

// Blank reports whether the row has no peg.
func (r Row) Blank() bool {
	return !slices.ContainsFunc(r, func(p Peg) bool { return p != Empty })
}

// Score compares a guess with a code of the same length.
func Score(code, guess Row) Clue {
	var clue Clue
	var spare, wanted [maxColours + 1]int
	for i, peg := range guess {
		if peg == code[i] {
			clue.Exact++
			continue
		}
		spare[code[i]]++
		wanted[peg]++
	}
	// A peg of the code is matched once at most, and an empty hole never.
	for colour := 1; colour <= maxColours; colour++ {
		clue.Misplaced += min(spare[colour], wanted[colour])
	}
	return clue
}

func (l Level) fits(r Row) bool {
	return len(r) == l.Pegs && int(slices.Max(r)) <= l.Colours
}

func (l Level) checkCode(code Row) error {
	if !l.fits(code) {
		return ErrShape
	}
	var used [maxColours + 1]int
	for _, peg := range code {
		used[peg]++
	}
	switch {
	case used[Empty] > 0:
		return ErrIncomplete
	case slices.Max(used[:]) > l.Repeats:
		return ErrRepeats
	}
	return nil
}

// DrawCode picks a legal code. Redrawing the whole row keeps every code equally
// likely; in the tightest level, 7 different pegs of 7 colours, one draw in 163
// is legal.
func DrawCode(l Level, rng *rand.Rand) Row {
	code := make(Row, l.Pegs)
	for l.checkCode(code) != nil {
		for i := range code {
			code[i] = Peg(1 + rng.IntN(l.Colours))
		}
	}
	return code
}

// Draft is the row that a player is building.
type Draft struct {
	Row Row
	// Hole is the chosen hole, counted from 0.
	Hole int
}

// NewDraft is an empty row with its first hole chosen.
func NewDraft(l Level) Draft { return Draft{Row: make(Row, l.Pegs)} }

// Place fills the chosen hole and chooses the next empty one. In a full row it
// chooses the next hole, if there is one, so that a copied row can be overtyped.
func (d *Draft) Place(p Peg) {
	d.Row[d.Hole] = p
	for step := 1; step < len(d.Row); step++ {
		if hole := (d.Hole + step) % len(d.Row); d.Row[hole] == Empty {
			d.Hole = hole
			return
		}
	}
	d.Hole = min(d.Hole+1, len(d.Row)-1)
}

// Save returns the chosen hole and then the row, one byte each.
func (d *Draft) Save() []byte { return appendRow([]byte{byte(d.Hole)}, d.Row) }

// RestoreDraft rebuilds a saved draft, or returns engine.ErrDamaged. No data is
// a new draft.
func RestoreDraft(l Level, data []byte) (Draft, error) {
	if len(data) == 0 {
		return NewDraft(l), nil
	}
	d := Draft{Row: rowOf(data[1:]), Hole: int(data[0])}
	if !l.fits(d.Row) || d.Hole >= l.Pegs {
		return Draft{}, engine.ErrDamaged
	}
	return d, nil
}

// Copy replaces the whole draft with a played row.
func (d *Draft) Copy(r Row) {
	d.Row, d.Hole = slices.Clone(r), max(0, slices.Index(r, Empty))
}
