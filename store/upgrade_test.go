package store_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/testdb"
	"pegmine/store"
	"pegmine/store/internal/dbtest"
)

// firstRelease writes rows as the first release did. It has no open store.
type firstRelease struct{ *fixture }

func format1(tb testing.TB, database string) firstRelease {
	must(tb, store.CreateFormat1(tb.Context(), database))
	return firstRelease{&fixture{tb: tb, database: database, now: start}}
}

// oldGame is a finished game. What it leaves out is as in a ranked loss of Ann's at home, that took ten seconds.
type oldGame struct {
	store.Result
	mode             store.Mode
	hint             bool
	season           int
	secret, position []byte
}

// play stores a game that begins now, and ends a minute later.
func (f firstRelease) play(g oldGame) store.ID {
	id, hintedAt, status := f.id(), store.NoHint, engine.Lost
	if f.now = f.now.Add(time.Minute); g.hint {
		hintedAt = 1
	}
	if g.Won {
		status = engine.Won
	}
	player, guild, b, elapsed := cmp.Or(g.Player, ann), cmp.Or(g.Guild, home), cmp.Or(g.Board, easy), cmp.Or(g.Score.Elapsed, 10_000)
	f.exec(`INSERT INTO games VALUES ($1, 1, $2, $3, $4, $5, $6, $7, $8, '', $9, FALSE, $10, $11, $11, 2, $12, TRUE, $13, 0, $14, $1)`,
		id, b.Kind, b.Level, b.NoGuess, cmp.Or(g.mode, store.Solo), player, guild, g.Round, status, append([]byte{}, g.secret...), append([]byte{}, g.position...),
		hintedAt, elapsed, g.Score.Paused)
	f.exec(`INSERT INTO results VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, FALSE, 0, '')`,
		id, player, guild, g.Round, b.Kind, b.Level, b.NoGuess, cmp.Or(g.Class, store.Ranked), g.Won, g.Score.Turns, elapsed, g.Score.Paused, g.Effort,
		f.now.UnixMilli(), g.season, g.Struck)
	f.exec(`INSERT INTO names VALUES ($1, $2, 'name') ON CONFLICT DO NOTHING`, player, guild)
	return id
}

// round stores a race if day is 0, and otherwise a daily.
func (f firstRelease) round(b store.Board, day store.Day) store.ID {
	id, mode := f.id(), store.Daily
	if day == 0 {
		mode = store.Race
	}
	f.exec(`INSERT INTO rounds VALUES ($1, 1, $2, $3, $4, $5, $6, $7, 0, 0, 0, '', 'open', 0, 0)`, id, b.Kind, b.Level, b.NoGuess, mode, []byte{1}, day)
	return id
}

// crowd stores many players' games, in servers of twenty. A tenth are dailies, and a few are hinted, paused or won by their first row.
func (f firstRelease) crowd(players, each int) {
	first := store.DayOf(f.now) - store.Day(each/10)
	f.exec(`WITH RECURSIVE `+numbered("n", each/10)+fmt.Sprintf(`INSERT INTO rounds SELECT %[1]d + i, 1, 'codebreaker', 'hard', FALSE, 'daily', $1, %[1]d + i,
		0, 0, 0, '', 'open', 0, 0 FROM n`, first), []byte{1})
	rows := `WITH RECURSIVE ` + numbered("n", players*each) + fmt.Sprintf(`, p AS (SELECT i / %[1]d AS p, i %% %[1]d AS nth, i * i %% 999983 AS luck FROM n),
		r AS (SELECT %[2]d + nth * 8640000 * 4194304 + p AS id, %[3]d + p AS player, %[4]d + p / 20 AS guild, luck, %[5]d + nth * 8640000 + 1000000 AS finished,
		CASE nth %% 10 WHEN 0 THEN %[6]d + nth / 10 ELSE 0 END AS daily, nth %% 20 = 7 AS hint, nth %% 20 = 3 AS paused FROM p) `,
		each, idAt(first.Start())>>22<<22, bob+1, away+1, first.Start().UnixMilli(), first)
	f.exec(rows+`INSERT INTO games SELECT id, 1, 'codebreaker', 'hard', FALSE, CASE daily WHEN 0 THEN 'solo' ELSE 'daily' END, player, guild, daily, '', 2, FALSE,
		$1, $1, $1, 5, CASE WHEN hint THEN 1 ELSE -1 END, TRUE, luck, 0, paused, id FROM r`, make([]byte, 24))
	f.exec(rows + `INSERT INTO results SELECT id, player, guild, daily, 'codebreaker', 'hard', FALSE, CASE WHEN hint THEN 'unranked' ELSE 'ranked' END, TRUE,
		1 + luck % 15, luck, paused, 0, finished, CASE WHEN hint THEN 0 ELSE 1 END, FALSE, FALSE, 0, '' FROM r`)
	f.exec(fmt.Sprintf(`INSERT INTO names SELECT DISTINCT player_id, guild_id, 'name' FROM results WHERE guild_id > %d`, away))
}

func wonIn(rows int) store.Result { return store.Result{Won: true, Score: store.Score{Turns: rows}} }

// minefield is a no-guess game after its first opening, and after a mine too if it is to have exploded.
func minefield(tb testing.TB, exploded bool) (secret, position []byte) {
	level, err := minesweeper.LevelByID("beginner")
	must(tb, err)
	game := minesweeper.New(level)
	must(tb, game.Start(minesweeper.Lay(level, minesweeper.Cell{}, rand.New(rand.NewPCG(1, 2))), minesweeper.Cell{}))
	for c := range level.Area().Cells() {
		if exploded && game.Status() == engine.Running && game.View().At(c) == minesweeper.Hidden {
			must(tb, game.Play(minesweeper.Move{Action: minesweeper.Open, Cell: c}))
		}
	}
	return game.Save()
}

// everySort stores a result of each sort that the rules now count differently.
func (f firstRelease) everySort() {
	hard, today := store.Board{Kind: easy.Kind, Level: "hard"}, store.DayOf(start)
	pegs, mines := f.round(hard, today), f.round(noGuess, today)
	shared := func(mode store.Mode, round, player store.ID, b store.Board, r store.Result) oldGame {
		r.Round, r.Player, r.Board = round, player, b
		return oldGame{Result: r, mode: mode, season: 2}
	}
	f.play(oldGame{Result: wonIn(2), season: 1})
	f.play(oldGame{Result: store.Result{Round: pegs, Player: bob, Board: hard, Won: true, Score: store.Score{Turns: 6}}, mode: store.Daily, season: 1})
	f.exec(`INSERT INTO seasons VALUES ($1, 2, $2)`, home, f.now.UnixMilli()+1)

	walkover := f.play(oldGame{Result: wonIn(1), season: 2})
	f.exec(`INSERT INTO achievements VALUES ($1, 'codebreaker-win', $2, 1)`, ann, walkover)
	f.play(oldGame{Result: store.Result{Won: true, Score: store.Score{Turns: 3, Paused: true}}, season: 2})
	f.play(oldGame{Result: store.Result{Won: true, Score: store.Score{Turns: 2}, Struck: true}, season: 2})
	f.play(oldGame{Result: store.Result{Won: true, Score: store.Score{Turns: 4}, Class: store.Unranked}, hint: true})
	f.play(oldGame{Result: wonIn(5), season: 2})
	f.play(shared(store.Race, f.round(easy, 0), ann, easy, wonIn(2)))

	f.play(shared(store.Daily, pegs, ann, hard, wonIn(8)))
	f.play(shared(store.Daily, mines, ann, noGuess, store.Result{Won: true, Effort: 20, Score: store.Score{Paused: true}})) // a minute, where par is 40 s
	f.play(shared(store.Daily, pegs, cat, hard, store.Result{Score: store.Score{Turns: 3}}))
	f.play(shared(store.Daily, pegs, ann+1, hard, store.Result{Score: store.Score{Turns: 15}}))
	for player, exploded := range []bool{false, true} {
		g := shared(store.Daily, mines, []store.ID{cat, ann + 1}[player], noGuess, store.Result{})
		g.secret, g.position = minefield(f.tb, exploded)
		f.play(g)
	}
	f.play(shared(store.Daily, pegs, ann+2, hard, store.Result{Won: true, Score: store.Score{Turns: 2}, Struck: true}))
	for _, player := range []store.ID{ann + 3, ann + 4} {
		f.play(shared(store.Daily, pegs, player, hard, wonIn(2)))
		f.play(oldGame{Result: store.Result{Player: player, Won: true, Score: store.Score{Turns: 2}}, season: 2})
	}
	f.exec(`INSERT INTO strikes VALUES ($1, $2)`, home, ann+3)
	f.exec(`INSERT INTO players VALUES ($1, '', '', '', '', FALSE, TRUE)`, ann+4)
	f.now = today.Closes()
	f.play(shared(store.Daily, pegs, ann+5, hard, wonIn(2)))
	// The old totals had the daily on its level's leaderboard.
	f.exec(`INSERT INTO tallies VALUES ($1, $2, 'codebreaker', 'hard', FALSE, 'ranked', 'all', 2, 0, 1, 1, 1, $3, 1, 1, FALSE, 0, 0, FALSE, -1, 1, -1, 1)`, ann, home, []byte{})
}

func TestTheUpgradeCountsOldResultsByTheNewRules(t *testing.T) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, database string) {
		old := format1(t, database)
		old.everySort()
		counts := func(f *fixture) []int { return []int{f.count("games"), f.count("results"), f.count("achievements")} }
		before := counts(old.fixture)
		f := open(t, database)
		same(t, "the games, results and achievements", counts(f), before)

		hard, today := store.Board{Kind: easy.Kind, Level: "hard"}, store.DayOf(start)
		score := func(rows int) store.Score { return store.Score{Turns: rows, Elapsed: 10_000} }
		same(t, "Ann's statistics", f.tallies(ann), []store.Tally{
			{Board: easy, Class: store.Ranked, Played: 4, Won: 4, Streak: 1, BestStreak: 3, Best: score(2)},
			{Board: easy, Class: store.Shared, Played: 1, Won: 1, Streak: 1, BestStreak: 1, Best: score(2)},
			{Board: easy, Class: store.Unranked, Played: 2, Won: 2, Streak: 2, BestStreak: 2, Best: score(1)},
			{Board: hard, Class: store.Shared, Played: 1, Won: 1, Streak: 1, BestStreak: 1, Best: score(8)},
			{Board: noGuess, Class: store.Shared, Played: 1, Won: 1, Streak: 1, BestStreak: 1, Best: store.Score{Elapsed: 10_000, Paused: true}},
		})
		member := func(player store.ID) store.Member { return store.Member{Player: player, Name: "name"} }
		board := func(b store.Board, by store.Measure, want ...store.Standing) {
			t.Helper()
			expect(f, fmt.Sprint(b, by), want, func(tx *store.Tx) ([]store.Standing, error) {
				page, err := tx.Leaderboard(store.Ranking{Guild: home, Board: b, By: by, Period: store.Week, Now: start})
				return page.Standings, err
			})
		}
		board(easy, store.ByBest, store.Standing{Member: member(ann), Rank: 1, Score: store.Score{Turns: 3, Elapsed: 60_000, Paused: true}})
		board(easy, store.ByWins, store.Standing{Member: member(ann), Rank: 1, Count: 2})
		board(easy, store.ByStreak, store.Standing{Member: member(ann), Rank: 1, Count: 1})
		same(t, "level tallies of shared puzzles", f.count("tallies WHERE guild_id <> 0 AND level <> 'easy'"), 0)

		table := func(t store.Table, want ...store.Total) {
			for i := range want {
				want[i].Rank = i + 1
			}
			expect(f, fmt.Sprint(t), want, func(tx *store.Tx) ([]store.Total, error) { return tx.Leaders(t, 10) })
		}
		anns, bobs := store.Total{Member: member(ann), Points: 16, Wins: 2, Elapsed: 70_000}, store.Total{Member: member(bob), Points: 10, Wins: 1, Elapsed: 10_000}
		loser := store.Total{Member: member(ann + 1), Points: 2}
		table(store.WeekTable(home, today), anns, bobs, loser)
		table(store.MonthTable(home, today), anns, bobs, loser)
		table(store.SeasonTable(home, 1), bobs)
		table(store.SeasonTable(home, 2), anns, loser)
		for player, want := range map[store.ID]int{cat: 0, ann + 1: 1} {
			for _, kind := range []engine.Kind{easy.Kind, noGuess.Kind} {
				expect(f, "the streak of one who gave up, or lost", want, func(tx *store.Tx) (int, error) { return tx.DailyStreak(player, kind, today) })
			}
		}

		// What was struck or hidden can come back.
		struck := read(f, func(tx *store.Tx) ([]store.Played, error) { return tx.Find(store.Search{Player: ann + 2, Limit: 1}) })[0]
		f.do(cat, func(tx *store.Tx) error {
			return errors.Join(tx.StrikeResult(home, ann+2, struck.Game, false), tx.StrikePlayer(home, ann+3, false))
		})
		f.hide(ann+4, false)
		same(t, "the players with ten points", f.count("totals WHERE period = 'week' AND points = -10"), 4)
	})
}

// dump is the rows of the tables that the upgrade writes, less the ids of games and rounds, which differ from run to run.
func (f *fixture) dump() (rows []string) {
	for table, records := range f.search("map[") {
		if !slices.Contains([]string{"results", "tallies", "entries", "totals", "upgrade"}, table) {
			continue
		}
		for _, r := range records {
			delete(r, "game_id")
			delete(r, "round_id")
			rows = append(rows, fmt.Sprint(table, r))
		}
	}
	slices.Sort(rows)
	return rows
}

// stopper calls stop at each word of progress.
type stopper struct {
	bytes.Buffer
	stop func()
}

func (s *stopper) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("counting results")) {
		s.stop()
	}
	return s.Buffer.Write(line)
}

// doomedVariable names the database that a second run of the test binary is to upgrade.
const doomedVariable = "PEGMINE_TEST_DOOMED_UPGRADE"

// upgradeUntilKilled has its process killed just after the second step has begun, and before any third.
func upgradeUntilKilled(t *testing.T, database string) {
	self, err := os.FindProcess(os.Getpid())
	must(t, err)
	steps, kill := 0, func() { _ = self.Kill() }
	log := &stopper{stop: func() {
		if steps++; steps == 2 {
			time.AfterFunc(5*time.Millisecond, kill)
		} else if steps > 2 {
			time.Sleep(time.Minute)
		}
	}}
	_, err = store.Open(t.Context(), store.Options{Database: database, Log: slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))})
	t.Fatalf("the upgrade outlived its kill: %v", err)
}

func TestAnInterruptedUpgradeEndsWithTheSameTables(t *testing.T) {
	if database := os.Getenv(doomedVariable); database != "" {
		upgradeUntilKilled(t, database)
	}
	t.Parallel()
	testdb.Each(t, func(t *testing.T, database string) {
		t.Parallel()
		other, starts := testdb.SQLite, 1
		if testdb.IsPostgres(database) {
			other, starts = testdb.Postgres, 2
		}
		whole := other(t)
		for _, database := range []string{database, whole} {
			format1(t, database).crowd(12, store.UpgradeResults/10)
		}

		doomed := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestAnInterruptedUpgradeEndsWithTheSameTables$")
		doomed.Env = append(os.Environ(), doomedVariable+"="+database)
		if out, err := doomed.CombinedOutput(); err == nil || len(out) > 0 {
			t.Fatalf("want a silent death, got %v:\n%s", err, out)
		}
		ctx, stop := context.WithCancel(t.Context())
		log := &stopper{stop: stop}
		_, err := store.Open(ctx, store.Options{Database: database, Log: slog.New(slog.NewTextHandler(log, nil))})
		dbtest.WantError(t, err, "the next start will go on from here")
		// A slow kill lets the second step through.
		if want := regexp.MustCompile(fmt.Sprintf("done=(%d|%d) of=%[2]d", store.UpgradeResults, store.UpgradeResults/10*12)); !want.Match(log.Bytes()) {
			t.Errorf("want %s in the log:\n%s", want, log)
		}

		// On the other, replicas start together if the database allows several.
		var replicas sync.WaitGroup
		for range starts {
			replicas.Go(func() {
				s, err := store.Open(t.Context(), store.Options{Database: whole})
				if err == nil {
					err = s.Close()
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		replicas.Wait()
		f := open(t, database)
		same(t, "dailies with points", f.count("entries WHERE listed"), store.UpgradeResults/100*12)
		same(t, "upgrades under way", f.count("upgrade"), 0)
		if !slices.Equal(f.dump(), open(t, whole).dump()) {
			t.Error("the tables differ")
		}
	})
}
