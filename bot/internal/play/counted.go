package play

import (
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/internal/points"
	"pegmine/internal/terms"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

var whyUnranked = map[games.Unranked]locales.Key{
	games.BySize: "unranked.custom", games.ByHint: "unranked.hint", games.ByWalkover: "unranked.walkover",
}

// counted says what a finished game counted for.
func (l *Layout) counted() string {
	key := "counted." + locales.Key(l.Mode)
	switch {
	case l.inVain():
		key = "counted.stats"
	case l.Rules.Challenge:
		key = "counted.challenge"
	case l.Mode != store.Solo:
	case l.Unranked() != "":
		key = whyUnranked[l.Unranked()]
	case l.Guild == 0 || l.r.Profile.Hidden || l.Struck:
		key = "counted.own"
	}
	return l.s.Text(key)
}

// inVain reports a shared puzzle's result that is in none of the standings that it was played for.
func (l *Layout) inVain() bool {
	late := l.RoundEnd != 0 && l.Result.FinishedAt > l.RoundEnd
	switch {
	case l.Rules.Challenge:
		return late || l.Struck
	case l.Leg != nil:
		return late || l.Struck || l.r.Profile.Hidden || l.Leg.Stage == games.Cancelled
	}
	return late
}

// honours says what a result has brought its player.
func (l *Layout) honours() []string {
	s, result := l.s, l.Result
	var lines []string
	if result.Lasted/1000 > result.Score.Elapsed/1000 && result.Won && result.Class != store.Unranked {
		lines = append(lines, "⏸️ "+s.Fill("end.lasted", locales.Vars{"Time": render.Duration(result.Compared().Elapsed.Duration())}))
	}
	if result.PersonalBest {
		lines = append(lines, "⭐ "+s.Text("end.best"))
	}
	// A place in one server is no business of another.
	if result.Place > 0 && result.Guild == l.r.Guild {
		lines = append(lines, "🏆 "+s.Fill("end.place", locales.Vars{"Place": s.Number(result.Place), "Period": l.periodName(result.PlaceIn)}))
	}
	if l.Daily != nil {
		lines = append(append(lines, l.points()), l.dailyLines()...)
	}
	if l.Leg != nil {
		lines = append(append(lines, l.points()), l.legLines()...)
	}
	for _, a := range l.Earned {
		lines = append(lines, puzzle.AwardLine(s, a, true))
	}
	return lines
}

func (l *Layout) periodName(p store.Period) string { return puzzle.PeriodName(l.s, p, l.Season) }

// points says how many a game earned, and how they came about.
func (l *Layout) points() string {
	s, earned, worth := l.s, l.Result.Points, games.Worth(l.Result)
	rows, limit := worth.Par()
	vars := locales.Vars{"Par": puzzle.ScoreText(s, store.Score{Elapsed: store.Millis(limit.Milliseconds())}), "Less": s.Number(points.Most - earned)}
	if rows > 0 {
		vars["Par"] = s.Count("count.rows", rows, nil)
	}
	var how locales.Key
	switch {
	case l.GaveUp:
		how = "points.gave-up"
	case earned == 0:
		how = "points.late"
	case !worth.Won:
		how = "points.lost"
	case earned == points.Most:
		how = "points.par"
	default:
		how = "points.over"
	}
	return "⭐ **" + s.Count("count.points", earned, nil) + "**\n-# " + s.Fill(how, vars)
}

func (l *Layout) place(label locales.Key, rank int) string {
	if rank == 0 {
		return ""
	}
	place := l.s.Number(rank)
	if rank > terms.LastPlace {
		place = l.s.Number(terms.LastPlace) + "+"
	}
	return l.s.Fill(label, locales.Vars{"Place": place, "Name": puzzle.PlayerName(l.s, l.r.Name)})
}

func (l *Layout) dailyLines() (lines []string) {
	s, d := l.s, l.Daily
	if places := ui.Dots(l.place("daily.place", d.Place), l.place("daily.week-place", d.WeekPlace)); places != "" {
		lines = append(lines, "🏆 "+places)
	}
	if d.Streak > 0 {
		lines = append(lines, "🔥 "+s.Count("daily.streak", d.Streak, nil))
	}
	if !d.Next.IsZero() {
		lines = append(lines, "⏳ "+s.Fill("daily.next", locales.Vars{"When": ui.Countdown(d.Next)}))
	}
	return lines
}

func (l *Layout) legLines() []string {
	s, leg := l.s, l.Leg
	lines := []string{ui.Dots("🏟️ "+render.Name(leg.Name), LegNumber(s, leg.Number, leg.Puzzles))}
	if leg.Stage == games.Cancelled {
		lines = append(lines, "🚫 "+s.Text("tournament.cancelled"))
	} else if leg.Own.Rank > 0 {
		lines = append(lines, ui.Dots("👤 "+l.place("board.own", leg.Own.Rank), s.Count("count.points", leg.Own.Points, nil)))
	}
	if l.Sealed {
		lines = append(lines, "🔒 "+s.Fill("tournament.sealed", locales.Vars{"When": ui.Countdown(leg.EndsAt.Time())}))
	}
	return lines
}

// LegNumber says which of a tournament's puzzles is meant.
func LegNumber(s render.Style, number, of int) string {
	return s.Fill("tournament.number", locales.Vars{"N": s.Number(number), "Of": s.Number(of)})
}

// TournamentButtons open the tables of some tournaments.
func TournamentButtons(all []store.Tournament) (row ui.Row) {
	const labelLength = 24
	for _, t := range all {
		row = append(row, ui.Button(TableRoute.ID(ui.IDArg(t.ID)), "🏟️", ui.Cut(t.Name, labelLength)))
	}
	return row
}
