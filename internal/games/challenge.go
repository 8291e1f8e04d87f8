package games

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"pegmine/engine"
	"pegmine/internal/games/rules"
	"pegmine/store"
)

// MaxEntrants is how many can play one challenge.
const MaxEntrants = 25

// challengeTime is how long a challenge stays open.
const challengeTime = 24 * time.Hour

// Challenge is a race or a set code as everybody may see it. Its round has no Secret.
type Challenge struct {
	store.Round
	Rules    Mode
	HostName string
	// GuestName is empty for a guest of the first release who has not played in the server.
	GuestName string
	// Entrants are in order: the winners from the best, those still playing, the rest.
	Entrants []store.Entrant
	// Changed says that this call began or ended it.
	Changed bool
	secret  []byte
}

// Entered reports whether a player has a game in the challenge.
func (ch *Challenge) Entered(player store.ID) bool {
	return slices.ContainsFunc(ch.Entrants, func(e store.Entrant) bool { return e.Player == player })
}

// OpenToAll reports that no one guest was invited.
func (ch *Challenge) OpenToAll() bool { return ch.Invited == 0 && !ch.GuestLeft }

// Standings are the Entrants, less those whom the server has struck.
func (ch *Challenge) Standings() []store.Entrant {
	return slices.DeleteFunc(slices.Clone(ch.Entrants), func(e store.Entrant) bool { return e.Struck })
}

// Leader is the best of the Standings, or nil if none of them has won.
func (ch *Challenge) Leader() *store.Entrant {
	if all := ch.Standings(); len(all) > 0 && all[0].Status == engine.Won {
		return &all[0]
	}
	return nil
}

// Playing lists those who have not finished.
func (ch *Challenge) Playing() []store.Entrant {
	return slices.DeleteFunc(slices.Clone(ch.Entrants), func(e store.Entrant) bool { return e.Status != engine.Running })
}

// Places is how many can play.
func (ch *Challenge) Places() int {
	switch {
	case ch.OpenToAll():
		return MaxEntrants
	case ch.Rules.HostPlays:
		return 2
	}
	return 1
}

// Over needs no closing once everybody who could play has finished.
func (ch *Challenge) Over() bool {
	return ch.State != store.RoundOpen || len(ch.Entrants) >= ch.Places() && len(ch.Playing()) == 0
}

// Deserted reports that one of its two players has deleted their data.
func (ch *Challenge) Deserted() bool { return ch.GuestLeft || ch.Invited != 0 && ch.Host == 0 }

// RematchGuest is whom a player invites by asking for a rematch. Between two
// players it is the other one.
func (ch *Challenge) RematchGuest(player store.ID) (store.ID, error) {
	switch {
	case ch.Deserted():
		return 0, Closed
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

// LiveChallenge reads a challenge of any server, with its live message, so as to redraw that.
func (c *Core) LiveChallenge(ctx context.Context, call *Call, id store.ID) (ch *Challenge, m store.Message, err error) {
	m, err = view(ctx, c, call, func(tx tx) (_ store.Message, err error) {
		if ch, err = tx.anyChallenge(id); err != nil {
			return store.Message{}, err
		}
		return tx.Message(id, call.Now)
	})
	return ch, m, err
}

// OwnChallenge finds the newest challenge in this channel that the player gave or
// got, that goes on and that fits. It returns nil if there is none.
func (c *Core) OwnChallenge(ctx context.Context, call *Call, fits func(*Challenge) bool) (*Challenge, error) {
	return view(ctx, c, call, func(tx tx) (*Challenge, error) {
		ids, err := tx.ChannelRounds(call.Channel, call.Player)
		for _, id := range ids {
			// One that cannot be read must not keep its host from starting another.
			if ch, err := tx.challenge(id); err == nil && !ch.Over() && fits(ch) {
				return ch, nil
			}
		}
		return nil, err
	})
}

func (tx tx) challenge(id store.ID) (*Challenge, error) {
	ch, err := tx.anyChallenge(id)
	if err == nil && ch.Guild != tx.call.Guild {
		return nil, Impossible
	}
	return ch, err
}

func (tx tx) anyChallenge(id store.ID) (*Challenge, error) {
	round, err := tx.Round(id)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, Gone
	case err != nil:
		return nil, err
	case !modes[round.Mode].Challenge || rules.Of(round.Board) == nil:
		return nil, Impossible
	}
	ch := &Challenge{Round: *round, Rules: modes[round.Mode], secret: round.Secret}
	ch.Secret = nil
	if ch.EndsAt != 0 && ch.EndsAt <= cmp.Or(ch.ClosedAt, store.MillisOf(tx.call.Now)) {
		ch.State, ch.ClosedAt = store.RoundClosed, ch.EndsAt
	}
	host, err := tx.Profile(round.Host, round.Guild)
	if err == nil && round.Invited != 0 {
		var guest store.Profile
		guest, err = tx.Profile(round.Invited, round.Guild)
		ch.GuestName = guest.Name
	}
	if ch.HostName = host.Name; err == nil {
		err = tx.loadEntrants(ch)
	}
	return ch, err
}

var entrantOrder = []engine.Status{engine.Won, engine.Running, engine.Lost}

func (tx tx) loadEntrants(ch *Challenge) error {
	named, err := tx.Entrants(&ch.Round)
	if err != nil {
		return err
	}
	unnamed, err := tx.UnnamedWinners(ch.ID)
	ch.Entrants = slices.Concat(named, unnamed)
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
		if err := tx.SaveDraft(call.Player, store.Draft{}); err != nil {
			return nil, err
		}
		var old *store.Round
		if in.After != 0 {
			if old, err = tx.Round(in.After); errors.Is(err, store.ErrNotFound) {
				return nil, Gone
			} else if err != nil {
				return nil, err
			}
			if old.Guild != call.Guild {
				return nil, Impossible
			}
		}
		if old != nil && old.Rematch != 0 {
			if ch, err := tx.challenge(old.Rematch); err != nil && !errors.Is(err, Gone) || err == nil && !ch.Over() {
				return ch, err
			}
		}
		round.Locale, round.Channel, round.EndsAt = call.language(), call.Channel, store.MillisOf(call.Now.Add(challengeTime))
		if err = errors.Join(tx.saveName(), tx.TrimRounds(call.Player, MaxUnentered-1), tx.addRound(&round)); err == nil && old != nil {
			old.Rematch = round.ID
			err = tx.SaveRound(old)
		}
		if err != nil {
			return nil, err
		}
		ch, err := tx.challenge(round.ID)
		if err == nil {
			ch.Changed = true
		}
		return ch, err
	})
}

// Introduce stores the name of a guest who has none in this server, for the card of their challenge.
func (c *Core) Introduce(ctx context.Context, call *Call, guest store.ID, name string) error {
	_, err := afterwards(ctx, c, &Call{Player: guest}, func(tx tx) (struct{}, error) {
		if profile, err := tx.Profile(guest, call.Guild); err != nil || profile.Name != "" {
			return struct{}{}, err
		}
		return struct{}{}, tx.SaveName(guest, call.Guild, name)
	})
	return err
}

// KeepDraft keeps a code that was refused, until the player invites anybody.
func (c *Core) KeepDraft(ctx context.Context, call *Call, d store.Draft) error {
	_, err := update(ctx, c, call, func(tx tx) (struct{}, error) { return struct{}{}, tx.SaveDraft(call.Player, d) })
	return err
}

// Attempt shows the setter of a code the game of one who has tried it, picked by
// their place among the players. The game is nil while there are none.
func (c *Core) Attempt(ctx context.Context, call *Call, id store.ID, place int) (players []store.Entrant, g *Game, err error) {
	g, err = view(ctx, c, call, func(tx tx) (*Game, error) {
		ch, err := tx.challenge(id)
		if err != nil {
			return nil, err
		}
		if ch.Rules.HostPlays || ch.Host != call.Player {
			return nil, NotSetter
		}
		if players, err = tx.Entrants(&ch.Round); err != nil || len(players) == 0 {
			return nil, err
		}
		game, err := tx.RoundGame(id, players[min(place, len(players)-1)].Player)
		if err != nil {
			return nil, err
		}
		row, err := tx.Game(game)
		if err != nil {
			return nil, err
		}
		return tx.open(row)
	})
	return players, g, err
}

// EntrantGame reads an entrant's game as they would see it, with its live message. The
// game is nil if there is no such message.
func (c *Core) EntrantGame(ctx context.Context, entrant *Call, round store.ID) (g *Game, m store.Message, err error) {
	g, err = view(ctx, c, entrant, func(tx tx) (*Game, error) {
		id, err := tx.RoundGame(round, entrant.Player)
		if err == nil {
			m, err = tx.Message(id, entrant.Now)
		}
		if err != nil || m.ID == 0 {
			return nil, err
		}
		return tx.load(id)
	})
	return g, m, err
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
		g, err = tx.enter(&round, nothing)
		return err
	})
	return ch, g, err
}

// Decline ends a challenge for its guest, unless they have begun to play. It
// needs them to be sure as Close does.
func (c *Core) Decline(ctx context.Context, call *Call, id store.ID, sure bool) (*Challenge, error) {
	return c.changeChallenge(ctx, call, id, func(tx tx, ch *Challenge) error {
		switch {
		case ch.Invited != call.Player:
			return NotGuest
		case ch.Entered(call.Player):
			return nil
		}
		return tx.end(ch, store.RoundDeclined, sure)
	})
}

// Close ends a challenge for its host or a manager. Once anybody else has
// entered, it goes on unless they are sure.
func (c *Core) Close(ctx context.Context, call *Call, id store.ID, sure bool) (*Challenge, error) {
	return c.changeChallenge(ctx, call, id, func(tx tx, ch *Challenge) error {
		if ch.Host != call.Player && !call.Manager {
			return NotHost
		}
		return tx.end(ch, store.RoundClosed, sure)
	})
}

func (tx tx) end(ch *Challenge, state store.RoundState, sure bool) error {
	others := slices.ContainsFunc(ch.Entrants, func(e store.Entrant) bool { return e.Player != tx.call.Player })
	if ch.Over() || others && !sure {
		return nil
	}
	ch.State, ch.ClosedAt, ch.Changed = state, store.MillisOf(tx.call.Now), true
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
