package play

import (
	"cmp"
	"context"
	"slices"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/store"
)

func (h Handlers) coopCommand() ui.Command {
	return ui.Command{
		Name:    "coop",
		Options: []ui.Option{h.Puzzles.GameOption(), h.Puzzles.LevelOption(), puzzle.NoGuessOption()},
		Run:     h.coop,
	}
}

// coop brings back the channel's running board, unless it is asked for a level.
func (h Handlers) coop(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	board, err := h.Puzzles.ChooseBoard(ctx, h.Core, r)
	if err != nil {
		return ui.Reply{}, err
	}
	return h.showCoop(ctx, r, board, func(b store.Board) bool {
		noGuess := r.Bool("no-guess")
		return puzzle.AsksForNothingNew(r, b) && (noGuess == nil || *noGuess == b.NoGuess)
	})
}

// coopAgain makes one board, however many press it.
func (h Handlers) coopAgain(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	board := r.Args.Board(0)
	return h.showCoop(ctx, r, board, func(b store.Board) bool { return b == board })
}

// showCoop posts a running board that fits, or else a new one.
func (h Handlers) showCoop(ctx context.Context, r *ui.Request, board store.Board, fits func(store.Board) bool) (ui.Reply, error) {
	if err := cmp.Or(h.Core.LoadProfile(ctx, r.Call), r.NeedCompany()); err != nil {
		return ui.Reply{}, err
	}
	r.Pressed = games.Shown{} // that message is another game's end
	g, err := h.Core.Rejoin(ctx, r.Call, fits)
	running := g != nil
	if err == nil && !running {
		g, err = h.Core.StartCoop(ctx, r.Call, board)
	}
	if err != nil {
		return ui.Reply{}, err
	}
	l := h.Layout(r, g)
	if running && r.Origin == ui.NoMessage {
		l.note = l.s.Text("match.brought-back")
	}
	return l.Track(ui.Announce(l.Screen())), nil
}

func (l *Layout) lastMover() string {
	s := l.s
	if l.Moves == 0 {
		return s.Text("coop.open")
	}
	var name string
	if i := slices.IndexFunc(l.Seats, func(seat store.Seat) bool { return seat.LastMove == l.Moves }); i >= 0 {
		name = l.Seats[i].Name
	}
	return s.Fill("coop.last", locales.Vars{"Name": puzzle.PlayerName(s, name)})
}

// credited is how many players the end of a game names.
const credited = 25

func (l *Layout) credits() []string {
	s, movers := l.s, l.Movers()
	slices.SortFunc(movers, func(a, b store.Seat) int { return cmp.Or(b.Moves-a.Moves, a.LastMove-b.LastMove) })
	var lines []string
	for _, seat := range movers[:min(credited, len(movers))] {
		lines = append(lines, ui.Dots("👤 "+puzzle.PlayerName(s, seat.Name), s.Count("count.moves", seat.Moves, nil)))
	}
	if len(movers) > credited {
		lines = append(lines, s.Fill("list.more", locales.Vars{"N": s.Number(len(movers) - credited)}))
	}
	return lines
}
