package rounds

import (
	"context"

	"pegmine/bot/internal/pegs"
	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/store"
)

// The routes. Each carries a round, except routeCode, which carries a board and a guest.
const (
	routeJoin    ui.Route = "join"
	routeRefresh ui.Route = "refresh"
	routeDecline ui.Route = "decline"
	routeClose   ui.Route = "close"
	routeRematch ui.Route = "rematch"
	routeCode    ui.Route = "code"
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
			routeRematch: c.rematch, routeCode: c.setCode, play.StandingsRoute: c.standings,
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
	return games.Invitation{Board: board, Guest: guest}, err
}

func (c challenge) race(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	in, err := c.wanted(ctx, r, c.Puzzles)
	if err != nil {
		return ui.Reply{}, err
	}
	return c.invite(ctx, r, in)
}

func (c challenge) askForCode(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	in, err := c.wanted(ctx, r, puzzle.List{c.coded})
	if err != nil {
		return ui.Reply{}, err
	}
	return c.codeForm(r, in.Board, in.Guest), nil
}

func (c challenge) codeForm(r *ui.Request, board store.Board, guest store.ID) ui.Reply {
	s := ui.WordsFor(r).Style
	return ui.Form(routeCode.ID(ui.BoardArg(board), ui.IDArg(guest)), c.coded.Title(s, board), pegs.CodeInput(s, board))
}

func (c challenge) setCode(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	in := games.Invitation{Board: r.Args.Board(0), Guest: r.Args.ID(1)}
	_, err := puzzle.List{c.coded}.Of(in.Board)
	if err == nil {
		err = c.Core.LoadProfile(ctx, r.Call)
	}
	if err == nil {
		in.Code, err = pegs.ReadCode(ui.WordsFor(r).Style, in.Board, r.Fields)
	}
	if err != nil {
		return ui.Reply{}, err
	}
	return c.invite(ctx, r, in)
}

func (c challenge) invite(ctx context.Context, r *ui.Request, in games.Invitation) (ui.Reply, error) {
	ch, err := c.Core.Invite(ctx, r.Call, in)
	return c.show(ui.NoMessage, false, ch, err)
}

// show answers with the card of the challenge that the core returned.
func (c challenge) show(at ui.Origin, private bool, ch *games.Challenge, err error) (ui.Reply, error) {
	if err != nil {
		return ui.Reply{}, err
	}
	return at.Show(card(c.Puzzles.Find(ch.Kind), ch), private), nil
}

func (c challenge) refresh(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	ch, err := c.Core.Challenge(ctx, r.Call, r.Args.ID(0))
	return c.show(r.Origin, false, ch, err)
}

// standings posts a private copy of the public message, which a press on a board cannot reach.
func (c challenge) standings(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	ch, err := c.Core.Challenge(ctx, r.Call, r.Args.ID(0))
	return c.show(ui.NoMessage, true, ch, err)
}

// join updates the public message, and follows it with the player's own board.
func (c challenge) join(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	ch, g, err := c.Core.Join(ctx, r.Call, r.Args.ID(0))
	reply, err := c.show(r.Origin, false, ch, err)
	reply.Quick = true
	reply.Then = func(context.Context) (ui.Reply, error) { return ui.Post(c.Layout(r, g).Screen(), true), nil }
	return reply, err
}

func (c challenge) decline(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	ch, err := c.Core.Decline(ctx, r.Call, r.Args.ID(0))
	return c.show(r.Origin, false, ch, err)
}

func (c challenge) close(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	ch, err := c.Core.Close(ctx, r.Call, r.Args.ID(0))
	return c.show(r.Origin, false, ch, err)
}

// rematch makes whoever asks the host.
func (c challenge) rematch(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	ch, err := c.Core.Challenge(ctx, r.Call, r.Args.ID(0))
	if err != nil {
		return ui.Reply{}, err
	}
	guest, err := ch.RematchGuest(r.Player)
	switch {
	case err != nil:
		return ui.Reply{}, err
	case !ch.Rules.HostPlays:
		return c.codeForm(r, ch.Board, guest), nil
	}
	return c.invite(ctx, r, games.Invitation{Board: ch.Board, Guest: guest, After: ch.ID})
}
