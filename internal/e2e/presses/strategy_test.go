package presses

import (
	"cmp"
	"slices"

	"pegmine/engine/minesweeper"
)

// sight is what the messages have shown.
type sight struct {
	view     minesweeper.View
	pad      minesweeper.Area
	flagMode bool
}

// intent is what a press is for.
type intent int

const (
	act intent = iota
	switchMode
	tryEdge
	travel
	intents
)

// habit says which of the mines that it proves a player flags.
type habit string

const (
	tidy    habit = "tidy"    // all
	thrifty habit = "thrifty" // those beside a number that has a cell left to open
)

// strategy plays as a sensible person does. It is a yardstick: tune the pad, and
// leave this alone.
type strategy struct {
	habit habit
	// triedEdge says that the last press was Edge.
	triedEdge bool
	// edgeBalance is how often Edge has led to something to do, less how often it has not.
	edgeBalance int
}

// patience is how far Edge may fall behind before the player stops trying it.
// A hit saves at least one press over Move, and a miss wastes one.
const patience = 2

// next decides on a press, and names the move that it is made for.
func (p *strategy) next(s sight) (intent, minesweeper.Move) {
	moves := proved(s.view)
	if p.habit == thrifty {
		moves = slices.DeleteFunc(moves, func(m minesweeper.Move) bool { return m.Action == minesweeper.Flag && !helps(s.view, m.Cell) })
	}
	sure := len(moves) > 0
	if !sure {
		moves = guesses(s.view)
	}
	// Of moves that rank alike this takes the first, so single numbers come before pairs.
	best := slices.MinFunc(moves, func(a, b minesweeper.Move) int {
		return cmp.Or(s.distance(a.Cell)-s.distance(b.Cell), s.switches(a)-s.switches(b), s.opens(b)-s.opens(a))
	})
	here, afterEdge := s.pad.Contains(best.Cell), p.triedEdge
	p.triedEdge = false
	if afterEdge && here {
		p.edgeBalance++
	} else if afterEdge {
		p.edgeBalance--
	}
	switch {
	case here && s.switches(best) == 0:
		return act, best
	case here:
		return switchMode, best
	case sure && !afterEdge && p.edgeBalance > -patience:
		// Nobody can foresee where Edge leads, so it gets one try.
		p.triedEdge = true
		return tryEdge, best
	}
	return travel, best
}

// distance is how many columns and rows a cell lies off the pad.
func (s sight) distance(c minesweeper.Cell) int {
	return max(0, s.pad.First.Column-c.Column, c.Column-s.pad.Last.Column) + max(0, s.pad.First.Row-c.Row, c.Row-s.pad.Last.Row)
}

// switches is how many changes of mode a move needs. A chord works in both modes.
func (s sight) switches(m minesweeper.Move) int {
	if m.Action == minesweeper.Chord || (m.Action == minesweeper.Flag) == s.flagMode {
		return 0
	}
	return 1
}

// opens is how many cells a move is sure to open. Taking the most keeps the
// count of actions from being padded with cells that one chord would open.
func (s sight) opens(m minesweeper.Move) int {
	switch m.Action {
	case minesweeper.Chord:
		return s.view.Beside(m.Cell, minesweeper.Hidden)
	case minesweeper.Open:
		return 1
	}
	return 0
}

// arrows are the Move pane's steps left, up, down and right, which a person knows after one use.
var arrows = []struct {
	button        string
	columns, rows int
}{{"step 0", -3, 0}, {"step 1", 0, -2}, {"step 2", 0, 2}, {"step 3", 3, 0}}

// arrowTo is the arrow that brings a cell onto the pad, if one does.
func (s sight) arrowTo(c minesweeper.Cell) (button string, ok bool) {
	for _, a := range arrows {
		if s.pad.Contains(minesweeper.Cell{Column: c.Column - a.columns, Row: c.Row - a.rows}) {
			return a.button, true
		}
	}
	return "", false
}
