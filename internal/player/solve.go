package player

import (
	"pegmine/engine"
)

// Hands is how a player makes moves.
type Hands int

const (
	// Typing uses /guess and /dig, which go to the game that the player touched last and
	// never to a shared one.
	// Only to see more of a large minefield does it press buttons.
	Typing Hands = iota
	// Buttons types nothing.
	Buttons
)

// Solve plays the game on the player's message to its end, as well as logic can,
// and returns the last answer. Only a classic minefield should ever beat it.
func (p *Player) Solve(hands Hands) Reply {
	p.t.Helper()
	if p.atPegs() {
		return p.breakCode(hands)
	}
	return p.Sweeper(hands).Sweep()
}

// Win wins the game on the player's message by typing. A minefield must be a no-guess one.
func (p *Player) Win() Reply {
	p.t.Helper()
	return p.Solve(Typing).Ends(engine.Won)
}

// Lose loses the game on the player's message by typing: it runs out of rows, or opens a mine.
func (p *Player) Lose() Reply {
	p.t.Helper()
	if p.atPegs() {
		return p.wasteRows().Ends(engine.Lost)
	}
	return p.Sweeper(Typing).Explode().Ends(engine.Lost)
}

func (p *Player) atPegs() bool { return p.Can("confirm") }

// Ends requires that the answer shows a game with this status.
func (r Reply) Ends(want engine.Status) Reply {
	r.t.Helper()
	if got := Status(r.Shows().Last()); got != want {
		r.t.Fatalf("the game's status is %v, want %v:\n%s", got, want, r)
	}
	return r
}
