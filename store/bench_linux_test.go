package store_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/internal/testdb"
	"pegmine/store"
)

const resultsEach = 50

// fill stores games and their results. Half of the players are in the server
// home, all on one board in one week, which is the worst case for a leaderboard.
// The rest are in servers of twenty. It returns how many are in home.
func (f *fixture) fill(results int) int {
	players := results / resultsEach
	guildOf := func(i int) store.ID {
		if i < players/2 {
			return home
		}
		return away + store.ID(i/20)
	}
	rows := fmt.Sprintf(`WITH RECURSIVE n (i) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i + 1 < %[1]d),
		r AS (SELECT i, %[2]d + i * 4194304 AS id, %[3]d + i %% %[4]d AS player, i * i %% 999983 AS luck,
		CASE WHEN i %% %[4]d < %[4]d / 2 THEN %[5]d ELSE %[6]d + i %% %[4]d / 20 END AS guild FROM n) `,
		results, f.id(), ann, players, home, away)
	f.exec(rows+`INSERT INTO games SELECT id, 1, 'minesweeper', 'beginner', FALSE, 'solo', player, guild, 0, '',
		CASE WHEN luck % 5 > 0 THEN 2 ELSE 3 END, FALSE, $1, $1, $1, 20, -1, TRUE, luck, 0, FALSE, id, 0, 0, 0 FROM r`, make([]byte, 24))
	f.exec(rows+`INSERT INTO results (game_id, player_id, guild_id, round_id, kind, level, no_guess, class, won,
		turns, elapsed, paused, effort, finished_at, season, struck, record, place, place_in)
		SELECT id, player, guild, 0, 'minesweeper', 'beginner', FALSE, 'ranked', luck % 5 > 0,
		0, luck, FALSE, 20, i + $1, 1, FALSE, FALSE, 0, '' FROM r ORDER BY player, id`, f.now.UnixMilli())
	f.now = f.now.Add(time.Hour)
	f.maintain("ANALYZE")
	const batch = 200
	for first := 0; first < players; first += batch {
		f.do(ann, func(tx *store.Tx) (err error) {
			for i := first; i < first+batch; i++ {
				// Undoing a strike counts a player's results.
				player := ann + store.ID(i)
				err = errors.Join(err, tx.SaveName(player, guildOf(i), "A player's name"), tx.StrikePlayer(guildOf(i), player, false))
			}
			return err
		})
	}
	f.exec(`INSERT INTO tallies SELECT player_id, 0, kind, level, no_guess, class, period, 0, since, last_at, played, run, recent,
		best, best_at, best_paused, five, five_at, five_paused, wins, wins_at, streak, streak_at FROM tallies WHERE period = 'all'`)
	f.maintain("VACUUM ANALYZE")
	return players / 2
}

// maintain does now what PostgreSQL would soon do by itself.
func (f *fixture) maintain(command string) {
	if testdb.IsPostgres(f.database) {
		f.exec(command + " games, results, tallies, names, players, strikes, seasons")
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

// benchPage reads a page for the worst-placed player. The deep one is the
// dearest of all: the last that does not hold the caller.
func benchPage(b *testing.B, f *fixture, by store.Measure, deep bool) {
	q := store.Ranking{Guild: home, Board: beginner, By: by, Period: store.Week, Page: 1 << 20, Now: f.now}
	page := func(tx *store.Tx) (store.Leaderboard, error) { return tx.Leaderboard(q) }
	last := read(f, page)
	q.Caller, q.Page = last.Standings[len(last.Standings)-1].Player, 0
	if deep {
		q.Page = last.Page - 1
	}
	measure(b, func() {
		if rank := read(f, page).Own.Rank; rank != last.Players {
			b.Fatalf("the last of %d players has the rank %d", last.Players, rank)
		}
	})
	b.ReportMetric(float64(last.Players), "players")
}

func BenchmarkResults(b *testing.B) {
	for _, kind := range []struct {
		name  string
		fresh func(testing.TB) string
	}{{"sqlite", testdb.SQLite}, {"postgres", testdb.Postgres}} {
		for _, results := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprint(kind.name, "/", results), func(b *testing.B) {
				f := open(b, kind.fresh(b))
				players := f.fill(results)
				b.Run("finish", func(b *testing.B) { benchFinish(b, f, players) })
				for _, by := range allMeasures {
					b.Run("first_page/"+string(by), func(b *testing.B) { benchPage(b, f, by, false) })
					b.Run("deep_page/"+string(by), func(b *testing.B) { benchPage(b, f, by, true) })
				}
			})
		}
	}
}
