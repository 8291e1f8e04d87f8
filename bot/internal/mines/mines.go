// Package mines brings Minesweeper to the chat.
package mines

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games/rules"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

const (
	digCommand  = "dig"
	flagCommand = "flag"
)

// Puzzle is Minesweeper.
var Puzzle = &puzzle.Puzzle{
	Puzzle: rules.Minesweeper, Emoji: "💣", NewBoard: newBoard, Typing: typing{}, Pages: pages{},
	Measures: []store.Measure{store.ByBest},
	Sizes:    []ui.Option{ui.Number("columns", "about.columns"), ui.Number("rows", "about.rows"), ui.Number("mines", "about.mines")},
	Typed:    []puzzle.Typed{{Command: digCommand, Option: "cells"}, {Command: flagCommand, Option: "cells"}},
}

type pages struct{}

func (p pages) Shape(s render.Style, b store.Board) string { return p.Size(s, b) }

func (pages) Size(s render.Style, b store.Board) string {
	l := rules.FieldLevel(b)
	return ui.Dots(s.Number(l.Columns)+" × "+s.Number(l.Rows), s.Count("count.mines", l.Mines, nil))
}

func (pages) Answer(s render.Style, v *rules.View) (string, *ui.File) {
	return "", ui.PNG(render.BoardPNG(v.Field.View, render.Marks{}), altText(s, v.Field.Level, 0))
}

func (pages) MoveName(_ render.Style, m rules.Move) string { return m.Cell.String() }

// bestTimes is how many times the statistics list.
const bestTimes = 5

func (pages) Describe(s *puzzle.Scores, card *discordgo.MessageEmbed, wins []store.Result) {
	slices.SortStableFunc(wins, func(a, b store.Result) int { return a.Score.Compare(b.Score) })
	var lines []string
	var effort int
	var elapsed store.Millis
	var best float64
	for i, win := range wins {
		speed := threeBVPerSecond(win.Effort, win.Score.Elapsed)
		effort, elapsed, best = effort+win.Effort, elapsed+win.Score.Elapsed, max(best, speed)
		if i < bestTimes {
			lines = append(lines, ui.Dots(puzzle.Place(i+1)+" "+s.Time(win.Score), s.Fill("mines.speed", locales.Vars{"Speed": s.Decimal(speed, 2)}), ui.Date(win.FinishedAt.Time())))
		}
	}
	ui.AddField(card, s.Text("stats.times"), lines...)
	ui.AddField(card, s.Text("stats.speed"), s.Fill("stats.speed.text", locales.Vars{
		"Best": s.Decimal(best, 2), "Mean": s.Decimal(threeBVPerSecond(effort, elapsed), 2),
	}))
}

// threeBVPerSecond counts at least a second, so that a lucky first opening has no endless speed.
func threeBVPerSecond(threeBV int, elapsed store.Millis) float64 {
	return float64(threeBV) / max(1, elapsed.Duration().Seconds())
}
