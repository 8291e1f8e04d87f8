package player

import (
	"slices"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
)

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
