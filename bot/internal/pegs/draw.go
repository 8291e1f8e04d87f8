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

func (g *board) Draw(s render.Style, bar *puzzle.Toolbar) (d puzzle.Drawing) {
	draft := &g.draft
	if g.game.Over() {
		if draft = nil; g.game.View().Code.Answer != nil {
			d.Notes = []string{s.Fill("pegs.code", locales.Vars{"Row": s.Row(g.game.View().Code.Answer)})}
		}
	} else if g.shared() {
		draft, d.Notes = &codebreaker.Draft{Row: make(codebreaker.Row, g.level.Pegs), Hole: -1}, g.drafts(s)
	}
	fitted, rows := s.Fit(g.level, g.turns(), draft)
	exact, misplaced := fitted.ClueSigns()
	d.Board = rows
	d.Legend = []string{ui.Dots(exact+" "+s.Text("pegs.exact"), misplaced+" "+s.Text("pegs.misplaced")), repeatRule(s, g.level)}
	if g.game.Over() {
		return d
	}
	d.Status = s.Fill("pegs.row", locales.Vars{"Row": s.Number(g.rowNumber()), "Rows": s.Number(g.level.Rows)})
	if len(g.turns()) == 0 {
		d.Notes = slices.Insert(d.Notes, 0, s.Text("pegs.aim"))
	}
	switch d.Choosing = g.pane != palette; g.pane {
	case palette:
		d.Rows = append(append(g.holes(s), g.colours(s)...), g.controls(s, bar))
	case copyRow:
		d.Rows, d.Notes = g.rowsToCopy(s, bar), append(d.Notes, s.Text("copy.row"))
	case copyPeg:
		d.Rows, d.Notes = g.pegsToCopy(s, bar), append(d.Notes, s.Fill("copy.peg", locales.Vars{"Hole": s.Number(g.draft.Hole + 1)}))
	}
	return d
}

// shownDrafts is how many players' rows a shared board shows.
const shownDrafts = 4

func (g *board) drafts(s render.Style) []string {
	byPlayer := map[store.ID]string{}
	for _, seat := range g.game.Seats {
		draft, err := codebreaker.RestoreDraft(g.level, puzzle.ReadMemo(seat.Controls).State)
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
	args := append(make([]string, 0, 3), strconv.Itoa(g.rowNumber()))
	for _, n := range numbers {
		args = append(args, strconv.Itoa(n))
	}
	return g.presses.ID(verb, args...)
}

// holes are blue, and the palette is grey, so that neither passes for the other.
func (g *board) holes(s render.Style) []ui.Row {
	buttons := make(ui.Row, g.level.Pegs)
	for hole, peg := range g.draft.Row {
		b, verb := ui.Primary(ui.Button("", "", strconv.Itoa(hole+1))), verbTap
		if !g.shared() {
			b, verb = ui.Primary(s.HoleButton(g.draft, hole)), verbHole
			if hole == g.draft.Hole && peg != codebreaker.Empty {
				verb = verbClear
			}
			// A tile marks the chosen hole even when it is full. An emoji cannot.
			if hole == g.draft.Hole && b.Emoji.ID == "" {
				b.Style = discordgo.SuccessButton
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
	if !g.building {
		confirm = ui.Careful(confirm)
	}
	if bar.Extra != nil {
		return bar.Row(confirm, bar.Button(*bar.Extra))
	}
	return bar.Row(confirm, ui.Unless(len(g.turns()) == 0, bar.Button(puzzle.Tool{ID: g.id(verbCopy), Name: "button.copy"})))
}

func (g *board) rowsToCopy(s render.Style, bar *puzzle.Toolbar) []ui.Row {
	var buttons ui.Row
	var options []discordgo.SelectMenuOption
	for i, turn := range g.turns() {
		number := strconv.Itoa(i + 1)
		buttons = append(buttons, ui.Button(g.id(verbRow, i+1), "", number))
		options = append(options, ui.Pick(number, number+" · "+s.Unicode().Row(turn.Guess), false))
	}
	return append(ui.Rows(append(buttons, g.back(bar))...), ui.Select(g.id(verbPick), s.Text("copy.pick"), options))
}

func (g *board) pegsToCopy(s render.Style, bar *puzzle.Toolbar) []ui.Row {
	var buttons ui.Row
	for hole, peg := range g.picked {
		b := s.PegButton(peg)
		b.CustomID = g.id(verbPeg, int(peg), hole+1)
		buttons = append(buttons, ui.Unless(peg == codebreaker.Empty, b))
	}
	return append(ui.Rows(buttons...), ui.Row{g.back(bar)})
}

func (g *board) back(bar *puzzle.Toolbar) discordgo.Button {
	return bar.Button(puzzle.Tool{ID: g.id(verbBack), Name: "button.back"})
}
