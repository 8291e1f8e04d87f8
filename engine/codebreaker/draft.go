package codebreaker

import (
	"slices"

	"pegmine/engine"
)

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
