package minesweeper

import (
	"errors"
	"fmt"
	"slices"
)

// CellError refuses a typed list because of one cell. It is returned as a pointer.
type CellError struct {
	Cell Cell
	// Err is ErrFlagged, ErrFlagCount, ErrNotStarted or ErrNoEffect, or
	// ErrOffBoard for entries that were read for another level.
	Err error
}

func (e *CellError) Error() string { return fmt.Sprintf("%v: %v", e.Cell, e.Err) }

// Unwrap returns Err.
func (e *CellError) Unwrap() error { return e.Err }

// Plan turns a typed list into moves, or returns a *CellError. It sees only the
// view, so a refusal tells nothing of the hidden cells.
//
// A single cell is dug if it is hidden and chorded if it is a number, or has its
// flag set or removed. A range touches only hidden cells without a flag. The
// caller plays the moves in order until the game ends, and skips those that the
// game refuses because a cascade got there first.
func Plan(v View, entries []Entry) ([]Move, error) {
	if len(entries) == 0 {
		return nil, &CellError{Err: ErrNoEffect}
	}
	first := entries[0].Area.First
	if entries[0].Flag && !slices.ContainsFunc(v.Faces, Face.Number) {
		return nil, &CellError{first, ErrNotStarted}
	}
	p := listPlan{
		view:    View{v.Level, slices.Clone(v.Faces)},
		dug:     newCellSet(v.Level),
		toggled: newCellSet(v.Level),
		idle:    CellError{first, ErrNoEffect},
	}
	for _, e := range entries {
		if err := p.add(e); err != nil {
			return nil, err
		}
	}
	if len(p.moves) == 0 {
		return nil, &p.idle
	}
	return p.moves, nil
}

// listPlan follows a list as far as that can be done without opening anything.
type listPlan struct {
	// view has the flags as the moves so far leave them.
	view         View
	dug, toggled cellSet
	moves        []Move
	// idle is the refusal if the list comes to nothing.
	idle CellError
}

func (p *listPlan) add(e Entry) error {
	for _, corner := range []Cell{e.Area.First, e.Area.Last} {
		if !p.view.Level.Area().Contains(corner) {
			return &CellError{corner, ErrOffBoard}
		}
	}
	for c := range e.Area.Cells() {
		i := p.view.Level.Index(c)
		switch face := p.view.Faces[i]; {
		case face == Flagged && !e.single() && errors.Is(p.idle.Err, ErrNoEffect):
			p.idle = CellError{c, ErrFlagged}
		case p.dug.has(i), face != Hidden && !e.single():
		case e.Flag:
			p.toggle(c)
		case face == Flagged:
			return &CellError{c, ErrFlagged}
		case face == Hidden:
			p.dug.add(i)
			p.moves = append(p.moves, Move{Open, c})
		case face.Number():
			p.chord(c)
		}
	}
	return nil
}

func (p *listPlan) toggle(c Cell) {
	i := p.view.Level.Index(c)
	switch face := &p.view.Faces[i]; {
	case p.toggled.has(i):
	case *face == Hidden:
		*face, p.moves = Flagged, append(p.moves, Move{Flag, c})
	case *face == Flagged:
		*face, p.moves = Hidden, append(p.moves, Move{Unflag, c})
	}
	p.toggled.add(i)
}

func (p *listPlan) chord(number Cell) {
	var hidden []int
	for c := range p.view.Level.Around(number).Cells() {
		if i := p.view.Level.Index(c); p.view.Faces[i] == Hidden && !p.dug.has(i) {
			hidden = append(hidden, i)
		}
	}
	switch {
	case len(hidden) == 0:
	case p.view.Beside(number, Flagged) == int(p.view.At(number)):
		for _, i := range hidden {
			p.dug.add(i)
		}
		p.moves = append(p.moves, Move{Chord, number})
	case errors.Is(p.idle.Err, ErrNoEffect):
		p.idle = CellError{number, ErrFlagCount}
	}
}
