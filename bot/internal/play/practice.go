package play

import (
	"context"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/locales"
)

func (h Handlers) practise(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	in := &input{Handlers: h, r: r, act: func(l *Layout, t *games.Turn) error {
		l.board.TakeOver(t)
		return nil
	}}
	g, err := h.Core.Practise(ctx, r.Call, r.Args.ID(0), max(0, r.Args.Int(1)), in)
	if err != nil {
		return ui.Reply{}, err
	}
	return in.layout(g).Post(), nil
}

// takeBack's button carries the number of the move.
func (h Handlers) takeBack(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	g, err := h.Core.TakeBack(ctx, r.Call, r.Args.ID(0), r.Args.Int(1))
	return h.answer(r, g, err, (*Layout).Show)
}

func (l *Layout) takeBackID() string { return l.id(routeTakeBack, strconv.Itoa(l.Moves)) }

func (l *Layout) takeBackButton() discordgo.Button {
	return ui.Careful(ui.Unless(!l.MayTakeBack(), puzzle.Button(l.s, l.takeBackID(), "button.take-back")))
}

// judged shows the board with a verdict on the move that the player was asked to find.
func (l *Layout) judged(ctx context.Context) (ui.Reply, error) {
	verdict, err := l.h.Core.Judge(ctx, l.r.Call, l.Game)
	next := locales.Key("practice.on")
	switch {
	case err != nil:
		return l.Show(), nil //nolint:nilerr // the move is saved, so its board is shown whatever becomes of the verdict
	case verdict.Sound:
		l.note = "✅ " + l.s.Text("practice.found")
	default:
		l.note, next = "🤔 "+l.s.Fill("practice.missed", locales.Vars{"Move": l.puzzle.MoveName(l.s, verdict.Better)}), "practice.back"
	}
	if !l.Over() {
		l.note += " " + l.s.Text(next)
	}
	return l.Show(), nil
}
