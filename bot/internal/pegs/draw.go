package pegs

import (
	"maps"
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/codebreaker"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

func (g *board) Draw(s render.Style, bar *puzzle.Toolbar) puzzle.Drawing {
	exact, misplaced := s.ClueSigns()
	d := puzzle.Drawing{Legend: []string{exact + " " + s.Text("pegs.exact") + " + " + misplaced + " " + s.Text("pegs.misplaced"), repeatRule(s, g.level)}}
	if g.game.Over() {
		d.Board = s.Turns(g.level, g.turns(), nil)
		d.Notes = []string{s.Fill("pegs.code", locales.Vars{"Row": s.Row(g.game.View().Code.Answer)})}
		return d
	}
	d.Status = s.Fill("pegs.row", locales.Vars{"Row": s.Number(g.rowNumber()), "Rows": s.Number(g.level.Rows)})
	draft := g.draft
	if g.shared() {
		draft, d.Notes = codebreaker.Draft{Row: make(codebreaker.Row, g.level.Pegs), Hole: -1}, g.drafts(s)
	}
	d.Board = s.Turns(g.level, g.turns(), &draft)
	switch g.pane {
	case palette:
		d.Rows = append(append(g.holes(s), g.colours(s)...), g.controls(s, bar))
	case copyRow:
		d.Rows, d.Notes = g.rowsToCopy(s), append(d.Notes, s.Text("copy.row"))
	case copyPeg:
		d.Rows, d.Notes = g.pegsToCopy(s, bar), append(d.Notes, s.Text("copy.peg"))
	}
	return d
}

// shownDrafts is how many players' rows a shared board shows.
const shownDrafts = 4

func (g *board) drafts(s render.Style) []string {
	byPlayer := map[store.ID]string{}
	for _, seat := range g.game.Seats {
		draft, err := codebreaker.RestoreDraft(g.level, seat.Controls)
		if err == nil && (!draft.Row.Blank() || draft.Hole > 0) && len(byPlayer) < shownDrafts {
			byPlayer[seat.Player] = s.Draft(draft) + " · " + puzzle.PlayerName(s, seat.Name)
		}
	}
	// In the order of the seats, the lines would swap with each press.
	var lines []string
	for _, player := range slices.Sorted(maps.Keys(byPlayer)) {
		lines = append(lines, byPlayer[player])
	}
	return lines
}

func (g *board) id(verb puzzle.Verb, numbers ...int) string {
	args := []string{strconv.Itoa(g.rowNumber())}
	for _, n := range numbers {
		args = append(args, strconv.Itoa(n))
	}
	return puzzle.PressID(g.game.ID, verb, args...)
}

func (g *board) holes(s render.Style) []ui.Row {
	buttons := make(ui.Row, g.level.Pegs)
	for hole, peg := range g.draft.Row {
		b, verb := ui.Button("", "", strconv.Itoa(hole+1)), verbTap
		if !g.shared() {
			verb = verbHole
			if peg != codebreaker.Empty {
				b = s.PegButton(peg)
			}
			if hole == g.draft.Hole {
				if b = ui.Primary(b); peg != codebreaker.Empty {
					verb = verbClear
				}
			}
		}
		b.CustomID = g.id(verb, hole+1)
		buttons[hole] = b
	}
	return ui.Rows(buttons...)
}

func (g *board) colours(s render.Style) []ui.Row {
	buttons := make(ui.Row, g.level.Colours)
	for i := range buttons {
		b := s.PegButton(codebreaker.Peg(i + 1))
		b.CustomID = g.id(verbPeg, i+1)
		buttons[i] = b
	}
	return ui.Rows(buttons...)
}

// controls keeps confirm enabled on an empty row: a quick player presses it
// before the pegs have been drawn.
func (g *board) controls(s render.Style, bar *puzzle.Toolbar) ui.Row {
	confirm := ui.Button(g.id(verbConfirm), "", s.Text("button.confirm"))
	confirm.Style = discordgo.SuccessButton
	return bar.Row(confirm, ui.Unless(len(g.turns()) == 0, ui.Button(g.id(verbCopy), "", s.Text("button.copy"))))
}

func (g *board) rowsToCopy(s render.Style) []ui.Row {
	var buttons ui.Row
	var options []discordgo.SelectMenuOption
	for i, turn := range g.turns() {
		number := strconv.Itoa(i + 1)
		buttons = append(buttons, ui.Button(g.id(verbRow, i+1), "", number))
		options = append(options, ui.Pick(number, number+" · "+s.Row(turn.Guess), false))
	}
	return append(ui.Rows(append(buttons, puzzle.Button(s, g.id(verbBack), "button.back"))...), ui.Select(g.id(verbPick), s.Text("copy.pick"), options))
}

func (g *board) pegsToCopy(s render.Style, bar *puzzle.Toolbar) []ui.Row {
	var buttons ui.Row
	for hole, peg := range g.picked {
		b := s.PegButton(peg)
		b.CustomID = g.id(verbPeg, int(peg), hole+1)
		buttons = append(buttons, ui.Unless(peg == codebreaker.Empty, b))
	}
	return append(ui.Rows(buttons...), ui.Row{bar.Button(g.id(verbBack), "button.back")})
}
