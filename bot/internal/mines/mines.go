// Package mines brings Minesweeper to the chat.
package mines

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

const (
	digCommand  = "dig"
	flagCommand = "flag"
)

const (
	featNoFlag   store.Achievement = "no-flag"
	featMarathon store.Achievement = "marathon"
	featMinute   store.Achievement = "minute"
)

// Puzzle is Minesweeper.
func Puzzle(random func() *rand.Rand) *puzzle.Puzzle {
	p := &puzzle.Puzzle{
		Kind: engine.Minesweeper, Emoji: "💣", DailyLevel: "medium", NoGuess: true, Logic: logic{random},
		Sizes: []chat.Option{chat.Number("columns", "about.columns"), chat.Number("rows", "about.rows"), chat.Number("mines", "about.mines")},
		Typed: []puzzle.Typed{{Command: digCommand, Option: "cells"}, {Command: flagCommand, Option: "cells"}},
		Feats: []store.Achievement{featNoFlag, featMarathon, featMinute},
	}
	for _, l := range minesweeper.Levels() {
		p.Levels = append(p.Levels, l.ID)
	}
	return p
}

type logic struct{ random func() *rand.Rand }

func (logic) Check(b store.Board) error {
	l, err := minesweeper.LevelByID(b.Level)
	if err != nil || !b.NoGuess {
		return err
	}
	return minesweeper.SettingMines.Check(l.Mines, 1, minesweeper.NoGuessMines(l.Columns, l.Rows))
}

func levelOf(b store.Board) minesweeper.Level {
	l, _ := minesweeper.LevelByID(b.Level) // it has passed Check
	return l
}

func (logic) Shape(s render.Style, b store.Board) string {
	l := levelOf(b)
	return chat.Dots(s.Number(l.Columns)+" × "+s.Number(l.Rows), s.Count("count.mines", l.Mines, nil))
}

func (logic) Custom(r *chat.Request, b store.Board) (store.Board, error) {
	base := levelOf(b)
	columns, rows := r.Int("columns", base.Columns), r.Int("rows", base.Rows)
	// Unless they were asked for, the mines are as dense as on the level that was changed.
	mines := r.Int("mines", max(1, columns*rows*base.Mines/(base.Columns*base.Rows)))
	// The size comes first, since the range of mines depends on it.
	if _, err := minesweeper.Custom(columns, rows, 1); err == nil && b.NoGuess {
		if err := minesweeper.SettingMines.Check(mines, 1, minesweeper.NoGuessMines(columns, rows)); err != nil {
			return b, err
		}
	}
	l, err := minesweeper.Custom(columns, rows, mines)
	b.Level = l.ID
	return b, err
}

// centre is the first opening of a round. Stored games rely on it.
func centre(l minesweeper.Level) minesweeper.Cell {
	return minesweeper.Cell{Column: l.Columns / 2, Row: l.Rows / 2}
}

func (p logic) layNoGuess(ctx context.Context, l minesweeper.Level, first minesweeper.Cell) ([]byte, error) {
	layout, err := minesweeper.LayNoGuess(ctx, l, first, p.random())
	if errors.Is(err, minesweeper.ErrNoBoard) {
		return nil, chat.Refuse("refuse.no-board", nil)
	}
	return layout, err
}

// opened is a round's board with its first opening made.
func opened(l minesweeper.Level, secret []byte) (*minesweeper.Game, error) {
	g := minesweeper.New(l)
	return g, g.Start(secret, centre(l))
}

// Secret redraws a board that its first opening would win.
func (p logic) Secret(ctx context.Context, b store.Board) ([]byte, error) {
	for l := levelOf(b); ctx.Err() == nil; {
		secret, err := p.layNoGuess(ctx, l, centre(l))
		if err != nil {
			return nil, err
		}
		if g, err := opened(l, secret); err != nil || g.Status() == engine.Running {
			return secret, err
		}
	}
	return nil, ctx.Err()
}

func (logic) Solution(s render.Style, round *store.Round) (string, *chat.File, error) {
	l := levelOf(round.Board)
	lost, err := opened(l, round.Secret)
	if err != nil {
		return "", nil, err
	}
	lost.Resign()
	mines := lost.View()
	won, _ := opened(l, round.Secret) // it has just worked
	for c := range l.Area().Cells() {
		if mines.At(c) == minesweeper.Hidden {
			_ = won.Play(minesweeper.Move{Action: minesweeper.Open, Cell: c}) // refused once a cascade has opened it
		}
	}
	return "", chat.PNG(render.BoardPNG(won.View(), render.Marks{}), altText(s, l, 0)), nil
}

// bestTimes is how many times the statistics list.
const bestTimes = 5

func (logic) Describe(s render.Style, card *discordgo.MessageEmbed, wins []store.Result) {
	slices.SortStableFunc(wins, func(a, b store.Result) int { return a.Score.Compare(b.Score) })
	var lines []string
	var effort int
	var elapsed store.Millis
	var best float64
	for i, win := range wins {
		speed := threeBVPerSecond(win.Effort, win.Score.Elapsed)
		effort, elapsed, best = effort+win.Effort, elapsed+win.Score.Elapsed, max(best, speed)
		if i < bestTimes {
			lines = append(lines, chat.Dots(puzzle.Place(i+1)+" "+puzzle.TimeText(win.Score), s.Fill("mines.speed", locales.Vars{"Speed": s.Decimal(speed, 2)}), chat.Date(win.FinishedAt.Time())))
		}
	}
	chat.AddField(card, s.Text("stats.times"), lines...)
	chat.AddField(card, s.Text("stats.speed"), s.Fill("stats.speed.text", locales.Vars{
		"Best": s.Decimal(best, 2), "Mean": s.Decimal(threeBVPerSecond(effort, elapsed), 2),
	}))
}

// threeBVPerSecond counts at least a second, so that a lucky first opening has no endless speed.
func threeBVPerSecond(threeBV int, elapsed store.Millis) float64 {
	return float64(threeBV) / max(1, elapsed.Duration().Seconds())
}
