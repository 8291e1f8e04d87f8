// Package pegs brings Code Breaker to the chat.
package pegs

import (
	"context"
	"math/rand/v2"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/render"
	"pegmine/store"
)

const guessCommand = "guess"

const (
	featSharp   store.Achievement = "sharp"
	featLastRow store.Achievement = "last-row"
)

// Puzzle is Code Breaker.
func Puzzle(random func() *rand.Rand) *puzzle.Puzzle {
	p := &puzzle.Puzzle{
		Kind: engine.CodeBreaker, Emoji: "🔐", DailyLevel: "hard", Logic: logic{random},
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

type logic struct{ random func() *rand.Rand }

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

func (p logic) Secret(_ context.Context, b store.Board) ([]byte, error) {
	l := levelOf(b)
	return secretOf(l, codebreaker.DrawCode(l, p.random()))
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
