package pegs

import (
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/codebreaker"
	"pegmine/internal/games/rules"
	"pegmine/locales"
	"pegmine/store"
)

func (pages) Rules(w ui.Words) ([]puzzle.RulesPage, error) {
	s, l, code := w.Style, rules.CodeLevel(store.Board{Level: "medium"}), codebreaker.Row{1, 2, 3, 4}
	exact, misplaced := s.ClueSigns()
	example := []string{s.Fill("pegs.code", locales.Vars{"Row": s.Row(code)}) + "\n"}
	for _, guess := range []codebreaker.Row{{1, 1, 1, 1}, {4, 3, 2, 1}, {1, 3, 5, 4}, code} {
		clue := codebreaker.Score(code, guess)
		example = append(example, s.Row(guess)+"  "+s.Clue(l, clue),
			"-# "+s.Fill("rules.pegs.clue", locales.Vars{"Exact": s.Number(clue.Exact), "Misplaced": s.Number(clue.Misplaced)}))
	}
	return []puzzle.RulesPage{
		{Title: "rules.aim", Lines: []string{
			s.Fill("rules.pegs.aim", locales.Vars{"Exact": exact, "Misplaced": misplaced}) + "\n", s.Text("rules.pegs.details"),
		}},
		{Title: "rules.example", Lines: example},
		{Title: "rules.controls", Lines: []string{
			s.Turns(l, nil, &codebreaker.Draft{Row: codebreaker.Row{1, 3, 0, 0}, Hole: 2}),
			s.Text("rules.pegs.draft") + " " + s.Text("rules.pegs.controls") + "\n",
			puzzle.Explain(s, "button.confirm", nil), puzzle.Explain(s, "button.copy", nil),
			puzzle.Explain(s, "button.type", nil) + " " + s.Fill("rules.pegs.typing", locales.Vars{"Command": w.Slash(guessCommand)}),
		}},
	}, nil
}
