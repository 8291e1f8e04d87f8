package pegs

import (
	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine/codebreaker"
	"pegmine/locales"
	"pegmine/store"
)

func (logic) Rules(r *chat.Request) (chat.Screen, error) {
	s, l := r.Style, levelOf(store.Board{Level: "medium"})
	code := codebreaker.Row{1, 2, 3, 4}
	g, err := codebreaker.New(l, code)
	if err != nil {
		return chat.Screen{}, err
	}
	example := []string{s.Fill("pegs.code", locales.Vars{"Row": s.Row(code)})}
	for i, guess := range []codebreaker.Row{{1, 1, 1, 1}, {4, 3, 2, 1}, {1, 3, 5, 4}, code} {
		if err := g.Play(guess); err != nil {
			return chat.Screen{}, err
		}
		clue := g.Turns()[i].Clue
		example = append(example, s.Row(guess)+"  "+s.Clue(l, clue),
			"-# "+s.Fill("rules.pegs.clue", locales.Vars{"Exact": s.Number(clue.Exact), "Misplaced": s.Number(clue.Misplaced)}))
	}
	exact, misplaced := s.ClueSigns()
	card := chat.Card(chat.Neutral, "", s.Fill("rules.pegs.aim", locales.Vars{"Exact": exact, "Misplaced": misplaced}))
	chat.AddField(card, s.Text("rules.example"), example...)
	chat.AddField(card, s.Text("rules.controls"), puzzle.Illustrate(s, s.Fill("rules.pegs.controls", locales.Vars{"Command": r.Slash(guessCommand)})))
	chat.AddField(card, s.Text("rules.details"), s.Text("rules.pegs.details"))
	return chat.Screen{Embed: card}, nil
}
