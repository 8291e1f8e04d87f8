package play

import (
	"context"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/internal/games/rules"
	"pegmine/locales"
	"pegmine/store"
)

// startID ends in the board, so that a select can supply it. The button is
// whole in itself, and outlives the game that it was drawn for.
func startID(route ui.Route, player store.ID, private bool, replacing store.ID, board ...string) string {
	return route.ID(append([]string{ui.IDArg(player), ui.BoolArg(private), ui.IDArg(replacing)}, board...)...)
}

func (h Handlers) startBare(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	p, at, err := h.Puzzles.Pressed(r)
	if err != nil {
		return ui.Reply{}, err
	}
	return h.start(ctx, r, at, games.FreePlay{Puzzle: p.Puzzle})
}

func (h Handlers) newGame(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return h.startPressed(ctx, r, r.Origin)
}

// playAgain leaves the finished game in the channel.
func (h Handlers) playAgain(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return h.startPressed(ctx, r, ui.NoMessage)
}

func (h Handlers) startPressed(ctx context.Context, r *ui.Request, at ui.Origin) (ui.Reply, error) {
	board := r.Args.Board(3)
	p := rules.Of(board)
	switch {
	case p == nil:
		return ui.Reply{}, ui.ErrUnknown
	case r.Args.ID(0) != r.Player:
		return ui.Reply{}, games.NotOwnerError{Kind: p.Kind}
	}
	return h.start(ctx, r, at, games.FreePlay{
		Puzzle: p, Level: board.Level, NoGuess: &board.NoGuess, Private: new(r.Args.Bool(1)), Replacing: r.Args.ID(2),
	})
}

func (h Handlers) startCommand(p *puzzle.Puzzle) ui.Command {
	options := []ui.Option{puzzle.List{p}.LevelOption(), ui.Switch("private", "about.private")}
	if p.NoGuess {
		options = append(options, puzzle.NoGuessOption())
	}
	return ui.Command{Name: string(p.Kind), Options: append(options, p.Sizes...), Run: func(ctx context.Context, r *ui.Request) (ui.Reply, error) {
		ask := games.FreePlay{Puzzle: p.Puzzle, NoGuess: r.Bool("no-guess"), Private: r.Bool("private"), Sizes: rules.Sizes{}}
		for _, size := range p.Sizes {
			if n, given := r.Int(size.Name); given {
				ask.Sizes[engine.Setting(size.Name)] = n
			}
		}
		chosen, err := p.ChooseLevel(r, store.Board{})
		if ask.Level = chosen.Level; err != nil {
			return ui.Reply{}, err
		}
		return h.start(ctx, r, r.Origin, ask)
	}}
}

func (h Handlers) start(ctx context.Context, r *ui.Request, at ui.Origin, ask games.FreePlay) (ui.Reply, error) {
	started, err := h.Core.Start(ctx, r.Call, ask)
	if err != nil {
		return ui.Reply{}, err
	}
	l := h.Layout(r, started.Game)
	if started.Blocked {
		return at.Show(l.askToReplace(started.Wanted), private(r, at, started.Wanted.Private)), nil
	}
	if started.AfterDamage {
		l.note = l.s.Text("note.replaced")
	}
	return l.Track(at.Show(l.Screen(), private(r, at, l.Private))), nil
}

func (l *Layout) askToReplace(wanted games.Wanted) ui.Screen {
	s := l.s
	return ui.Screen{
		Embed: ui.Card(ui.Notice, s.Text("replace.title"), s.Fill("replace.text", locales.Vars{
			"Old": l.puzzle.BoardName(s, l.Board), "New": l.puzzle.BoardName(s, wanted.Board),
		})),
		Rows: ui.Rows(
			ui.Primary(l.button(routeResume, "▶️", "button.keep")),
			ui.Final(ui.Button(startID(routeNew, l.Player, wanted.Private, l.ID, ui.BoardArg(wanted.Board)), "", s.Text("button.replace"))),
		),
	}
}
