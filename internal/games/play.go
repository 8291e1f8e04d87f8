package games

import (
	"context"
	"errors"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/games/rules"
	"pegmine/store"
)

// Input is a press or a typed text. What it means depends on the game, so it is
// applied inside the transaction, perhaps more than once. An error undoes it.
type Input interface{ Apply(*Turn) error }

// Turn is a running game in the hands of an Input. The input may also set the
// game's Controls and those of the first seat, which the core stores and never reads.
type Turn struct {
	*Game
	// Advice is set in a turn that gives a hint.
	Advice *rules.Advice
	// Given and Mistake are set in the turn that begins practice: the moves that have
	// been made for the player, and the next one if they are to better it.
	Given   []rules.Move
	Mistake *rules.Move
	// Entered is set in the turn that shows a tournament's puzzle.
	Entered *Entered
	tx      tx
	layout  minesweeper.Layout
}

// Play makes a move. A refused move changes nothing.
func (t *Turn) Play(m rules.Move) error {
	// Every other move brings the end nearer, or takes back one of these.
	if m.Action == minesweeper.Flag && t.Moves+len(t.unsaved) >= MaxMoves {
		return TooManyMoves
	}
	m.Layout = t.layout
	text, err := t.position.Play(m)
	switch {
	case err == nil:
		// A flag is no answer, so the question moves on with it.
		if asked := t.Lesson == t.Moves+len(t.unsaved)+1; asked && (m.Action == minesweeper.Flag || m.Action == minesweeper.Unflag) {
			t.Lesson++
		} else if asked {
			t.Answered = true
		}
		t.unsaved, t.view = append(t.unsaved, text), nil
	case errors.Is(err, rules.ErrNoLayout):
		t.opening = &m
	}
	return err
}

// Earlier is the view of a Position that the game had before.
func (t *Turn) Earlier(position []byte) (rules.View, error) {
	row := store.Game{Board: t.Board, Mode: t.Mode}
	if len(position) > 0 {
		row.Secret, _ = t.position.Save()
		row.Position, row.Moves = position, t.Moves
	}
	earlier, err := t.Puzzle.Open(&row, t.tx.random)
	if err != nil {
		return rules.View{}, err
	}
	return earlier.View(), nil
}

// Play applies an input to a game and saves it. A finished game is only loaded,
// so that a late press shows its end. If the game then NeedsLayout, nothing has
// been played yet.
func (c *Core) Play(ctx context.Context, call *Call, target Target, in Input) (*Game, error) {
	g, err := c.apply(ctx, call, target, in, nil)
	// At a standard level, a layout is quick enough to wait for.
	if err == nil && g.NeedsLayout() && g.Puzzle.Standard(g.Board) {
		return c.LayAndPlay(ctx, call, g, in)
	}
	return g, err
}

// NeedsLayout reports that the input opened a no-guess board, whose mines may
// take seconds to lay. LayAndPlay goes on from there.
func (g *Game) NeedsLayout() bool { return g.opening != nil }

// LayAndPlay lays the mines outside any transaction, and applies the input again.
func (c *Core) LayAndPlay(ctx context.Context, call *Call, g *Game, in Input) (_ *Game, err error) {
	lay := func(ctx context.Context) (minesweeper.Layout, error) {
		return rules.LayNoGuess(ctx, g.Board, g.opening.Cell, c.random)
	}
	var layout minesweeper.Layout
	if g.Puzzle.Standard(g.Board) {
		layout, err = lay(ctx)
	} else {
		layout, err = Work(ctx, c, call, Long, lay)
	}
	if err != nil {
		return nil, err
	}
	// The layout suits this game, even if the player has touched another since.
	return c.apply(ctx, call, Target{ID: g.ID}, in, layout)
}

func (c *Core) apply(ctx context.Context, call *Call, target Target, in Input, layout minesweeper.Layout) (*Game, error) {
	g, err := updateGame(ctx, c, call, target.ID, func(tx tx) (*Game, error) {
		id, doubt, err := tx.find(target)
		if err != nil {
			return nil, err
		}
		g, err := tx.loadOrDiscard(id)
		if g == nil || err != nil || g.Over() {
			return g, err
		}
		turn := &Turn{Game: g, tx: tx, layout: layout}
		if g.Unplayed = doubt; doubt {
			err = turn.Resume()
		} else {
			err = in.Apply(turn)
		}
		if err == nil {
			err = tx.save(g)
		}
		if err != nil {
			return g, err
		}
		return g, tx.refreshMessage(g)
	})
	switch {
	case errors.Is(err, rules.ErrNoLayout):
		return g, nil
	case err == nil && g == nil:
		return nil, engine.ErrDamaged
	}
	return g, err
}

// action is an Input of the core's own.
type action func(*Turn) error

func (a action) Apply(t *Turn) error { return a(t) }

func nothing(*Turn) error { return nil }

func (c *Core) act(ctx context.Context, call *Call, id store.ID, a action) (*Game, error) {
	return c.apply(ctx, call, Target{ID: id}, a, nil)
}

// Pause stops the clock. A shared board is not one player's to stop.
func (c *Core) Pause(ctx context.Context, call *Call, id store.ID) (*Game, error) {
	return c.act(ctx, call, id, func(t *Turn) error {
		if t.Rules.Shared {
			return Impossible
		}
		t.Clock.Stop(call.Now)
		return nil
	})
}

// Resume ends a pause.
func (c *Core) Resume(ctx context.Context, call *Call, id store.ID) (*Game, error) {
	return c.act(ctx, call, id, (*Turn).Resume)
}

// Resume ends a pause. A clock that has never run waits for the first move.
func (t *Turn) Resume() error {
	if t.Stopped() {
		t.Clock.Start(t.tx.call.Now)
	}
	return nil
}

func (t *Turn) mayResign() error {
	if t.Player != t.tx.call.Player && !t.tx.call.Manager {
		return NotHost
	}
	return nil
}

// ConsiderResigning refuses a player who could not resign, and otherwise stops
// the clock, if it can be stopped, while they decide.
func (c *Core) ConsiderResigning(ctx context.Context, call *Call, id store.ID) (*Game, error) {
	return c.act(ctx, call, id, func(t *Turn) error {
		if !t.Rules.Shared {
			t.Clock.Stop(call.Now)
		}
		return t.mayResign()
	})
}

// Resign gives a game up. With unbegun, the player was told that it would not
// count, so a game that has begun since goes on.
func (c *Core) Resign(ctx context.Context, call *Call, id store.ID, unbegun bool) (*Game, error) {
	return c.act(ctx, call, id, func(t *Turn) error {
		err := t.mayResign()
		if err == nil && (!unbegun || !t.Begun()) {
			t.giveUp()
		}
		return err
	})
}
