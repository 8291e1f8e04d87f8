package rules

import (
	"context"
	"fmt"
	"strings"
	"time"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/store"
)

const (
	featNoFlag   store.Achievement = "no-flag"
	featMarathon store.Achievement = "marathon"
	featMinute   store.Achievement = "minute"
)

// Minesweeper is the puzzle of the hidden mines.
var Minesweeper = &Puzzle{
	Kind: engine.Minesweeper, DailyLevel: "medium", NoGuess: true, Given: 1, Setup: fieldSetup{},
	Levels: levelIDs(minesweeper.Levels(), func(l minesweeper.Level) string { return l.ID }),
	Feats:  []store.Achievement{featNoFlag, featMarathon, featMinute},
}

// Field is the view of a game of Minesweeper.
type Field struct {
	minesweeper.View
	MinesLeft int
	// Layout is nil until the game is over.
	Layout minesweeper.Layout
}

// FieldLevel is the level of a board that has passed Check.
func FieldLevel(b store.Board) minesweeper.Level {
	l, _ := minesweeper.LevelByID(b.Level)
	return l
}

// Centre is the first opening of a round. Stored games rely on it.
func Centre(l minesweeper.Level) minesweeper.Cell {
	return minesweeper.Cell{Column: l.Columns / 2, Row: l.Rows / 2}
}

// LayNoGuess places the mines for a first opening. At a custom size it may take seconds.
func LayNoGuess(ctx context.Context, b store.Board, first minesweeper.Cell, random Random) (minesweeper.Layout, error) {
	return minesweeper.LayNoGuess(ctx, FieldLevel(b), first, random())
}

// coopLives keeps one slip from ending everybody's game.
const coopLives = 3

type fieldSetup struct{}

func (fieldSetup) Check(b store.Board) error {
	l, err := minesweeper.LevelByID(b.Level)
	if err != nil || !b.NoGuess {
		return err
	}
	return minesweeper.SettingMines.Check(l.Mines, 1, minesweeper.NoGuessMines(l.Columns, l.Rows))
}

func (fieldSetup) Custom(b store.Board, sizes Sizes) (store.Board, error) {
	base := FieldLevel(b)
	columns, rows := sizes.or(minesweeper.SettingColumns, base.Columns), sizes.or(minesweeper.SettingRows, base.Rows)
	// Unless they were asked for, the mines are as dense as on the level that was changed.
	mines := sizes.or(minesweeper.SettingMines, max(1, columns*rows*base.Mines/(base.Columns*base.Rows)))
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

// opened is a round's board with its first opening made.
func opened(l minesweeper.Level, secret []byte) (*minesweeper.Game, error) {
	g := minesweeper.New(l)
	return g, g.Start(secret, Centre(l))
}

// Secret redraws a board that its first opening would win.
func (fieldSetup) Secret(ctx context.Context, b store.Board, random Random) ([]byte, error) {
	for l, rng := FieldLevel(b), random(); ctx.Err() == nil; {
		secret, err := minesweeper.LayNoGuess(ctx, l, Centre(l), rng)
		if err != nil {
			return nil, err
		}
		if g, err := opened(l, secret); err != nil || g.Status() == engine.Running {
			return secret, err
		}
	}
	return nil, ctx.Err()
}

func (fieldSetup) Open(row *store.Game, random Random) (_ Position, err error) {
	l, p := FieldLevel(row.Board), fieldPosition{row: row, random: random}
	if row.Mode == store.Coop {
		l.SpareLives = coopLives - 1
	}
	if fresh := row.Moves == 0 && len(row.Position) == 0; fresh && row.Round != 0 {
		p.Game, err = opened(l, row.Secret)
	} else if fresh && row.Mode == store.Practice {
		p.Game, p.laid = minesweeper.New(l), row.Secret
	} else if p.Game, err = minesweeper.Restore(l, row.Secret, row.Position); err == nil && p.Started() != (row.Moves > 0 || row.Round != 0) {
		err = fmt.Errorf("%w: the moves disagree with the position", engine.ErrDamaged)
	}
	return p, err
}

func (fieldSetup) Opening(b store.Board) []Move {
	return []Move{{Move: minesweeper.Move{Action: minesweeper.Open, Cell: Centre(FieldLevel(b))}}}
}

func (fieldSetup) Solution(round *store.Round) (View, error) {
	l := FieldLevel(round.Board)
	lost, err := opened(l, round.Secret)
	if err != nil {
		return View{}, err
	}
	lost.Resign()
	mines := lost.View()
	won, _ := opened(l, round.Secret) // it has just worked
	for c := range l.Area().Cells() {
		if mines.At(c) == minesweeper.Hidden {
			_ = won.Play(minesweeper.Move{Action: minesweeper.Open, Cell: c}) // refused once a cascade has opened it
		}
	}
	return fieldPosition{Game: won}.View(), nil
}

type fieldPosition struct {
	*minesweeper.Game
	row    *store.Game
	random Random
	// laid is the layout of a practice game that has yet to be opened.
	laid minesweeper.Layout
}

func (p fieldPosition) View() View {
	field := Field{View: p.Game.View(), MinesLeft: p.MinesLeft()}
	if p.Status() != engine.Running {
		field.Layout, _ = p.Game.Save()
	}
	return View{Field: field}
}

func (p fieldPosition) Play(m Move) (text string, err error) {
	switch {
	case p.Started():
		err = p.Game.Play(m.Move)
	case m.Action != minesweeper.Open:
		err = minesweeper.ErrNotStarted
	case p.laid != nil:
		err = p.Start(p.laid, m.Cell)
	case !p.row.NoGuess:
		err = p.Start(minesweeper.Lay(p.Level(), m.Cell, p.random()), m.Cell)
	case m.Layout == nil:
		err = ErrNoLayout
	default:
		err = p.Start(m.Layout, m.Cell)
	}
	return string(m.Action) + " " + m.Cell.String(), err
}

func (p fieldPosition) Save() (secret, position []byte) { return p.Game.Save() }

func (p fieldPosition) Advise(ctx context.Context, focus Focus) (Advice, error) {
	for v := p.Game.View(); ; {
		hint, err := minesweeper.Advise(ctx, v, focus.Cell)
		if err != nil || !focus.Onward || hint.Kind != minesweeper.HintMine {
			return Advice{Field: hint}, err
		}
		v.Faces[v.Level.Index(hint.Cell)] = minesweeper.Flagged
	}
}

// History puts a round's first opening in front, since nobody made that move.
func (p fieldPosition) History(stored []store.Move) (moves []Move, _ error) {
	if p.row.Round != 0 {
		moves = fieldSetup{}.Opening(p.row.Board)
	}
	for _, m := range stored {
		action, text, _ := strings.Cut(m.Text, " ")
		cell, ok := minesweeper.ParseCell(text)
		if !ok || !p.Level().Area().Contains(cell) {
			return nil, fmt.Errorf("%w: move %d", engine.ErrDamaged, m.Number)
		}
		moves = append(moves, Move{Move: minesweeper.Move{Action: minesweeper.Action(action), Cell: cell}})
	}
	return moves, nil
}

func (p fieldPosition) Judge(ctx context.Context, m Move) (Verdict, error) {
	j, err := minesweeper.Judge(ctx, p.Game.View(), m.Move)
	return Verdict{j.Sound, Move{Move: minesweeper.Move{Action: minesweeper.Open, Cell: j.Best}}}, err
}

func (p fieldPosition) Luck(ctx context.Context, history []Move) (float64, error) {
	layout, _ := p.Save()
	review, err := minesweeper.ReviewGame(ctx, p.Level(), layout, FieldMoves(history))
	return review.Survival, err
}

// FieldMoves is a history as the engine takes it.
func FieldMoves(history []Move) []minesweeper.Move {
	moves := make([]minesweeper.Move, len(history))
	for i, m := range history {
		moves[i] = m.Move
	}
	return moves
}

func (p fieldPosition) Outcome() Outcome {
	return Outcome{Walkover: p.Status() == engine.Won && p.row.Moves == 1 && p.row.Round == 0}
}

func (p fieldPosition) Effort() int { return p.ThreeBV() }

func (p fieldPosition) Feats(tx *store.Tx, result store.Result) (feats []store.Achievement, _ error) {
	flagged, err := tx.HasMove(result.Game, string(minesweeper.Flag))
	if !flagged {
		feats = append(feats, featNoFlag)
	}
	if result.Level == "marathon" {
		feats = append(feats, featMarathon)
	}
	if !result.Score.Paused && result.Score.Elapsed.Duration() < time.Minute {
		feats = append(feats, featMinute)
	}
	return feats, err
}
