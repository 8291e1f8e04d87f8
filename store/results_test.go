package store_test

import (
	"errors"
	"testing"
	"time"

	"pegmine/store"
)

func TestAResultIsRecordedOnce(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		r := f.record(f.won(ann, home, 5000))
		if again := r; f.try(ann, func(tx *store.Tx) error { return tx.Record(&again) }) == nil {
			t.Error("a result was recorded twice")
		}
		same(t, "played", f.tallies(ann)[0].Played, 1)
		expect(f, "result", r, func(tx *store.Tx) (store.Result, error) { return tx.Result(ann, r.Game) })
		_, err := tryRead(f, func(tx *store.Tx) (store.Result, error) { return tx.Result(bob, r.Game) })
		wantError(t, "somebody else's result", err, store.ErrNotFound)
	})
}

func TestASecondAttemptAtAResultKeepsNothingOfTheFirst(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		r, undone := f.won(ann, home, 5000), errors.New("undone")
		wantError(t, "first attempt", f.try(ann, func(tx *store.Tx) error { return errors.Join(tx.Record(&r), undone) }), undone)
		f.record(f.won(bob, home, 4000))
		same(t, "place", f.record(r).Place, 2)
	})
}

func TestResultsThatOvertakeEachOtherKeepTheirOrderInARecount(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		early, loss, late := f.won(ann, home, 1), f.won(ann, home, 1), f.won(ann, home, 1)
		loss.Won = false
		for _, r := range []store.Result{early, late, loss} {
			f.record(r)
		}
		before := f.board(home, store.ByStreak, ann)
		same(t, "streak", before.Own.Count, 2)
		f.hide(ann, true)
		f.hide(ann, false)
		same(t, "after a recount", f.board(home, store.ByStreak, ann), before)
	})
}

func TestResultsAndStrikesAtOnceAllCount(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.name(ann, home, "Ann")
		results := make([]store.Result, 20)
		for i := range results {
			results[i] = f.won(ann, home, 1000)
		}
		// Other people's interactions do not wait for Ann's own lock.
		must(t, errors.Join(f.together(2*len(results), func(f *fixture, i int) error {
			return f.try(bob+store.ID(i), func(tx *store.Tx) error {
				if i < len(results) {
					return tx.Record(&results[i])
				}
				return errors.Join(tx.StrikePlayer(home, ann, true), tx.StrikePlayer(home, ann, false))
			})
		})...))
		same(t, "wins", []int{f.tallies(ann)[0].Won, f.board(home, store.ByWins, ann).Own.Count}, []int{20, 20})
	})
}

func TestAnUnknownLeaderboardIsRefused(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		for _, q := range []store.Ranking{{By: "luck", Period: store.Week}, {By: store.ByBest, Period: "year"}} {
			if _, err := tryRead(f, func(tx *store.Tx) (store.Leaderboard, error) { return tx.Leaderboard(q) }); err == nil {
				t.Errorf("%+v was answered", q)
			}
		}
	})
}

func TestStrikesAreListedAndUndone(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.name(ann, home, "Ann")
		f.name(bob, home, "Bob")
		best := f.record(f.won(ann, home, 1000))
		for _, r := range []store.Result{f.won(ann, home, 4000), f.won(bob, home, 2000), f.won(cat, home, 3000), f.won(bob, away, 1)} {
			f.record(r)
		}
		own := f.tallies(ann)
		strike := func(struck bool) {
			f.do(cat, func(tx *store.Tx) error {
				return errors.Join(tx.StrikeResult(home, ann, best.Game, struck), tx.StrikePlayer(home, bob, struck))
			})
		}
		strike(true)
		strike(true)
		f.wantOrder("struck", home, cat, ann)
		f.wantOrder("another server", away, bob)
		same(t, "personal statistics", f.tallies(ann), own)
		best.Struck = true
		strikes := []store.Strike{{Member: store.Member{Player: bob, Name: "Bob"}}, {Member: store.Member{Player: ann, Name: "Ann"}, Result: best}}
		expect(f, "strikes", strikes, func(tx *store.Tx) ([]store.Strike, error) { return tx.Strikes(home) })
		expect(f, "another server's strikes", nil, func(tx *store.Tx) ([]store.Strike, error) { return tx.Strikes(away) })

		strike(false)
		f.wantOrder("undone", home, ann, bob, cat)
		expect(f, "strikes undone", nil, func(tx *store.Tx) ([]store.Strike, error) { return tx.Strikes(home) })
	})
}

func TestAResultIsStruckOnlyInItsOwnServer(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		for played, asked := range map[store.ID]store.ID{home: away, 0: 0} {
			r := f.record(f.won(ann, played, 1000))
			wantError(t, "strike", f.try(cat, func(tx *store.Tx) error { return tx.StrikeResult(asked, ann, r.Game, true) }), store.ErrNotFound)
		}
	})
}

func TestASeasonStartsOnceAndTakesOnlyLaterResults(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		startSeason := func(number int, at time.Time) {
			f.do(cat, func(tx *store.Tx) error { return tx.StartSeason(home, number, at) })
		}
		// One result is saved after the season that it came before, and one the other way about.
		slow, pressed := f.won(ann, home, 1000), f.now.Add(time.Millisecond)
		f.record(f.won(bob, home, 1000))
		startSeason(1, f.now)
		same(t, "the first season", f.board(home, store.ByBest, 0).Season, store.Season{Number: 1})
		startSeason(2, pressed)
		f.record(slow)
		f.record(f.won(cat, home, 9000))
		startSeason(2, f.now.Add(time.Hour))
		same(t, "the second season", f.board(home, store.ByBest, 0).Season, store.Season{Number: 2, Since: store.MillisOf(pressed)})
		f.wantOrder("the new season", home, cat)
		for _, player := range []store.ID{ann, bob, cat} {
			f.hide(player, true)
			f.hide(player, false)
		}
		f.wantOrder("after a recount", home, cat)
	})
}
