package store_test

import (
	"errors"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/store"
)

func (f *fixture) challenge(mode store.Mode, host, invited store.ID) *store.Round {
	r := &store.Round{
		ID: f.id(), Board: easy, Mode: mode, Secret: []byte("code"), Guild: home, Host: host, Invited: invited, Locale: "el", State: store.RoundOpen,
	}
	f.do(host, func(tx *store.Tx) error { return tx.AddRound(r) })
	return r
}

// daily offers a secret for today's puzzle, and returns the round that stands.
func (f *fixture) daily(player store.ID, b store.Board, secret byte) (r *store.Round, err error) {
	offer := &store.Round{ID: f.id(), Board: b, Mode: store.Daily, Secret: []byte{secret}, Day: store.DayOf(f.now), State: store.RoundOpen}
	err = f.try(player, func(tx *store.Tx) (err error) {
		if err = tx.AddRound(offer); err == nil {
			r, err = tx.DailyRound(b.Kind, offer.Day)
		}
		return err
	})
	return r, err
}

func (f *fixture) join(r *store.Round, player, guild store.ID) *store.Game {
	g := f.newGame(player, guild, r.Board, r.Mode)
	g.Round = r.ID
	return f.save(g)
}

func (f *fixture) startDaily(player, guild store.ID) *store.Game {
	r, err := f.daily(player, easy, 1)
	must(f.tb, err)
	return f.join(r, player, guild)
}

// finish ends a game now, after some turns and a minute.
func (f *fixture) finish(g *store.Game, status engine.Status, turns int) store.Entrant {
	g.Status, g.Moves = status, turns
	f.save(g)
	r := f.record(store.Result{
		Game: g.ID, Player: g.Player, Guild: g.Guild, Round: g.Round, Board: g.Board, Class: store.Unranked,
		Won: status == engine.Won, Score: store.Score{Turns: turns, Elapsed: 60000, Paused: true}, FinishedAt: store.MillisOf(f.now),
	})
	return store.Entrant{Member: store.Member{Player: g.Player}, Status: status, Score: r.Score, FinishedAt: r.FinishedAt}
}

func (f *fixture) round(id store.ID) (*store.Round, error) {
	return tryRead(f, func(tx *store.Tx) (*store.Round, error) { return tx.Round(id) })
}

func (f *fixture) wantWinners(what string, round, guild store.ID, want ...store.Entrant) {
	f.tb.Helper()
	expect(f, what, want, func(tx *store.Tx) ([]store.Entrant, error) { return tx.DailyWinners(round, guild) })
}

func (f *fixture) wantStreak(what string, want int) {
	f.tb.Helper()
	expect(f, what, want, func(tx *store.Tx) (int, error) { return tx.DailyStreak(ann, easy.Kind, store.DayOf(f.now)) })
}

func TestAChallenge(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		r := f.challenge(store.Race, ann, bob)
		stored := func(tx *store.Tx) (*store.Round, error) { return tx.Round(r.ID) }
		expect(f, "a new round", r, stored)
		f.name(bob, home, "Bob")
		first, second := f.join(r, bob, home), f.join(r, ann, home)
		expect(f, "Bob's game", first.ID, func(tx *store.Tx) (store.ID, error) { return tx.RoundGame(r.ID, bob) })
		expect(f, "Cat's game", 0, func(tx *store.Tx) (store.ID, error) { return tx.RoundGame(r.ID, cat) })

		again := *first
		again.ID = f.id()
		if f.try(bob, func(tx *store.Tx) error { return tx.SaveGame(&again) }) == nil {
			t.Error("a player got a second try")
		}

		want := []store.Entrant{{Member: store.Member{Player: bob, Name: "Bob"}, Status: engine.Running}, f.finish(second, engine.Won, 4)}
		expect(f, "entrants", want, func(tx *store.Tx) ([]store.Entrant, error) { return tx.Entrants(r) })

		r.State, r.ClosedAt, r.Rematch = store.RoundClosed, store.MillisOf(f.now), f.id()
		f.do(ann, func(tx *store.Tx) error { return tx.SaveRound(r) })
		expect(f, "a closed round", r, stored)

		_, err := f.round(r.Rematch)
		wantError(t, "a missing round", err, store.ErrNotFound)
		f.exec("UPDATE rounds SET format = 2")
		_, err = f.round(r.ID)
		wantError(t, "a round of another format", err, engine.ErrDamaged)
	})
}

func TestPlayersWhoStartTheDailyTogetherAgreeOnIt(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		rounds := make([]*store.Round, 16)
		must(t, errors.Join(f.together(len(rounds), func(f *fixture, i int) (err error) {
			rounds[i], err = f.daily(ann+store.ID(i), []store.Board{easy, noGuess}[i/8], byte(i))
			return err
		})...))
		for i, r := range rounds {
			same(t, "the daily", r, rounds[i/8*8])
		}
		same(t, "rounds", f.count("rounds"), 2)
	})
}

func TestADailyFinishedAfterMidnightCountsForTheDayItBegan(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.finish(f.startDaily(ann, home), engine.Won, 3)
		f.now = (store.DayOf(start) + 2).Start().Add(-time.Minute)
		late := f.startDaily(ann, home)
		f.now = f.now.Add(4 * time.Minute)
		f.wantStreak("while it runs", 1)
		f.wantWinners("yesterday", late.Round, home, f.finish(late, engine.Won, 5))
		f.wantStreak("once it is over", 2)

		next := f.startDaily(ann, home)
		f.wantWinners("today", next.Round, home)
		f.finish(next, engine.Won, 5)
		f.wantStreak("with today's", 3)
	})
}

func TestADailyStreakEndsWhenADayIsMissed(t *testing.T) {
	// A letter for each day up to today: won, lost, running, given up unplayed, finished once its solution was out, or nothing.
	streaks := map[string]int{"-": 0, "wlw": 3, "ww-": 2, "ww--": 0, "w-w": 1, "wwr": 2, "wrw": 2, "wr-": 1, "wrww": 2, "wr--": 0, "wgw": 1, "wwg": 0, "wow": 1}
	each(t, func(_ *testing.T, f *fixture) {
		for days, want := range streaks {
			f.now = f.now.AddDate(0, 0, 7)
			for _, day := range days {
				f.now = f.now.AddDate(0, 0, 1)
				switch day {
				case 'w':
					f.finish(f.startDaily(ann, home), engine.Won, 1)
				case 'l':
					f.finish(f.startDaily(ann, home), engine.Lost, 1)
				case 'g':
					f.finish(f.startDaily(ann, home), engine.Lost, 0)
				case 'o':
					g, now := f.startDaily(ann, home), f.now
					f.now = store.DayOf(now).Closes()
					f.finish(g, engine.Won, 1)
					f.now = now
				case 'r':
					f.startDaily(ann, home)
				}
			}
			f.wantStreak(days, want)
		}
	})
}

func TestDailyWinnersAreOneServersListedPlayers(t *testing.T) {
	each(t, func(_ *testing.T, f *fixture) {
		g := f.startDaily(ann, home)
		f.name(cat, home, "")
		a, c, b := f.finish(g, engine.Won, 5), f.finish(f.startDaily(cat, home), engine.Won, 4), f.finish(f.startDaily(bob, home), engine.Won, 4)
		f.finish(f.startDaily(ann+1, home), engine.Lost, 1)
		f.finish(f.startDaily(ann+2, away), engine.Won, 1)
		f.finish(f.startDaily(ann+3, 0), engine.Won, 1)
		f.wantWinners("at first", g.Round, home, b, c, a)
		f.wantWinners("outside servers", g.Round, 0)
		f.hide(bob, true)
		f.wantWinners("with one hidden", g.Round, home, c, a)
		f.do(bob, func(tx *store.Tx) error { return tx.StrikePlayer(home, cat, true) })
		f.wantWinners("with a player struck", g.Round, home, a)
		f.do(bob, func(tx *store.Tx) error { return tx.StrikeResult(home, ann, g.ID, true) })
		f.wantWinners("with a result struck", g.Round, home)
	})
}

func TestAStruckPlayerWhoIsBackAfterADeletionEntersARaceStruck(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.name(ann, home, "Ann")
		f.do(cat, func(tx *store.Tx) error { return tx.StrikePlayer(home, ann, true) })
		f.do(ann, func(tx *store.Tx) error { return tx.Erase(ann) })
		race := f.challenge(store.Race, bob, 0)
		f.join(race, ann, home)
		same(t, "struck", read(f, func(tx *store.Tx) ([]store.Entrant, error) { return tx.Entrants(race) })[0].Struck, true)
	})
}

func TestAnUnmovedDailyIsKeptBeforeOlderGames(t *testing.T) {
	each(t, func(_ *testing.T, f *fixture) {
		old := f.newGame(ann, home, easy, store.Coop)
		old.Moves = 1
		f.save(old)
		f.now = f.now.AddDate(0, 1, 0)
		f.startDaily(ann, home)
		// The end of another game leaves the daily untouched.
		f.finish(f.newGame(ann, home, easy, store.Solo), engine.Won, 2)
		expect(f, "the surplus game", old.ID, func(tx *store.Tx) (store.ID, error) { return tx.SurplusGame(ann, easy.Kind, 1) })
	})
}
