package pegs

import (
	"context"
	"slices"
	"strconv"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine/codebreaker"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// hintKeys gives, for each kind of fact, where to look and the fact itself.
var hintKeys = map[codebreaker.FactKind][2]locales.Key{
	codebreaker.NoFact:            {"hint.pegs.look.none", "hint.pegs.none"},
	codebreaker.NotInHole:         {"hint.pegs.look.row", "hint.pegs.not-in-hole"},
	codebreaker.NotInCode:         {"hint.pegs.look.row", "hint.pegs.not-in-code"},
	codebreaker.InHole:            {"hint.pegs.look.hole", "hint.pegs.in-hole"},
	codebreaker.NotInHoleTogether: {"hint.pegs.look.hole", "hint.pegs.together"},
}

func (g *game) Advise(ctx context.Context, s render.Style, full bool) (puzzle.Advice, error) {
	hint, err := codebreaker.Advise(ctx, g.level, g.Turns())
	if err != nil {
		return puzzle.Advice{}, err
	}
	vars := locales.Vars{"Row": s.Number(hint.Turn + 1), "Hole": s.Number(hint.Hole + 1)}
	if hint.Peg != codebreaker.Empty {
		vars["Colour"] = s.PegName(hint.Peg)
	}
	keys := hintKeys[hint.Fact]
	if !full {
		return puzzle.Advice{Text: s.Fill(keys[0], vars)}, nil
	}
	return puzzle.Advice{Text: chat.Lines(
		s.Fill(keys[1], vars),
		s.Count("hint.pegs.fitting", hint.Fitting, nil),
		s.Fill("hint.pegs.try", locales.Vars{"Row": s.Row(hint.Suggestion)}),
	)}, nil
}

// reviewedRows is about one screen of a phone.
const reviewedRows = 5

// Review gives each row a field, since a field has its own budget of emoji.
func (g *game) Review(ctx context.Context, r *chat.Request, _ []store.Move) (chat.Screen, error) {
	reviews, err := codebreaker.ReviewGame(ctx, g.level, g.Turns())
	if err != nil {
		return chat.Screen{}, err
	}
	// Should the fields turn out to share one budget, a page still fits it.
	perPage := min(reviewedRows, render.NodeBudget/(3*g.level.Pegs+2))
	pages := (len(reviews) + perPage - 1) / perPage
	page := min(max(r.Args.Int(1), 0), pages-1)
	card := chat.Card(chat.Neutral, "", r.Fill("pegs.code", locales.Vars{"Row": r.Row(g.Code())}))
	for i := page * perPage; i < min((page+1)*perPage, len(reviews)); i++ {
		turn, review := g.Turns()[i], reviews[i]
		verdict := r.Text("review.pegs.fits")
		if review.Contradicts > 0 {
			verdict = r.Fill("review.pegs.contradicts", locales.Vars{"Row": r.Number(review.Contradicts)})
			// The solver too plays such a row when it tells more, and then it is no slip.
			if !slices.Equal(turn.Guess, review.Suggestion) {
				verdict = "⚠️ " + verdict
			}
		}
		if i == 0 {
			verdict = ""
		}
		chat.AddField(card, r.Fill("review.pegs.row", locales.Vars{"Row": r.Number(i + 1)}),
			r.Row(turn.Guess)+"  "+r.Clue(g.level, turn.Clue),
			r.Fill("review.pegs.codes", locales.Vars{"Before": r.Number(review.Before), "After": r.Number(review.After)}),
			verdict,
			r.Fill("review.pegs.solver", locales.Vars{"Row": r.Row(review.Suggestion)}))
	}
	return chat.Screen{Embed: card, Rows: chat.Rows(chat.Pager(r, page, pages, func(slot string, page int) string {
		return g.table.ReviewID(slot, strconv.Itoa(page))
	})...)}, nil
}
