package games

import (
	"context"
	"errors"

	"pegmine/engine"
	"pegmine/internal/games/rules"
	"pegmine/store"
)

// MayReview refuses a game that is running or sealed, or has no moves or too many.
func (g *Game) MayReview() error {
	switch {
	case !g.Over() || g.Moves == 0:
		return Impossible
	case g.Sealed:
		return Sealed
	case g.Moves > MaxReviewed:
		return TooLong
	}
	return nil
}

// ForReview reads a game that the player may review: one that they may look at or,
// for a manager, one that counts in their server.
func (c *Core) ForReview(ctx context.Context, call *Call, id store.ID) (*Game, error) {
	return view(ctx, c, call, func(tx tx) (*Game, error) {
		g, err := tx.load(id)
		if _, theirs := errors.AsType[NotOwnerError](err); theirs && call.Manager {
			g, err = tx.inspect(id, err)
		}
		if err != nil {
			return nil, err
		}
		return g, g.MayReview()
	})
}

// inspect opens somebody else's game to a manager, or returns the refusal of a stranger.
func (tx tx) inspect(id store.ID, stranger error) (*Game, error) {
	row, err := tx.Game(id)
	if err != nil {
		return nil, err
	}
	switch results, err := tx.resultsHere(store.Search{Player: row.Player, Game: id, Limit: 1}); {
	case err != nil:
		return nil, err
	case len(results) == 0:
		return nil, stranger
	}
	if row.Round != 0 {
		if playable, err := tx.couldPlay(row.Round); err != nil {
			return nil, err
		} else if playable {
			return nil, StillCounts
		}
	}
	return tx.open(row)
}

// resultsHere lists a player's results in the caller's server, unless they hide.
func (tx tx) resultsHere(s store.Search) ([]store.Played, error) {
	s.Guild = tx.call.Guild
	if profile, err := tx.Profile(s.Player, s.Guild); err != nil {
		return nil, err
	} else if profile.Hidden && s.Player != tx.call.Player {
		return nil, Hidden
	}
	return tx.Find(s)
}

// couldPlay reports whether the caller could yet begin or finish a game of a round in time for it to count.
func (tx tx) couldPlay(id store.ID) (bool, error) {
	round, err := tx.PeekRound(id)
	if err != nil {
		return false, err
	}
	player, end := tx.call.Player, round.EndsAt
	if round.Day != 0 {
		end = store.MillisOf(round.Day.Closes())
	}
	if round.State != store.RoundOpen || end != 0 && store.MillisOf(tx.call.Now) >= end {
		return false, nil
	}
	switch own, err := tx.RoundGame(id, player); {
	case err != nil:
		return false, err
	case own != 0:
		row, err := tx.Game(own)
		return err != nil || row.Status == engine.Running, err
	case round.Host == player:
		return modes[round.Mode].HostPlays, nil
	}
	return round.Invited == 0 || round.Invited == player, nil
}

// History reads the moves of a game that ForReview returned. There may be
// thousands, so call it inside Work.
func (c *Core) History(ctx context.Context, call *Call, g *Game) ([]rules.Move, error) {
	if err := g.MayReview(); err != nil {
		return nil, err
	}
	return c.moves(ctx, call, g)
}

func (c *Core) moves(ctx context.Context, call *Call, g *Game) ([]rules.Move, error) {
	return view(ctx, c, call, func(tx tx) ([]rules.Move, error) { return tx.history(g) })
}

func (tx tx) history(g *Game) ([]rules.Move, error) {
	if g.Moves > MaxReviewed {
		return nil, TooLong
	}
	stored, err := tx.Moves(g.ID)
	switch {
	case err != nil:
		return nil, err
	case len(stored) == 0 && g.Moves > 0:
		return nil, Gone
	}
	return g.position.History(stored)
}

// rareLuck is the chance below which a win is pointed out.
const rareLuck = 0.01

// Inspected is a result as a manager sees it.
type Inspected struct {
	store.Played
	// Luck is the chance that luck alone gives such a win, if that is rare, and otherwise 0.
	Luck float64
}

// Inspection is some of one player's results.
type Inspection struct {
	Name    string
	Results []Inspected
}

// Inspect lists some of a player's results in a manager's server, newest first. It is slow.
func (c *Core) Inspect(ctx context.Context, call *Call, s store.Search) (Inspection, error) {
	if !call.Manager {
		return Inspection{}, NotManager
	}
	return Work(ctx, c, call, Long, func(ctx context.Context) (found Inspection, _ error) {
		results, err := view(ctx, c, call, func(tx tx) ([]store.Played, error) {
			profile, err := tx.Profile(s.Player, call.Guild)
			if found.Name = profile.Name; err != nil {
				return nil, err
			}
			return tx.resultsHere(s)
		})
		for _, r := range results {
			one := Inspected{Played: r}
			if err == nil && r.Won && r.Class != store.Together {
				one.Luck, err = c.rareLuck(ctx, call, r.Game)
			}
			found.Results = append(found.Results, one)
		}
		return found, err
	})
}

func (c *Core) rareLuck(ctx context.Context, call *Call, id store.ID) (float64, error) {
	var g *Game
	history, err := view(ctx, c, call, func(tx tx) ([]rules.Move, error) {
		row, err := tx.Game(id)
		if err == nil {
			g, err = tx.open(row)
		}
		if err != nil {
			return nil, err
		}
		return tx.history(g)
	})
	luck := 1.0
	if err == nil {
		luck, err = g.position.Luck(ctx, history)
	}
	// A game that cannot be gone through is still listed.
	if errors.Is(err, TooLong) || errors.Is(err, engine.ErrDamaged) || errors.Is(err, store.ErrNotFound) || err == nil && luck >= rareLuck {
		return 0, nil
	}
	return luck, err
}
