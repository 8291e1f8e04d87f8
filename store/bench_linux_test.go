package store_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/testdb"
	"pegmine/store"
)

// Each player has so many results, of which some are the Minesweeper dailies up to today's.
const resultsEach, dailiesEach = 50, 5

// fill stores games and their results. Half of the players are in the server
// home, all on one board in one week, and all have played today's daily, which is the worst case
// for every table. The rest are in servers of twenty, and have yet to. It returns how many are in home.
func (f *fixture) fill(results int) int {
	players, today, now := results/resultsEach, store.DayOf(f.now), f.now.UnixMilli()
	f.exec(`WITH RECURSIVE `+numbered("n", dailiesEach+1)+fmt.Sprintf(`INSERT INTO rounds SELECT %[1]d - i, 1, 'minesweeper', 'beginner', TRUE,
		'daily', $1, %[1]d - i, 0, 0, 0, '', 'open', 0, 0, 0, 0, FALSE, 0 FROM n`, today), []byte{1})
	// The rows come in the order of each table's key. A daily's round has its day for an id.
	rows := func(player, nth string) string {
		return `WITH RECURSIVE ` + numbered("n", results) + fmt.Sprintf(`, p AS (SELECT %[1]s AS p, %[2]s AS nth FROM n),
			r AS (SELECT %[3]d + (nth * %[4]d + p) * 4194304 AS id, %[5]d + p AS player, (p * 7919 + nth * 104729) * (p + 13) %% 999983 AS luck,
			CASE WHEN p < %[4]d / 2 THEN %[6]d ELSE %[7]d + p / 20 END AS guild,
			CASE WHEN nth < %[8]d THEN %[9]d - nth - p * 2 / %[4]d ELSE 0 END AS daily FROM p) `,
			player, nth, idAt(f.now.AddDate(0, 0, -1)), players, ann, home, away, dailiesEach, today)
	}
	f.exec(rows(fmt.Sprint("i % ", players), fmt.Sprint("i / ", players))+`INSERT INTO games SELECT id, 1, 'minesweeper', 'beginner', daily <> 0,
		CASE daily WHEN 0 THEN 'solo' ELSE 'daily' END, player, guild, daily, '', 2, FALSE, $1, $1, $1, 20, -1, TRUE, luck, 0, FALSE, id, 0, 0, 0 FROM r`, make([]byte, 24))
	f.exec(rows(fmt.Sprint("i / ", resultsEach), fmt.Sprint("i % ", resultsEach))+`INSERT INTO results SELECT id, player, guild, daily,
		'minesweeper', 'beginner', daily <> 0, CASE daily WHEN 0 THEN 'ranked' ELSE 'shared' END, TRUE, 0, luck, FALSE, 20, luck + $1,
		CASE daily WHEN 0 THEN 1 ELSE 0 END, FALSE, FALSE, 0, '', 0, 0, FALSE, FALSE, CASE daily WHEN 0 THEN 0 ELSE 3 + luck % 8 END FROM r`, now)
	f.exec(fmt.Sprintf(`INSERT INTO entries SELECT player_id, round_id, kind, guild_id, %d, game_id, 1, points, 1, 0, elapsed, finished_at, FALSE, TRUE
		FROM results WHERE round_id <> 0`, today.Month()))
	f.exec(`INSERT INTO names SELECT DISTINCT player_id, guild_id, 'A player''s name' FROM entries`)
	// The figures need only be spread as real ones are, so they are not counted from the results.
	tally := func(guild string, period store.Period, season int, since store.Millis) {
		f.exec(fmt.Sprintf(`INSERT INTO tallies SELECT player_id, %s, kind, 'beginner', FALSE, 'ranked', '%s', %d, %d, finished_at, 45, 0, $1,
			elapsed, finished_at, FALSE, 7 * elapsed, finished_at, FALSE, -1 - elapsed %% 45, finished_at, -1 - elapsed %% 20, finished_at
			FROM entries WHERE day = %d`, guild, period, season, since, today-1), []byte{})
	}
	tally("0", store.AllTime, 0, 0)
	tally("guild_id", store.AllTime, 1, 0)
	tally("guild_id", store.Month, 1, store.MillisOf(today.Month().Start()))
	tally("guild_id", store.Week, 1, store.MillisOf(today.Week().Start()))
	for period, since := range map[store.Period]string{store.Week: "day - (day + 3) % 7", store.Month: "month", store.AllTime: "season"} {
		f.exec(fmt.Sprintf(`INSERT INTO totals SELECT player_id, guild_id, '%s', %s, -SUM(points), -SUM(wins), SUM(elapsed) FROM entries GROUP BY 1, 2, 4`, period, since))
	}
	f.now = f.now.Add(time.Hour)
	f.maintain("VACUUM ANALYZE")
	return players / 2
}

// maintain does now what PostgreSQL would soon do by itself.
func (f *fixture) maintain(command string) {
	if testdb.IsPostgres(f.database) {
		f.exec(command + " games, results, tallies, names, players, strikes, seasons, rounds, entries, totals")
	}
}

// measure adds the median time, which a busy machine disturbs less than the mean,
// and this process's CPU time, which leaves out a PostgreSQL server's.
func measure(b *testing.B, op func()) {
	cpu := func() time.Duration {
		var usage syscall.Rusage
		must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	var times []time.Duration
	before := cpu()
	for b.Loop() {
		began := time.Now()
		op()
		times = append(times, time.Since(began))
	}
	b.ReportMetric(float64((cpu()-before).Microseconds())/float64(b.N), "cpu-µs/op")
	slices.Sort(times)
	b.ReportMetric(float64(times[b.N/2].Microseconds()), "p50-µs")
}

// benchFinish commits a game's last move and its result.
func benchFinish(b *testing.B, f *fixture, players int) {
	random := rand.New(rand.NewPCG(1, 1))
	measure(b, func() {
		r := f.won(ann+store.ID(random.IntN(players)), home, store.Millis(random.IntN(1_000_000)))
		g := f.newGame(r.Player, home, beginner, store.Solo)
		g.ID, g.Status = r.Game, engine.Won
		must(b, f.try(r.Player, func(tx *store.Tx) error {
			return errors.Join(tx.AddMove(g.ID, store.Move{Number: 1, Player: r.Player, Text: "C4"}), tx.SaveGame(g), tx.Record(&r))
		}))
	})
}

// benchFinishDaily does the same for a daily in home, with its points and the reads for its end screen.
// Its players are those who have yet to play today's.
func benchFinishDaily(b *testing.B, f *fixture, next *store.ID) {
	random, day := rand.New(rand.NewPCG(1, 1)), store.DayOf(f.now)
	measure(b, func() {
		*next++
		r := store.Result{
			Game: f.id(), Player: *next, Guild: home, Round: store.ID(day), Board: noGuess, Class: store.Shared, Won: true, Points: 3 + random.IntN(8),
			Score: store.Score{Elapsed: store.Millis(random.IntN(1_000_000))}, FinishedAt: store.MillisOf(f.now),
		}
		g := f.newGame(r.Player, home, r.Board, store.Daily)
		g.ID, g.Round, g.Status, g.Moves = r.Game, r.Round, engine.Won, 1
		must(b, f.try(r.Player, func(tx *store.Tx) error {
			return errors.Join(tx.AddMove(g.ID, store.Move{Number: 1, Player: r.Player, Text: "C4"}), tx.SaveGame(g), failure(tx.PeekRound(r.Round)),
				tx.Record(&r), tx.CountDailyIn(home, r.Player, r.Kind, day), tx.ScoreDaily(r, day), failure(tx.Calendar(home)),
				third(tx.DailyPlaces(home, r.Kind, day, r.Player)), failure(tx.DailyStreak(r.Player, r.Kind, day)), failure(tx.Achievements(r.Player)))
		}))
	})
}

// benchPoints is benchPage for the week's points table.
func benchPoints(b *testing.B, f *fixture, deep bool) {
	number, caller := 1<<20, store.ID(0)
	page := func(tx *store.Tx) (store.PointsPage, error) {
		p, err := tx.Points(store.WeekTable(home, store.DayOf(f.now)), number, caller)
		return p, errors.Join(err, failure(tx.Calendar(home)), failure(tx.Season(home)), failure(tx.ComingTournaments(home, f.now)))
	}
	last := read(f, page)
	if caller, number = last.Totals[len(last.Totals)-1].Player, 0; deep {
		number = last.Page / 2
	}
	measure(b, func() { same(b, "the last player's rank", read(f, page).Own.Rank, last.Players) })
	b.ReportMetric(float64(last.Players), "players")
}

// benchDay reads a day's standings for its last winner.
func benchDay(b *testing.B, f *fixture) {
	first, caller := 1<<20, store.ID(0)
	page := func(tx *store.Tx) (store.DayStandings, error) {
		return tx.DayStandings(home, noGuess.Kind, store.DayOf(f.now), first, caller)
	}
	all := read(f, page)
	first, caller = store.PageSize, all.Standings[all.Won-1].Player
	measure(b, func() { same(b, "the last player's rank", read(f, page).Own.Rank, all.Won) })
	b.ReportMetric(float64(all.Won), "players")
}

// checkPlans fails if PostgreSQL would read a large table whole. It chooses by their sizes, so only a full database can tell.
func checkPlans(b *testing.B, f *fixture) {
	large := regexp.MustCompile(`Seq Scan on (games|results|tallies|entries|totals)\b`)
	g, round, _ := f.leaveTraces()
	var plans map[string][]string
	f.do(ann, func(tx *store.Tx) (err error) {
		plans, err = tx.Plans(true, func() error { return everything(f, tx, g, round) })
		return err
	})
	for query, steps := range plans {
		if plan := strings.Join(steps, "\n"); large.MatchString(plan) {
			b.Errorf("%s\nreads a whole table:\n%s", query, plan)
		}
	}
}

// benchPage reads a page for the worst-placed player. The deep one is the
// dearest of all: the middle one, which is furthest from both ends.
func benchPage(b *testing.B, f *fixture, by store.Measure, deep bool) {
	q := store.Ranking{Guild: home, Board: beginner, By: by, Period: store.Week, Page: 1 << 20, Now: f.now}
	var picker []store.Board
	for _, level := range minesweeper.Levels() {
		picker = append(picker, store.Board{Kind: q.Kind, Level: level.ID}, store.Board{Kind: q.Kind, Level: level.ID, NoGuess: true})
	}
	page := func(tx *store.Tx) (store.Leaderboard, error) {
		board, err := tx.Leaderboard(q)
		return board, errors.Join(err, failure(tx.FilledBoards(q, picker)))
	}
	last := read(f, page)
	q.Caller, q.Page = last.Standings[len(last.Standings)-1].Player, 0
	if deep {
		q.Page = last.Page / 2
	}
	measure(b, func() {
		if rank := read(f, page).Own.Rank; rank != last.Players {
			b.Fatalf("the last of %d players has the rank %d", last.Players, rank)
		}
	})
	b.ReportMetric(float64(last.Players), "players")
}

// atEachSize runs a benchmark on an empty database of each kind, for a million results and for a tenth of that.
func atEachSize(b *testing.B, run func(b *testing.B, database string, results int)) {
	for _, kind := range []struct {
		name  string
		fresh func(testing.TB) string
	}{{"sqlite", testdb.SQLite}, {"postgres", testdb.Postgres}} {
		for _, results := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprint(kind.name, "/", results), func(b *testing.B) { run(b, kind.fresh(b), results) })
		}
	}
}

func BenchmarkResults(b *testing.B) {
	atEachSize(b, func(b *testing.B, database string, results int) {
		f := open(b, database)
		players := f.fill(results)
		for _, by := range allMeasures {
			b.Run("first_page/"+string(by), func(b *testing.B) { benchPage(b, f, by, false) })
			b.Run("deep_page/"+string(by), func(b *testing.B) { benchPage(b, f, by, true) })
		}
		b.Run("first_page/points", func(b *testing.B) { benchPoints(b, f, false) })
		b.Run("deep_page/points", func(b *testing.B) { benchPoints(b, f, true) })
		b.Run("day", func(b *testing.B) { benchDay(b, f) })
		b.Run("finish", func(b *testing.B) { benchFinish(b, f, players) })
		next := ann + store.ID(players)
		b.Run("finish_daily", func(b *testing.B) { benchFinishDaily(b, f, &next) })
		if testdb.IsPostgres(database) {
			checkPlans(b, f)
		}
	})
}

// BenchmarkUpgrade opens a database of the first release once, its backup included.
func BenchmarkUpgrade(b *testing.B) {
	atEachSize(b, func(b *testing.B, database string, results int) {
		old := format1(b, database)
		old.crowd(results/resultsEach, resultsEach)
		if testdb.IsPostgres(database) {
			old.exec("VACUUM ANALYZE games, results, rounds, names")
		}
		began := time.Now()
		f := open(b, database)
		b.ReportMetric(time.Since(began).Seconds(), "s")
		b.ReportMetric(0, "ns/op")
		same(b, "dailies with points", f.count("entries WHERE listed"), results/10)
	})
}
