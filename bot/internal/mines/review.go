package mines

import (
	"context"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/minesweeper"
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
	field, moves := asked.View().Field, make([]minesweeper.Move, len(asked.History))
	for i, m := range asked.History {
		moves[i] = m.Move
	}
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
	screen := ui.Screen{
		Content: asked.Heading(s),
		Embed:   ui.Card(ui.Neutral, "", verdict(s, review)...),
		Rows:    ui.Rows(ui.Button(puzzle.ReviewID(asked.ID, pageReplay), "🎞️", s.Text("button.replay"))),
	}
	ui.AddField(screen.Embed, s.Text("review.mines.figures"), s.Fill("review.mines.figures.text", locales.Vars{
		"Guesses": s.Number(review.Guesses), "Solved": s.Number(review.Solved), "Total": s.Number(review.ThreeBV),
		"Speed":      s.Decimal(threeBVPerSecond(review.Solved, asked.Score().Elapsed), 2),
		"Efficiency": s.Percent(float64(review.Solved) / float64(len(moves))),
	}), "-# "+s.Text("review.mines.terms"))
	if review.Verdict != minesweeper.NoFatalMove {
		marks := render.Marks{Last: &review.Fatal.Cell}
		if review.Verdict == minesweeper.Blunder {
			marks.Hint = []minesweeper.Cell{review.Safe}
		}
		screen.File = ui.PNG(render.OddsPNG(review.Before, review.Odds, marks), s.Text("alt.odds"))
	}
	return screen, nil
}

func verdict(s render.Style, review minesweeper.Review) []string {
	vars := locales.Vars{
		"Cell": review.Fatal.Cell.String(), "Safe": review.Safe.String(),
		"Chance": s.Percent(review.Chance), "Best": s.Percent(review.BestChance),
	}
	var lines []string
	switch review.Verdict {
	case minesweeper.Blunder:
		lines = []string{s.Fill("review.mines.blunder", vars), "-# " + s.Text("alt.odds")}
	case minesweeper.ForcedGuess:
		lines = []string{s.Fill("review.mines.forced", vars), "-# " + s.Text("alt.odds")}
	case minesweeper.NoFatalMove:
	}
	if review.Estimate {
		lines = append(lines, s.Text("review.mines.estimate"))
	}
	return lines
}
