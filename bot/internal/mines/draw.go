package mines

import (
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/pad"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/minesweeper"
	"pegmine/locales"
	"pegmine/render"
)

// modeName names each mode, by whether it flags.
var modeName = map[bool]locales.Key{false: "button.dig", true: "button.flag"}

func modeIcon(flag bool) string { return puzzle.Icons[modeName[flag]] }

func altText(s render.Style, l minesweeper.Level, minesLeft int) string {
	return s.Fill("alt.board", locales.Vars{"Range": span(l.Area()), "Mines": s.Number(minesLeft)})
}

func (g *board) Draw(s render.Style, bar *puzzle.Toolbar) puzzle.Drawing {
	v, running := g.view(), !g.game.Over()
	marks, around := render.Marks{Hint: g.rings}, g.level.Around(g.last)
	if g.game.Begun() {
		marks.Last = &g.last
	}
	if running {
		marks.Pad, around = &g.pad, g.pad
	}
	var d puzzle.Drawing
	window := s.Window(g.level, around)
	if s.Board != render.BoardPicture {
		d.Board = s.Minefield(v, window, marks.Pad)
	}
	if s.HasPicture(window != g.level.Area()) {
		alt := altText(s, g.level, g.game.View().Field.MinesLeft)
		if running {
			alt += " " + s.Fill("alt.pad", locales.Vars{"Range": span(g.pad)})
		}
		d.File = ui.PNG(render.BoardPNG(v, marks), alt)
	}
	if !running {
		if i := slices.Index(v.Faces, minesweeper.Exploded); i >= 0 {
			mine := minesweeper.Cell{Column: i % g.level.Columns, Row: i / g.level.Columns}
			d.Notes = []string{"💥 " + s.Fill("mines.exploded", locales.Vars{"Cell": mine.String()})}
		}
		return d
	}
	d.Status = s.Fill("mines.left", locales.Vars{"Mines": s.Number(g.game.View().Field.MinesLeft)})
	legend, rows := g.buttons(s, bar)
	d.Legend, d.Rows = []string{legend}, rows
	return d
}

func (g *board) buttons(s render.Style, bar *puzzle.Toolbar) (legend string, rows []ui.Row) {
	switch g.pane {
	case movePane:
		return s.Text("mines.move"), g.places(bar)
	case rowsPane:
		return s.Text("mines.move.rows"), g.rowBands(bar)
	case cellPane:
	}
	key := locales.Key("mines.digging")
	if !g.game.Begun() {
		key = "mines.begin"
	} else if g.flagMode {
		key = "mines.flagging"
	}
	var cells ui.Row
	for c := range g.pad.Cells() {
		cells = append(cells, g.cellButton(s, c))
	}
	// The mode button shows the mode that it switches to. In grey it would pass for a flagged cell.
	other := !g.flagMode
	controls := bar.Row(
		ui.Unless(!g.game.Begun(), ui.Primary(bar.Button(puzzle.PressID(g.game.ID, verbMode, ui.BoolArg(other)), modeName[other]))),
		ui.Unless(!g.game.Begun(), bar.Button(puzzle.PressID(g.game.ID, verbEdge), "button.edge")),
		bar.Button(puzzle.PressID(g.game.ID, verbMove), "button.move"),
	)
	return modeIcon(g.flagMode) + " " + s.Text(key), append(ui.Rows(cells...), controls)
}

func (g *board) cellButton(s render.Style, c minesweeper.Cell) discordgo.Button {
	v := g.view()
	b, verb := s.CellButton(v, g.pad, c), puzzle.Verb(minesweeper.Chord)
	switch face := v.At(c); {
	case !g.game.Begun():
		b, verb = ui.Primary(b), verbFirst
	case face == minesweeper.Hidden && g.flagMode:
		b, verb = ui.Danger(b), puzzle.Verb(minesweeper.Flag)
	case face == minesweeper.Hidden:
		b, verb = ui.Primary(b), puzzle.Verb(minesweeper.Open)
	case face == minesweeper.Flagged && g.flagMode:
		verb = puzzle.Verb(minesweeper.Unflag)
	case face == minesweeper.Flagged:
		verb = verbFlagged
	case v.Beside(c, minesweeper.Hidden) == 0:
		b.Disabled = true
	case v.Beside(c, minesweeper.Flagged) == int(face):
		b.Style = discordgo.SuccessButton
	}
	b.CustomID = puzzle.PressID(g.game.ID, verb, c.String())
	return b
}

func (g *board) backButton(bar *puzzle.Toolbar) discordgo.Button {
	return bar.Button(puzzle.PressID(g.game.ID, verbBack), "button.back")
}

// goTo is a button that moves the pad. slot tells apart two that lead to one place.
func (g *board) goTo(verb puzzle.Verb, first minesweeper.Cell, slot, emoji, label string) discordgo.Button {
	return ui.Button(puzzle.PressID(g.game.ID, verb, pad.At(g.level, first).First.String(), slot), emoji, label)
}

// spansInRow is how many labels such as A1–E4 a phone shows side by side.
const spansInRow = 3

// places is a map of the whole board if it fits the buttons, and otherwise its
// bands of columns. Arrows move the pad by a little less than its own size.
func (g *board) places(bar *puzzle.Toolbar) []ui.Row {
	columns, rows := pad.Bands(g.level.Columns, pad.Columns), pad.Bands(g.level.Rows, pad.Rows)
	var grid []ui.Row
	if len(columns) <= pad.Columns && len(rows) <= pad.Rows {
		for _, row := range rows {
			var line ui.Row
			for _, column := range columns {
				first := minesweeper.Cell{Column: column, Row: row}
				label := span(pad.At(g.level, first))
				if len(columns) > spansInRow {
					label = first.String() + "…"
				}
				line = append(line, g.goTo(verbPad, first, "map", "", label))
			}
			grid = append(grid, line)
		}
	} else {
		var bands ui.Row
		for _, column := range columns {
			label := minesweeper.ColumnName(column) + "–" + minesweeper.ColumnName(column+pad.Columns-1)
			bands = append(bands, g.goTo(verbColumns, minesweeper.Cell{Column: column, Row: g.pad.First.Row}, "map", "", label))
		}
		grid = ui.Rows(bands...)
	}
	var arrows ui.Row
	for i, a := range []struct {
		emoji        string
		right, below int
	}{{"⬅️", -1, 0}, {"⬆️", 0, -1}, {"⬇️", 0, 1}, {"➡️", 1, 0}} {
		to := minesweeper.Cell{Column: g.pad.First.Column + a.right*(pad.Columns-2), Row: g.pad.First.Row + a.below*(pad.Rows-2)}
		arrows = append(arrows, ui.Unless(pad.At(g.level, to) == g.pad, ui.Primary(g.goTo(verbPad, to, strconv.Itoa(i), a.emoji, ""))))
	}
	return append(grid, append(arrows, g.backButton(bar)))
}

func (g *board) rowBands(bar *puzzle.Toolbar) []ui.Row {
	var bands ui.Row
	for _, row := range pad.Bands(g.level.Rows, pad.Rows) {
		label := strconv.Itoa(row+1) + "–" + strconv.Itoa(row+pad.Rows)
		bands = append(bands, g.goTo(verbPad, minesweeper.Cell{Column: g.pad.First.Column, Row: row}, "map", "", label))
	}
	// The tallest boards need every button there is.
	if len(bands) < ui.RowLength*ui.MaxRows {
		bands = append(bands, g.backButton(bar))
	}
	return ui.Rows(bands...)
}
