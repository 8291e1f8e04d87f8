package play

import (
	"context"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
)

// hintStep is how much a hint button gives.
type hintStep string

const (
	// hintWarn promised to ask first, which the menu now does.
	hintWarn  hintStep = "warn"
	hintWhere hintStep = "where"
	hintMove  hintStep = "move"
)

// standingHint is the hint on the board, or nil once it has been used.
func (l *Layout) standingHint() *puzzle.Hint {
	if l.memo.Hint != nil && (l.Over() || !l.board.HintStands()) {
		l.memo.Hint = nil
	}
	return l.memo.Hint
}

// hint says where to look. Asked again it gives the move, and after a move that
// only flags a mine, the next cell to open.
func (h Handlers) hint(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	step := hintStep(r.Args.Text(1))
	if step == hintWarn {
		return h.menu(ctx, r)
	}
	g, err := h.Core.Look(ctx, r.Call, pressed(r))
	if err == nil && (!g.MayHint() || step != hintWhere && step != hintMove) {
		err = ui.ErrUnknown
	}
	if err != nil || g.Over() {
		return h.answer(r, g, err, nil)
	}
	asked := h.Layout(r, g)
	standing := asked.standingHint()
	// The first tap has closed the menu, so this is the second, which did not ask for the move.
	if standing != nil && step == hintWhere && !g.Stopped() {
		return asked.Show(), nil
	}
	focus := asked.board.Focus()
	if standing != nil && !focus.Onward {
		return h.move(ctx, r, pressed(r), (*Layout).completeHint)
	}
	// An old button must not give away the move of a position that came later.
	full := standing != nil || step == hintMove && g.Hinted()
	in := &input{Handlers: h, r: r, act: func(l *Layout, t *games.Turn) error {
		l.memo.Hint = &puzzle.Hint{Advice: *t.Advice, Moves: t.Moves, Full: full}
		l.board.PointAtHint()
		return nil
	}}
	return r.Origin.Later(g.Private, func(ctx context.Context) (ui.Reply, error) {
		g, err := h.Core.Hint(ctx, r.Call, g, focus, in)
		if err != nil {
			return ui.Reply{}, err
		}
		return in.layout(g).Show(), nil
	}), nil
}

func (l *Layout) completeHint(t *games.Turn) error {
	if hint := l.standingHint(); hint != nil {
		hint.Full = true
		l.board.PointAtHint()
	}
	return t.Resume()
}
