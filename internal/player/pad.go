package player

import (
	"slices"
	"strings"

	"pegmine/engine/minesweeper"
	"pegmine/internal/standin/chat"
)

// Reach brings a cell onto the pad through the Move pane.
func (p *Player) Reach(c minesweeper.Cell) Reply {
	p.t.Helper()
	reply := p.Press("move").Shows()
	for range 3 { // the largest boards are chosen from in steps
		places := Places(p.Message)
		if i := slices.IndexFunc(places, func(place Control) bool { return place.Area().Contains(c) }); i >= 0 {
			reply = p.press(places[i].Component).Shows()
		}
	}
	pad, ok := Pad(p.Message)
	if _, shown := p.Minefield().Faces[c]; !ok || !pad.Contains(c) || !shown {
		p.t.Fatalf("Move did not lead to %v:\n%s", c, reply)
	}
	return reply
}

// last is the last cell of the place that a button of the Move pane leads to.
func (c Control) last() minesweeper.Cell {
	const padColumns, padRows = 5, 4
	if cell, ok := minesweeper.ParseCell(strings.Split(c.args, ":")[1]); ok {
		return cell
	}
	return minesweeper.Cell{Column: c.Cell().Column + padColumns - 1, Row: c.Cell().Row + padRows - 1}
}

// Area is the place that a button of the Move pane leads to.
func (c Control) Area() minesweeper.Area { return minesweeper.Area{First: c.Cell(), Last: c.last()} }

// CellButton returns the button of any cell, open or not, after bringing it onto the pad if need be.
func (p *Player) CellButton(c minesweeper.Cell) chat.Component {
	p.t.Helper()
	if pad, ok := Pad(p.Message); !ok || !pad.Contains(c) {
		p.Reach(c)
	}
	return Controls(p.Message, func(b Control) bool { return b.isCell() && b.Cell() == c })[0].Component
}

// Tap presses a cell's button.
func (p *Player) Tap(c minesweeper.Cell) Reply {
	p.t.Helper()
	return p.press(p.CellButton(c))
}

// Names writes cells as a player types them.
func Names(cells ...minesweeper.Cell) string {
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = c.String()
	}
	return strings.Join(names, " ")
}
