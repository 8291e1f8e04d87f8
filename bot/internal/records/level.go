package records

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

func (page level) card(r *ui.Request) *discordgo.MessageEmbed {
	w, p := ui.WordsFor(r), page.puzzle
	lines := []string{"**" + ui.Dots(w.Text("by."+locales.Key(page.measure)), puzzle.PeriodName(w.Style, page.period, page.Season.Number)) + "**"}
	for _, s := range page.Standings {
		lines = append(lines, puzzle.StandingLine(w.Style, puzzle.Place(s.Rank), s.Name, page.figure(w.Style, s)))
	}
	card := ui.Card(ui.Neutral, "🏆 "+p.Title(w.Style, page.board), lines...)
	if page.Players == 0 {
		card.Description += "\n" + w.Fill("board.empty", locales.Vars{"Command": w.Slash(string(p.Kind))})
	} else {
		card.Description += "\n\n" + puzzle.OwnLine(w.Style, r.Name, page.Own.Rank, page.figure(w.Style, page.Own))
		ui.AddFooter(card, w.Count("count.players", page.Players, nil))
	}
	if page.Own.Rank == 0 && page.measure == store.ByMean {
		card.Description += "\n-# " + w.Fill("board.needs-five", locales.Vars{"Other": w.Text("by.wins")})
	}
	if page.Own.Rank == 0 {
		card.Description += "\n-# " + w.Text("board.counts")
	}
	return card
}

func (page level) figure(s render.Style, of store.Standing) string {
	if page.measure == store.ByWins || page.measure == store.ByStreak {
		return s.Count("count.wins", of.Count, nil)
	}
	// A mean's rows are written apart, so only those with the same rows can look tied.
	var rows string
	var among []store.Score
	shown := func(score store.Score) store.Score { return score }
	if page.measure == store.ByMean {
		shown = func(sum store.Score) store.Score { return store.Score{Elapsed: sum.Elapsed / store.RunLength} }
		if of.Score.Turns > 0 {
			rows = s.Fill("board.mean-rows", locales.Vars{"Rows": s.Decimal(float64(of.Score.Turns)/store.RunLength, 1)})
		}
	}
	for _, other := range append([]store.Standing{page.Own}, page.Standings...) {
		if other.Rank > 0 && other.Score.Turns == of.Score.Turns {
			among = append(among, shown(other.Score))
		}
	}
	return ui.Dots(rows, puzzle.Compared(s, shown(of.Score), among))
}

func (l leaderboard) controls(r *ui.Request, page level) []ui.Row {
	s, p, q := ui.WordsFor(r).Style, page.puzzle, page.query
	id := func(slot string, to ...string) string {
		return routeRanking.ID(append([]string{ui.IDArg(r.Player), slot}, to...)...)
	}
	var boards, bys, stretches []discordgo.SelectMenuOption
	for _, b := range p.Boards() {
		option := ui.Pick(query{b, q.by, q.period, 0}.arg(), p.BoardName(s, b), b == q.board)
		if slices.Contains(page.filled, b) {
			option.Emoji = &discordgo.ComponentEmoji{Name: "🏆"}
		} else {
			option.Description = s.Text("board.unclaimed")
		}
		boards = append(boards, option)
	}
	for _, by := range measures {
		bys = append(bys, ui.Pick(query{q.board, by, q.period, 0}.arg(), s.Text("by."+locales.Key(by)), by == page.measure))
	}
	for _, period := range periods {
		stretches = append(stretches, ui.Pick(query{q.board, q.by, period, 0}.arg(), puzzle.PeriodName(s, period, page.Season.Number), period == q.period))
	}
	pager := ui.Pager(s, page.Page, ui.Pages(page.Players, store.PageSize), func(slot string, to int) string {
		return id(slot, query{q.board, q.by, q.period, to}.arg())
	})
	return []ui.Row{
		ui.Select(id("level"), "", boards), ui.Select(id("by"), "", bys), ui.Select(id("period"), "", stretches), pager,
		append(l.Puzzles.Switches(s, p, func(kind engine.Kind) string { return levelsID(r, kind) }), pointsButton(r)),
	}
}
