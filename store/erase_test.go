package store_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/internal/testdb"
	"pegmine/store"
	"pegmine/store/internal/dbtest"
)

// impersonal tables hold no id of a player who has not asked to be deleted.
var impersonal = []string{"interactions", "seasons", "erasures", "unnamed_wins", "outbox", "tournaments", "marks", "mark_key", "upgrade"}

func TestEraseLeavesNoTraceInAnyTable(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		coop, hosted, invited := f.leaveTraces()
		before := f.search(fmt.Sprint(ann), annsName)
		for _, table := range testdb.Tables(t, f.database) {
			if !slices.Contains(impersonal, table) && before[table] == nil {
				t.Errorf("the test puts nothing of the player into %s, so it cannot tell whether that is erased", table)
			}
		}
		bobs := f.search(fmt.Sprint(bob))

		must(t, f.Erase(t.Context(), ann))
		same(t, "traces", f.search(fmt.Sprint(ann), annsName), map[string][]record{})
		same(t, "marks", f.count("marks"), 0)
		same(t, "moves of no game", f.count("moves WHERE game_id NOT IN (SELECT id FROM games)"), 0)
		same(t, "games of nobody", f.count("games WHERE player_id = 0"), 1)
		for table, rows := range f.search(fmt.Sprint(bob)) {
			same(t, "Bob's rows in "+table, len(rows), len(bobs[table]))
			delete(bobs, table)
		}
		same(t, "tables that lost Bob", len(bobs), 0)

		f.do(bob, func(tx *store.Tx) error { return move(tx, coop.ID, bob) })
		same(t, "the shared game's moves", f.count(fmt.Sprintf("moves WHERE game_id = %d", coop.ID)), 3)
		for _, r := range []*store.Round{hosted, invited} {
			got, err := f.round(r.ID)
			must(t, err)
			same(t, "the challenge", got.State, store.RoundClosed)
			same(t, "whether its closing has a time", got.ClosedAt != 0, true)
		}
		wantError(t, "erasing nobody", f.Erase(t.Context(), 0), store.ErrNotFound)
	})
}

func TestEraseWaitsForAPressThatCreditsThePlayer(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		g, r := f.save(f.newGame(bob, home, beginner, store.Coop)), f.won(ann, home, 1)
		r.Game, r.Class = g.ID, store.Together
		f.do(ann, func(tx *store.Tx) error { return errors.Join(move(tx, g.ID, ann), move(tx, g.ID, bob)) })
		erased := make(chan error, 1)
		f.do(bob, func(tx *store.Tx) error {
			if _, err := tx.Game(g.ID); err != nil {
				return err
			}
			go func() { erased <- f.Erase(t.Context(), ann) }()
			time.Sleep(100 * time.Millisecond) // an Erase that did not wait would be over
			return tx.Record(&r)
		})
		must(t, <-erased)
		same(t, "traces", f.search(fmt.Sprint(ann)), map[string][]record{})
	})
}

// holdUpDeletion stops the background work, and gives Ann more old rounds than her
// request can clear. Whatever she does after this is still stored after that request.
func (f *fixture) holdUpDeletion() {
	f.StopEraser()
	f.exec(`WITH RECURSIVE `+numbered("n", store.StepRows/4)+fmt.Sprintf(`INSERT INTO rounds
		SELECT i + 1, 1, 'codebreaker', 'easy', FALSE, 'race', $1, 0, %d, %d, 0, '', 'open', 0, 0, 0, 0, FALSE, 0 FROM n`, home, ann), []byte{1})
}

func (f *fixture) askToErase() {
	f.tb.Helper()
	f.do(ann, func(tx *store.Tx) error { return tx.Erase(ann) })
	// The bot takes the champion's role back, and only then forgets who had it.
	f.do(cat, func(tx *store.Tx) error { return tx.SaveServer(store.Server{Guild: away}) })
}

func (f *fixture) step() (done bool) {
	f.tb.Helper()
	f.do(ann, func(tx *store.Tx) (err error) {
		done, err = tx.EraseStep(ann)
		return err
	})
	return done
}

func (f *fixture) ids(table string) (ids []store.ID) {
	db := testdb.SQL(f.tb, f.database)
	defer db.Close()
	rows, err := db.QueryContext(f.tb.Context(), "SELECT id FROM "+table)
	must(f.tb, err)
	for rows.Next() {
		ids = append(ids, 0)
		must(f.tb, rows.Scan(&ids[len(ids)-1]))
	}
	must(f.tb, errors.Join(rows.Err(), rows.Close()))
	return ids
}

// visible is all that the store will say of Ann, and of some games and rounds.
func (f *fixture) visible(games, rounds []store.ID) []string {
	return read(f, func(tx *store.Tx) (seen []string, _ error) {
		see := func(value any, err error) { seen = append(seen, fmt.Sprintf("%+v, %v", value, err)) }
		for _, id := range games {
			g, err := tx.Game(id)
			if see(id, err); err == nil {
				see(g.Player, nil)
				see(tx.Seats(g))
				see(tx.Moves(id))
			}
			see(tx.Result(ann, id))
		}
		for _, id := range rounds {
			r, err := tx.Round(id)
			see(r, err)
			see(tx.Entrants(r))
			see(tx.UnnamedWinners(id))
			see(tx.RoundGame(id, ann))
			see(tx.DailyWinners(id, home))
		}
		for _, b := range []store.Board{easy, beginner} {
			see(tx.FreeGame(ann, b.Kind))
			see(tx.TouchedGame(ann, b.Kind))
			see(tx.LastBoard(ann, b.Kind))
			see(tx.Results(ann, b))
			see(tx.DailyStreak(ann, b.Kind, store.DayOf(f.now)))
		}
		for _, guild := range allGuilds {
			see(tx.Profile(ann, guild))
			see(tx.Members(guild))
			see(tx.ServerResults(guild, ann))
			see(tx.BestWins(guild, ann, 10))
			see(tx.Strikes(guild))
			see(tx.Find(store.Search{Player: ann, Guild: guild, Limit: 100}))
			see(tx.Points(store.SeasonTable(guild, 1), 0, ann))
			see(tx.DayStandings(guild, easy.Kind, store.DayOf(f.now), 10, ann))
			see(tx.Leaderboard(store.Ranking{Guild: guild, Board: beginner, By: store.ByBest, Period: store.AllTime, Caller: ann, Now: f.now}))
		}
		see(tx.LastKind(ann))
		see(tx.Tallies(ann))
		see(tx.Achievements(ann))
		export, err := tx.Export(ann)
		see(string(export), err)
		return seen, nil
	})
}

func TestADeletionUnderWayLooksLikeAFinishedOne(t *testing.T) {
	for _, playsOn := range []bool{false, true} {
		t.Run(fmt.Sprint("plays on: ", playsOn), func(t *testing.T) {
			each(t, func(t *testing.T, f *fixture) {
				f.holdUpDeletion()
				coop, hosted, _ := f.leaveTraces()
				struck := f.record(f.won(ann, home, 5))
				f.do(cat, func(tx *store.Tx) error { return tx.StrikeResult(home, ann, struck.Game, true) })
				f.save(f.newGame(ann, home, beginner, store.Solo))
				stored := f.count("games")
				f.askToErase()
				same(t, "games that are still stored", f.count("games"), stored)

				wantError(t, "restoring a deleted result", f.try(cat, func(tx *store.Tx) error { return tx.StrikeResult(home, ann, struck.Game, false) }), store.ErrNotFound)
				wantError(t, "rejoining an old co-op game", f.try(ann, func(tx *store.Tx) error { return move(tx, coop.ID, ann) }), store.ErrBusy)
				f.do(bob, func(tx *store.Tx) error {
					late := store.Result{Game: coop.ID, Player: ann, Board: beginner, Class: store.Together}
					return errors.Join(move(tx, coop.ID, bob), tx.Record(&late))
				})
				same(t, "statistics", f.tallies(ann), nil)
				if playsOn {
					f.name(ann, home, "Ann")
					f.finish(f.startDaily(ann, home), engine.Won, 3)
					f.record(f.won(ann, home, 9000))
					f.hide(ann, true)
					f.hide(ann, false)
					f.join(hosted, ann, home)
					f.challenge(store.Race, bob, ann)
					fresh := f.save(f.newGame(ann, home, easy, store.Coop))
					f.do(ann, func(tx *store.Tx) error { return move(tx, fresh.ID, ann) })
					same(t, "the new statistics", len(f.tallies(ann)), 2)
					f.wantStreak("the new streak", 1)
					same(t, "the new best time", f.board(home, store.ByBest, ann).Own.Score.Elapsed, 9000)
				}

				games, rounds := f.ids("games"), f.ids("rounds WHERE id > 1000")
				before := f.visible(games, rounds)
				for !f.step() {
					same(t, "what is seen between steps", f.visible(games, rounds), before)
				}
				same(t, "what is seen at the end", f.visible(games, rounds), before)
				same(t, "whether she is stored", len(f.search(fmt.Sprint(ann))) > 0, playsOn)
				f.do(ann, func(tx *store.Tx) error { return move(tx, coop.ID, ann) })
			})
		})
	}
}

func TestEachStepOfADeletionIsSmall(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.holdUpDeletion()
		f.longHistory(store.StepRows+100, 1)
		f.longHistory(1, 3*store.StepRows)
		coop := f.longHistory(1, 3*store.StepRows)
		f.exec(fmt.Sprintf(`UPDATE games SET mode = 'coop' WHERE id = %d`, coop))
		f.do(ann, func(tx *store.Tx) error { return errors.Join(move(tx, coop, ann), move(tx, coop, bob)) })
		f.exec(`WITH RECURSIVE `+numbered("n", 2*store.StepRows)+fmt.Sprintf(`INSERT INTO tallies
			SELECT %d, 0, 'minesweeper', 'custom ' || i, FALSE, 'unranked', 'all', 0, 0, 1, 1, 0, $1, 0, 0, FALSE, 0, 0, FALSE, 0, 0, 0, 0 FROM n`, ann), []byte{})
		hers := fmt.Sprintf(`(SELECT host_id AS id FROM rounds UNION ALL SELECT player_id FROM games UNION ALL SELECT player_id FROM moves
			UNION ALL SELECT player_id FROM seats UNION ALL SELECT player_id FROM results UNION ALL SELECT player_id FROM tallies) t WHERE id = %d`, ann)

		left := f.count(hers)
		check := func() {
			now := f.count(hers)
			if left-now > store.StepRows {
				t.Fatalf("one transaction changed %d rows", left-now)
			}
			left = now
		}
		f.askToErase()
		for check(); !f.step(); {
			check()
		}
		check()
		same(t, "her rows", left, 0)
		same(t, "the shared game's moves", f.count("moves"), 3*store.StepRows+2)
	})
}

// eventually waits for the background work.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting for %s", what)
		}
	}
}

func TestADeletionIsFinishedByTheNextStart(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.holdUpDeletion()
		f.leaveTraces()
		f.longHistory(3, store.StepRows)
		f.askToErase()
		f.step()
		holds, err := f.Holds(t.Context(), ann)
		must(t, err)
		same(t, "whether rows are left", holds, true)
		must(t, f.Close())

		open(t, f.database)
		f = open(t, f.database)
		eventually(t, "the deletion", func() bool { return f.count("erasures") == 0 })
		same(t, "traces", f.search(fmt.Sprint(ann), annsName), map[string][]record{})
		holds, err = f.Holds(t.Context(), ann)
		must(t, err)
		same(t, "whether her strike's mark is left", holds, true)
		f.do(cat, func(tx *store.Tx) error { return tx.StrikePlayer(away, ann, false) })
		must(t, f.ExpireMarks(t.Context(), store.DayOf(f.now).Closes()))
		holds, err = f.Holds(t.Context(), ann)
		must(t, err)
		same(t, "whether rows are left", holds, false)
	})
}

// inFiles reports whether a SQLite database or its log holds the text. It reads
// them in another process, as closing a file here would drop SQLite's locks.
func (f *fixture) inFiles(text string) bool {
	data, err := exec.CommandContext(f.tb.Context(), "cat", f.database, f.database+"-wal").Output()
	must(f.tb, err)
	return bytes.Contains(data, []byte(text))
}

func TestAPlayersOwnDeletionIsScrubbedWhileOthersPlay(t *testing.T) {
	t.Parallel()
	f := open(t, testdb.SQLite(t))
	f.longHistory(3, store.StepRows)
	f.leaveTraces()
	same(t, "whether the name is in the files", f.inFiles(annsName), true)
	f.askToErase()
	eventually(t, "the scrub", func() bool {
		f.record(f.won(bob, home, 1))
		return f.count("erasures") == 0 && !f.inFiles(annsName)
	})
}

func TestScrubSaysWhenAReaderIsInItsWay(t *testing.T) {
	t.Parallel()
	f := open(t, testdb.SQLite(t))
	f.name(ann, home, annsName)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	must(t, f.View(t.Context(), func(tx *store.Tx) error {
		must(t, errors.Join(failure(tx.Profile(ann, home)), f.Erase(t.Context(), ann)))
		dbtest.WantError(t, f.Scrub(ended), "reader")
		return nil
	}))
	must(t, f.Scrub(t.Context()))
	same(t, "whether the name is in the files", f.inFiles(annsName), false)
}

func TestAMarkLastsOnlyWhileItIsNeeded(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.StopEraser()
		daily, race, closed := f.startDaily(ann, home), f.challenge(store.Race, bob, 0), f.challenge(store.Race, cat, 0)
		f.join(race, ann, home)
		f.join(closed, ann, home)
		f.exec(`UPDATE rounds SET ends_at = $1 WHERE id = $2`, f.now.Add(time.Hour).UnixMilli(), race.ID)
		f.exec(`UPDATE rounds SET state = 'closed' WHERE id = $1`, closed.ID)
		f.name(ann, home, annsName)
		f.do(cat, func(tx *store.Tx) error { return tx.StrikePlayer(home, ann, true) })
		f.askToErase()
		f.askToErase()
		same(t, "traces", f.search(fmt.Sprint(ann), annsName), map[string][]record{})
		same(t, "the marks in her export", len(f.exported("kept_after_deletion", "digest")), 3)

		tried := func(player store.ID) (rounds []store.ID) {
			for _, id := range []store.ID{daily.Round, race.ID, closed.ID} {
				if read(f, func(tx *store.Tx) (bool, error) { return tx.Tried(id, player) }) {
					rounds = append(rounds, id)
				}
			}
			return rounds
		}
		same(t, "a stranger's tries", tried(bob), nil)
		closes := store.DayOf(f.now).Closes()
		for _, c := range []struct {
			now  time.Time
			want []store.ID
		}{{f.now, []store.ID{daily.Round, race.ID}}, {closes.Add(-time.Second), []store.ID{daily.Round}}, {closes, nil}} {
			must(t, f.ExpireMarks(t.Context(), c.now))
			same(t, fmt.Sprint("her tries at ", c.now), tried(ann), c.want)
		}
		same(t, "the strike's mark", f.count("marks"), 1)
		must(t, f.Erase(t.Context(), ann))
		same(t, "marks after the operator's erase", f.count("marks"), 0)
	})
}

func TestAStrikeThatRacesADeletionStays(t *testing.T) {
	t.Parallel()
	f := open(t, testdb.Postgres(t))
	f.name(ann, home, "Ann")
	begun, erased := make(chan struct{}), make(chan error, 1)
	begin := sync.OnceFunc(func() { close(begun) })
	f.do(cat, func(tx *store.Tx) error {
		err := tx.StrikePlayer(home, ann, true)
		go func() {
			defer begin()
			erased <- f.try(ann, func(tx *store.Tx) error {
				tx.Watch(func(query string) {
					if strings.Contains(query, "INTO erasures") {
						begin()
					}
				})
				return tx.Erase(ann)
			})
		}()
		<-begun
		return err
	})
	must(t, <-erased)
	same(t, "marks", f.count("marks"), 1)
}
