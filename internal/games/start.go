package games

import (
	"cmp"
	"context"

	"pegmine/engine"
	"pegmine/internal/games/rules"
	"pegmine/store"
)

// FreePlay asks for a game of one's own. What it leaves out is as in the
// player's last game or their settings, and asking for nothing new shows the
// running game.
type FreePlay struct {
	Puzzle           *rules.Puzzle
	Level            string
	Sizes            rules.Sizes
	NoGuess, Private *bool
	// Replacing is the begun game that the player has agreed to give up.
	Replacing store.ID
}

// Started is the answer to a FreePlay.
type Started struct {
	*Game
	// Blocked says that Game is a begun one that is in the way of the Wanted one.
	Blocked bool
	Wanted  Wanted
	// AfterDamage says that the last game was damaged, and has been discarded.
	AfterDamage bool
}

// Wanted is a FreePlay with its gaps filled.
type Wanted struct {
	store.Board
	Private bool
	// running says that it is the game that the player already has.
	running bool
}

// Start gives a player the game that they ask for, unless a begun one is in the way.
func (c *Core) Start(ctx context.Context, call *Call, ask FreePlay) (Started, error) {
	return update(ctx, c, call, func(tx tx) (s Started, _ error) {
		id, err := tx.FreeGame(call.Player, ask.Puzzle.Kind)
		if err == nil && id != 0 {
			s.Game, err = tx.loadOrDiscard(id)
			s.AfterDamage = s.Game == nil
		}
		if err == nil {
			s.Wanted, err = tx.fillGaps(ask, s.Game)
		}
		s.Blocked = s.Game != nil && s.Begun() && !s.Wanted.running && s.ID != ask.Replacing
		if err == nil && !s.Blocked {
			s.Game, err = tx.replace(s.Game, s.Wanted)
		}
		return s, err
	})
}

func or[T bool | string](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}

func (tx tx) fillGaps(ask FreePlay, running *Game) (w Wanted, err error) {
	p, custom := ask.Puzzle, len(ask.Sizes) > 0
	if w.Board, err = tx.LastBoard(tx.call.Player, p.Kind); err != nil {
		return w, err
	}
	// No-guess limits the mines, so a custom size has it only if it asks.
	if custom || rules.Of(w.Board) == nil {
		w.Board = p.Boards()[0]
	}
	w.Level = cmp.Or(ask.Level, w.Level)
	w.NoGuess = p.NoGuess && or(ask.NoGuess, w.NoGuess)
	w.Private = or(ask.Private, tx.call.Profile.Private)
	if w.running = running != nil && ask.Level == "" && !custom && w.Board == running.Board; w.running {
		w.Private = or(ask.Private, running.Private)
	}
	if err = p.Check(w.Board); err == nil && custom {
		w.Board, err = p.Custom(w.Board, ask.Sizes)
	}
	return w, err
}

// replace gives up the running game, which may be nil, for the wanted one.
func (tx tx) replace(running *Game, w Wanted) (*Game, error) {
	// Keeping an unbegun game keeps the buttons of its other messages working.
	if running != nil && (w.running || !running.Begun() && running.Board == w.Board) {
		if running.Private = w.Private; !running.Begun() {
			running.Guild = tx.call.Guild
		}
		return running, tx.save(running)
	}
	if running != nil {
		running.giveUp()
		if err := tx.save(running); err != nil {
			return nil, err
		}
	}
	g, err := tx.create(store.Game{Board: w.Board, Mode: store.Solo, Private: w.Private})
	if err == nil && running != nil {
		err = tx.inheritMessage(g, running.ID)
	}
	return g, err
}

// StartCoop starts a board that anybody may play, in its host's language.
func (c *Core) StartCoop(ctx context.Context, call *Call, board store.Board) (*Game, error) {
	if rules.Of(board) == nil {
		return nil, Impossible
	}
	return update(ctx, c, call, func(tx tx) (*Game, error) {
		return tx.create(store.Game{Board: board, Mode: store.Coop, Locale: call.language()})
	})
}

func (tx tx) create(row store.Game) (*Game, error) {
	g, err := tx.prepare(row)
	if err != nil {
		return nil, err
	}
	return g, tx.save(g)
}

// prepare makes a game that has yet to be saved.
func (tx tx) prepare(row store.Game) (_ *Game, err error) {
	if row.Mode != store.Solo {
		err = tx.makeRoom(row.Kind)
	}
	if err == nil && tx.call.Guild != 0 {
		err = tx.NotePlay(tx.call.Guild, tx.call.Now)
	}
	if err == nil {
		row.ID, err = tx.newID()
	}
	if err != nil {
		return nil, err
	}
	row.Player, row.Guild, row.Status, row.HintedAt = tx.call.Player, tx.call.Guild, engine.Running, store.NoHint
	g, err := tx.open(&row)
	if err != nil {
		return nil, err
	}
	if g.Private = g.Private || g.Rules.Private; g.Rules.ClockAtStart {
		g.startClock(tx.call.Now)
	}
	return g, nil
}

// enter gives a player their game in a round, and starts one if they have none. setUp
// is applied to a running game before it is saved.
func (tx tx) enter(round *store.Round, setUp action) (g *Game, _ error) {
	id, err := tx.RoundGame(round.ID, tx.call.Player)
	if err == nil && id != 0 {
		g, err = tx.loadOrDiscard(id)
	}
	switch {
	case err != nil:
		return nil, err
	case g == nil:
		if tried, err := tx.Tried(round.ID, tx.call.Player); tried || err != nil {
			return nil, cmp.Or[error](err, Tried)
		}
		if g, err = tx.prepare(store.Game{Board: round.Board, Mode: round.Mode, Round: round.ID, Secret: round.Secret}); err != nil {
			return nil, err
		}
	case g.Over():
		return g, nil
	}
	if err := setUp(&Turn{Game: g, tx: tx}); err != nil {
		return nil, err
	}
	return g, tx.save(g)
}
