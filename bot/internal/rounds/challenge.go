package rounds

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/store"
)

// The routes. Each carries a round, except routeCode, which carries a board, a
// guest and the round that it follows. routeDecline and routeClose also carry
// whether the player has been asked.
const (
	routeJoin     ui.Route = "join"
	routeRefresh  ui.Route = "refresh"
	routeDecline  ui.Route = "decline"
	routeClose    ui.Route = "close"
	routeRematch  ui.Route = "rematch"
	routeCode     ui.Route = "code"
	routeAttempts ui.Route = "attempts"
)

type challenge struct {
	play.Handlers
	// coded is the puzzle whose secret a player can set.
	coded *puzzle.Puzzle
}

// Challenge declares /challenge.
func Challenge(h play.Handlers) ui.Feature {
	c := challenge{h, h.Puzzles.Find(engine.CodeBreaker)}
	guest := ui.Player("about.guest")
	return ui.Feature{
		Commands: []ui.Command{{Name: "challenge", Subcommands: []ui.Command{
			{Name: "race", Options: []ui.Option{h.Puzzles.GameOption(), h.Puzzles.LevelOption(), guest}, Run: c.race},
			{Name: "code", Options: []ui.Option{puzzle.List{c.coded}.LevelOption(), guest}, Run: c.askForCode},
		}}},
		Routes: map[ui.Route]ui.Handler{
			routeJoin: c.join, routeRefresh: c.refresh, routeDecline: c.decline, routeClose: c.close,
			routeRematch: c.rematch, routeCode: c.setCode, routeAttempts: c.attempts, play.StandingsRoute: c.standings,
		},
	}
}

// wanted is the board and the guest that a command asks for.
func (c challenge) wanted(ctx context.Context, r *ui.Request, puzzles puzzle.List) (in games.Invitation, err error) {
	guest, isBot := r.User("player")
	switch {
	case guest == r.Player:
		return in, games.OwnGuest
	case isBot:
		return in, ui.Refuse("refuse.bot", nil)
	}
	board, err := puzzles.ChooseBoard(ctx, c.Core, r)
	if err = cmp.Or(r.NeedCompany(), err); err == nil && guest != 0 {
		err = c.Core.Introduce(ctx, r.Call, guest, r.UserName("player"))
	}
	return games.Invitation{Board: board, Guest: guest}, err
}

func (c challenge) race(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	in, err := c.wanted(ctx, r, c.Puzzles)
	if err != nil {
		return ui.Reply{}, err
	}
	if reply, found, err := c.bringBack(ctx, r, store.Race, in.Guest); found || err != nil {
		return reply, err
	}
	return c.invite(ctx, r, in)
}

// bringBack posts the card of the player's challenge in this channel again, if
// their command asks for nothing else.
func (c challenge) bringBack(ctx context.Context, r *ui.Request, mode store.Mode, guest store.ID) (_ ui.Reply, found bool, _ error) {
	ch, err := c.Core.OwnChallenge(ctx, r.Call, func(ch *games.Challenge) bool {
		return ch.Mode == mode && puzzle.AsksForNothingNew(r, ch.Board) && (guest == 0 || guest == ch.Invited || guest == ch.Host)
	})
	if ch == nil || err != nil {
		return ui.Reply{}, false, err
	}
	screen := c.card(ch)
	screen.Content += "\n-# " + ui.WordsFor(r).Text("match.brought-back")
	return c.track(r, ch, ui.Announce(screen)), true, nil
}

func (c challenge) card(ch *games.Challenge) ui.Screen { return card(c.Puzzles.Find(ch.Kind), ch) }

func (c challenge) invite(ctx context.Context, r *ui.Request, in games.Invitation) (ui.Reply, error) {
	ch, err := c.Core.Invite(ctx, r.Call, in)
	switch {
	case err != nil:
		return ui.Reply{}, err
	case !ch.Changed && in.Code != nil:
		return ui.Reply{}, ui.Refuse("refuse.rematched", nil)
	case !ch.Changed:
		return c.refresh(ctx, r) // the card whose Rematch came second
	}
	reply := c.track(r, ch, ui.Announce(c.card(ch)))
	reply.Ping, reply.Content = ch.Invited, invitation(ch, true)
	if tracking := reply.After; in.After != 0 {
		reply.After = func(ctx context.Context, m games.Shown, messages ui.Messages) error {
			err := tracking(ctx, m, messages)
			defer messages.Hold(in.After)()
			return errors.Join(err, updater{c.Handlers, r, messages}.redraw(ctx, in.After, nil, func(*games.Challenge) bool { return false }))
		}
	}
	return reply, nil
}

// show redraws the pressed message as the challenge that the core returned. A
// private one gets no buttons, which belong to the channel's card alone.
func (c challenge) show(r *ui.Request, ch *games.Challenge, err error) (ui.Reply, error) {
	if err != nil {
		return ui.Reply{}, err
	}
	screen := c.card(ch)
	if r.Origin == ui.PrivateMessage {
		screen.Rows = nil
	}
	return c.track(r, ch, r.Origin.Show(screen, false)), nil
}

func (c challenge) refresh(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	ch, err := c.Core.Challenge(ctx, r.Call, r.Args.ID(0))
	return c.show(r, ch, err)
}

// standings posts a private copy of the card.
func (c challenge) standings(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	ch, err := c.Core.Challenge(ctx, r.Call, r.Args.ID(0))
	if err != nil {
		return ui.Reply{}, err
	}
	screen := c.card(ch)
	screen.Rows = nil
	return ui.Post(screen, true), nil
}

// join updates the card, and follows it with the player's own board.
func (c challenge) join(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	ch, g, err := c.Core.Join(ctx, r.Call, r.Args.ID(0))
	reply, err := c.show(r, ch, err)
	return ui.Follow(reply, func() ui.Reply { return c.Layout(r, g).Post() }), err
}

func (c challenge) decline(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	ch, err := c.Core.Decline(ctx, r.Call, r.Args.ID(0), r.Args.Bool(1))
	reply, err := c.show(r, ch, err)
	if err != nil || ch.Over() || ch.Entered(r.Player) {
		return reply, err
	}
	return askToEnd(r, ch, reply, routeDecline, "button.decline"), nil
}

func (c challenge) close(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	ch, err := c.Core.Close(ctx, r.Call, r.Args.ID(0), r.Args.Bool(1))
	reply, err := c.show(r, ch, err)
	if err != nil || ch.Over() {
		return reply, err
	}
	return askToEnd(r, ch, reply, routeClose, "button.close"), nil
}

// askToEnd follows the card's update with a private question. The update gives
// the token with which the answer can change the card.
func askToEnd(r *ui.Request, ch *games.Challenge, update ui.Reply, route ui.Route, label locales.Key) ui.Reply {
	s, id := ui.WordsFor(r).Style, ui.IDArg(ch.ID)
	var names []string
	for _, e := range ch.Playing() {
		if e.Player != r.Player {
			names = append(names, puzzle.PlayerName(s, e.Name))
		}
	}
	var playing string
	if names != nil {
		playing = s.Fill("match.end.playing", locales.Vars{"Names": strings.Join(names, ", ")})
	}
	question := ui.Screen{
		Embed: ui.Card(ui.Notice, s.Text("match.end.title"), playing, s.Text("match.end.text")),
		Rows: ui.Rows(
			ui.Primary(ui.Button(routeRefresh.ID(id), "▶️", s.Text("match.end.keep"))),
			ui.Danger(ui.Button(route.ID(id, ui.BoolArg(true)), "", s.Text(label))),
		),
	}
	return ui.Follow(update, func() ui.Reply { return ui.Post(question, true) })
}

// rematch makes whoever asks first the host.
func (c challenge) rematch(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	ch, err := c.Core.Challenge(ctx, r.Call, r.Args.ID(0))
	if err != nil {
		return ui.Reply{}, err
	}
	in := games.Invitation{Board: ch.Board, After: ch.ID}
	if in.Guest, err = ch.RematchGuest(r.Player); err == nil {
		err = r.NeedCompany()
	}
	switch {
	case err != nil:
		return ui.Reply{}, err
	case ch.Rules.HostPlays:
		return c.invite(ctx, r, in)
	}
	if next, err := c.Core.Challenge(ctx, r.Call, ch.Rematch); err == nil && !next.Over() {
		return c.show(r, ch, nil)
	}
	draft, err := c.draft(ctx, r)
	return c.codeForm(r, in, draft), err
}
