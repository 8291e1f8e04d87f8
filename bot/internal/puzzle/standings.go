package puzzle

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pegmine/bot/internal/ui"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// lookalike finds what could make a part of a name pass for a score: a separator, or a time.
var lookalike = regexp.MustCompile(`[·•∙⋅‧・･ᐧꞏ⸱⸳]|\d[:：]\d`)

// PlayerName is a stored name, safe in markdown.
func PlayerName(s render.Style, name string) string {
	safe := render.Name(name)
	switch {
	case safe == "":
		return s.Text("player.unknown")
	case lookalike.MatchString(name):
		return render.Quote(name)
	}
	return safe
}

// Place is a medal or a number that starts a line of standings. The number is
// in inline code so that it lines up, and does not start a markdown list.
func Place(rank int) string {
	if medals := []string{"🥇", "🥈", "🥉"}; rank <= len(medals) {
		return medals[rank-1]
	}
	return fmt.Sprintf("`%2d`", rank)
}

// StandingLine is one line of any standings.
func StandingLine(s render.Style, place, name, figure string) string {
	return ui.Dots(place+" "+PlayerName(s, name), figure)
}

// OwnLine says where the player who asked stands. It names them, as others may read it.
func OwnLine(s render.Style, name string, rank int, figure string) string {
	vars := locales.Vars{"Name": PlayerName(s, name), "Place": s.Number(rank)}
	if rank == 0 {
		return "👤 " + s.Fill("board.unlisted", vars)
	}
	return ui.Dots("👤 "+s.Fill("board.own", vars), figure)
}

// Compared writes a score that counts the stops, among others. Its time has as many
// decimals as tell it from theirs.
func Compared(s render.Style, score store.Score, among []store.Score) string {
	score.Paused = false
	text, step := ScoreText(s, score), store.Millis(1000)
	tied := func(other store.Score) bool {
		return other.Turns == score.Turns && other.Elapsed != score.Elapsed && other.Elapsed/step == score.Elapsed/step
	}
	digits := 0
	for ; slices.ContainsFunc(among, tied); digits++ {
		step /= 10
	}
	if digits == 0 {
		return text
	}
	return text + strings.TrimPrefix(s.Decimal(float64(score.Elapsed%1000/step*step)/1000, digits), "0")
}

// TotalLines writes the lines of a points table. Those that are level show what parts them.
func TotalLines(s render.Style, totals []store.Total) []string {
	lines := make([]string, len(totals))
	for i, t := range totals {
		var wins string
		var times []store.Score
		for _, other := range totals {
			switch {
			case other.Player == t.Player || other.Points != t.Points:
			case other.Wins != t.Wins:
				wins = s.Count("count.wins", t.Wins, nil)
			case t.Wins > 0:
				times = append(times, store.Score{Elapsed: other.Elapsed})
			}
		}
		figure := ui.Dots(s.Count("count.points", t.Points, nil), wins)
		if times != nil {
			figure = ui.Dots(figure, Compared(s, store.Score{Elapsed: t.Elapsed}, times))
		}
		lines[i] = StandingLine(s, Place(t.Rank), t.Name, figure)
	}
	return lines
}

// DayLines lists a daily's first winners, and the player wherever they are.
func DayLines(s render.Style, d store.DayStandings) string {
	shown := d.Standings
	if d.Own.Rank > len(shown) {
		shown = append(slices.Clone(shown), d.Own)
	}
	var scores []store.Score
	for _, line := range shown {
		scores = append(scores, line.Score)
	}
	var lines []string
	for _, line := range shown {
		lines = append(lines, StandingLine(s, Place(line.Rank), line.Name, Compared(s, line.Score, scores)))
	}
	if more := d.Won - len(lines); more > 0 {
		lines = append(lines, s.Fill("list.more", locales.Vars{"N": s.Number(more)}))
	}
	return ui.Lines(lines...)
}
