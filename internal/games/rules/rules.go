// Package rules gives every puzzle of the engine the same shape, so that the
// core plays them all in one way.
package rules

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/store"
)

// All lists the puzzles.
var All = []*Puzzle{CodeBreaker, Minesweeper}

// Puzzle is one kind of game.
type Puzzle struct {
	Kind engine.Kind
	// Levels are the ids of the standard levels. Each series of them has its easiest first.
	Levels     []string
	DailyLevel string
	// NoGuess says that its boards come in a second sort, which logic alone wins.
	NoGuess bool
	// Given is how many moves of a game are part of its puzzle, which practice begins with.
	Given int
	// Feats are the achievements that Position.Feats can give.
	Feats []store.Achievement
	Setup
}

// Random returns the generator for one secret.
type Random func() *rand.Rand

// Sizes are the numbers that a player chose for a custom level.
type Sizes map[engine.Setting]int

func (s Sizes) or(setting engine.Setting, otherwise int) int {
	if n, ok := s[setting]; ok {
		return n
	}
	return otherwise
}

// Setup makes a puzzle's boards and positions. Boards have passed Check.
type Setup interface {
	// Check returns an error unless the board can be played.
	Check(store.Board) error
	// Custom changes a board's sizes, or returns an *engine.RangeError.
	Custom(store.Board, Sizes) (store.Board, error)
	// Secret draws the secret that all players of a round share. It may be slow.
	Secret(context.Context, store.Board, Random) ([]byte, error)
	// Open rebuilds a stored game, or sets up one that has no position yet.
	Open(*store.Game, Random) (Position, error)
	// Opening is the Given moves of a round.
	Opening(store.Board) []Move
	// Solution is a round's puzzle with its answer showing.
	Solution(*store.Round) (View, error)
}

// Position is a game in play, with its secret.
type Position interface {
	Status() engine.Status
	View() View
	// Lives is how many more mines it takes to lose, and 1 in a puzzle that has none.
	Lives() int
	// Play returns the move as text to be stored. A refused move changes nothing.
	Play(Move) (string, error)
	Resign()
	Save() (secret, position []byte)
	// Advise works out a hint from the view alone. It is slow.
	Advise(context.Context, Focus) (Advice, error)
	// History reads the stored moves back.
	History([]store.Move) ([]Move, error)
	// Judge weighs a move against the best on offer, without playing it. It is slow.
	Judge(context.Context, Move) (Verdict, error)
	// Luck is the chance that luck alone gives a win by these moves. It is slow.
	Luck(context.Context, []Move) (float64, error)
	// Outcome measures a finished game.
	Outcome() Outcome
	// Effort is the work that a finished game's puzzle takes, or 0. It reads the whole board.
	Effort() int
	// Feats lists what a ranked win earns.
	Feats(*store.Tx, store.Result) ([]store.Achievement, error)
}

// View is what a player may see. Like Move and Advice, it has a part for each
// puzzle, and only the game's own is set.
type View struct {
	Code  Code
	Field Field
}

// Conceal takes out of a lost game's view what only its end has shown.
func (v *View) Conceal() {
	v.Code.Answer, v.Field.Layout = nil, nil
	for i, face := range v.Field.Faces {
		switch face {
		case minesweeper.Mine:
			v.Field.Faces[i] = minesweeper.Hidden
		case minesweeper.WrongFlag:
			v.Field.Faces[i] = minesweeper.Flagged
		}
	}
}

// Verdict says whether a move was as good as the best on offer, and names that one.
type Verdict struct {
	Sound  bool
	Better Move
}

// Move is a row or an action on a cell.
type Move struct {
	Row codebreaker.Row
	minesweeper.Move
	// Layout is the answer to ErrNoLayout.
	Layout minesweeper.Layout
}

// Focus steers a hint on a minefield. Of equal hints it gets the one nearest to
// Cell, and with Onward it gets a cell to open, however many mines lead there.
type Focus struct {
	Cell   minesweeper.Cell
	Onward bool
}

// Advice is a hint.
type Advice struct {
	Code  codebreaker.Hint
	Field minesweeper.Hint
}

// Outcome is a puzzle's share of a result.
type Outcome struct {
	Turns int
	// Walkover is a win that took no play.
	Walkover bool
}

// ErrNoLayout refuses the first opening of a no-guess board until it comes with
// a layout from LayNoGuess, which is too slow for a transaction.
var ErrNoLayout = errors.New("the opening needs a no-guess layout")

// Find returns the puzzle of a kind, or nil.
func Find(kind engine.Kind) *Puzzle {
	if i := slices.IndexFunc(All, func(p *Puzzle) bool { return p.Kind == kind }); i >= 0 {
		return All[i]
	}
	return nil
}

// Of returns the puzzle of a board, or nil if there is no such board.
func Of(b store.Board) *Puzzle {
	p := Find(b.Kind)
	if p == nil || b.NoGuess && !p.NoGuess || p.Check(b) != nil {
		return nil
	}
	return p
}

// Standard reports whether a board is at one of the standard levels.
func (p *Puzzle) Standard(b store.Board) bool { return slices.Contains(p.Levels, b.Level) }

// Boards lists the standard boards, the no-guess ones last.
func (p *Puzzle) Boards() []store.Board {
	var boards []store.Board
	for _, noGuess := range []bool{false, true} {
		for _, level := range p.Levels {
			if p.NoGuess || !noGuess {
				boards = append(boards, store.Board{Kind: p.Kind, Level: level, NoGuess: noGuess})
			}
		}
	}
	return boards
}

// FairBoard is a level as several players share it, where luck should not decide.
func (p *Puzzle) FairBoard(level string) store.Board {
	return store.Board{Kind: p.Kind, Level: level, NoGuess: p.NoGuess}
}

func levelIDs[Level any](levels []Level, id func(Level) string) (ids []string) {
	for _, l := range levels {
		ids = append(ids, id(l))
	}
	return ids
}
