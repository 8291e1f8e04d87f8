package puzzle

import (
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// pauseMark follows a time during which the clock was stopped.
const pauseMark = "⏸️"

// Scores writes the scores of one screen, and remembers whether any needs the Legend.
type Scores struct {
	render.Style
	paused bool
}

// Score is ScoreText.
func (s *Scores) Score(score store.Score) string {
	s.paused = s.paused || score.Paused
	return ScoreText(s.Style, score)
}

// Time writes a score's time alone.
func (s *Scores) Time(score store.Score) string {
	score.Turns = 0
	return s.Score(score)
}

// Legend explains the mark of a pause, and is empty if none has been written.
func (s *Scores) Legend() string {
	if !s.paused {
		return ""
	}
	return pauseMark + " " + s.Text("note.paused")
}

// ScoreText writes the rows, if the puzzle counts any, and the time.
func ScoreText(s render.Style, score store.Score) string {
	text := render.Duration(score.Elapsed.Duration())
	if score.Paused {
		text += " " + pauseMark
	}
	if score.Turns == 0 {
		return text
	}
	return ui.Dots(s.Count("count.rows", score.Turns, nil), text)
}

// RefuseLength refuses typed text that is past engine.MaxTyped.
func RefuseLength(s render.Style) error {
	return ui.Refuse("refuse.long", locales.Vars{"Max": s.Number(engine.MaxTyped)})
}

// AwardName is an achievement's name.
func AwardName(s render.Style, a store.Achievement) string { return s.Text("award." + locales.Key(a)) }

// AwardLine names an achievement and says under it what earns it.
func AwardLine(s render.Style, a store.Achievement, earned bool) string {
	icon := "🔒"
	if earned {
		icon = "🏅"
	}
	return icon + " **" + AwardName(s, a) + "**\n-# " + s.Text("award."+locales.Key(a)+".about")
}

// PeriodName calls all time the season, once a server has had more than one.
func PeriodName(s render.Style, p store.Period, season int) string {
	if p == store.AllTime && season > 1 {
		return s.Fill("board.season", locales.Vars{"Season": s.Number(season)})
	}
	return s.Text("period." + locales.Key(p))
}
