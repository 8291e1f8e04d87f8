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
	for range 2 { // the columns and then the rows, or both at once
		places := Places(p.Message)
		if i := slices.IndexFunc(places, func(place Control) bool { return place.leadsTo(c) }); i >= 0 {
			reply = p.press(places[i].Component).Shows()
		}
	}
	pad, ok := Pad(p.Message)
	if _, shown := p.Minefield().Faces[c]; !ok || !pad.Contains(c) || !shown {
		p.t.Fatalf("Move did not lead to %v:\n%s", c, reply)
	}
	return reply
}

// leadsTo reports whether a place is the first that can take in a cell, when places are tried in reading order.
func (c Control) leadsTo(cell minesweeper.Cell) bool {
	const padColumns, padRows = 5, 4
	first := c.Cell()
	return cell.Column < first.Column+padColumns && (c.Name == "columns" || cell.Row < first.Row+padRows)
}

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
