package games

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/games/rules"
	"pegmine/internal/testdb"
	"pegmine/store"
)

func TestAGameAtItsLimitOfMovesCanStillBeFinished(t *testing.T) {
	database := testdb.SQLite(t)
	w := newWorld(t, database)
	// The longer one is as the first release could store it.
	for player, length := range map[store.ID]int{ann: MaxMoves - 1, bob: 400_000} {
		g := w.play(player, w.free(player, beginner), cell(minesweeper.Open, minesweeper.Cell{}))
		at := hidden(g)
		w.play(player, g, cell(minesweeper.Flag, at))
		must(testdb.SQL(t, database).Exec(`UPDATE games SET moves = $1 WHERE id = $2`, length, g.ID))
		g = w.play(player, g, cell(minesweeper.Unflag, at))
		w.refused(second(w.Play(t.Context(), w.as(player), Target{ID: g.ID}, moves(cell(minesweeper.Flag, at)))), TooManyMoves)
		if g = w.sweep(player, g); g.Status != engine.Won {
			t.Errorf("a game of %d moves ended as %v", length, g.Status)
		}
		w.refused(g.MayReview(), map[store.ID]error{bob: TooLong}[player])
	}
}

func TestUnplayedBoardsAndChallengesAreCleared(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		w := newWorld(t, database)
		played := w.play(bob, must(w.StartCoop(t.Context(), w.as(ann), easy)), miss)
		entered := must(w.Invite(t.Context(), w.as(ann), Invitation{Board: easy}))
		_, _, err := w.Join(t.Context(), w.as(bob), entered.ID)
		w.refused(err, nil)
		first, free := must(w.StartCoop(t.Context(), w.as(ann), easy)), w.free(ann, easy)
		rematch := must(w.Invite(t.Context(), w.as(ann), Invitation{Board: easy, After: entered.ID}))
		for range 200 {
			must(w.StartCoop(t.Context(), w.as(ann), easy))
			must(w.Invite(t.Context(), w.as(ann), Invitation{Board: easy}))
		}
		var boards, rounds int
		w.refused(testdb.SQL(t, database).QueryRow(`SELECT (SELECT COUNT(*) FROM games WHERE mode = 'coop'), COUNT(*) FROM rounds`).Scan(&boards, &rounds), nil)
		if boards != MaxUnfinished || rounds != MaxUnentered+1 {
			t.Errorf("%d boards and %d rounds are left", boards, rounds)
		}
		w.refused(second(w.Look(t.Context(), w.as(ann), Target{ID: first.ID})), Gone)
		w.refused(second(w.Challenge(t.Context(), w.as(ann), rematch.ID)), Gone)
		for _, g := range []*Game{played, free} {
			if must(w.Look(t.Context(), w.as(ann), Target{ID: g.ID})).Over() {
				t.Errorf("the %s game was ended", g.Mode)
			}
		}
		// A rematch that was cleared can be asked for again.
		must(w.Invite(t.Context(), w.as(ann), Invitation{Board: easy, After: entered.ID}))
	})
}

func TestStatisticsListABoundedNumberOfSizes(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		w := newWorld(t, database)
		w.play(ann, w.free(ann, easy), miss, answer(easy))
		var last store.Board
		for rows := range 4 {
			last = must(rules.CodeBreaker.Custom(easy, rules.Sizes{"rows": rows + 1}))
			w.play(ann, w.free(ann, last), answer(last))
		}
		got := must(Read(t.Context(), w.Core, w.as(ann), func(tx *store.Tx) ([]store.Tally, error) { return tx.RecentTallies(ann, 1) }))
		if len(got) != 2 || got[0].Board != last || got[1].Board != easy {
			t.Errorf("want the ranked board and the latest other, got %+v", got)
		}
	})
}

func TestSlowWorkIsSharedFairly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		core, release := New(nil, nil, nil), make(chan struct{})
		started, ended := make(chan store.ID, 100), make(chan error, 100)
		ask := func(player store.ID, lane Lane) {
			go func() {
				ended <- second(Work(t.Context(), core, &Call{Player: player}, lane, func(context.Context) (struct{}, error) {
					started <- player
					return <-release, nil
				}))
			}()
			synctest.Wait()
		}
		for range 10 {
			ask(ann, Long)
		}
		if len(started) != 1 || len(ended) != 10-jobsEach || !errors.Is(<-ended, Occupied) || <-started != ann {
			t.Fatalf("of one player's ten jobs, %d run and %d were refused", len(started), len(ended))
		}
		if ask(bob, Short); len(started) != 1 || <-started != bob {
			t.Fatal("a hint waits behind somebody's review")
		}
		if ask(cat, Long); len(started) != 1 || <-started != cat {
			t.Fatal("one player keeps every worker")
		}
		const dan = cat + 1
		ask(dan, Long)
		release <- struct{}{} // ends ann's first job, which has waited longest
		next := <-started
		close(release)
		if synctest.Wait(); next != dan || <-started != ann || len(core.pool.players) != 0 {
			t.Error("a player's second job came before another's first, or a queue was left behind")
		}
	})
}

func TestAnExportOfAVeryLongHistoryIsRefusedUnpacked(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		w := newWorld(t, database)
		w.play(ann, w.free(ann, easy), miss)
		_, _, err := w.Export(t.Context(), w.as(ann), 100)
		w.refused(err, ExportTooLarge)
		for moves, want := range map[int]error{maxExportedMoves: nil, maxExportedMoves + 1: ExportTooLarge} {
			must(testdb.SQL(t, database).Exec(`UPDATE games SET moves = $1`, moves))
			_, _, err := w.Export(t.Context(), w.as(ann), maxExport)
			w.refused(err, want)
		}
		if more := must(view(t.Context(), w.Core, w.as(ann), func(tx tx) (bool, error) { return tx.PlayedMore(ann, 0, 1<<30) })); !more {
			t.Error("one game is not more than none")
		}
	})
}
