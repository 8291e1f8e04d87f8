package pegs

import (
	"context"
	"slices"
	"strconv"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/codebreaker"
	"pegmine/locales"
	"pegmine/render"
)

// reviewedRows is about one screen of a phone.
const reviewedRows = 5

func (pages) Review(ctx context.Context, w ui.Words, asked puzzle.Review) (ui.Screen, error) {
	code := asked.View().Code
	reviews, err := codebreaker.ReviewGame(ctx, code.Level, code.Turns)
	if err != nil {
		return ui.Screen{}, err
	}
	return w.WithTiles(func(w ui.Words) ui.Screen { return reviewPage(w.Style, asked, reviews) }), nil
}

// reviewPage gives each row a field, since a field has its own budget of emoji.
func reviewPage(s render.Style, asked puzzle.Review, reviews []codebreaker.RowReview) ui.Screen {
	code := asked.View().Code
	// Should the fields turn out to share one budget, a page still fits it.
	perPage := min(reviewedRows, render.NodeBudget/(3*code.Level.Pegs+2))
	count := (len(reviews) + perPage - 1) / perPage
	page := min(max(asked.Page.Int(1), 0), count-1)
	card := ui.Card(ui.Neutral, "", s.Fill("pegs.code", locales.Vars{"Row": s.Row(code.Answer)}))
	for i := page * perPage; i < min((page+1)*perPage, len(reviews)); i++ {
		turn, review := code.Turns[i], reviews[i]
		verdict := s.Text("review.pegs.fits")
		if review.Contradicts > 0 {
			verdict = s.Fill("review.pegs.contradicts", locales.Vars{"Row": s.Number(review.Contradicts)})
			// The solver too plays such a row when it tells more, and then it is no slip.
			if !slices.Equal(turn.Guess, review.Suggestion) {
				verdict = "⚠️ " + verdict
			}
		}
		if i == 0 {
			verdict = ""
		}
		ui.AddField(card, s.Fill("review.pegs.row", locales.Vars{"Row": s.Number(i + 1)}),
			s.Row(turn.Guess)+"  "+s.Clue(code.Level, turn.Clue),
			s.Fill("review.pegs.codes", locales.Vars{"Before": s.Number(review.Before), "After": s.Number(review.After)}),
			verdict,
			s.Fill("review.pegs.solver", locales.Vars{"Row": s.Row(review.Suggestion)}))
	}
	return ui.Screen{Content: asked.Heading(s), Embed: card, Rows: ui.Rows(ui.Pager(s, page, count, func(slot string, page int) string {
		return puzzle.ReviewID(asked.ID, slot, strconv.Itoa(page))
	})...)}
}
