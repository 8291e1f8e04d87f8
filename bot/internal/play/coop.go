package play

import (
	"cmp"
	"context"
	"slices"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

func (p Path) coopCommand() chat.Command {
	return chat.Command{
		Name:    "coop",
		Options: []chat.Option{p.Puzzles.GameOption(), p.Puzzles.LevelOption(), puzzle.NoGuessOption()},
		Run: func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
			return p.startCoop(ctx, r, func(tx *store.Tx) (store.Board, error) {
				_, board, err := p.Puzzles.ChooseBoard(tx, r)
				return board, err
			})
		},
	}
}

func (p Path) coopAgain(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	board := r.Args.Board(0)
	return p.startCoop(ctx, r, func(*store.Tx) (store.Board, error) {
		_, err := p.Puzzles.Of(board)
		return board, err
	})
}

func (p Path) startCoop(ctx context.Context, r *chat.Request, choose func(*store.Tx) (store.Board, error)) (chat.Reply, error) {
	var t *Table
	err := r.Update(ctx, func(tx *store.Tx) error {
		board, err := choose(tx)
		if err == nil {
			t, err = p.create(tx, r, store.Game{Board: board, Mode: store.Coop, Locale: r.Tag})
		}
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return chat.Post(t.Screen(), false), nil
}

// style is the player's own, except on a shared board. That one must not change
// with each press, and has marks so that nobody is shut out by colour.
func (t *Table) style() render.Style {
	if t.Mode == store.Coop {
		return render.Style{Catalogue: locales.For(t.Locale), Pegs: render.PegMarks}
	}
	return t.r.Style
}

func (t *Table) lastMover() string {
	s := t.style()
	if t.Moves == 0 {
		return s.Text("coop.open")
	}
	var name string
	if i := slices.IndexFunc(t.Seats, func(seat store.Seat) bool { return seat.LastMove == t.Moves }); i >= 0 {
		name = t.Seats[i].Name
	}
	return s.Fill("coop.last", locales.Vars{"Name": puzzle.PlayerName(s, name)})
}

// credited is how many players the end of a game names.
const credited = 25

func (t *Table) credits() []string {
	s, movers := t.style(), t.movers()
	slices.SortFunc(movers, func(a, b store.Seat) int { return cmp.Or(b.Moves-a.Moves, a.LastMove-b.LastMove) })
	var lines []string
	for _, seat := range movers[:min(credited, len(movers))] {
		lines = append(lines, chat.Dots("👤 "+puzzle.PlayerName(s, seat.Name), s.Count("count.moves", seat.Moves, nil)))
	}
	if len(movers) > credited {
		lines = append(lines, s.Fill("list.more", locales.Vars{"N": s.Number(len(movers) - credited)}))
	}
	return lines
}
