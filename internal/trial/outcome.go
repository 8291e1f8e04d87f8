package trial

import (
	"pegmine/internal/standin"
	"pegmine/locales"
)

// Outcome is what a player learns of a step.
type Outcome string

// The outcomes.
const (
	// Shown is an answer that shows the step done.
	Shown Outcome = "shown"
	// Busy and NotSaved promise that nothing has changed.
	Busy     Outcome = "busy"
	NotSaved Outcome = "not saved"
	// Unsure and Unanswered leave open whether the step was taken.
	Unsure     Outcome = "unsure"
	Unanswered Outcome = "unanswered"
	// Damaged says that the game is lost to damage.
	Damaged Outcome = "damaged"
	// Refused is any other notice. A simulated player does nothing to deserve one.
	Refused Outcome = "refused"
)

var notices = func() map[string]Outcome {
	english := locales.For(locales.English)
	return map[string]Outcome{
		english.Text("error.busy"): Busy, english.Text("error.not-saved"): NotSaved,
		english.Text("error.unsure"): Unsure, english.Text("error.damaged"): Damaged,
	}
}()

// Judge reads the result of waiting for an answer in English.
func Judge(reply standin.Reply, err error) Outcome {
	m := reply.Last()
	switch {
	case err != nil:
		return Unanswered
	case len(m.Rows) > 0 || len(m.Embeds) > 0:
		return Shown
	case notices[m.Content] != "":
		return notices[m.Content]
	}
	return Refused
}
