package pegs

import (
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/codebreaker"
	"pegmine/internal/games/rules"
	"pegmine/locales"
	"pegmine/store"
)

func (pages) Rules(w ui.Words) (ui.Screen, error) {
	s, l := w.Style, rules.CodeLevel(store.Board{Level: "medium"})
	code := codebreaker.Row{1, 2, 3, 4}
	g, err := codebreaker.New(l, code)
	if err != nil {
		return ui.Screen{}, err
	}
	example := []string{s.Fill("pegs.code", locales.Vars{"Row": s.Row(code)})}
	for i, guess := range []codebreaker.Row{{1, 1, 1, 1}, {4, 3, 2, 1}, {1, 3, 5, 4}, code} {
		if err := g.Play(guess); err != nil {
			return ui.Screen{}, err
		}
		clue := g.Turns()[i].Clue
		example = append(example, s.Row(guess)+"  "+s.Clue(l, clue),
			"-# "+s.Fill("rules.pegs.clue", locales.Vars{"Exact": s.Number(clue.Exact), "Misplaced": s.Number(clue.Misplaced)}))
	}
	exact, misplaced := s.ClueSigns()
	card := ui.Card(ui.Neutral, "", s.Fill("rules.pegs.aim", locales.Vars{"Exact": exact, "Misplaced": misplaced}))
	ui.AddField(card, s.Text("rules.example"), example...)
	ui.AddField(card, s.Text("rules.controls"), puzzle.Illustrate(s, s.Fill("rules.pegs.controls", locales.Vars{"Command": w.Slash(guessCommand)})))
	ui.AddField(card, s.Text("rules.details"), s.Text("rules.pegs.details"))
	return ui.Screen{Embed: card}, nil
}
