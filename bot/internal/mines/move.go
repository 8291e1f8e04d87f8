package mines

import (
	"strconv"

	"pegmine/bot/internal/pad"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/minesweeper"
	"pegmine/render"
)

// arrows move the pad by a little less than its own size.
var arrows = []struct {
	emoji        string
	right, below int
}{{"⬅️", -1, 0}, {"⬆️", 0, -1}, {"⬇️", 0, 1}, {"➡️", 1, 0}}

func (g *board) stepped(arrow int) minesweeper.Area {
	a, first := arrows[arrow], g.pad.First
	return pad.At(g.level, minesweeper.Cell{Column: first.Column + a.right*(pad.Columns-2), Row: first.Row + a.below*(pad.Rows-2)})
}

// pressMove handles the buttons of the Move pane, which stays open until a place or a view is chosen.
func (g *board) pressMove(verb puzzle.Verb, args ui.Args) error {
	area := g.level.Area()
	first, hasFirst := g.cell(args.Text(0))
	last, hasLast := g.cell(args.Text(1))
	switch n := args.Int(0); {
	case verb == verbMove:
	case verb == verbStep && n >= 0 && n < len(arrows):
		g.pad = g.stepped(n)
	case verb == verbZoom:
		if g.zoom = pictured; args.Bool(0) {
			g.zoom = closeUp
		}
		return nil
	case verb == verbArea && hasFirst && hasLast && first.Column <= last.Column && first.Row <= last.Row:
		area = minesweeper.Area{First: first, Last: last}
	case verb == verbColumns && hasFirst:
		g.pad = pad.At(g.level, first)
		area.First.Column, area.Last.Column = g.pad.First.Column, g.pad.Last.Column
	case verb == verbPad && hasFirst:
		g.pad = pad.At(g.level, first)
		return nil
	default:
		return ui.ErrUnknown
	}
	g.choosing = &area
	return nil
}

// spansInRow is how many labels such as A1–E4 a phone shows side by side.
const spansInRow = 3

// movePane is a grid of areas, which a picture numbers, and under it the arrows.
func (g *board) movePane(s render.Style, bar *puzzle.Toolbar, picture bool) (rows []ui.Row, places []render.Place) {
	// The first step keeps a row for the switch between picture and close-up.
	whole, height := *g.choosing == g.level.Area(), ui.MaxRows-1
	if whole {
		height--
	}
	for _, line := range pad.Split(*g.choosing, ui.RowLength, height) {
		var row ui.Row
		for _, area := range line {
			id, label := g.presses.ID(verbArea, area.First.String(), area.Last.String(), "map"), span(area)
			if pad.Fits(area) {
				id = g.presses.ID(verbPad, pad.Over(g.level, area).First.String(), "map")
			}
			if picture {
				label = strconv.Itoa(len(places) + 1)
				places = append(places, render.Place{Area: area, Label: label})
			} else if len(line) > spansInRow && s.Board != render.BoardWords {
				label = area.First.String()
			}
			row = append(row, ui.Button(id, "", label))
		}
		rows = append(rows, row)
	}
	var steps ui.Row
	for i, a := range arrows {
		steps = append(steps, ui.Unless(g.stepped(i) == g.pad, ui.Primary(ui.Button(g.presses.ID(verbStep, strconv.Itoa(i)), a.emoji, ""))))
	}
	rows = append(rows, append(steps, bar.Button(puzzle.Tool{ID: g.presses.ID(verbBack), Name: "button.back"})))
	switch {
	case !whole || s.Board != render.BoardBoth || !g.partial(s):
	case g.playsOnPicture(s):
		rows = append(rows, ui.Row{puzzle.Button(s, g.presses.ID(verbZoom, ui.BoolArg(true)), "button.close-up")})
	default:
		rows = append(rows, ui.Row{puzzle.Button(s, g.presses.ID(verbZoom, ui.BoolArg(false)), "button.picture")})
	}
	return rows, places
}
