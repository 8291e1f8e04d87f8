package store_test

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/internal/terms"
	"pegmine/store"
)

// daily is one player's try at one day's puzzle.
type daily struct {
	player store.ID
	kind   engine.Kind
	day    store.Day
}

// entry is a daily in a server where it counts. It has a result once that has earned points.
type entry struct {
	daily
	guild  store.ID
	result store.Result
	season int
	struck bool
}

// dailyStep sometimes opens, plays or strikes a daily.
func (h *history) dailyStep() {
	guild, b := mostly(h, home, allGuilds), pick(h, []store.Board{easy, noGuess})
	d := daily{ann + store.ID(h.random.IntN(crowd)), b.Kind, store.DayOf(wallClock(guild, h.now))}
	switch n := h.random.IntN(40); {
	case n < 2:
		h.strikeDaily()
	case n < 8:
		h.countIn(pick(h, allGuilds), d)
	case n < 18:
		if n == 8 { // it was begun before midnight
			d.day--
		}
		if h.dailies[d] == 0 {
			r := h.result(d.player, guild, b, store.Shared)
			if r.GaveUp = !r.Won && n%2 == 0; r.Won {
				r.Points = pick(h, []int{10, 10, 9, 1 + h.random.IntN(10)})
			} else if !r.GaveUp {
				r.Points = 1
			}
			h.dailies[d], h.days[d.day] = h.keep(r).Game, true
		}
		h.countIn(guild, d)
	default:
		return
	}
	h.checkDay(guild, d.kind, d.day, d.player)
	h.checkTable(store.WeekTable(guild, d.day), 0, d.player)
}

func (h *history) countIn(guild store.ID, d daily) {
	var r store.Result
	if i := slices.IndexFunc(h.results, func(r store.Result) bool { return r.Game == h.dailies[d] }); i >= 0 {
		r = h.results[i]
	}
	h.do(d.player, func(tx *store.Tx) error {
		return errors.Join(tx.SaveName(d.player, guild, "seen"), tx.CountDailyIn(guild, d.player, d.kind, d.day), tx.ScoreDaily(r, d.day))
	})
	h.names[membership{guild, d.player}] = "seen"
	if guild != 0 && !slices.ContainsFunc(h.entries, func(e *entry) bool { return e.daily == d && e.guild == guild }) {
		h.entries = append(h.entries, &entry{daily: d, guild: guild})
	}
	for _, e := range h.entries {
		if e.daily == d && e.result.Points == 0 && r.Points > 0 {
			e.result, e.season = r, h.season(e.guild).Number
			h.note("daily in two servers", r.Guild != 0 && r.Guild != e.guild)
		}
	}
}

func (h *history) strikeDaily() {
	undo := h.random.IntN(3) == 0
	candidates := slices.DeleteFunc(slices.Clone(h.entries), func(e *entry) bool { return e.result.Points == 0 || e.struck != undo })
	if len(candidates) == 0 {
		return
	}
	e := pick(h, candidates)
	h.do(cat, func(tx *store.Tx) error { return tx.StrikeResult(e.guild, e.player, e.result.Game, !undo) })
	if e.struck = !undo; e.guild == e.result.Guild {
		h.results[slices.IndexFunc(h.results, func(r store.Result) bool { return r.Game == e.result.Game })].Struck = e.struck
	}
	h.note("struck daily", e.struck)
}

// shown lists the entries that a server shows and that meet a condition, with the stops in their times.
func (c *recount) shown(guild store.ID, keep func(entry) bool) (shown []entry) {
	for _, stored := range c.entries {
		if e := *stored; e.guild == guild && e.result.Points > 0 && !e.struck && c.listed(guild, e.player) && keep(e) {
			e.result.Score = store.Score{Turns: e.result.Score.Turns, Elapsed: cmp.Or(e.result.Lasted, e.result.Score.Elapsed)}
			shown = append(shown, e)
		}
	}
	return shown
}

func (c *recount) sum(guild store.ID, keep func(entry) bool) []store.Total {
	byPlayer := map[store.ID]store.Total{}
	for _, e := range c.shown(guild, keep) {
		t := byPlayer[e.player]
		t.Member = store.Member{Player: e.player, Name: c.names[membership{guild, e.player}]}
		if t.Points += e.result.Points; e.result.Won {
			t.Wins, t.Elapsed = t.Wins+1, t.Elapsed+e.result.Score.Elapsed
		}
		byPlayer[e.player] = t
	}
	totals := slices.SortedFunc(maps.Values(byPlayer), func(a, b store.Total) int {
		return cmp.Or(b.Points-a.Points, b.Wins-a.Wins, cmp.Compare(a.Elapsed, b.Elapsed), cmp.Compare(a.Player, b.Player))
	})
	for i := range totals {
		totals[i].Rank = i + 1
	}
	return totals
}

func (c *recount) table(t store.Table) []store.Total {
	return c.sum(t.Guild, func(e entry) bool {
		if t.Period == store.AllTime {
			return e.season == int(t.Since)
		}
		return samePeriod(t.Period, e.day.Start(), store.Day(t.Since).Start())
	})
}

func totalOf(totals []store.Total, player store.ID) store.Total {
	if i := slices.IndexFunc(totals, func(t store.Total) bool { return t.Player == player }); i >= 0 {
		return totals[i]
	}
	return store.Total{}
}

func (h *history) checkTable(t store.Table, page int, caller store.ID) store.PointsPage {
	totals := h.table(t)
	want := store.PointsPage{Players: len(totals), Own: totalOf(totals, caller)}
	for i, chunk := range slices.Collect(slices.Chunk(totals, 10)) {
		if i <= page {
			want.Page, want.Totals = i, chunk
		}
	}
	expect(h.fixture, fmt.Sprintf("page %d of %+v", page, t), want, func(tx *store.Tx) (store.PointsPage, error) { return tx.Points(t, page, caller) })
	h.note("second page of points", want.Page > 0)
	h.note("tie in points", len(totals) > 1 && totals[0].Points == totals[1].Points)
	h.note("past season's table", t.Period == store.AllTime && len(totals) > 0 && int(t.Since) < h.season(t.Guild).Number)
	return want
}

func (h *history) checkDay(guild store.ID, kind engine.Kind, day store.Day, caller store.ID) {
	const first = 3
	played := h.shown(guild, func(e entry) bool { return e.kind == kind && e.day == day })
	slices.SortFunc(played, func(a, b entry) int {
		return cmp.Or(a.result.Score.Compare(b.result.Score), cmp.Compare(a.result.FinishedAt, b.result.FinishedAt), cmp.Compare(a.player, b.player))
	})
	want := store.DayStandings{Played: len(played)}
	for _, e := range slices.DeleteFunc(played, func(e entry) bool { return !e.result.Won }) {
		want.Won++
		line := store.Standing{Member: store.Member{Player: e.player, Name: h.names[membership{guild, e.player}]}, Rank: want.Won, Score: e.result.Score}
		if want.Won <= first {
			want.Standings = append(want.Standings, line)
		}
		if e.player == caller {
			want.Own = line
		}
	}
	totals := h.sum(guild, func(e entry) bool { return e.day == day })
	what := fmt.Sprintf(" of %s on day %d in %d", kind, day, guild)
	must(h.tb, h.View(h.tb.Context(), func(tx *store.Tx) error {
		standings, standingsErr := tx.DayStandings(guild, kind, day, first, caller)
		inDay, inWeek, placesErr := tx.DailyPlaces(guild, kind, day, caller)
		podium, players, err := tx.DayPodium(guild, day, first)
		must(h.tb, errors.Join(standingsErr, placesErr, err))
		same(h.tb, "the standings"+what, standings, want)
		same(h.tb, "the places"+what, [2]int{inDay, inWeek}, [2]int{want.Own.Rank, totalOf(h.table(store.WeekTable(guild, day)), caller).Rank})
		same(h.tb, "the podium"+what, podium, totals[:min(first, len(totals))])
		same(h.tb, "the players"+what, players, len(totals))
		return nil
	}))
}

// checkAllPoints goes through every day, week, month and season so far.
func (h *history) checkAllPoints() {
	for _, guild := range allGuilds {
		var weeks, months, seasons []store.Table
		for _, day := range slices.Sorted(maps.Keys(h.days)) {
			h.checkDay(guild, easy.Kind, day, h.player())
			h.checkDay(guild, noGuess.Kind, day, h.player())
			weeks, months = append(weeks, store.WeekTable(guild, day)), append(months, store.MonthTable(guild, day))
		}
		for i := range h.season(guild).Number {
			seasons = append(seasons, store.SeasonTable(guild, i+1))
		}
		for _, tables := range [][]store.Table{slices.Compact(weeks), slices.Compact(months), seasons} {
			var before []store.Table
			for _, t := range tables {
				for page := 0; h.checkTable(t, page, h.player()).Page == page; page++ {
					expect(h.fixture, "the earlier tables", before[:min(2, len(before))], func(tx *store.Tx) ([]store.Table, error) { return tx.TablesBefore(t, 2) })
				}
				if len(h.table(t)) > 0 {
					before = slices.Insert(before, 0, t)
				}
			}
		}
	}
}

func TestTheEndOfADailyCountsPlacesOnlySoFar(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		day := store.DayOf(f.now.Add(time.Hour))
		rows := `WITH RECURSIVE ` + numbered("n", terms.LastPlace+10)
		f.exec(rows + fmt.Sprintf(`INSERT INTO entries SELECT i + 1, %d, 'codebreaker', %d, 0, 1, 1, 10, 1, 2, i, 0, FALSE, TRUE FROM n`, day, home))
		f.exec(rows + fmt.Sprintf(`INSERT INTO totals SELECT i + 1, %d, 'week', %d, -10, -1, i FROM n`, home, day.Week()))
		for _, rank := range []int{1, terms.LastPlace, terms.LastPlace + 1, terms.LastPlace + 10} {
			player, place := store.ID(rank), min(rank, terms.LastPlace+1)
			expect(f, "the places, the ranks in full, and the own page", []int{place, place, rank, rank, (rank - 1) / store.PageSize}, func(tx *store.Tx) ([]int, error) {
				inDay, inWeek, placesErr := tx.DailyPlaces(home, easy.Kind, day, player)
				standings, standingsErr := tx.DayStandings(home, easy.Kind, day, 1, player)
				page, err := tx.Points(store.WeekTable(home, day), store.OwnPage, player)
				return []int{inDay, inWeek, standings.Own.Rank, page.Own.Rank, page.Page}, errors.Join(placesErr, standingsErr, err)
			})
		}
	})
}

func TestAChangeOfZoneEmptiesNoWeeklyLeaderboard(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.now = (store.DayOf(start).Week() + 7).Start().Add(time.Hour)
		f.name(ann, home, "Ann")
		f.record(f.won(ann, home, 1000))
		f.do(cat, func(tx *store.Tx) error { return tx.SetZone(home, "America/Los_Angeles", f.now) })
		f.record(f.won(ann, home, 2000))
		board := read(f, func(tx *store.Tx) (store.Leaderboard, error) {
			return tx.Leaderboard(store.Ranking{Guild: home, Board: beginner, By: store.ByWins, Period: store.Week, Caller: ann, Now: f.now})
		})
		same(t, "Ann's wins this week", board.Own.Count, 2)
	})
}
