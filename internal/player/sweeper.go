package player

import (
	"slices"
	"strings"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
)

// Sweeper plays one game of Minesweeper from what its messages have shown so far.
type Sweeper struct {
	// View has every number that has been seen. Any other cell is Hidden, even if
	// a cascade has opened it out of sight.
	View minesweeper.View
	// Guesses counts the openings after the first that logic did not prove safe.
	Guesses int

	p     *Player
	hands Hands
	odds  []float64
	last  Reply
}

// Sweeper takes up the running game on the player's message, which MineLevel must be able to read.
func (p *Player) Sweeper(hands Hands) *Sweeper {
	p.t.Helper()
	return &Sweeper{View: minesweeper.New(p.MineLevel()).View(), p: p, hands: hands}
}

// Look reads the player's message, and works out the odds if it shows anything new.
func (s *Sweeper) Look() {
	s.p.t.Helper()
	learnt := false
	for c, face := range s.p.Minefield().Faces {
		if known := s.View.At(c); known.Number() && known != face {
			s.p.t.Fatalf("%v showed %d before:\n%s", c, known, Describe(s.p.Message))
		} else if face.Number() && known != face {
			s.View.Faces[s.View.Level.Index(c)], learnt = face, true
		}
	}
	if learnt && Status(s.p.Message) == engine.Running {
		odds, err := minesweeper.Chances(s.p.t.Context(), s.View)
		if err != nil {
			s.p.t.Fatalf("no layout fits the numbers (%v):\n%s", err, Describe(s.p.Message))
		}
		s.odds = odds.Chance
	}
}

// Safe lists the cells that are proved safe and whose numbers have not been seen.
func (s *Sweeper) Safe() []minesweeper.Cell { return s.withChance(0) }

// Mines lists the cells that are proved to be mines.
func (s *Sweeper) Mines() []minesweeper.Cell { return s.withChance(1) }

func (s *Sweeper) chance(c minesweeper.Cell) float64 { return s.odds[s.View.Level.Index(c)] }

func (s *Sweeper) withChance(chance float64) []minesweeper.Cell {
	return slices.DeleteFunc(s.unseen(), func(c minesweeper.Cell) bool { return s.odds == nil || s.chance(c) != chance })
}

func (s *Sweeper) unseen() []minesweeper.Cell {
	return slices.DeleteFunc(slices.Collect(s.View.Level.Area().Cells()), func(c minesweeper.Cell) bool { return s.View.At(c).Number() })
}

// Step makes the first opening, opens safe cells, goes to look at some, or else
// takes the best guess. It reports whether the game goes on.
func (s *Sweeper) Step() bool {
	s.p.t.Helper()
	return s.step(slices.Min)
}

// Sweep steps to the end of the game, and returns the last answer.
func (s *Sweeper) Sweep() Reply {
	s.p.t.Helper()
	for s.Step() {
	}
	return s.last
}

// Explode opens the likeliest mines until one goes off, and returns the last answer.
func (s *Sweeper) Explode() Reply {
	s.p.t.Helper()
	for s.step(slices.Max) {
	}
	return s.last
}

func (s *Sweeper) step(choose func([]float64) float64) bool {
	s.p.t.Helper()
	s.Look()
	if s.odds == nil {
		s.open([]minesweeper.Cell{{Column: s.View.Level.Columns / 2, Row: s.View.Level.Rows / 2}})
	} else {
		var chances []float64
		for _, c := range s.unseen() {
			chances = append(chances, s.chance(c))
		}
		s.open(s.withChance(choose(chances)))
	}
	s.Look()
	return Status(s.p.Message) == engine.Running
}

// open opens those of the cells that are at hand, or else moves towards them.
func (s *Sweeper) open(cells []minesweeper.Cell) {
	s.p.t.Helper()
	field := s.p.Minefield()
	var names []string
	for _, c := range cells {
		if field.Faces[c] == minesweeper.Hidden && (s.hands == Typing || s.p.Can(c.String())) {
			names = append(names, c.String())
		}
	}
	if names == nil {
		s.last = s.p.Reach(s.crowded(cells))
		return
	}
	if s.odds != nil && s.chance(cells[0]) > 0 {
		names = names[:1]
		s.Guesses++
	}
	if s.hands == Typing {
		s.last = s.p.Run("dig", "cells", strings.Join(names, " ")).Shows()
	} else {
		s.last = s.p.Press(names[0]).Shows()
	}
	if c, _ := minesweeper.ParseCell(names[0]); s.p.Minefield().Faces[c] == minesweeper.Hidden {
		s.p.t.Fatalf("%v did not open:\n%s", c, s.last)
	}
}

// crowded is the cell that has most of the others near it, so that one look shows many.
func (s *Sweeper) crowded(cells []minesweeper.Cell) (best minesweeper.Cell) {
	const near = 3
	most := 0
	for _, c := range cells {
		area := minesweeper.Area{
			First: minesweeper.Cell{Column: c.Column - near, Row: c.Row - near},
			Last:  minesweeper.Cell{Column: c.Column + near, Row: c.Row + near},
		}
		count := 0
		for _, other := range cells {
			if area.Contains(other) {
				count++
			}
		}
		if count > most {
			best, most = c, count
		}
	}
	return best
}
