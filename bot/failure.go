package bot

import (
	"context"
	"errors"

	"pegmine/bot/internal/chat"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/store"
)

var errPanic = errors.New("panic")

// fail answers for a handler that returned an error.
func (b *Bot) fail(ctx context.Context, r *chat.Request, err error) Response {
	if errors.Is(err, store.ErrRepeated) {
		return Response{}
	}
	if _, refused := errors.AsType[*chat.Refusal](err); refused || errors.Is(err, chat.ErrUnknown) {
		_ = r.LoadProfile(ctx) // Discord's language will do if it fails
	}
	return b.response(r, notice(explain(r, err)))
}

func notice(text string) chat.Reply { return chat.Post(chat.Screen{Content: text}, true) }

// explain words an error for the player, and logs it if the operator should know.
func explain(r *chat.Request, err error) string {
	if refusal, ok := errors.AsType[*chat.Refusal](err); ok {
		return r.Fill(refusal.Key, refusal.Vars)
	}
	var key locales.Key
	switch {
	case errors.Is(err, chat.ErrUnknown):
		return r.Fill("error.unknown", locales.Vars{"Command": r.Slash("help")})
	case errors.Is(err, store.ErrUnsure):
		key = "error.unsure"
	case errors.Is(err, store.ErrBusy), errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return r.Text("error.busy")
	case errors.Is(err, engine.ErrDamaged):
		key = "error.damaged"
	case errors.Is(err, errPanic):
		key = "error.broken"
	default:
		key = "error.not-saved"
	}
	r.Log.Error("an interaction failed", "interaction", r.ID, "game", r.Game, "error", err)
	return r.Text(key)
}
