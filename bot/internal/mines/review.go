package mines

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/minesweeper"
	"pegmine/internal/games/rules"
	"pegmine/locales"
	"pegmine/render"
)

// The pages of a review.
const (
	pageAnalysis = "analysis"
	pageReplay   = "replay"
)

func (pages) Review(ctx context.Context, w ui.Words, asked puzzle.Review) (ui.Screen, error) {
	s := w.Style
	field, moves := asked.View().Field, rules.FieldMoves(asked.History)
	if asked.Page.Text(0) == pageReplay {
		data, err := render.ReplayGIF(ctx, field.Level, field.Layout, moves, asked.UploadLimit)
		return ui.Screen{
			Content: asked.Heading(s),
			File:    &ui.File{Name: "replay.gif", Type: "image/gif", AltText: s.Text("alt.replay"), Data: data},
			Rows:    ui.Rows(puzzle.Button(s, puzzle.ReviewID(asked.ID, pageAnalysis), "button.back")),
		}, err
	}
	review, err := minesweeper.ReviewGame(ctx, field.Level, field.Layout, moves)
	if err != nil {
		return ui.Screen{}, err
	}
	var lesson int
	if review.Lesson > 0 {
		lesson = review.Lesson + 1
	}
	screen := ui.Screen{
		Content: asked.Heading(s),
		Embed:   ui.Card(ui.Neutral, "", findings(s, review, moves)...),
		Rows:    []ui.Row{append(asked.Practice(s, lesson), ui.Button(puzzle.ReviewID(asked.ID, pageReplay), "🎞️", s.Text("button.replay")))},
	}
	switch {
	case review.Verdict == minesweeper.NoFatalMove:
	case s.Board == render.BoardWords:
		ui.AddField(screen.Embed, s.Fill("review.mines.odds", locales.Vars{"Mine": review.Mine.String()}), oddsInWords(s, review)...)
	default:
		marks := render.Marks{Last: &review.Fatal.Cell}
		if !review.Judgement.Sound {
			marks.Hint = []minesweeper.Cell{review.Judgement.Best}
		}
		screen.File = ui.PNG(render.OddsPNG(review.Before, review.Odds, marks), s.Text("alt.odds"))
		screen.Embed.Description += "\n-# " + s.Text("alt.odds")
	}
	ui.AddField(screen.Embed, s.Text("review.mines.figures"), s.Fill("review.mines.figures.text", locales.Vars{
		"Guesses": s.Number(review.Guesses), "Solved": s.Number(review.Solved), "Total": s.Number(review.ThreeBV),
		"Speed":      s.Decimal(threeBVPerSecond(review.Solved, asked.Score().Elapsed), 2),
		"Efficiency": s.Percent(float64(review.Solved) / float64(len(moves))),
	}), "-# "+s.Text("review.mines.terms"))
	return screen, nil
}

func findings(s render.Style, review minesweeper.Review, moves []minesweeper.Move) (lines []string) {
	judged := review.Judgement
	vars := locales.Vars{
		"Cell": review.Fatal.Cell.String(), "Mine": review.Mine.String(), "Flags": cellList(review.WrongFlags), "Safe": review.Safe.String(),
		"Chance": s.Percent(judged.Chance), "Best": judged.Best.String(), "BestChance": s.Percent(judged.ChanceAtBest),
	}
	lost := review.Verdict != minesweeper.NoFatalMove
	if lost {
		lines = append(lines, s.Fill(verdictKey(review), vars))
	}
	if len(review.WrongFlags) > 0 {
		lines = append(lines, s.Count("review.mines.chord", len(review.WrongFlags), vars))
	}
	if review.Lesson > 0 && (!lost || judged.Sound) {
		lines = append(lines, s.Fill("review.mines.needless", locales.Vars{"Cell": moves[review.Lesson].Cell.String()}))
	}
	if review.Estimate {
		lines = append(lines, s.Text("review.mines.estimate"))
	}
	return lines
}

func verdictKey(review minesweeper.Review) locales.Key {
	switch {
	case review.BestChance == 0:
		return "review.mines.blunder"
	case review.Verdict == minesweeper.Blunder:
		return "review.mines.certain"
	case review.Judgement.Sound:
		return "review.mines.forced"
	}
	return "review.mines.risky"
}

// spokenReach is how far from the mine the odds are read out.
const spokenReach = 2

// oddsInWords lists the hidden cells near the mine by their chance, safest first.
func oddsInWords(s render.Style, review minesweeper.Review) (lines []string) {
	v, mine := review.Before, review.Mine
	near := minesweeper.Area{
		First: minesweeper.Cell{Column: mine.Column - spokenReach, Row: mine.Row - spokenReach},
		Last:  minesweeper.Cell{Column: mine.Column + spokenReach, Row: mine.Row + spokenReach},
	}
	cells := slices.DeleteFunc(slices.Collect(near.Cells()), func(c minesweeper.Cell) bool {
		return !v.Level.Area().Contains(c) || v.At(c) != minesweeper.Hidden && v.At(c) != minesweeper.Flagged
	})
	chance := func(c minesweeper.Cell) float64 { return review.Odds.Chance[v.Level.Index(c)] }
	groups := map[string][]minesweeper.Cell{}
	for _, c := range cells {
		percent := s.Percent(chance(c))
		groups[percent] = append(groups[percent], c)
	}
	for _, group := range slices.SortedFunc(maps.Values(groups), func(a, b []minesweeper.Cell) int { return cmp.Compare(chance(a[0]), chance(b[0])) }) {
		lines = append(lines, s.Percent(chance(group[0]))+": "+cellList(group))
	}
	return lines
}

func cellList(cells []minesweeper.Cell) string {
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = c.String()
	}
	return strings.Join(names, ", ")
}
