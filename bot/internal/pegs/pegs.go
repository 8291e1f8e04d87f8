// Package pegs brings Code Breaker to the chat.
package pegs

import (
	"strings"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/codebreaker"
	"pegmine/internal/games"
	"pegmine/internal/games/rules"
	"pegmine/render"
	"pegmine/store"
)

const guessCommand = "guess"

// Puzzle is Code Breaker.
var Puzzle = &puzzle.Puzzle{
	Puzzle: rules.CodeBreaker, Emoji: "🔐", NewBoard: newBoard, Typing: typing{}, Pages: pages{},
	// One game is mostly luck.
	Measures: []store.Measure{store.ByMean, store.ByWins},
	Sizes: []ui.Option{
		ui.Number("pegs", "about.pegs"), ui.Number("colours", "about.colours"),
		ui.Number("rows", "about.tries"), ui.Number("repeats", "about.repeats"),
	},
	Typed: []puzzle.Typed{{Command: guessCommand, Option: "pegs"}},
}

type pages struct{}

func (p pages) Shape(s render.Style, b store.Board) string {
	return ui.Dots(p.Size(s, b), repeatRule(s, rules.CodeLevel(b)))
}

func (pages) Size(s render.Style, b store.Board) string {
	l := rules.CodeLevel(b)
	return ui.Dots(s.Count("count.pegs", l.Pegs, nil), s.Count("count.colours", l.Colours, nil), s.Count("count.rows", l.Rows, nil))
}

func repeatRule(s render.Style, l codebreaker.Level) string {
	if l.Repeats == 1 {
		return s.Text("pegs.unique")
	}
	return s.Count("pegs.repeats", l.Repeats, nil)
}

func (pages) Answer(s render.Style, v *rules.View) (string, *ui.File) {
	return s.Row(v.Code.Answer), nil
}

func (pages) MoveName(s render.Style, m rules.Move) string { return s.Unicode().Row(m.Row) }

func (pages) Trace(g games.Shared) string {
	v := g.View()
	lines := make([]string, len(v.Code.Turns))
	for i, turn := range v.Code.Turns {
		lines[i] = render.ClueTiles(v.Code.Level, turn.Clue)
	}
	return strings.Join(lines, "\n")
}
