package browser

import (
	"strings"

	"pegmine/engine/codebreaker"
)

// Turns reads the played rows of a level whose clues are drawn as runs of small pegs.
func (p Player) Turns(l codebreaker.Level) []codebreaker.Turn {
	p.tb.Helper()
	var turns []codebreaker.Turn
	for line := range strings.Lines(p.Text(Content)) {
		pegs, clue, played := strings.Cut(strings.TrimSpace(line), "  ")
		if !played {
			continue
		}
		_, pegs, _ = strings.Cut(pegs, " ")
		guess, err := codebreaker.ParseRow(pegs, l, codebreaker.Vocabulary{})
		if err != nil {
			p.tb.Fatalf("read the row %q: %v", line, err)
		}
		turns = append(turns, codebreaker.Turn{
			Guess: guess, Clue: codebreaker.Clue{Exact: strings.Count(clue, "▪"), Misplaced: strings.Count(clue, "▫")},
		})
	}
	return turns
}

// NextRow is what the solver makes of the rows on show.
func (p Player) NextRow(l codebreaker.Level) codebreaker.Row {
	p.tb.Helper()
	hint, err := codebreaker.Advise(p.tb.Context(), l, p.Turns(l))
	if err != nil {
		p.tb.Fatalf("%v:\n%s", err, p.Text(Content))
	}
	return hint.Suggestion
}

// Place presses colours. The palette comes after the holes, so it has the last button of each.
func (p Player) Place(pegs codebreaker.Row) {
	p.tb.Helper()
	for _, peg := range pegs {
		p.Press(Buttons, peg.Emoji())
	}
}

// PlayRow builds the solver's row and confirms it.
func (p Player) PlayRow(l codebreaker.Level) {
	p.tb.Helper()
	p.Place(p.NextRow(l))
	p.Press(Buttons+".success", "")
}
