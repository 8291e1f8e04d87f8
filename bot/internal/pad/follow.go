package pad

import (
	"slices"

	"pegmine/engine/minesweeper"
)

// edge lists the hidden, unflagged cells that touch an open one. If flags wall
// the open area in, it lists all the hidden cells.
func edge(v minesweeper.View) []minesweeper.Cell {
	var touching, hidden []minesweeper.Cell
	for c := range v.Level.Area().Cells() {
		if v.At(c) != minesweeper.Hidden {
			continue
		}
		if onEdge(v, c) {
			touching = append(touching, c)
		} else if touching == nil {
			hidden = append(hidden, c)
		}
	}
	if touching == nil {
		return hidden
	}
	return touching
}

func onEdge(v minesweeper.View, c minesweeper.Cell) bool {
	for n := range v.Level.Around(c).Cells() {
		if v.At(n).Number() {
			return v.At(c) == minesweeper.Hidden
		}
	}
	return false
}

func distance(a, b minesweeper.Cell) int {
	x, y := a.Column-b.Column, a.Row-b.Row
	return x*x + y*y
}

func nearest(cells []minesweeper.Cell, to minesweeper.Cell) minesweeper.Cell {
	return slices.MinFunc(cells, func(a, b minesweeper.Cell) int { return distance(a, to) - distance(b, to) })
}

// Follow is where the pad goes after a move on the cell last.
func Follow(v minesweeper.View, pad minesweeper.Area, last minesweeper.Cell) minesweeper.Area {
	for c := range pad.Cells() {
		if pad.Contains(last) && onEdge(v, c) {
			return pad
		}
	}
	if cells := edge(v); cells != nil {
		return Around(v.Level, nearest(cells, last))
	}
	return pad
}

// NextEdge is the next stop of a tour that covers the whole edge of the open area.
func NextEdge(v minesweeper.View, pad minesweeper.Area) minesweeper.Area {
	var stops []minesweeper.Area
	var from minesweeper.Cell
	for left := edge(v); len(left) > 0; {
		from = nearest(left, from)
		stop := Around(v.Level, from)
		stops, left = append(stops, stop), slices.DeleteFunc(left, stop.Contains)
	}
	if stops == nil {
		return pad
	}
	if i := slices.Index(stops, pad); i >= 0 {
		return stops[(i+1)%len(stops)]
	}
	return slices.MinFunc(stops, func(a, b minesweeper.Area) int { return distance(a.First, pad.First) - distance(b.First, pad.First) })
}
