package mines

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/minesweeper"
	"pegmine/locales"
	"pegmine/render"
)

func altText(s render.Style, l minesweeper.Level, minesLeft int) string {
	return s.Fill("alt.board", locales.Vars{"Range": span(l.Area()), "Mines": s.Number(minesLeft)})
}

// readableColumns is the widest picture whose numbers can be read on a phone.
const readableColumns = 20

// bandRows is how many rows of a narrow picture leave a phone room for words.
const bandRows = 12

// tall reports a picture that a phone shows only with nothing else.
func (g *board) tall() bool { return g.level.Rows > bandRows && g.level.Columns <= readableColumns }

// band is the rows around the pad. It starts where the picture's guide lines do.
func (g *board) band() *minesweeper.Area {
	const guide = 4
	band := g.level.Area()
	band.First.Row = min(max(g.pad.First.Row/guide*guide-guide, 0), g.level.Rows-bandRows)
	band.Last.Row = band.First.Row + bandRows - 1
	return &band
}

// partial reports that text cannot show the whole board.
func (g *board) partial(s render.Style) bool { return s.Window(g.level, g.pad) != g.level.Area() }

// playsOnPicture decides between the picture and the text, since a board is shown once.
func (g *board) playsOnPicture(s render.Style) bool {
	switch {
	case s.Board != render.BoardBoth || g.game.Over():
		return s.HasPicture(g.partial(s))
	case g.zoom != usualZoom:
		return g.zoom == pictured
	}
	return g.partial(s) && g.level.Columns <= readableColumns
}

// hasPicture adds the map of the Move pane, unless the player has chosen against pictures.
func (g *board) hasPicture(s render.Style) bool {
	return g.playsOnPicture(s) || g.choosing != nil && s.Board == render.BoardBoth && g.zoom == usualZoom
}

func (g *board) Draw(s render.Style, bar *puzzle.Toolbar) (d puzzle.Drawing) {
	field, picture := g.game.View().Field, g.hasPicture(s)
	marks, around := render.Marks{}, g.level.Around(g.last)
	if g.game.Begun() {
		marks.Last = &g.last
	}
	d.Notes = g.blast(s)
	if !g.game.Over() {
		marks.Pad, marks.Hint, around = &g.pad, g.hinted(), g.pad
		d.Status = s.Fill("mines.left", locales.Vars{"Mines": s.Number(field.MinesLeft)})
		if spare := int(field.Level.SpareLives); spare > 0 {
			d.Status = ui.Dots(d.Status, lives(g.game.Lives(), spare+1))
		}
		if g.choosing == nil {
			d.Rows, d.Notes = g.cellPane(s, bar), append(d.Notes, g.notes(s)...)
		} else {
			d.Rows, marks.Places = g.movePane(s, bar, picture)
			d.Notes, d.Choosing, marks.Window = []string{s.Text("mines.move")}, true, g.choosing
		}
	}
	if !picture {
		d.Board = s.HintedMinefield(field.View, s.Window(g.level, around), marks.Pad, marks.Hint)
		return d
	}
	alt := altText(s, g.level, field.MinesLeft)
	if d.Tall = g.tall() && marks.Pad != nil; d.Tall && g.memo.Hint != nil && marks.Window == nil {
		marks.Window = g.band()
	} else if d.Tall && !g.game.Begun() && !d.Choosing {
		d.Notes = []string{s.Text("mines.begin")}
	}
	if marks.Pad != nil {
		alt += " " + s.Fill("alt.pad", locales.Vars{"Range": span(g.pad)})
	}
	d.File = ui.PNG(render.BoardPNG(field.View, marks), alt)
	return d
}

// blast names the mine that ended the game, or that the last move set off. With spare
// lives there may be older ones.
func (g *board) blast(s render.Style) []string {
	areas := []minesweeper.Area{{First: g.last, Last: g.last}}
	// A chord's mine is beside it, and the buttons' state may have been lost.
	if g.game.Lives() == 0 {
		areas = append(areas, g.level.Around(g.last), g.level.Area())
	}
	for _, area := range areas {
		for c := range area.Cells() {
			if g.exploded(c) {
				return []string{"💥 " + s.Fill("mines.exploded", locales.Vars{"Cell": c.String()})}
			}
		}
	}
	return nil
}

func lives(left, all int) string {
	return strings.Repeat("❤️", left) + strings.Repeat("🖤", all-left)
}

// namedFlaggers is how many of those in flag mode a shared board names.
const namedFlaggers = 5

func (g *board) notes(s render.Style) (notes []string) {
	if g.game.Moves == 0 {
		notes = []string{s.Text("mines.aim")}
	}
	if !g.game.Begun() {
		notes[0] += " " + s.Text("mines.begin")
	}
	var names []string
	for i, memo := range g.seats() {
		if memo.Flagging && len(names) < namedFlaggers {
			names = append(names, puzzle.PlayerName(s, g.game.Seats[i].Name))
		}
	}
	if slices.Sort(names); names != nil {
		notes = append(notes, "🚩 "+s.Fill("mines.flaggers", locales.Vars{"Names": strings.Join(names, ", ")}))
	}
	return notes
}

func (g *board) cellPane(s render.Style, bar *puzzle.Toolbar) []ui.Row {
	cells := make(ui.Row, 0, ui.MaxRows*ui.RowLength)
	for c := range g.pad.Cells() {
		cells = append(cells, g.cellButton(s, c))
	}
	return append(ui.Rows(cells...), bar.Row(
		g.modeButton(bar),
		bar.Button(*cmp.Or(bar.Extra, &puzzle.Tool{ID: g.presses.ID(verbEdge), Name: "button.edge"})),
		bar.Button(puzzle.Tool{ID: g.presses.ID(verbMove), Name: "button.move"}),
	))
}

// modeButton shows the mode that the board is in. In grey it would pass for a flagged cell.
func (g *board) modeButton(bar *puzzle.Toolbar) discordgo.Button {
	tool := puzzle.Tool{ID: g.presses.ID(verbMode, ui.BoolArg(!g.flagMode)), Name: "button.dig", Dress: ui.Primary}
	if g.game.Rules.Shared {
		tool.ID, tool.Name = g.presses.ID(verbOwnMode, strconv.Itoa(g.switches())), "button.own-flags"
	} else if g.flagMode {
		tool.Name = "button.flag"
	}
	b := ui.Unless(!g.game.Begun(), bar.Button(tool))
	if g.pressed == verbMode || g.pressed == verbOwnMode {
		return ui.Careful(b)
	}
	return b
}

func (g *board) cellButton(s render.Style, c minesweeper.Cell) discordgo.Button {
	v, shared := g.view(), g.game.Rules.Shared
	b, verb, face := s.CellButton(v, g.pad, c), puzzle.Verb(minesweeper.Chord), v.At(c)
	switch {
	case !g.game.Begun():
		b, verb = ui.Primary(b), verbFirst
	case face == minesweeper.Hidden && shared:
		b, verb = ui.Primary(b), verbTap
	case face == minesweeper.Hidden && g.flagMode:
		b, verb = ui.Danger(b), puzzle.Verb(minesweeper.Flag)
	case face == minesweeper.Hidden:
		b, verb = ui.Primary(b), puzzle.Verb(minesweeper.Open)
	case face == minesweeper.Flagged && g.flagMode:
		verb = puzzle.Verb(minesweeper.Unflag)
	case face == minesweeper.Flagged:
		verb = verbFlagged
	case face == minesweeper.Exploded, v.Beside(c, minesweeper.Hidden) == 0:
		b.Disabled = true
	case v.Beside(c, minesweeper.Flagged) == int(face):
		b.Style = discordgo.SuccessButton
	case g.flagMode && allMines(v, c):
		b.Style, verb = discordgo.SuccessButton, verbFlagAround
	}
	b.CustomID = g.presses.ID(verb, c.String())
	// A cell that has just opened would chord where the finger meant to dig.
	if !b.Disabled && (g.before.pad != g.pad || face.Number() && !g.before.At(c).Number()) {
		return ui.Careful(b)
	}
	return b
}
