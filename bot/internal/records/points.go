package records

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// routePoints carries the player who asked, a slot and a span.
const routePoints ui.Route = "points"

// The periods that only the points table has.
const (
	lastWeek  store.Period = "last-week"
	lastMonth store.Period = "last-month"
)

var pointsPeriods = []store.Period{store.Week, lastWeek, store.Month, lastMonth, store.AllTime}

// span names a page of a points table, as of the time when it is shown.
type span struct {
	// period is empty for the liveliest.
	period store.Period
	// season is a past one's number, or 0.
	season, page int
}

func (s span) arg() string { return fmt.Sprintf("%s/%d/%d", s.period, s.season, s.page) }

func readSpan(text string) span {
	parts := ui.Args(strings.Split(text, "/"))
	return span{store.Period(parts.Text(0)), max(0, parts.Int(1)), max(store.OwnPage, parts.Int(2))}
}

// present is how a server stands, which gives a span its table.
type present struct {
	guild  store.ID
	today  store.Day
	season int
}

func readPresent(tx *store.Tx, r *ui.Request) (present, error) {
	calendar, calendarErr := tx.Calendar(r.Guild)
	season, err := tx.Season(r.Guild)
	return present{r.Guild, calendar.Day(r.Now), season.Number}, errors.Join(calendarErr, err)
}

func (p present) table(s span) store.Table {
	switch s.period {
	case store.Week:
		return store.WeekTable(p.guild, p.today)
	case lastWeek:
		return store.WeekTable(p.guild, p.today.Week()-1)
	case store.Month:
		return store.MonthTable(p.guild, p.today)
	case lastMonth:
		return store.MonthTable(p.guild, p.today.Month()-1)
	}
	return store.SeasonTable(p.guild, cmp.Or(s.season, p.season))
}

func (p present) name(s render.Style, of span) string {
	if of.season != 0 {
		return seasonName(s, of.season)
	}
	return puzzle.PeriodName(s, of.period, p.season)
}

func seasonName(s render.Style, number int) string {
	return s.Fill("board.season", locales.Vars{"Season": s.Number(number)})
}

// liveliest is the first table that has anybody in it. It reports false if nobody has points.
func liveliest(tx *store.Tx, r *ui.Request) (span, bool, error) {
	now, err := readPresent(tx, r)
	for _, period := range []store.Period{store.Week, store.AllTime, store.Month, lastWeek, lastMonth} {
		if err != nil {
			break
		}
		var leaders []store.Total
		if leaders, err = tx.Leaders(now.table(span{period: period}), 1); len(leaders) > 0 {
			return span{period: period}, true, nil
		}
	}
	return span{period: store.Week}, false, err
}

func (l leaderboard) pointsPressed(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return l.showPoints(ctx, r, readSpan(r.Args.Text(2)), r.Args.ID(0) != r.Player)
}

func pointsID(r *ui.Request, slot string, to ...string) string {
	return routePoints.ID(append([]string{ui.IDArg(r.Player), slot}, to...)...)
}

func pointsButton(r *ui.Request) discordgo.Button {
	return ui.Button(pointsID(r, "", span{}.arg()), "⭐", ui.WordsFor(r).Text("by.points"))
}

func (l leaderboard) showPoints(ctx context.Context, r *ui.Request, at span, private bool) (ui.Reply, error) {
	if r.Guild == 0 || at.period != "" && !slices.Contains(pointsPeriods, at.period) {
		return ui.Reply{}, ui.ErrUnknown
	}
	screen, err := games.Read(ctx, l.Core, r.Call, func(tx *store.Tx) (ui.Screen, error) {
		now, err := readPresent(tx, r)
		if err == nil && at.period == "" {
			at, _, err = liveliest(tx, r)
		}
		if err != nil {
			return ui.Screen{}, err
		}
		page, pageErr := tx.Points(now.table(at), at.page, r.Player)
		coming, err := tx.ComingTournaments(r.Guild, r.Now)
		at.page = page.Page
		rows := append(l.pointsControls(r, now, at, page), play.TournamentButtons(coming))
		return ui.Screen{Embed: pointsCard(r, now, at, page), Rows: rows}, errors.Join(pageErr, err)
	})
	return r.Origin.Show(screen, private), err
}

func pointsCard(r *ui.Request, now present, at span, page store.PointsPage) *discordgo.MessageEmbed {
	w := ui.WordsFor(r)
	card := ui.Card(ui.Neutral, ui.Dots("🏆 "+w.Text("by.points"), now.name(w.Style, at)), puzzle.TotalLines(w.Style, page.Totals)...)
	about := w.Fill("board.points", locales.Vars{"Command": w.Slash("daily")})
	if page.Players == 0 {
		card.Description = ui.Lines(w.Text("board.no-points"), about)
		return card
	}
	card.Description += "\n\n" + ui.Lines(puzzle.OwnLine(w.Style, r.Name, page.Own.Rank, w.Count("count.points", page.Own.Points, nil)), "-# "+about)
	ui.AddFooter(card, w.Count("count.players", page.Players, nil))
	return card
}

func (l leaderboard) pointsControls(r *ui.Request, now present, at span, page store.PointsPage) []ui.Row {
	s := ui.WordsFor(r).Style
	var spans []discordgo.SelectMenuOption
	for _, period := range pointsPeriods {
		to := span{period: period}
		spans = append(spans, ui.Pick(to.arg(), now.name(s, to), at.season == 0 && period == at.period))
	}
	if at.season != 0 {
		spans = append(spans, ui.Pick(span{at.period, at.season, 0}.arg(), now.name(s, at), true))
	}
	return []ui.Row{
		ui.Select(pointsID(r, "period"), "", spans),
		ui.Pager(s, at.page, ui.Pages(page.Players, store.PageSize), func(slot string, to int) string {
			return pointsID(r, slot, span{at.period, at.season, to}.arg())
		}),
		append(l.Puzzles.Switches(s, nil, func(kind engine.Kind) string { return levelsID(r, kind) }), hallButton(r)),
	}
}
