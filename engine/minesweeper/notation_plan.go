package minesweeper

import (
	"errors"
	"fmt"
	"slices"
)

// CellError refuses a typed list because of one cell. It is returned as a pointer.
type CellError struct {
	Cell Cell
	// Err is ErrFlagged, ErrFlagCount, ErrNotStarted, ErrNoEffect, ErrNoFlag or
	// ErrNoNumber, or ErrOffBoard for entries that were read for another level.
	Err error
}

func (e *CellError) Error() string { return fmt.Sprintf("%v: %v", e.Cell, e.Err) }

// Unwrap returns Err.
func (e *CellError) Unwrap() error { return e.Err }

// Ways in which an entry's Only action does not suit its cell.
var (
	ErrNoFlag   = errors.New("the cell has no flag")
	ErrNoNumber = errors.New("the cell shows no number")
)

// Skip is an entry that comes to nothing, and the cell that shows why.
type Skip struct {
	Area Area
	CellError
	// Flags is how many flags are around the cell at that point of the list.
	Flags int
}

// Plan is PlanWithSkips without the skips.
func Plan(v View, entries []Entry) ([]Move, error) {
	moves, _, err := PlanWithSkips(v, entries)
	return moves, err
}

// PlanWithSkips turns a typed list into moves and the entries that give none, or
// returns a *CellError. It sees only the view, so a refusal tells nothing of the
// hidden cells.
//
// A single cell is dug if it is hidden and chorded if it is a number, or has its
// flag set or removed. A range touches only hidden cells without a flag; one to
// be flagged that has no such cell loses its flags. On a new board the first dig
// goes before any flag. The caller plays the moves in order until the game ends,
// and skips those that the game refuses because a cascade got there first.
func PlanWithSkips(v View, entries []Entry) ([]Move, []Skip, error) {
	if len(entries) == 0 {
		return nil, nil, &CellError{Err: ErrNoEffect}
	}
	p := listPlan{
		before:  v,
		view:    View{v.Level, slices.Clone(v.Faces)},
		dug:     newCellSet(v.Level),
		toggled: newCellSet(v.Level),
	}
	for _, e := range entries {
		if err := p.add(e); err != nil {
			return nil, nil, err
		}
	}
	if !slices.ContainsFunc(v.Faces, Face.Number) {
		first := slices.IndexFunc(p.moves, func(m Move) bool { return m.Action == Open })
		if first < 0 {
			return nil, nil, &CellError{entries[0].Area.First, ErrNotStarted}
		}
		p.moves = slices.Concat(p.moves[first:first+1], p.moves[:first], p.moves[first+1:])
	}
	if len(p.moves) == 0 {
		telling := slices.IndexFunc(p.skips, func(s Skip) bool { return !errors.Is(s.Err, ErrNoEffect) })
		return nil, nil, &p.skips[max(telling, 0)].CellError
	}
	// A number may be typed again once its flags are set.
	return p.moves, slices.DeleteFunc(p.skips, func(s Skip) bool {
		return errors.Is(s.Err, ErrFlagCount) && slices.Contains(p.moves, Move{Chord, s.Cell})
	}), nil
}

// listPlan follows a list as far as that can be done without opening anything.
type listPlan struct {
	// view has the flags as the moves so far leave them.
	before, view View
	dug, toggled cellSet
	moves        []Move
	skips        []Skip
}

func (p *listPlan) add(e Entry) error {
	for _, corner := range []Cell{e.Area.First, e.Area.Last} {
		if !p.view.Level.Area().Contains(corner) {
			return &CellError{corner, ErrOffBoard}
		}
	}
	cells := slices.Collect(e.Area.Cells())
	shows := func(f Face) bool { return slices.ContainsFunc(cells, func(c Cell) bool { return p.before.At(c) == f }) }
	if e.Flag && shows(Flagged) && !shows(Hidden) {
		e.Only = Unflag
	}
	why, done := CellError{e.Area.First, ErrNoEffect}, false
	for _, c := range cells {
		switch err := p.cell(e, c); {
		case err == nil:
			done = true
		case errors.Is(err, ErrFlagged) && e.single():
			return &CellError{c, err}
		case errors.Is(why.Err, ErrNoEffect) && !errors.Is(err, ErrNoEffect):
			why = CellError{c, err}
		}
	}
	if !done {
		p.skips = append(p.skips, Skip{e.Area, why, p.view.Beside(why.Cell, Flagged)})
	}
	return nil
}

// cell plans one cell of an entry, or says why it cannot. To repeat what an
// earlier entry asked for is no fault.
func (p *listPlan) cell(e Entry, c Cell) error {
	i := p.view.Level.Index(c)
	switch face := p.view.Faces[i]; {
	case e.Flag:
		return p.flag(e, c)
	case face.Number() && (e.single() || e.Only == Chord):
		return p.chord(c)
	case e.Only == Chord:
		return ErrNoNumber
	case face == Flagged:
		return ErrFlagged
	case face != Hidden:
		return ErrNoEffect
	case !p.dug.has(i):
		p.dug.add(i)
		p.moves = append(p.moves, Move{Open, c})
	}
	return nil
}

func (p *listPlan) flag(e Entry, c Cell) error {
	i := p.view.Level.Index(c)
	switch face := &p.view.Faces[i]; {
	case p.dug.has(i), *face != Hidden && *face != Flagged:
		return ErrNoEffect
	case *face == Flagged && e.Only == Unflag:
		*face, p.moves = Hidden, append(p.moves, Move{Unflag, c})
	case p.toggled.has(i), *face == Flagged:
		return nil
	case e.Only == Unflag:
		return ErrNoFlag
	default:
		*face, p.moves = Flagged, append(p.moves, Move{Flag, c})
	}
	p.toggled.add(i)
	return nil
}

func (p *listPlan) chord(number Cell) error {
	var hidden []int
	for c := range p.view.Level.Around(number).Cells() {
		if i := p.view.Level.Index(c); p.view.Faces[i] == Hidden {
			hidden = append(hidden, i)
		}
	}
	switch {
	case len(hidden) == 0:
		return ErrNoEffect
	case !slices.ContainsFunc(hidden, func(i int) bool { return !p.dug.has(i) }):
		return nil
	case !p.view.satisfied(number):
		return ErrFlagCount
	}
	for _, i := range hidden {
		p.dug.add(i)
	}
	p.moves = append(p.moves, Move{Chord, number})
	return nil
}
