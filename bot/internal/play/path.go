// Package play is the one path that every press on every game takes, in every
// mode: load, check the player, apply, save, and then draw.
package play

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/store"
)

// Path plays the puzzles.
type Path struct{ Puzzles puzzle.List }

// The routes. Those of a game carry its id first.
const (
	routeType   chat.Route = "type"
	routeTyped  chat.Route = "typed"
	routeMenu   chat.Route = "menu"
	routePause  chat.Route = "pause"
	routeResume chat.Route = "resume"
	routeHint   chat.Route = "hint"
	routeQuit   chat.Route = "quit"
	routeResign chat.Route = "resign"
	routeNew    chat.Route = "new"
	routeAgain  chat.Route = "again"
	routeCoop   chat.Route = "coop"
	// ShareRoute posts the result of a finished daily.
	ShareRoute chat.Route = "share"
	// RulesRoute posts a puzzle's rules, and DailyRoute the day's standings. Each
	// carries a kind, and is answered by another package.
	RulesRoute chat.Route = "rules"
	DailyRoute chat.Route = "daily"
	// StandingsRoute posts a challenge's standings. It carries a round, and is
	// answered by another package.
	StandingsRoute chat.Route = "standings"
)

// Feature declares the commands that start and play games, and their buttons.
func (p Path) Feature() chat.Feature {
	f := chat.Feature{Routes: map[chat.Route]chat.Handler{
		puzzle.PressRoute:  p.press,
		puzzle.ReviewRoute: p.review,
		routeType:          p.askTyped,
		routeTyped:         p.formTyped,
		routeMenu:          p.stopClock((*Table).menu),
		routePause:         p.stopClock((*Table).paused),
		routeResume:        p.resume,
		routeHint:          p.hint,
		routeQuit:          p.askToQuit,
		routeResign:        p.resign,
		routeNew:           p.startPressed,
		routeAgain:         p.playAgain,
		routeCoop:          p.coopAgain,
		ShareRoute:         p.share,
	}}
	for _, pz := range p.Puzzles {
		f.Commands = append(f.Commands, p.startCommand(pz))
		for _, typed := range pz.Typed {
			f.Commands = append(f.Commands, p.typedCommand(pz, typed))
		}
	}
	f.Commands = append(f.Commands, p.coopCommand())
	return f
}

// Table is one game for the length of one request.
type Table struct {
	puzzle.Table
	r      *chat.Request
	puzzle *puzzle.Puzzle
	live   puzzle.Game
	// made holds the moves that have yet to be saved.
	made   []string
	gaveUp bool
	// note is said once, under the board.
	note   string
	ending ending
}

// finder picks the game that a request is about.
type finder func(*store.Tx, *chat.Request) (store.ID, error)

func pressed(_ *store.Tx, r *chat.Request) (store.ID, error) { return r.Args.ID(0), nil }

// load reads a game that the player may act on.
func (p Path) load(tx *store.Tx, r *chat.Request, id store.ID) (*Table, error) {
	r.Game = id
	row, err := tx.Game(id)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, chat.Refuse("refuse.gone", locales.Vars{"Command": r.Slash("help")})
	case err != nil:
		return nil, err
	case row.Mode != store.Coop && row.Player != r.Player:
		return nil, p.refuseStranger(r, row.Kind)
	}
	t, err := p.open(tx, r, puzzle.Table{Game: row})
	if err == nil && row.Status != engine.Running {
		err = t.loadEnding(tx)
	}
	return t, err
}

func (p Path) refuseStranger(r *chat.Request, kind engine.Kind) error {
	command := "help"
	if p.Puzzles.Find(kind) != nil {
		command = string(kind)
	}
	return chat.Refuse("refuse.stranger", locales.Vars{"Command": r.Slash(command)})
}

// open brings a stored or new game to life.
func (p Path) open(tx *store.Tx, r *chat.Request, row puzzle.Table) (*Table, error) {
	pz, err := p.Puzzles.Of(row.Board)
	if err != nil {
		return nil, fmt.Errorf("%w: no such board", engine.ErrDamaged)
	}
	t := &Table{Table: row, r: r, puzzle: pz}
	if row.Mode == store.Coop {
		if err := t.takeSeat(tx); err != nil {
			return nil, err
		}
	}
	if t.live, err = pz.Open(&t.Table); err != nil {
		return nil, err
	}
	if row.Status == engine.Lost && t.live.Status() == engine.Running {
		t.giveUp()
	}
	if t.live.Status() != row.Status {
		return nil, fmt.Errorf("%w: the status disagrees with the position", engine.ErrDamaged)
	}
	return t, nil
}

func (t *Table) takeSeat(tx *store.Tx) error {
	seats, err := tx.Seats(t.Game)
	own := store.Seat{Member: store.Member{Player: t.r.Player}}
	if i := slices.IndexFunc(seats, func(s store.Seat) bool { return s.Player == own.Player }); i >= 0 {
		own = seats[i]
		seats = slices.Delete(seats, i, i+1)
	}
	own.Name = t.r.Name
	t.Seats = slices.Insert(seats, 0, own)
	return err
}

func (t *Table) giveUp() {
	t.live.Resign()
	t.gaveUp = true
}

// look reads the pressed game without changing it.
func (p Path) look(ctx context.Context, r *chat.Request, more func(*store.Tx, *Table) error) (t *Table, err error) {
	err = r.View(ctx, func(tx *store.Tx) error {
		if t, err = p.load(tx, r, r.Args.ID(0)); err != nil || more == nil {
			return err
		}
		return more(tx, t)
	})
	return t, err
}

// change applies act to a game and saves it, all in one transaction. A finished
// game is only loaded, so that a late press redraws its end.
func (p Path) change(ctx context.Context, r *chat.Request, find finder, act func(*Table) error) (t *Table, err error) {
	var discarded bool
	err = r.Update(ctx, func(tx *store.Tx) error {
		id, err := find(tx, r)
		if err != nil {
			return err
		}
		if t, discarded, err = p.loadOrDiscard(tx, r, id); err != nil || discarded || t.Status != engine.Running {
			return err
		}
		if err := act(t); err != nil {
			return err
		}
		return t.save(tx)
	})
	if err == nil && discarded {
		err = engine.ErrDamaged
	}
	return t, err
}

// loadOrDiscard deletes a damaged game, so that its player can start another. A
// finished one is in nobody's way and its result still counts, so it stays.
func (p Path) loadOrDiscard(tx *store.Tx, r *chat.Request, id store.ID) (t *Table, discarded bool, err error) {
	if t, err = p.load(tx, r, id); !errors.Is(err, engine.ErrDamaged) {
		return t, false, err
	}
	if row, _ := tx.Game(id); row != nil && (row.Status == engine.Won || row.Status == engine.Lost) {
		return nil, false, err
	}
	r.Log.Warn("a damaged game is discarded", "game", id, "error", err)
	return nil, true, tx.DeleteGame(id)
}
