package rig

import (
	"regexp"
	"slices"
	"strings"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/internal/standin/chat"
)

// The pegs from Empty on, as colours and as digits.
var (
	colourSigns = []string{"🔘", "🔴", "🟡", "🔵", "🟠", "🟣", "🟢", "🟤", "⚫", "⚪", "🌸"}
	digitSigns  = []string{"🔻", "1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣", "6️⃣", "7️⃣", "8️⃣", "9️⃣", "🔟"}
)

// ReadRow reads the pegs in a text, in any style.
func ReadRow(text string) codebreaker.Row {
	var row codebreaker.Row
	for _, i := range signs(text, slices.Concat(colourSigns, digitSigns)) {
		row = append(row, codebreaker.Peg(i%len(colourSigns)))
	}
	return row
}

// Pegboard is what a message shows of a game of Code Breaker.
type Pegboard struct {
	Turns []codebreaker.Turn
	// Lines are those of the played rows, as a player would copy them.
	Lines []string
	// Draft is the row being built, and nil once the game is over.
	Draft codebreaker.Row
}

var rowLine = regexp.MustCompile("(?m)^(?:`[ \\d]\\d`|\\d\\d) (.+?)(?:  (.+))?$")

// ReadPegboard reads a board in any language and style.
func ReadPegboard(m chat.Message) Pegboard {
	var b Pegboard
	for _, line := range rowLine.FindAllStringSubmatch(m.Content, -1) {
		switch row, clue := ReadRow(line[1]), line[2]; {
		case row == nil: // a status line that starts with a number
		case clue == "":
			b.Draft = row
		default:
			b.Turns, b.Lines = append(b.Turns, codebreaker.Turn{Guess: row, Clue: ReadClue(clue)}), append(b.Lines, line[0])
		}
	}
	return b
}

// ReadClue reads a clue in any style.
func ReadClue(text string) codebreaker.Clue {
	if counts := numbers(text); len(counts) == 2 {
		return codebreaker.Clue{Exact: counts[0], Misplaced: counts[1]}
	}
	return codebreaker.Clue{Exact: len(signs(text, []string{"▪️", "✅"})), Misplaced: len(signs(text, []string{"▫️", "🔸"}))}
}

// palette is the buttons between the holes and the controls.
func palette(m chat.Message) []chat.Component {
	all := m.Components()
	return all[len(ReadPegboard(m).Draft) : len(all)-len(m.Rows[len(m.Rows)-1].Components)]
}

// PegLevel reads the shape of the running game on the player's message. It has no ID.
func (p *Player) PegLevel() codebreaker.Level {
	p.tb.Helper()
	m := p.Message
	draft, status := ReadPegboard(m).Draft, statusNumbers(m)
	if draft == nil || status == nil {
		p.tb.Fatalf("no running board in:\n%s", Describe(m))
	}
	// The legend's second line is the repeat limit, and has no number if that is 1.
	repeats := append(numbers(strings.Split(m.Content, "\n-# ")[2]), 1)
	return codebreaker.Level{Pegs: len(draft), Colours: len(palette(m)), Rows: slices.Max(status), Repeats: repeats[0]}
}

// PressColour presses a colour in the palette.
func (p *Player) PressColour(peg codebreaker.Peg) Reply {
	p.tb.Helper()
	return p.press(palette(p.Message)[peg-1])
}

// PlayRow plays a row. By buttons, the row must be full and the draft empty.
func (p *Player) PlayRow(hands Hands, row codebreaker.Row) Reply {
	p.tb.Helper()
	if hands == Typing {
		return p.Run("guess", "pegs", row.String()).Shows()
	}
	for _, peg := range row {
		p.PressColour(peg).Shows()
	}
	return p.PressAt(len(p.Message.Rows)-1, 0).Shows()
}

// BestRow is what the solver makes of the clues on the player's message.
func (p *Player) BestRow() codebreaker.Hint {
	p.tb.Helper()
	shape := p.PegLevel()
	level, err := codebreaker.Custom(shape.Pegs, shape.Colours, shape.Rows, shape.Repeats)
	if err != nil {
		p.tb.Fatalf("%v:\n%s", err, Describe(p.Message))
	}
	hint, err := codebreaker.Advise(p.tb.Context(), level, ReadPegboard(p.Message).Turns)
	if err != nil {
		p.tb.Fatalf("no code fits the clues (%v):\n%s", err, Describe(p.Message))
	}
	return hint
}

func (p *Player) breakCode(hands Hands) Reply {
	p.tb.Helper()
	return p.playRows(hands, func() codebreaker.Row { return p.BestRow().Suggestion })
}

// wasteRows plays one colour in every hole, which no standard level allows in its code.
func (p *Player) wasteRows() Reply {
	p.tb.Helper()
	row := slices.Repeat(codebreaker.Row{1}, p.PegLevel().Pegs)
	return p.playRows(Typing, func() codebreaker.Row { return row })
}

func (p *Player) playRows(hands Hands, next func() codebreaker.Row) Reply {
	p.tb.Helper()
	for {
		before, row := len(ReadPegboard(p.Message).Turns), next()
		reply := p.PlayRow(hands, row)
		if turns := ReadPegboard(p.Message).Turns; len(turns) != before+1 || !slices.Equal(turns[before].Guess, row) {
			p.tb.Fatalf("row %d is not %v:\n%s", before+1, row, reply)
		}
		if Status(p.Message) != engine.Running {
			return reply
		}
	}
}
