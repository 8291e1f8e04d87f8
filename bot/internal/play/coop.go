package play

import (
	"cmp"
	"context"
	"slices"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/locales"
	"pegmine/store"
)

func (h Handlers) coopCommand() ui.Command {
	return ui.Command{
		Name:    "coop",
		Options: []ui.Option{h.Puzzles.GameOption(), h.Puzzles.LevelOption(), puzzle.NoGuessOption()},
		Run: func(ctx context.Context, r *ui.Request) (ui.Reply, error) {
			board, err := h.Puzzles.ChooseBoard(ctx, h.Core, r)
			if err != nil {
				return ui.Reply{}, err
			}
			return h.startCoop(ctx, r, board)
		},
	}
}

func (h Handlers) coopAgain(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return h.startCoop(ctx, r, r.Args.Board(0))
}

func (h Handlers) startCoop(ctx context.Context, r *ui.Request, board store.Board) (ui.Reply, error) {
	g, err := h.Core.StartCoop(ctx, r.Call, board)
	if err != nil {
		return ui.Reply{}, err
	}
	return ui.Post(h.Layout(r, g).Screen(), false), nil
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
