package store_test

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/store"
)

type membership struct{ guild, player store.ID }

// recount works everything out from a plain list of results, the slow and obvious way.
type recount struct {
	results []store.Result
	names   map[membership]string
	struck  map[membership]bool
	hidden  map[store.ID]bool
	seasons map[store.ID]store.Season
	entries []*entry
}

// awayZone is as far from UTC as any, which is the zone of the other servers.
const awayZone = "Pacific/Kiritimati"

func wallClock(guild store.ID, t time.Time) time.Time {
	if guild == away {
		return t.Add(14 * time.Hour)
	}
	return t
}

func where(results []store.Result, keep func(store.Result) bool) (kept []store.Result) {
	for _, r := range results {
		if keep(r) {
			kept = append(kept, r)
		}
	}
	return kept
}

// forget leaves the strikes, as a player's own deletion does.
func (c *recount) forget(player store.ID) {
	c.results = where(c.results, func(r store.Result) bool { return r.Player != player })
	maps.DeleteFunc(c.names, func(m membership, _ string) bool { return m.player == player })
	c.entries = slices.DeleteFunc(c.entries, func(e *entry) bool { return e.player == player })
	delete(c.hidden, player)
}

func (c *recount) season(guild store.ID) store.Season {
	return cmp.Or(c.seasons[guild], store.Season{Number: 1})
}

func (c *recount) own(player store.ID, b store.Board, class store.Class) []store.Result {
	return where(c.results, func(r store.Result) bool { return r.Player == player && r.Board == b && r.Class == class })
}

// counted includes the hinted results, which end streaks.
func (c *recount) counted(guild store.ID) []store.Result {
	return where(c.results, func(r store.Result) bool {
		return guild != 0 && r.Guild == guild && (r.Class == store.Ranked || r.Hinted) && !r.Struck && r.FinishedAt >= c.season(guild).Since
	})
}

// run is a player's results from their first ranked one on, as the ranked streak sees them.
func (c *recount) run(player store.ID, b store.Board) (run []store.Result) {
	for _, r := range c.results {
		if r.Player == player && r.Board == b && (r.Class == store.Ranked || r.Hinted && len(run) > 0) {
			r.Won = r.Won && !r.Hinted
			run = append(run, r)
		}
	}
	return run
}

// add notes a result, and returns it as Record should leave it.
func (c *recount) add(r store.Result) store.Result {
	r.PersonalBest = r.Won && r.Class == store.Ranked
	if run := c.run(r.Player, r.Board); len(run) > 0 && (r.Hinted || r.Class == store.Ranked) {
		r.FinishedAt = max(r.FinishedAt, run[len(run)-1].FinishedAt+1)
	}
	for _, earlier := range c.own(r.Player, r.Board, r.Class) {
		r.FinishedAt = max(r.FinishedAt, earlier.FinishedAt+1)
		r.PersonalBest = r.PersonalBest && (!earlier.Won || r.Score.Compare(earlier.Score) < 0)
	}
	c.results = append(c.results, r)
	for _, period := range allPeriods {
		lines := c.lines(store.Ranking{Guild: r.Guild, Board: r.Board, By: store.ByBest, Period: period, Now: r.FinishedAt.Time()})
		i := slices.IndexFunc(lines, func(l line) bool { return l.by.Game == r.Game })
		if r.Place == 0 && i >= 0 && i < 10 {
			r.Place, r.PlaceIn = i+1, period
		}
	}
	c.results[len(c.results)-1] = r
	return r
}

// line is a standing and the result that reached it.
type line struct {
	store.Standing
	by store.Result
}

func compareLines(a, b line) int {
	return cmp.Or(b.Count-a.Count, a.Score.Compare(b.Score), cmp.Compare(a.by.FinishedAt, b.by.FinishedAt), cmp.Compare(a.by.Player, b.by.Player))
}

func streak(results []store.Result) (n int) {
	for n < len(results) && results[len(results)-1-n].Won {
		n++
	}
	return n
}

// bestLine measures one player's results after each win, and picks the best.
func bestLine(results []store.Result, by store.Measure) (best line, found bool) {
	var lines []line
	for i, r := range results {
		l, sofar := line{by: r}, results[:i+1]
		if !r.Won || by == store.ByMean && streak(sofar) < 5 {
			continue
		}
		switch by {
		case store.ByBest:
			l.Score = r.Score
		case store.ByMean:
			for _, win := range sofar[i-4:] {
				l.Score = store.Score{Turns: l.Score.Turns + win.Score.Turns, Elapsed: l.Score.Elapsed + win.Score.Elapsed, Paused: l.Score.Paused || win.Score.Paused}
			}
		case store.ByWins:
			l.Count = len(lines) + 1
		case store.ByStreak:
			l.Count = streak(sofar)
		}
		lines = append(lines, l)
	}
	if len(lines) == 0 {
		return line{}, false
	}
	return slices.MinFunc(lines, compareLines), true
}

func samePeriod(period store.Period, a, b time.Time) bool {
	aYear, aWeek := a.ISOWeek()
	bYear, bWeek := b.ISOWeek()
	return period == store.AllTime ||
		period == store.Month && a.Year() == b.Year() && a.Month() == b.Month() ||
		period == store.Week && aYear == bYear && aWeek == bWeek
}

func (c *recount) listed(guild, player store.ID) bool {
	return !c.hidden[player] && !c.struck[membership{guild, player}]
}

func (c *recount) lines(q store.Ranking) (lines []line) {
	byPlayer := map[store.ID][]store.Result{}
	for _, r := range c.counted(q.Guild) {
		if r.Board == q.Board && samePeriod(q.Period, wallClock(q.Guild, r.FinishedAt.Time()), wallClock(q.Guild, q.Now)) && c.listed(q.Guild, r.Player) {
			r.Won, r.Score.Elapsed = r.Won && !r.Hinted, cmp.Or(r.Lasted, r.Score.Elapsed)
			byPlayer[r.Player] = append(byPlayer[r.Player], r)
		}
	}
	for player, results := range byPlayer {
		if l, found := bestLine(results, q.By); found {
			l.Member = store.Member{Player: player, Name: c.names[membership{q.Guild, player}]}
			lines = append(lines, l)
		}
	}
	slices.SortFunc(lines, compareLines)
	return lines
}

func (c *recount) leaderboard(q store.Ranking) store.Leaderboard {
	lines := c.lines(q)
	board := store.Leaderboard{Season: c.season(q.Guild), Players: len(lines)}
	for i, l := range lines {
		l.Rank = i + 1
		if l.Player == q.Caller {
			board.Own = l.Standing
		}
		if page := i / 10; page <= q.Page {
			if page > board.Page {
				board.Page, board.Standings = page, nil
			}
			board.Standings = append(board.Standings, l.Standing)
		}
	}
	return board
}

func (c *recount) statistics(player store.ID) (tallies []store.Tally) {
	for _, b := range allBoards {
		for _, class := range allClasses {
			results := c.own(player, b, class)
			if len(results) == 0 {
				continue
			}
			best, _ := bestLine(results, store.ByBest)
			wins, _ := bestLine(results, store.ByWins)
			run := results
			if class == store.Ranked {
				run = c.run(player, b)
			}
			longest, _ := bestLine(run, store.ByStreak)
			tallies = append(tallies, store.Tally{
				Board: b, Class: class, Played: len(results), Won: wins.Count, Streak: streak(run), BestStreak: longest.Count, Best: best.Score,
			})
		}
	}
	return tallies
}

func TestALongHistoryIsRecountedWithoutReadingItInTheWriter(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.longHistory(store.ShortHistory+1, 1)
		f.name(ann, home, "Ann")
		best := f.record(f.won(ann, home, 1000))
		f.record(f.won(ann, home, 2000))
		change := func(what string, want store.Millis, change func(*store.Tx) error) {
			t.Helper()
			f.do(cat, func(tx *store.Tx) error {
				tx.Watch(func(query string) {
					if strings.Contains(query, "AND season <> 0") {
						t.Errorf("%s read the results in the writer", what)
					}
				})
				return change(tx)
			})
			same(t, "the best time after "+what, f.board(home, store.ByBest, ann).Own.Score.Elapsed, want)
		}
		change("striking", 2000, func(tx *store.Tx) error { return tx.StrikeResult(home, ann, best.Game, true) })
		change("hiding", 0, func(tx *store.Tx) error { return tx.SaveSettings(ann, store.Settings{Hidden: true}) })
		change("showing", 2000, func(tx *store.Tx) error { return tx.SaveSettings(ann, store.Settings{}) })
		change("restoring", 1000, func(tx *store.Tx) error { return tx.StrikeResult(home, ann, best.Game, false) })
		same(t, "the recounted losses", f.count(fmt.Sprintf("tallies WHERE guild_id <> 0 AND played = %d", store.ShortHistory+1)), 3)

		// A result that was not there when the history was read counts too.
		late := f.won(ann, home, 500)
		f.do(cat, func(tx *store.Tx) error { return errors.Join(tx.Record(&late), tx.StrikePlayer(home, ann, false)) })
		same(t, "the best time with a late result", f.board(home, store.ByBest, ann).Own.Score.Elapsed, 500)
	})
}
