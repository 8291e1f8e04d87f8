package presses

import (
	"slices"

	"pegmine/engine/minesweeper"
)

// clue is a number that still touches hidden cells, and the mines among them.
type clue struct {
	at     minesweeper.Cell
	hidden []minesweeper.Cell
	mines  int
}

func clues(v minesweeper.View) []clue {
	var all []clue
	for at := range v.Level.Area().Cells() {
		if face := v.At(at); face == 0 || !face.Number() {
			continue
		}
		c := clue{at: at, mines: int(v.At(at)) - v.Beside(at, minesweeper.Flagged)}
		for n := range v.Level.Around(at).Cells() {
			if v.At(n) == minesweeper.Hidden {
				c.hidden = append(c.hidden, n)
			}
		}
		if c.hidden != nil {
			all = append(all, c)
		}
	}
	return all
}

// outside lists the clue's cells that another does not touch.
func (c clue) outside(other clue) []minesweeper.Cell {
	return slices.DeleteFunc(slices.Clone(c.hidden), func(n minesweeper.Cell) bool { return slices.Contains(other.hidden, n) })
}

// proved lists the moves that single numbers prove, then those that pairs of
// overlapping numbers do. It reasons from the flags on the board, one step deep.
func proved(v minesweeper.View) []minesweeper.Move {
	var moves []minesweeper.Move
	add := func(action minesweeper.Action, cells ...minesweeper.Cell) {
		for _, c := range cells {
			moves = append(moves, minesweeper.Move{Action: action, Cell: c})
		}
	}
	all := clues(v)
	for _, c := range all {
		switch c.mines {
		case 0:
			add(minesweeper.Chord, c.at)
			add(minesweeper.Open, c.hidden...)
		case len(c.hidden):
			add(minesweeper.Flag, c.hidden...)
		}
	}
	for _, a := range all {
		for _, b := range all {
			if max(a.at.Column-b.at.Column, b.at.Column-a.at.Column, a.at.Row-b.at.Row, b.at.Row-a.at.Row) > 2 {
				continue
			}
			// If a needs all its own cells to have so many more mines than b, b has none in its own.
			if own := a.outside(b); len(own) < len(a.hidden) && a.mines-b.mines == len(own) {
				add(minesweeper.Flag, own...)
				add(minesweeper.Open, b.outside(a)...)
			}
		}
	}
	return moves
}

// helps reports whether a mine touches a number that also touches a safe, hidden cell.
func helps(v minesweeper.View, mine minesweeper.Cell) bool {
	for n := range v.Level.Around(mine).Cells() {
		if face := v.At(n); face.Number() && int(face) < v.Beside(n, minesweeper.Flagged)+v.Beside(n, minesweeper.Hidden) {
			return true
		}
	}
	return false
}

// guesses lists the cells that look safest: by the worst number that touches
// them, or else by the mine counter.
func guesses(v minesweeper.View) []minesweeper.Move {
	risks := map[minesweeper.Cell]float64{}
	for _, c := range clues(v) {
		for _, n := range c.hidden {
			risks[n] = max(risks[n], float64(c.mines)/float64(len(c.hidden)))
		}
	}
	var hidden []minesweeper.Cell
	left := v.Level.Mines
	for c := range v.Level.Area().Cells() {
		if v.At(c) == minesweeper.Hidden {
			hidden = append(hidden, c)
		} else if v.At(c) == minesweeper.Flagged {
			left--
		}
	}
	var safest []minesweeper.Move
	least := 1.0
	for _, c := range hidden {
		risk, ok := risks[c]
		if !ok {
			risk = float64(left) / float64(len(hidden))
		}
		if risk < least {
			safest, least = nil, risk
		}
		if risk == least {
			safest = append(safest, minesweeper.Move{Action: minesweeper.Open, Cell: c})
		}
	}
	return safest
}
