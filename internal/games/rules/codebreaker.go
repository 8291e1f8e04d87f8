package rules

import (
	"context"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/store"
)

const (
	featSharp   store.Achievement = "sharp"
	featLastRow store.Achievement = "last-row"
)

// CodeBreaker is the puzzle of the coloured pegs.
var CodeBreaker = &Puzzle{
	Kind: engine.CodeBreaker, DailyLevel: "hard", Setup: codeSetup{},
	Levels: levelIDs(codebreaker.Levels(), func(l codebreaker.Level) string { return l.ID }),
	Feats:  []store.Achievement{featSharp, featLastRow},
}

// Code is the view of a game of Code Breaker.
type Code struct {
	Level codebreaker.Level
	Turns []codebreaker.Turn
	// Answer is nil until the game is over.
	Answer codebreaker.Row
}

// CodeLevel is the level of a board that has passed Check.
func CodeLevel(b store.Board) codebreaker.Level {
	l, _ := codebreaker.LevelByID(b.Level)
	return l
}

// CodeSecret is the stored form of a code, if the level allows that code.
func CodeSecret(b store.Board, code codebreaker.Row) ([]byte, error) {
	g, err := codebreaker.New(CodeLevel(b), code)
	if err != nil {
		return nil, err
	}
	secret, _ := g.Save()
	return secret, nil
}

type codeSetup struct{}

func (codeSetup) Check(b store.Board) error {
	_, err := codebreaker.LevelByID(b.Level)
	return err
}

func (codeSetup) Custom(b store.Board, sizes Sizes) (store.Board, error) {
	base := CodeLevel(b)
	pegs, colours := sizes.or(codebreaker.SettingPegs, base.Pegs), sizes.or(codebreaker.SettingColours, base.Colours)
	// Unless it was asked for, the repeat limit gives way to the other numbers.
	fewest := (pegs + colours - 1) / max(1, colours)
	repeats := sizes.or(codebreaker.SettingRepeats, min(max(base.Repeats, fewest), pegs))
	l, err := codebreaker.Custom(pegs, colours, sizes.or(codebreaker.SettingRows, base.Rows), repeats)
	b.Level = l.ID
	return b, err
}

func (codeSetup) Secret(_ context.Context, b store.Board, random Random) ([]byte, error) {
	return CodeSecret(b, codebreaker.DrawCode(CodeLevel(b), random()))
}

func (codeSetup) Open(row *store.Game, random Random) (_ Position, err error) {
	l, p := CodeLevel(row.Board), codePosition{}
	if len(row.Secret) == 0 && row.Moves == 0 && row.Round == 0 {
		p.Game, err = codebreaker.New(l, codebreaker.DrawCode(l, random()))
	} else {
		p.Game, err = codebreaker.Restore(l, row.Secret, row.Position)
	}
	return p, err
}

func (codeSetup) Opening(store.Board) []Move { return nil }

func (codeSetup) Solution(round *store.Round) (View, error) {
	g, err := codebreaker.Restore(CodeLevel(round.Board), round.Secret, nil)
	if err != nil {
		return View{}, err
	}
	g.Resign()
	return codePosition{g}.View(), nil
}

type codePosition struct{ *codebreaker.Game }

func (p codePosition) View() View { return View{Code: Code{p.Level(), p.Turns(), p.Code()}} }

func (codePosition) Lives() int { return 1 }

func (p codePosition) Play(m Move) (string, error) { return m.Row.String(), p.Game.Play(m.Row) }

func (p codePosition) Advise(ctx context.Context, _ Focus) (Advice, error) {
	hint, err := codebreaker.Advise(ctx, p.Level(), p.Turns())
	return Advice{Code: hint}, err
}

// History needs no stored move, since the position holds every row.
func (p codePosition) History([]store.Move) (moves []Move, _ error) {
	for _, turn := range p.Turns() {
		moves = append(moves, Move{Row: turn.Guess})
	}
	return moves, nil
}

func (p codePosition) Judge(ctx context.Context, m Move) (Verdict, error) {
	secret, position := p.Save()
	after, err := codebreaker.Restore(p.Level(), secret, position)
	if err == nil {
		err = after.Play(m.Row)
	}
	if err != nil {
		return Verdict{}, err
	}
	rows, err := codebreaker.ReviewGame(ctx, p.Level(), after.Turns())
	if err != nil {
		return Verdict{}, err
	}
	last := rows[len(rows)-1]
	return Verdict{last.Sound, Move{Row: last.Suggestion}}, nil
}

func (p codePosition) Luck(ctx context.Context, _ []Move) (float64, error) {
	return codebreaker.WinChance(ctx, p.Level(), p.Turns())
}

func (p codePosition) Outcome() Outcome {
	turns := len(p.Turns())
	return Outcome{Turns: turns, Walkover: p.Status() == engine.Won && turns == 1}
}

func (codePosition) Effort() int { return 0 }

// A sharp win has at least this many pegs, and at most this many rows.
const sharp = 5

func (p codePosition) Feats(_ *store.Tx, result store.Result) ([]store.Achievement, error) {
	switch l, turns := p.Level(), result.Score.Turns; {
	case turns == l.Rows:
		return []store.Achievement{featLastRow}, nil
	case l.Pegs >= sharp && turns <= sharp:
		return []store.Achievement{featSharp}, nil
	}
	return nil, nil
}
