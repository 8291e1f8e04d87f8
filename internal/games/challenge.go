package games

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"pegmine/engine"
	"pegmine/internal/games/rules"
	"pegmine/store"
)

// MaxEntrants is how many can play one challenge.
const MaxEntrants = 25

// Challenge is a race or a set code as everybody may see it. Its round has no Secret.
type Challenge struct {
	store.Round
	Rules    Mode
	HostName string
	// Entrants are in order: the winners from the best, those still playing, the rest.
	Entrants []store.Entrant
	secret   []byte
}

// Entered reports whether a player has a game in the challenge.
func (ch *Challenge) Entered(player store.ID) bool {
	return slices.ContainsFunc(ch.Entrants, func(e store.Entrant) bool { return e.Player == player })
}

// Places is how many can play.
func (ch *Challenge) Places() int {
	switch {
	case ch.Invited == 0:
		return MaxEntrants
	case ch.Rules.HostPlays:
		return 2
	}
	return 1
}

// Over needs no closing once everybody who could play has finished.
func (ch *Challenge) Over() bool {
	playing := slices.ContainsFunc(ch.Entrants, func(e store.Entrant) bool { return e.Status == engine.Running })
	return ch.State != store.RoundOpen || len(ch.Entrants) >= ch.Places() && !playing
}

// RematchGuest is whom a player invites by asking for a rematch. Between two
// players it is the other one.
func (ch *Challenge) RematchGuest(player store.ID) (store.ID, error) {
	switch {
	case ch.Invited == player:
		return ch.Host, nil
	case ch.Invited != 0 && ch.Host != player:
		return 0, Uninvited
	}
	return ch.Invited, nil
}

// Challenge reads a challenge of the caller's server.
func (c *Core) Challenge(ctx context.Context, call *Call, id store.ID) (*Challenge, error) {
	return view(ctx, c, call, func(tx tx) (*Challenge, error) { return tx.challenge(id) })
}

func (tx tx) challenge(id store.ID) (*Challenge, error) {
	round, err := tx.Round(id)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, Gone
	case err != nil:
		return nil, err
	case !modes[round.Mode].Challenge || round.Guild != tx.call.Guild || rules.Of(round.Board) == nil:
		return nil, Impossible
	}
	ch := &Challenge{Round: *round, Rules: modes[round.Mode], secret: round.Secret}
	ch.Secret = nil
	host, err := tx.Profile(round.Host, round.Guild)
	if ch.HostName = host.Name; err == nil {
		err = tx.loadEntrants(ch)
	}
	return ch, err
}

var entrantOrder = []engine.Status{engine.Won, engine.Running, engine.Lost}

func (tx tx) loadEntrants(ch *Challenge) (err error) {
	ch.Entrants, err = tx.Entrants(&ch.Round)
	for i, e := range ch.Entrants {
		// A result that came after the close must not change the winner.
		if ch.ClosedAt != 0 && e.FinishedAt > ch.ClosedAt {
			ch.Entrants[i].Status = engine.Running
		}
	}
	slices.SortStableFunc(ch.Entrants, func(a, b store.Entrant) int {
		order := slices.Index(entrantOrder, a.Status) - slices.Index(entrantOrder, b.Status)
		if order != 0 || a.Status != engine.Won {
			return order
		}
		return cmp.Or(a.Score.Compare(b.Score), cmp.Compare(a.FinishedAt, b.FinishedAt))
	})
	return err
}

// Invitation asks for a challenge.
type Invitation struct {
	Board store.Board
	// Code is the secret that the host has set, or nil for a race.
	Code []byte
	// Guest is 0 to invite everybody.
	Guest store.ID
	// After is the challenge that this is a rematch of, or 0.
	After store.ID
}

// Invite starts a challenge that the caller hosts. While a rematch goes on,
// asking for it again returns it, so that two who ask for one meet.
func (c *Core) Invite(ctx context.Context, call *Call, in Invitation) (_ *Challenge, err error) {
	round := store.Round{Board: in.Board, Mode: store.SetCode, Secret: in.Code, Guild: call.Guild, Host: call.Player, Invited: in.Guest}
	switch p := rules.Of(in.Board); {
	case p == nil:
		return nil, Impossible
	case in.Guest == call.Player:
		return nil, OwnGuest
	case in.Code == nil:
		round.Board, round.Mode = p.FairBoard(in.Board.Level), store.Race
		if round.Secret, err = p.Secret(ctx, round.Board, c.random); err != nil {
			return nil, err
		}
	}
	return update(ctx, c, call, func(tx tx) (_ *Challenge, err error) {
		var old *store.Round
		if in.After != 0 {
			if old, err = tx.Round(in.After); errors.Is(err, store.ErrNotFound) {
				return nil, Gone
			} else if err != nil {
				return nil, err
			}
		}
		if old != nil && old.Rematch != 0 {
			if ch, err := tx.challenge(old.Rematch); err != nil && !errors.Is(err, Gone) || err == nil && !ch.Over() {
				return ch, err
			}
		}
		round.Locale = call.language()
		if err = errors.Join(tx.saveName(), tx.TrimRounds(call.Player, MaxUnentered-1), tx.addRound(&round)); err == nil && old != nil {
			old.Rematch = round.ID
			err = tx.SaveRound(old)
		}
		if err != nil {
			return nil, err
		}
		return tx.challenge(round.ID)
	})
}

// Join gives a player their game in a challenge. One who has a game can always go back to it.
func (c *Core) Join(ctx context.Context, call *Call, id store.ID) (ch *Challenge, g *Game, err error) {
	ch, err = c.changeChallenge(ctx, call, id, func(tx tx, ch *Challenge) (err error) {
		switch player := call.Player; {
		case ch.Entered(player):
		case ch.Host == player && !ch.Rules.HostPlays:
			return OwnCode
		case ch.State != store.RoundOpen:
			return Closed
		case ch.Invited != 0 && ch.Invited != player && ch.Host != player:
			return Uninvited
		case len(ch.Entrants) >= MaxEntrants:
			return Full
		}
		round := ch.Round
		round.Secret = ch.secret
		g, err = tx.enter(&round)
		return err
	})
	return ch, g, err
}

// Decline ends a challenge for its guest, unless they have begun to play.
func (c *Core) Decline(ctx context.Context, call *Call, id store.ID) (*Challenge, error) {
	return c.changeChallenge(ctx, call, id, func(tx tx, ch *Challenge) error {
		switch {
		case ch.Invited != call.Player:
			return NotGuest
		case ch.Entered(call.Player):
			return nil
		}
		return tx.end(ch, store.RoundDeclined)
	})
}

// Close ends a challenge for its host or a manager.
func (c *Core) Close(ctx context.Context, call *Call, id store.ID) (*Challenge, error) {
	return c.changeChallenge(ctx, call, id, func(tx tx, ch *Challenge) error {
		if ch.Host != call.Player && !call.Manager {
			return NotHost
		}
		return tx.end(ch, store.RoundClosed)
	})
}

func (tx tx) end(ch *Challenge, state store.RoundState) error {
	if ch.Over() {
		return nil
	}
	ch.State, ch.ClosedAt = state, store.MillisOf(tx.call.Now)
	return tx.SaveRound(&ch.Round)
}

func (c *Core) changeChallenge(ctx context.Context, call *Call, id store.ID, change func(tx, *Challenge) error) (*Challenge, error) {
	return update(ctx, c, call, func(tx tx) (*Challenge, error) {
		ch, err := tx.challenge(id)
		if err == nil {
			err = change(tx, ch)
		}
		if err == nil {
			err = tx.loadEntrants(ch)
		}
		return ch, err
	})
}
