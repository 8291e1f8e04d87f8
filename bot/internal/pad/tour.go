package pad

import (
	"slices"

	"pegmine/engine/minesweeper"
)

// NextEdge is the next stop of a tour that covers the whole edge of the open
// area. The tour depends on the view alone, so the pad itself says how far it
// has got. A pad that is not on it joins at the nearest place that it lacks.
func NextEdge(v minesweeper.View, pad minesweeper.Area) minesweeper.Area {
	l, grounds := v.Level, make([]ground, len(v.Faces))
	for c := range l.Area().Cells() {
		grounds[l.Index(c)] = groundOf(v, c)
	}
	legs := []ground{edge, leftover}
	if !slices.Contains(grounds, edge) {
		legs[0] = inland
	}
	stops := tour(l, slices.Clone(grounds), legs)
	if i := slices.Index(stops, pad); i >= 0 {
		return stops[(i+1)%len(stops)]
	}
	middle := minesweeper.Cell{Column: pad.First.Column + Columns/2, Row: pad.First.Row + Rows/2}
	for _, g := range legs {
		lacks := cellTest(func(c minesweeper.Cell) bool { return grounds[l.Index(c)] == g && !pad.Contains(c) })
		if c, ok := lacks.nearest(l, middle); ok {
			return stops[slices.IndexFunc(stops, func(stop minesweeper.Area) bool { return stop.Contains(c) })]
		}
	}
	return pad
}

// tour covers each ground of legs in turn, and settles what it has covered. Every
// stop holds a cell that no earlier one does, so no two are alike.
func tour(l minesweeper.Level, grounds []ground, legs []ground) (stops []minesweeper.Area) {
	var from minesweeper.Cell
	for _, g := range legs {
		left := cellTest(func(c minesweeper.Cell) bool { return grounds[l.Index(c)] == g })
		for c, ok := left.nearest(l, from); ok; c, ok = left.nearest(l, from) {
			stop := left.frame(l, c)
			for covered := range stop.Cells() {
				grounds[l.Index(covered)] = settled
			}
			stops, from = append(stops, stop), c
		}
	}
	return stops
}
