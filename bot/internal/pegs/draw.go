package pegs

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

func (g *game) Draw(s render.Style, shared ...discordgo.MessageComponent) puzzle.Drawing {
	exact, misplaced := s.ClueSigns()
	d := puzzle.Drawing{Legend: []string{exact + " " + s.Text("pegs.exact") + " + " + misplaced + " " + s.Text("pegs.misplaced"), repeatRule(s, g.level)}}
	if g.Status() != engine.Running {
		d.Board = s.Turns(g.level, g.Turns(), nil)
		d.Notes = []string{s.Fill("pegs.code", locales.Vars{"Row": s.Row(g.Code())})}
		return d
	}
	d.Status = s.Fill("pegs.row", locales.Vars{"Row": s.Number(g.rowNumber()), "Rows": s.Number(g.level.Rows)})
	draft := g.draft
	if g.shared() {
		draft, d.Notes = codebreaker.Draft{Row: make(codebreaker.Row, g.level.Pegs), Hole: -1}, g.drafts(s)
	}
	d.Board = s.Turns(g.level, g.Turns(), &draft)
	switch g.pane {
	case palette:
		d.Rows = append(append(g.holes(s), g.colours(s)...), g.controls(s, shared))
	case copyRow:
		d.Rows, d.Notes = g.rowsToCopy(s), append(d.Notes, s.Text("copy.row"))
	case copyPeg:
		d.Rows, d.Notes = g.pegsToCopy(s), append(d.Notes, s.Text("copy.peg"))
	}
	return d
}

// shownDrafts is how many players' rows a shared board shows.
const shownDrafts = 4

func (g *game) drafts(s render.Style) []string {
	byPlayer := map[store.ID]string{}
	for _, seat := range g.table.Seats {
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

func (g *game) id(verb puzzle.Verb, numbers ...int) string {
	args := []string{strconv.Itoa(g.rowNumber())}
	for _, n := range numbers {
		args = append(args, strconv.Itoa(n))
	}
	return g.table.PressID(verb, args...)
}

func (g *game) holes(s render.Style) []chat.Row {
	buttons := make(chat.Row, g.level.Pegs)
	for hole, peg := range g.draft.Row {
		b, verb := chat.Button("", "", strconv.Itoa(hole+1)), verbTap
		if !g.shared() {
			verb = verbHole
			if peg != codebreaker.Empty {
				b = s.PegButton(peg)
			}
			if hole == g.draft.Hole {
				if b = chat.Primary(b); peg != codebreaker.Empty {
					verb = verbClear
				}
			}
		}
		b.CustomID = g.id(verb, hole+1)
		buttons[hole] = b
	}
	return chat.Rows(buttons...)
}

func (g *game) colours(s render.Style) []chat.Row {
	buttons := make(chat.Row, g.level.Colours)
	for i := range buttons {
		b := s.PegButton(codebreaker.Peg(i + 1))
		b.CustomID = g.id(verbPeg, i+1)
		buttons[i] = b
	}
	return chat.Rows(buttons...)
}

// controls keeps confirm enabled on an empty row: a quick player presses it
// before the pegs have been drawn.
func (g *game) controls(s render.Style, shared chat.Row) chat.Row {
	confirm := chat.Button(g.id(verbConfirm), "", s.Text("button.confirm"))
	confirm.Style = discordgo.SuccessButton
	return append(chat.Row{confirm, chat.Unless(len(g.Turns()) == 0, chat.Button(g.id(verbCopy), "", s.Text("button.copy")))}, shared...)
}

func (g *game) back(s render.Style) discordgo.Button {
	return puzzle.Tool(s, g.id(verbBack), "button.back")
}

func (g *game) rowsToCopy(s render.Style) []chat.Row {
	var buttons chat.Row
	var options []discordgo.SelectMenuOption
	for i, turn := range g.Turns() {
		number := strconv.Itoa(i + 1)
		buttons = append(buttons, chat.Button(g.id(verbRow, i+1), "", number))
		options = append(options, chat.Pick(number, number+" · "+s.Row(turn.Guess), false))
	}
	return append(chat.Rows(append(buttons, g.back(s))...), chat.Select(g.id(verbPick), s.Text("copy.pick"), options))
}

func (g *game) pegsToCopy(s render.Style) []chat.Row {
	var buttons chat.Row
	for hole, peg := range g.picked {
		b := s.PegButton(peg)
		b.CustomID = g.id(verbPeg, int(peg), hole+1)
		buttons = append(buttons, chat.Unless(peg == codebreaker.Empty, b))
	}
	return append(chat.Rows(buttons...), chat.Row{g.back(s)})
}

func (g *game) Trace() string {
	lines := make([]string, len(g.Turns()))
	for i, turn := range g.Turns() {
		lines[i] = render.ClueTiles(g.level, turn.Clue)
	}
	return strings.Join(lines, "\n")
}
