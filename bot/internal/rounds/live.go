package rounds

import (
	"context"
	"errors"
	"reflect"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/store"
)

// Report returns what tells a challenge's channel that one of its games has ended.
func Report(h play.Handlers) func(context.Context, *ui.Request, store.ID, ui.Messages) error {
	return func(ctx context.Context, r *ui.Request, round store.ID, messages ui.Messages) error {
		defer messages.Hold(round)()
		return updater{h, r, messages}.redraw(ctx, round, nil, decided)
	}
}

// decided reports that a game which has just ended was the last that anybody was
// waiting for. Others may yet join a challenge that is open to all.
func decided(ch *games.Challenge) bool {
	alone := ch.Rules.HostPlays && len(ch.Entrants) < 2
	return ch.State == store.RoundOpen && (ch.Over() || ch.OpenToAll() && !alone && len(ch.Playing()) == 0)
}

// updater keeps a challenge's messages current after one request.
type updater struct {
	play.Handlers
	r        *ui.Request
	messages ui.Messages
}

// track makes the message of a reply that draws a challenge its only card.
func (c challenge) track(r *ui.Request, ch *games.Challenge, reply ui.Reply) ui.Reply {
	reply.After = func(ctx context.Context, m games.Shown, messages ui.Messages) error {
		defer messages.Hold(ch.ID)()
		u, ended := updater{c.Handlers, r, messages}, ch.Changed && ch.Over()
		live, err := u.adopt(ctx, ch, m)
		var drawn *ui.Screen
		if live {
			drawn = new(c.card(ch))
		}
		err = errors.Join(err, u.redraw(ctx, ch.ID, drawn, func(*games.Challenge) bool { return ended && !live }))
		if ended {
			err = errors.Join(err, u.tellPlayers(ctx, ch))
		}
		return err
	}
	return reply
}

// adopt reports whether a message has become the card.
func (u updater) adopt(ctx context.Context, ch *games.Challenge, m games.Shown) (bool, error) {
	if m.ID == 0 || m.Private {
		return false, nil
	}
	// A press on an old card must not take a posted result away.
	if ch.Over() && m.ID == u.r.Pressed.ID {
		if live, err := u.Core.LiveMessage(ctx, u.r.Call, ch.ID); err != nil || live.ID > m.ID {
			return false, err
		}
	}
	swap, err := u.Core.ShowChallenge(ctx, u.r.Call, ch.ID, m.Message)
	if err != nil {
		return false, err
	}
	u.messages.Delete(swap.Surplus)
	return swap.Live, nil
}

// redraw edits the card until it is current, since another player's edit may cross
// this one. If the card is out of reach, it posts another for what is news.
func (u updater) redraw(ctx context.Context, id store.ID, drawn *ui.Screen, news func(*games.Challenge) bool) error {
	for range ui.MaxRedraws {
		ch, m, err := u.Core.LiveChallenge(ctx, u.r.Call, id)
		if err != nil {
			return err
		}
		screen, reached := card(u.Puzzles.Find(ch.Kind), ch), m.ID != 0
		if reflect.DeepEqual(drawn, &screen) {
			return nil
		}
		if reached {
			reached, err = u.messages.Edit(ctx, id, m, screen)
		}
		if !reached {
			// The first release kept no channel.
			here := ch.Channel == u.r.Channel || ch.Channel == 0 && ch.Guild == u.r.Guild
			if err == nil && here && news(ch) {
				_, err = u.adopt(ctx, ch, u.messages.Announce(screen))
			}
			return err
		}
		drawn = &screen
	}
	return nil
}

// tellPlayers redraws the boards of those whom a challenge's end has cut short.
func (u updater) tellPlayers(ctx context.Context, ch *games.Challenge) (errs error) {
	for _, e := range ch.Playing() {
		errs = errors.Join(errs, u.tell(ctx, ch, e.Player))
	}
	return errs
}

// tell redraws a board until it is current, since its player's own press may cross the edit.
func (u updater) tell(ctx context.Context, ch *games.Challenge, player store.ID) error {
	theirs := *u.r
	theirs.Call = &games.Call{Player: player, Guild: ch.Guild, Now: u.r.Now}
	var drawn *games.Game
	for range ui.MaxRedraws {
		g, m, err := u.Core.EntrantGame(ctx, theirs.Call, ch.ID)
		if err != nil || g == nil || drawn == nil && g.Over() || drawn != nil && g.Unchanged(drawn) {
			return err
		}
		theirs.Language, drawn = m.Language, g
		if reached, err := u.messages.Edit(ctx, g.ID, m, u.Layout(&theirs, g).Screen()); !reached {
			return err
		}
	}
	return nil
}
