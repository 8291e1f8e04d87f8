package records

import (
	"slices"
	"time"

	"pegmine/bot/internal/ui"
	"pegmine/internal/chart"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// progress draws the latest of some results over time, and returns the picture's key.
func progress(s render.Style, results []store.Result) (picture *ui.File, key string) {
	unit, figure := chart.Seconds, func(seconds float64) string { return render.Duration(time.Duration(seconds * float64(time.Second))) }
	if slices.ContainsFunc(results, func(r store.Result) bool { return r.Score.Turns > 0 }) {
		unit, figure = chart.Rows, func(rows float64) string { return s.Fill("board.mean-rows", locales.Vars{"Rows": s.Decimal(rows, 1)}) }
	}
	var drawn []chart.Result
	for _, r := range results[max(0, len(results)-chart.MostResults):] {
		value := r.Score.Elapsed.Duration().Seconds()
		if unit == chart.Rows {
			value = float64(r.Score.Turns)
		}
		drawn = append(drawn, chart.Result{At: r.FinishedAt.Time(), Won: r.Won, Value: value})
	}
	c := chart.Draw(drawn, unit)
	alt := s.Fill("alt.progress", locales.Vars{"Wins": s.Number(c.Wins), "Losses": s.Number(c.Losses)})
	vars := locales.Vars{"N": s.Number(c.Window), "Earlier": figure(c.Earlier), "Later": figure(c.Later)}
	if c.Window > 0 {
		alt += " " + s.Fill("alt.trend", vars)
	}
	sign := func(count int, emoji string, name locales.Key) string {
		if count == 0 {
			return ""
		}
		return emoji + "\u00a0" + s.Fill(name, vars)
	}
	return ui.PNG(c.PNG, alt), ui.Lines(sign(c.Wins, chart.EmojiWin, "chart.win"), sign(c.Window, chart.EmojiAverage, "chart.average"),
		sign(c.Losses, chart.EmojiLoss, "chart.loss"), sign(c.OffScale, chart.EmojiOffScale, "chart.slow"))
}
