package play

import (
	"context"

	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
)

// hintStep is how much a hint button gives.
type hintStep string

const (
	hintWarn  hintStep = "warn"
	hintWhere hintStep = "where"
	hintMove  hintStep = "move"
)

func (l *Layout) nextHint() hintStep {
	switch {
	case l.Unranked() == "":
		return hintWarn
	case l.Hinted():
		return hintMove
	}
	return hintWhere
}

func (l *Layout) warnOfHint() ui.Reply {
	return l.show(l.aside(ui.Notice, "hint.title", l.s.Text("hint.warning"), ui.Row{
		ui.Primary(l.button(routeResume, "▶️", "button.keep")),
		ui.Button(l.id(routeHint, string(hintWhere)), "💡", l.s.Text("button.take-hint")),
	}))
}

func (h Handlers) hint(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	step := hintStep(r.Args.Text(1))
	if step == hintWarn {
		g, err := h.Core.Pause(ctx, r.Call, r.Args.ID(0))
		return h.answer(r, g, err, (*Layout).warnOfHint)
	}
	g, err := h.Core.Look(ctx, r.Call, pressed(r))
	if err == nil && (!g.MayHint() || step != hintWhere && step != hintMove) {
		err = ui.ErrUnknown
	}
	return h.answer(r, g, err, func(l *Layout) ui.Reply {
		// An old button must not give away the move of a position that came later.
		full := step == hintMove && l.Hinted()
		return r.Origin.Later(l.Private, func(ctx context.Context) (ui.Reply, error) { return h.giveHint(ctx, l, full) })
	})
}

func (h Handlers) giveHint(ctx context.Context, asked *Layout, full bool) (ui.Reply, error) {
	in := &input{Handlers: h, r: asked.r, act: func(l *Layout, t *games.Turn) error {
		l.note = "💡 " + l.board.ShowHint(l.s, *t.Advice, full)
		return nil
	}}
	g, err := h.Core.Hint(ctx, asked.r.Call, asked.Game, asked.board.Focus(), in)
	if err != nil {
		return ui.Reply{}, err
	}
	l := in.layout(g)
	if l.note == "" || full {
		return l.Show(), nil
	}
	return l.show(l.running(new(ui.Primary(ui.Button(l.id(routeHint, string(hintMove)), "💡", l.s.Text("button.more")))), nil)), nil
}
