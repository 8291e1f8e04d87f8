package mines

import (
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/minesweeper"
	"pegmine/locales"
)

// The example is a board of 5 × 5 with mines at these cells, opened at A1.
var (
	exampleMine   = minesweeper.Cell{Column: 2, Row: 2}
	exampleOthers = []minesweeper.Cell{{Column: 4, Row: 3}, {Column: 1, Row: 4}}
	// exampleCorner touches no other hidden cell, and exampleChord touches some.
	exampleCorner = minesweeper.Cell{Column: 1, Row: 1}
	exampleChord  = minesweeper.Cell{Column: 1, Row: 2}
)

func (pages) Rules(w ui.Words) (ui.Screen, error) {
	l, err := minesweeper.Custom(5, 5, 1+len(exampleOthers))
	if err != nil {
		return ui.Screen{}, err
	}
	g := minesweeper.New(l)
	if err := g.Start(minesweeper.LayAt(l, append(exampleOthers, exampleMine)...), minesweeper.Cell{}); err != nil {
		return ui.Screen{}, err
	}
	s := w.Style
	before := s.Minefield(g.View(), l.Area(), nil)
	for _, m := range []minesweeper.Move{{Action: minesweeper.Flag, Cell: exampleMine}, {Action: minesweeper.Chord, Cell: exampleChord}} {
		if err := g.Play(m); err != nil {
			return ui.Screen{}, err
		}
	}
	vars := locales.Vars{
		"Corner": exampleCorner.String(), "Mine": exampleMine.String(), "Chord": exampleChord.String(),
		"Dig": w.Slash(digCommand), "Flag": w.Slash(flagCommand),
	}
	card := ui.Card(ui.Neutral, "", s.Text("rules.mines.aim"))
	ui.AddField(card, s.Text("rules.example"), before, s.Fill("rules.mines.flag", vars),
		s.Minefield(g.View(), l.Area(), nil), s.Fill("rules.mines.chord", vars))
	ui.AddField(card, s.Text("rules.controls"), puzzle.Illustrate(s, ui.Lines(s.Text("rules.mines.controls"), s.Fill("rules.mines.typing", vars))))
	ui.AddField(card, s.Text("rules.details"), s.Text("rules.mines.details"))
	return ui.Screen{Embed: card}, nil
}
