// Package pegs brings Code Breaker to the chat.
package pegs

import (
	"context"
	"fmt"
	"math"
	"slices"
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

const guessCommand = "guess"

const (
	featSharp   store.Achievement = "sharp"
	featLastRow store.Achievement = "last-row"
)

// Puzzle is Code Breaker.
func Puzzle() *puzzle.Puzzle {
	p := &puzzle.Puzzle{
		Kind: engine.CodeBreaker, Emoji: "🔐", DailyLevel: "hard", Logic: logic{},
		Sizes: []chat.Option{
			chat.Number("pegs", "about.pegs"), chat.Number("colours", "about.colours"),
			chat.Number("rows", "about.tries"), chat.Number("repeats", "about.repeats"),
		},
		Typed: []puzzle.Typed{{Command: guessCommand, Option: "pegs"}},
		Feats: []store.Achievement{featSharp, featLastRow},
	}
	for _, l := range codebreaker.Levels() {
		p.Levels = append(p.Levels, l.ID)
	}
	return p
}

type logic struct{}

func (logic) Check(b store.Board) error {
	_, err := codebreaker.LevelByID(b.Level)
	return err
}

func levelOf(b store.Board) codebreaker.Level {
	l, _ := codebreaker.LevelByID(b.Level) // it has passed Check
	return l
}

func (logic) Shape(s render.Style, b store.Board) string {
	l := levelOf(b)
	return chat.Dots(s.Count("count.pegs", l.Pegs, nil), s.Count("count.colours", l.Colours, nil),
		s.Count("count.rows", l.Rows, nil), repeatRule(s, l))
}

func repeatRule(s render.Style, l codebreaker.Level) string {
	if l.Repeats == 1 {
		return s.Text("pegs.unique")
	}
	return s.Count("pegs.repeats", l.Repeats, nil)
}

func (logic) Custom(r *chat.Request, b store.Board) (store.Board, error) {
	base := levelOf(b)
	pegs, colours := r.Int("pegs", base.Pegs), r.Int("colours", base.Colours)
	// Unless it was asked for, the repeat limit gives way to the other numbers.
	fewest := (pegs + colours - 1) / max(1, colours)
	l, err := codebreaker.Custom(pegs, colours, r.Int("rows", base.Rows), r.Int("repeats", min(max(base.Repeats, fewest), pegs)))
	b.Level = l.ID
	return b, err
}

func (logic) Secret(_ context.Context, b store.Board) ([]byte, error) {
	l := levelOf(b)
	return secretOf(l, codebreaker.DrawCode(l, puzzle.Random()))
}

func secretOf(l codebreaker.Level, code codebreaker.Row) ([]byte, error) {
	g, err := codebreaker.New(l, code)
	if err != nil {
		return nil, err
	}
	secret, _ := g.Save()
	return secret, nil
}

func (logic) Solution(s render.Style, round *store.Round) (string, *chat.File, error) {
	g, err := codebreaker.Restore(levelOf(round.Board), round.Secret, nil)
	if err != nil {
		return "", nil, err
	}
	g.Resign()
	return s.Row(g.Code()), nil, nil
}

// barLength is the longest bar of the chart, which must fit a phone.
const barLength = 14

func (logic) Describe(s render.Style, card *discordgo.MessageEmbed, wins []store.Result) {
	best := slices.MinFunc(wins, func(a, b store.Result) int { return a.Score.Compare(b.Score) })
	longest := slices.MaxFunc(wins, func(a, b store.Result) int { return a.Score.Turns - b.Score.Turns })
	counts, sum := make([]int, longest.Score.Turns+1), 0
	for _, win := range wins {
		counts[win.Score.Turns]++
		sum += win.Score.Turns
	}
	chat.AddField(card, s.Text("stats.fewest"), chat.Dots(puzzle.ScoreText(s, best.Score), chat.Date(best.FinishedAt.Time())))
	chat.AddField(card, s.Text("stats.mean"), s.Decimal(float64(sum)/float64(len(wins)), 2))
	var chart strings.Builder
	for rows := best.Score.Turns; rows < len(counts); rows++ {
		bar := int(math.Ceil(float64(counts[rows]) * barLength / float64(slices.Max(counts))))
		fmt.Fprintf(&chart, "%2d %s %s\n", rows, strings.Repeat("█", bar), s.Number(counts[rows]))
	}
	chat.AddField(card, s.Text("stats.chart"), "```\n"+chart.String()+"```")
}

func (logic) Rules(r *chat.Request) (chat.Screen, error) {
	s, l := r.Style, levelOf(store.Board{Level: "medium"})
	code := codebreaker.Row{1, 2, 3, 4}
	g, err := codebreaker.New(l, code)
	if err != nil {
		return chat.Screen{}, err
	}
	example := []string{s.Fill("pegs.code", locales.Vars{"Row": s.Row(code)})}
	for i, guess := range []codebreaker.Row{{1, 1, 1, 1}, {4, 3, 2, 1}, {1, 3, 5, 4}, code} {
		if err := g.Play(guess); err != nil {
			return chat.Screen{}, err
		}
		clue := g.Turns()[i].Clue
		example = append(example, s.Row(guess)+"  "+s.Clue(l, clue),
			"-# "+s.Fill("rules.pegs.clue", locales.Vars{"Exact": s.Number(clue.Exact), "Misplaced": s.Number(clue.Misplaced)}))
	}
	exact, misplaced := s.ClueSigns()
	card := chat.Card(chat.Neutral, "", s.Fill("rules.pegs.aim", locales.Vars{"Exact": exact, "Misplaced": misplaced}))
	chat.AddField(card, s.Text("rules.example"), example...)
	chat.AddField(card, s.Text("rules.controls"), puzzle.Illustrate(s, s.Fill("rules.pegs.controls", locales.Vars{"Command": r.Slash(guessCommand)})))
	chat.AddField(card, s.Text("rules.details"), s.Text("rules.pegs.details"))
	return chat.Screen{Embed: card}, nil
}
