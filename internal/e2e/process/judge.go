package process

import (
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/locales"
)

var notices = func() map[string]player.Outcome {
	english := locales.For(locales.English)
	return map[string]player.Outcome{
		english.Text("error.busy"): player.Busy, english.Text("error.busy-unsure"): player.Busy, english.Text("error.broken"): player.Unsure,
		english.Text("error.not-saved"): player.NotSaved,
		english.Text("error.unsure"):    player.Unsure, english.Text("error.damaged"): player.Damaged,
	}
}()

// Judge reads the result of waiting for an answer in English.
func Judge(reply standin.Reply, err error) player.Outcome {
	m := reply.Last()
	switch {
	case err != nil:
		return player.Unanswered
	case len(m.Rows) > 0 || len(m.Embeds) > 0:
		return player.Shown
	case notices[m.Content] != "":
		return notices[m.Content]
	}
	return player.Refused
}
