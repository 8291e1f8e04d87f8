package player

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
