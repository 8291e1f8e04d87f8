package together

import (
	"context"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/pegs"
	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/store"
)

// The routes. Each carries a round, except routeCode, which carries a board and a guest.
const (
	routeJoin    chat.Route = "join"
	routeRefresh chat.Route = "refresh"
	routeDecline chat.Route = "decline"
	routeClose   chat.Route = "close"
	routeRematch chat.Route = "rematch"
	routeCode    chat.Route = "code"
)

type challenge struct {
	play.Path
	// coded is the puzzle whose secret a player can set.
	coded *puzzle.Puzzle
}

// Challenge declares /challenge.
func Challenge(path play.Path) chat.Feature {
	c := challenge{path, path.Puzzles.Find(engine.CodeBreaker)}
	guest := chat.Player("about.guest")
	return chat.Feature{
		Commands: []chat.Command{{Name: "challenge", Subcommands: []chat.Command{
			{Name: "race", Options: []chat.Option{path.Puzzles.GameOption(), path.Puzzles.LevelOption(), guest}, Run: c.race},
			{Name: "code", Options: []chat.Option{puzzle.List{c.coded}.LevelOption(), guest}, Run: c.askForCode},
		}}},
		Routes: map[chat.Route]chat.Handler{
			routeJoin: c.join, routeRefresh: c.refresh, routeDecline: c.decline, routeClose: c.close,
			routeRematch: c.rematch, routeCode: c.setCode, play.StandingsRoute: c.standings,
		},
	}
}

// wanted is the board and the guest, or 0, that a command asks for.
func wanted(ctx context.Context, r *chat.Request, puzzles puzzle.List) (board store.Board, guest store.ID, err error) {
	guest, isBot := r.User("player")
	switch {
	case guest == r.Player:
		return board, 0, chat.Refuse("refuse.self", nil)
	case isBot:
		return board, 0, chat.Refuse("refuse.bot", nil)
	}
	err = r.View(ctx, func(tx *store.Tx) error {
		p, chosen, err := puzzles.ChooseBoard(tx, r)
		if err == nil {
			board = p.FairBoard(chosen.Level)
		}
		return err
	})
	return board, guest, err
}

func (c challenge) race(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	board, guest, err := wanted(ctx, r, c.Puzzles)
	if err != nil {
		return chat.Reply{}, err
	}
	return c.startRace(ctx, r, board, guest, 0)
}

func (c challenge) startRace(ctx context.Context, r *chat.Request, board store.Board, guest, after store.ID) (chat.Reply, error) {
	secret, err := c.Puzzles.Find(board.Kind).Secret(ctx, board)
	if err != nil {
		return chat.Reply{}, err
	}
	return c.invite(ctx, r, store.Round{Board: board, Mode: store.Race, Secret: secret, Invited: guest}, after)
}

func (c challenge) askForCode(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	board, guest, err := wanted(ctx, r, puzzle.List{c.coded})
	if err != nil {
		return chat.Reply{}, err
	}
	return c.codeForm(r, board, guest), nil
}

func (c challenge) codeForm(r *chat.Request, board store.Board, guest store.ID) chat.Reply {
	return chat.Form(routeCode.ID(chat.BoardArg(board), chat.IDArg(guest)), c.coded.Name(r.Style), pegs.CodeInput(r.Style, board))
}

func (c challenge) setCode(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	round := store.Round{Board: r.Args.Board(0), Mode: store.SetCode, Invited: r.Args.ID(1)}
	_, err := puzzle.List{c.coded}.Of(round.Board)
	if err == nil {
		err = r.LoadProfile(ctx)
	}
	if err == nil {
		round.Secret, err = pegs.ReadCode(r.Style, round.Board, r.Fields)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	return c.invite(ctx, r, round, 0)
}

// invite stores a round and posts its invitation. after is the round that it is
// a rematch of, or 0.
func (c challenge) invite(ctx context.Context, r *chat.Request, round store.Round, after store.ID) (chat.Reply, error) {
	round.ID, round.Guild, round.Host, round.State = r.ID, r.Guild, r.Player, store.RoundOpen
	var m *match
	err := r.Update(ctx, func(tx *store.Tx) (err error) {
		if m, err = c.claimRematch(tx, r, after); err != nil || m != nil {
			return err
		}
		round.Locale = r.Tag
		if err = r.Played(tx); err == nil {
			err = tx.AddRound(&round)
		}
		if err == nil {
			m, err = c.load(tx, r, round.ID)
		}
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return chat.Post(m.screen(), false), nil
}

// claimRematch returns a round's rematch while that goes on, so that two who ask
// for one meet. Otherwise it names the request's own round as the rematch.
func (c challenge) claimRematch(tx *store.Tx, r *chat.Request, after store.ID) (*match, error) {
	if after == 0 {
		return nil, nil
	}
	old, err := tx.Round(after)
	if err != nil {
		return nil, err
	}
	if old.Rematch != 0 {
		if m, err := c.load(tx, r, old.Rematch); err != nil || !m.over() {
			return m, err
		}
	}
	old.Rematch = r.ID
	return nil, tx.SaveRound(old)
}

func (c challenge) look(ctx context.Context, r *chat.Request) (m *match, err error) {
	err = r.View(ctx, func(tx *store.Tx) error {
		m, err = c.load(tx, r, r.Args.ID(0))
		return err
	})
	return m, err
}

// change acts on the pressed round, and answers with its message brought up to date.
func (c challenge) change(ctx context.Context, r *chat.Request, act func(*store.Tx, *match) error) (chat.Reply, error) {
	var m *match
	err := r.Update(ctx, func(tx *store.Tx) (err error) {
		if m, err = c.load(tx, r, r.Args.ID(0)); err == nil {
			err = act(tx, m)
		}
		if err == nil {
			m.entrants, err = tx.Entrants(m.Round)
		}
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return r.Show(m.screen(), false), nil
}

func (c challenge) refresh(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	m, err := c.look(ctx, r)
	if err != nil {
		return chat.Reply{}, err
	}
	return r.Show(m.screen(), false), nil
}

// standings posts a private copy of the public message, which a press on a board cannot reach.
func (c challenge) standings(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	m, err := c.look(ctx, r)
	if err != nil {
		return chat.Reply{}, err
	}
	return chat.Post(m.screen(), true), nil
}

// join updates the public message, and follows it with the player's own board.
func (c challenge) join(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	var t *play.Table
	reply, err := c.change(ctx, r, func(tx *store.Tx, m *match) (err error) {
		if err = m.admit(r); err == nil {
			t, err = c.Enter(tx, r, m.Round)
		}
		return err
	})
	reply.Then = func(context.Context, *chat.Request) (chat.Reply, error) { return chat.Post(t.Screen(), true), nil }
	return reply, err
}

func (c challenge) decline(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return c.change(ctx, r, func(tx *store.Tx, m *match) error {
		switch {
		case m.Invited != r.Player:
			return chat.Refuse("refuse.decline", nil)
		case m.entered(r.Player):
			return nil
		}
		return m.end(tx, r, store.RoundDeclined)
	})
}

func (c challenge) close(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return c.change(ctx, r, func(tx *store.Tx, m *match) error {
		if m.Host != r.Player && !r.Manager {
			return chat.Refuse("refuse.host", nil)
		}
		return m.end(tx, r, store.RoundClosed)
	})
}

// rematch makes whoever asks the host. Between two players, the other is invited.
func (c challenge) rematch(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	m, err := c.look(ctx, r)
	if err != nil {
		return chat.Reply{}, err
	}
	guest := m.Invited
	switch {
	case guest == r.Player:
		guest = m.Host
	case guest != 0 && m.Host != r.Player:
		return chat.Reply{}, refuseUninvited(r)
	}
	if m.Mode == store.SetCode {
		return c.codeForm(r, m.Board, guest), nil
	}
	return c.startRace(ctx, r, m.Board, guest, m.ID)
}
