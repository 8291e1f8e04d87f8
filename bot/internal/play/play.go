// Package play reads what a player does to a game, hands it to the core, and
// lays out the game that comes back.
package play

import (
	"context"
	"errors"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/store"
)

// Handlers play the puzzles.
type Handlers struct {
	Core    *games.Core
	Puzzles puzzle.List
	// Finished tells a challenge's channel that one of its games has ended.
	Finished func(ctx context.Context, r *ui.Request, round store.ID, messages ui.Messages) error
}

// The routes. Those of a game carry its id first.
const (
	routeType     ui.Route = "type"
	routeTyped    ui.Route = "typed"
	routeMenu     ui.Route = "menu"
	routePause    ui.Route = "pause"
	routeResume   ui.Route = "resume"
	routeHint     ui.Route = "hint"
	routeQuit     ui.Route = "quit"
	routeResign   ui.Route = "resign"
	routeNew      ui.Route = "new"
	routeAgain    ui.Route = "again"
	routeCoop     ui.Route = "coop"
	routeTakeBack ui.Route = "back"
	// StartRoute does what a puzzle's bare command does. It carries a kind.
	StartRoute ui.Route = "start"
	// ShareRoute posts the result of a finished daily.
	ShareRoute ui.Route = "share"
	// RulesRoute posts a puzzle's rules, and DailyRoute the day's standings. Each
	// carries a kind, and is answered by another package.
	RulesRoute ui.Route = "rules"
	DailyRoute ui.Route = "daily"
	// TodayRoute carries a kind too, and posts the player's board of whatever day it is.
	TodayRoute ui.Route = "today"
	// StandingsRoute posts a challenge's standings. It carries a round, and is
	// answered by another package.
	StandingsRoute ui.Route = "standings"
	// CompeteRoute posts a tournament's next puzzle and TableRoute its table. Each carries a
	// tournament. BulletinRoute posts the server's card of the day. Another package answers them.
	CompeteRoute  ui.Route = "compete"
	TableRoute    ui.Route = "table"
	BulletinRoute ui.Route = "bulletin"
)

// Feature declares the commands that start and play games, and their buttons.
func (h Handlers) Feature() ui.Feature {
	f := ui.Feature{Routes: map[ui.Route]ui.Handler{
		puzzle.PressRoute:    h.press,
		puzzle.ReviewRoute:   h.review,
		puzzle.PracticeRoute: h.practise,
		routeTakeBack:        h.takeBack,
		routeType:            h.askTyped,
		routeTyped:           h.formTyped,
		routeMenu:            h.menu,
		routePause:           h.menu,
		routeResume:          h.resume,
		routeHint:            h.hint,
		routeQuit:            h.askToQuit,
		routeResign:          h.resign,
		routeNew:             h.newGame,
		routeAgain:           h.playAgain,
		routeCoop:            h.coopAgain,
		StartRoute:           h.startBare,
		ShareRoute:           h.share,
	}}
	for _, p := range h.Puzzles {
		f.Commands = append(f.Commands, h.startCommand(p))
		for _, typed := range p.Typed {
			f.Commands = append(f.Commands, h.typedCommand(p, typed))
		}
	}
	f.Commands = append(f.Commands, h.coopCommand())
	return f
}

// input is the games.Input that hands a turn to the game's board.
type input struct {
	Handlers
	r   *ui.Request
	act func(*Layout, *games.Turn) error
	// applied is the layout that act was given last.
	applied *Layout
}

func (in *input) Apply(t *games.Turn) error {
	in.applied = in.Layout(in.r, t.Game)
	err := in.act(in.applied, t)
	in.applied.standingHint()
	in.applied.board.Save()
	*puzzle.OwnControls(t.Game) = in.applied.memo.Save()
	return err
}

// layout keeps what the input did to the buttons, such as opening a pane.
func (in *input) layout(g *games.Game) *Layout {
	if in.applied != nil && in.applied.Game == g {
		return in.applied
	}
	return in.Layout(in.r, g)
}

// Compete lays out the player's puzzle of a tournament.
func (h Handlers) Compete(ctx context.Context, r *ui.Request, tournament store.ID) (*Layout, error) {
	in := &input{Handlers: h, r: r, act: func(l *Layout, t *games.Turn) error {
		l.memo.Entered = t.Entered
		return nil
	}}
	g, err := h.Core.Compete(ctx, r.Call, tournament, in)
	if err != nil {
		return nil, err
	}
	return in.layout(g), nil
}

// move plays and answers with the board.
func (h Handlers) move(ctx context.Context, r *ui.Request, target games.Target, act func(*Layout, *games.Turn) error) (ui.Reply, error) {
	in := &input{Handlers: h, r: r, act: act}
	g, err := h.Core.Play(ctx, r.Call, target, in)
	if err != nil {
		return ui.Reply{}, err
	}
	if in.applied != nil && in.applied.typo != "" {
		return ui.Post(ui.Screen{Content: in.applied.typo}, true), nil
	}
	if g.Answered {
		return r.Origin.Later(true, in.layout(g).judged), nil
	}
	if !g.NeedsLayout() {
		return in.layout(g).Show(), nil
	}
	return r.Origin.Later(private(r, r.Origin, g.Private), func(ctx context.Context) (ui.Reply, error) {
		g, err := h.Core.LayAndPlay(ctx, r.Call, g, in)
		if err != nil {
			return ui.Reply{}, err
		}
		return in.layout(g).Show(), nil
	}), nil
}

func pressed(r *ui.Request) games.Target { return games.Target{ID: r.Args.ID(0)} }

func (h Handlers) press(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return h.move(ctx, r, pressed(r), (*Layout).press)
}

// press does nothing on a board that is hidden.
func (l *Layout) press(t *games.Turn) error {
	if t.Stopped() {
		return nil
	}
	return l.asNote(l.board.Press(t, puzzle.Verb(l.r.Args.Text(1)), l.r.Args.From(2)))
}

// asNote puts a board's refusal on the board, and passes any other error on.
func (l *Layout) asNote(err error) error {
	if !ui.Refused(err) && !errors.Is(err, games.TooManyMoves) {
		return err
	}
	w := l.w
	w.Style = l.s
	if l.note = "⚠️ " + w.Refusal(err); l.Rules.Shared {
		l.note = "⚠️ " + puzzle.PlayerName(l.s, l.r.Name) + ": " + w.Refusal(err)
	}
	return nil
}

// answer lays out what the core returned. A game that is over shows its end,
// whatever was asked of it.
func (h Handlers) answer(r *ui.Request, g *games.Game, err error, running func(*Layout) ui.Reply) (ui.Reply, error) {
	switch {
	case err != nil:
		return ui.Reply{}, err
	case g.Over():
		return h.Layout(r, g).Show(), nil
	}
	return running(h.Layout(r, g)), nil
}
