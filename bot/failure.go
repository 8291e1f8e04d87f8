package bot

import (
	"context"
	"errors"

	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/store"
)

var errPanic = errors.New("panic")

// fail answers for a handler that returned an error.
func (b *Bot) fail(ctx context.Context, r *ui.Request, err error) Response {
	if errors.Is(err, store.ErrRepeated) {
		return Response{}
	}
	if ui.WordsFor(r).Refusal(err) != "" {
		_ = b.core.LoadProfile(ctx, r.Call) // Discord's language will do if it fails
	}
	return b.response(r, notice(b.explain(r, err)))
}

func notice(text string) ui.Reply { return ui.Post(ui.Screen{Content: text}, true) }

// explain words an error for the player, and logs it if the operator should know.
func (b *Bot) explain(r *ui.Request, err error) string {
	w := ui.WordsFor(r)
	if refusal := w.Refusal(err); refusal != "" {
		return refusal
	}
	var key locales.Key
	switch {
	case errors.Is(err, store.ErrUnsure):
		key = "error.unsure"
	case errors.Is(err, store.ErrBusy), errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return w.Text(b.busy())
	case errors.Is(err, engine.ErrDamaged):
		key = "error.damaged"
	case errors.Is(err, errPanic):
		key = "error.broken"
	case b.replicated:
		key = "error.unsure"
	default:
		key = "error.not-saved"
	}
	b.log.Error("an interaction failed", "interaction", r.Key, "game", r.Game, "error", err)
	return w.Text(key)
}

func (b *Bot) busy() locales.Key {
	if b.replicated {
		return "error.busy-unsure"
	}
	return "error.busy"
}
