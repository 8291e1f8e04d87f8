package mines

import (
	"errors"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/minesweeper"
	"pegmine/locales"
	"pegmine/render"
)

// The example is a board of 5 × 5 with mines at these cells, opened at A1.
var (
	exampleMine   = minesweeper.Cell{Column: 2, Row: 2}
	exampleOthers = []minesweeper.Cell{{Column: 4, Row: 3}, {Column: 1, Row: 4}}
	// exampleCorner touches no other hidden cell, and exampleChord touches some.
	exampleCorner = minesweeper.Cell{Column: 1, Row: 1}
	exampleChord  = minesweeper.Cell{Column: 1, Row: 2}
)

func (pages) Rules(w ui.Words) ([]puzzle.RulesPage, error) {
	s, l := w.Style, minesweeper.Level{Columns: 5, Rows: 5, Mines: 1 + len(exampleOthers)}
	g := minesweeper.New(l)
	err := g.Start(minesweeper.LayAt(l, append(exampleOthers, exampleMine)...), minesweeper.Cell{})
	before := s.Minefield(g.View(), l.Area(), nil)
	err = errors.Join(err,
		g.Play(minesweeper.Move{Action: minesweeper.Flag, Cell: exampleMine}),
		g.Play(minesweeper.Move{Action: minesweeper.Chord, Cell: exampleChord}))
	vars := locales.Vars{
		"Corner": exampleCorner.String(), "Mine": exampleMine.String(), "Chord": exampleChord.String(),
		"Dig": w.Slash(digCommand), "Flag": w.Slash(flagCommand),
	}
	sign := func(face minesweeper.Face, h render.Highlight, meaning locales.Key) string {
		return s.Cell(face, h) + " " + s.Text(meaning)
	}
	return []puzzle.RulesPage{
		{Title: "rules.aim", Lines: []string{
			s.Text("rules.mines.aim") + "\n", before, s.Fill("rules.mines.flag", vars),
		}},
		{Title: "rules.details", Lines: []string{
			s.Minefield(g.View(), l.Area(), nil), s.Fill("rules.mines.chord", vars) + "\n", s.Text("rules.mines.details"),
		}},
		{Title: "rules.signs", Lines: []string{
			sign(minesweeper.Hidden, render.Unlit, "sign.hidden"), sign(minesweeper.Hidden, render.UnderPad, "sign.pad"),
			sign(minesweeper.Hidden, render.Hinted, "sign.hint"), sign(0, render.Unlit, "sign.empty"), sign(2, render.Unlit, "sign.number"),
			sign(minesweeper.Flagged, render.Unlit, "face.flag"), sign(minesweeper.Mine, render.Unlit, "face.mine"),
			sign(minesweeper.Exploded, render.Unlit, "face.exploded"), sign(minesweeper.WrongFlag, render.Unlit, "face.wrong") + "\n",
			s.Text("rules.mines.controls"),
		}},
		{Title: "rules.controls", Lines: []string{
			puzzle.Explain(s, "button.dig", nil), puzzle.Explain(s, "button.flag", nil),
			puzzle.Explain(s, "button.edge", nil), puzzle.Explain(s, "button.move", nil),
			puzzle.Explain(s, "button.type", nil) + " " + s.Fill("rules.mines.typing", vars),
		}},
	}, err
}
