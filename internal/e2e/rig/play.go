package rig

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pegmine/engine"
	"pegmine/internal/standin/chat"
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

// Status reads from a game's message whether it is over.
func Status(m chat.Message) engine.Status {
	switch _, over := m.Button("🔍"); {
	case !over:
		return engine.Running
	case strings.HasPrefix(m.Embeds[0].Title, "🎉"):
		return engine.Won
	}
	return engine.Lost
}

// Solve plays the game on the player's message to its end, as well as logic can,
// and returns the last answer. Only a classic minefield should ever beat it.
func (p *Player) Solve(hands Hands) Reply {
	p.tb.Helper()
	if p.atPegs() {
		return p.breakCode(hands)
	}
	return p.Sweeper(hands).Sweep()
}

// Win wins the game on the player's message by typing. A minefield must be a no-guess one.
func (p *Player) Win() Reply {
	p.tb.Helper()
	return p.Solve(Typing).Ends(engine.Won)
}

// Lose loses the game on the player's message by typing: it runs out of rows, or opens a mine.
func (p *Player) Lose() Reply {
	p.tb.Helper()
	if p.atPegs() {
		return p.wasteRows().Ends(engine.Lost)
	}
	return p.Sweeper(Typing).Explode().Ends(engine.Lost)
}

func (p *Player) atPegs() bool { return strings.HasPrefix(p.Message.Content, "🔐") }

// Ends requires that the answer shows a game with this status.
func (r Reply) Ends(want engine.Status) Reply {
	r.tb.Helper()
	if got := Status(r.Shows().Last()); got != want {
		r.tb.Fatalf("the game's status is %v, want %v:\n%s", got, want, r)
	}
	return r
}

var wholeNumber = regexp.MustCompile(`\d+(?:[,.\x{a0}\x{202f}]\d{3})*`)

// numbers reads the whole numbers in a text of any language.
func numbers(text string) []int {
	var all []int
	for _, match := range wholeNumber.FindAllString(text, -1) {
		digits := slices.DeleteFunc([]byte(match), func(b byte) bool { return b < '0' || b > '9' })
		n, _ := strconv.Atoi(string(digits))
		all = append(all, n)
	}
	return all
}

// statusNumbers are those on the line under a running game's heading, before its clock.
func statusNumbers(m chat.Message) []int {
	_, rest, _ := strings.Cut(m.Content, "\n")
	line, _, _ := strings.Cut(rest, "\n")
	line, _, _ = strings.Cut(line, "⏱️")
	return numbers(line)
}

// signs finds the given signs in a text, in order, as their places in the list.
func signs(text string, known []string) []int {
	var found []int
	for at := range text {
		if i := slices.IndexFunc(known, func(sign string) bool { return strings.HasPrefix(text[at:], sign) }); i >= 0 {
			found = append(found, i)
		}
	}
	return found
}
