package play

import (
	"context"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/store"
)

// hintStep is how much a hint button gives.
type hintStep string

const (
	hintWarn  hintStep = "warn"
	hintWhere hintStep = "where"
	hintMove  hintStep = "move"
)

func (t *Table) nextHint() hintStep {
	switch {
	case t.class() == store.Ranked:
		return hintWarn
	case t.HintedAt == t.Moves:
		return hintMove
	}
	return hintWhere
}

func (t *Table) hintWarning() chat.Screen {
	r := t.r
	return t.aside(chat.Notice, "hint.title", r.Text("hint.warning"), chat.Row{
		chat.Primary(t.button(routeResume, "▶️", "button.keep")),
		chat.Button(t.id(routeHint, string(hintWhere)), "💡", r.Text("button.take-hint")),
	})
}

// hint solves outside any transaction, and unranks the game only once there is a
// hint to show.
func (p Path) hint(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	step := hintStep(r.Args.Text(1))
	if step == hintWarn {
		return p.stopClock((*Table).hintWarning)(ctx, r)
	}
	asked, err := p.look(ctx, r, nil)
	switch {
	case err != nil:
		return chat.Reply{}, err
	case asked.Mode != store.Solo || asked.Moves == 0 || step != hintWhere && step != hintMove:
		return chat.Reply{}, chat.ErrUnknown
	case asked.Status != engine.Running:
		return asked.Show(), nil
	}
	// An old button must not give away the move of a position that came later.
	full := step == hintMove && asked.HintedAt == asked.Moves
	return r.Later(asked.Private, func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
		advice, err := chat.Work(ctx, r.Pool, func(ctx context.Context) (puzzle.Advice, error) {
			return asked.live.Advise(ctx, r.Style, full)
		})
		if err != nil {
			return chat.Reply{}, err
		}
		return p.giveHint(ctx, r, asked.Moves, advice, full)
	}), nil
}

func (p Path) giveHint(ctx context.Context, r *chat.Request, moves int, advice puzzle.Advice, full bool) (chat.Reply, error) {
	t, err := p.change(ctx, r, pressed, func(t *Table) (err error) {
		if t.Moves != moves {
			return nil
		}
		t.HintedAt, t.note = moves, "💡 "+advice.Text
		t.restart()
		if advice.Verb != "" {
			_, err = t.live.Press(advice.Verb, advice.Args)
		}
		return err
	})
	switch {
	case err != nil:
		return chat.Reply{}, err
	case t.note == "" || full:
		return t.Show(), nil
	}
	return r.Show(t.board(chat.Primary(chat.Button(t.id(routeHint, string(hintMove)), "💡", r.Text("button.more")))), t.Private), nil
}
