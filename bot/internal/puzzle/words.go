package puzzle

import (
	"errors"
	"fmt"
	"strings"

	"pegmine/bot/internal/chat"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// pauseMark follows a time during which the clock was stopped.
const pauseMark = "⏸️"

// PauseLegend explains pauseMark if any of the lines has it, and is otherwise empty.
func PauseLegend(s render.Style, lines ...string) string {
	if !strings.Contains(chat.Lines(lines...), pauseMark) {
		return ""
	}
	return pauseMark + " " + s.Text("note.paused")
}

// ScoreText writes the rows, if the puzzle counts any, and the time.
func ScoreText(s render.Style, score store.Score) string {
	if score.Turns == 0 {
		return TimeText(score)
	}
	return chat.Dots(s.Count("count.rows", score.Turns, nil), TimeText(score))
}

// TimeText writes a score's time, marked if it included a pause.
func TimeText(score store.Score) string {
	text := render.Duration(score.Elapsed.Duration())
	if score.Paused {
		return text + " " + pauseMark
	}
	return text
}

// PlayerName is a stored name, safe in markdown.
func PlayerName(s render.Style, name string) string {
	if safe := render.Name(name); safe != "" {
		return safe
	}
	return s.Text("player.unknown")
}

// Place is a medal or a number that starts a line of standings. The number is
// in inline code so that it lines up, and does not start a markdown list.
func Place(rank int) string {
	if medals := []string{"🥇", "🥈", "🥉"}; rank <= len(medals) {
		return medals[rank-1]
	}
	return fmt.Sprintf("`%2d`", rank)
}

// RefuseRange words a custom level's *engine.RangeError, whose setting is named
// as its option is. It passes other errors on.
func RefuseRange(r *chat.Request, err error) error {
	e, ok := errors.AsType[*engine.RangeError](err)
	if !ok {
		return err
	}
	return chat.Refuse("refuse.range", locales.Vars{"Option": r.OptionName(string(e.Setting)), "Min": r.Number(e.Min), "Max": r.Number(e.Max)})
}

// RefuseLength refuses typed text that is past engine.MaxTyped.
func RefuseLength(s render.Style) error {
	return chat.Refuse("refuse.long", locales.Vars{"Max": s.Number(engine.MaxTyped)})
}

// StandingLine is one line of any standings.
func StandingLine(s render.Style, place, name, figure string) string {
	return chat.Dots(place+" "+PlayerName(s, name), figure)
}
