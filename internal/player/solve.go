package player

import (
	"slices"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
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

// PressColour presses a colour in the palette.
func (p *Player) PressColour(peg codebreaker.Peg) Reply {
	p.t.Helper()
	return p.Press(colourSigns[peg])
}

// PlayRow plays a row. By buttons, the row must be full and the draft empty.
func (p *Player) PlayRow(hands Hands, row codebreaker.Row) Reply {
	p.t.Helper()
	if hands == Typing {
		return p.Run("guess", "pegs", row.String()).Shows()
	}
	for _, peg := range row {
		p.PressColour(peg).Shows()
	}
	return p.Press("confirm").Shows()
}

// BestRow is what the solver makes of the clues on the player's message.
func (p *Player) BestRow() codebreaker.Hint {
	p.t.Helper()
	shape := p.PegLevel()
	level, err := codebreaker.Custom(shape.Pegs, shape.Colours, shape.Rows, shape.Repeats)
	if err != nil {
		p.t.Fatalf("%v:\n%s", err, Describe(p.Message))
	}
	hint, err := codebreaker.Advise(p.t.Context(), level, ReadPegboard(p.Message).Turns)
	if err != nil {
		p.t.Fatalf("no code fits the clues (%v):\n%s", err, Describe(p.Message))
	}
	return hint
}

func (p *Player) breakCode(hands Hands) Reply {
	p.t.Helper()
	return p.playRows(hands, func() codebreaker.Row { return p.BestRow().Suggestion })
}

// wasteRows plays one colour in every hole, which no standard level allows in its code.
func (p *Player) wasteRows() Reply {
	p.t.Helper()
	row := slices.Repeat(codebreaker.Row{1}, p.PegLevel().Pegs)
	return p.playRows(Typing, func() codebreaker.Row { return row })
}

func (p *Player) playRows(hands Hands, next func() codebreaker.Row) Reply {
	p.t.Helper()
	for {
		before, row := len(ReadPegboard(p.Message).Turns), next()
		reply := p.PlayRow(hands, row)
		if turns := ReadPegboard(p.Message).Turns; len(turns) != before+1 || !slices.Equal(turns[before].Guess, row) {
			p.t.Fatalf("row %d is not %v:\n%s", before+1, row, reply)
		}
		if Status(p.Message) != engine.Running {
			return reply
		}
	}
}
