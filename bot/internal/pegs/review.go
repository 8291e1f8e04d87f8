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
	count := ui.Pages(len(reviews), perPage)
	page := min(max(asked.Page.Int(1), 0), count-1)
	card := ui.Card(ui.Neutral, "", s.Fill("pegs.code", locales.Vars{"Row": s.Row(code.Answer)}), summary(s, reviews))
	var sampled string
	for i := page * perPage; i < min((page+1)*perPage, len(reviews)); i++ {
		turn, review := code.Turns[i], reviews[i]
		var suggestion string
		if !slices.Equal(turn.Guess, review.Suggestion) {
			suggestion = s.Fill("review.pegs.solver", locales.Vars{"Row": s.Row(review.Suggestion)})
		}
		if review.Sampled {
			sampled = s.Text("review.pegs.sampled")
		}
		ui.AddField(card, s.Fill("review.pegs.row", locales.Vars{"Row": s.Number(i + 1)}),
			s.Row(turn.Guess)+"  "+s.Clue(code.Level, turn.Clue),
			grades(s, review),
			s.Fill("review.pegs.codes", locales.Vars{"Before": s.Number(review.Before), "After": s.Number(review.After)}),
			remark(s, review), suggestion)
	}
	ui.AddFooter(card, s.Text("review.pegs.terms"), sampled)
	pager := ui.Pager(s, page, count, func(slot string, page int) string { return puzzle.ReviewID(asked.ID, slot, strconv.Itoa(page)) })
	lesson := 1 + slices.IndexFunc(reviews, func(r codebreaker.RowReview) bool { return r.Lesson })
	return ui.Screen{Content: asked.Heading(s), Embed: card, Rows: []ui.Row{pager, asked.Practice(s, lesson)}}
}

// summary gives the mean grades, and names the row to learn from.
func summary(s render.Style, reviews []codebreaker.RowReview) string {
	var skill, luck float64
	key, vars := locales.Key("review.pegs.summary.strong"), locales.Vars{}
	for i, r := range reviews {
		if skill, luck = skill+r.Skill, luck+r.Luck; r.Lesson {
			key, vars["Row"] = "review.pegs.summary.lesson", s.Number(i+1)
		}
	}
	vars["Skill"], vars["Luck"] = s.Number(points(skill/float64(len(reviews)))), s.Number(points(luck/float64(len(reviews))))
	return s.Fill(key, vars)
}

// points is a grade out of 100. It rounds down, so that one number never gets two words.
func points(grade float64) int { return int(grade * 100) }

// The points at which a grade changes its word.
const (
	fairSkill = 50
	evenLuck  = 35
	goodLuck  = 65
)

func grades(s render.Style, r codebreaker.RowReview) string {
	grade := func(key locales.Key, grade float64) string {
		number := s.Number(points(grade))
		if r.Sampled {
			number = "≈" + number
		}
		return s.Fill(key, locales.Vars{"Grade": number})
	}
	var skill, luck string
	switch {
	case r.Sound:
		skill = grade("review.pegs.skill.strong", r.Skill)
	case points(r.Skill) >= fairSkill:
		skill = grade("review.pegs.skill.fair", r.Skill)
	default:
		skill = "⚠️ " + grade("review.pegs.skill.weak", r.Skill)
	}
	switch {
	case points(r.Luck) >= goodLuck:
		luck = grade("review.pegs.luck.good", r.Luck)
	case points(r.Luck) >= evenLuck:
		luck = grade("review.pegs.luck.even", r.Luck)
	default:
		luck = grade("review.pegs.luck.bad", r.Luck)
	}
	return ui.Dots(skill, luck)
}

// remark is for a row that could not be the code, which is no fault if it tells enough.
func remark(s render.Style, r codebreaker.RowReview) string {
	switch {
	case r.Contradicts == 0:
		return ""
	case r.Sound:
		return s.Text("review.pegs.probe")
	}
	return s.Fill("review.pegs.contradicts", locales.Vars{"Row": s.Number(r.Contradicts)})
}
