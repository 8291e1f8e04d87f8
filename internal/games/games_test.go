package games

import (
	"slices"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/games/rules"
	"pegmine/internal/testdb"
	"pegmine/store"
)

func TestWhatEachModeAllows(t *testing.T) {
	join := func(w *world, in Invitation) *Game {
		_, g, err := w.Join(w.t.Context(), w.as(ann), must(w.Invite(w.t.Context(), w.as(cat), in)).ID)
		return must(g, err)
	}
	for name, c := range map[string]struct {
		begin                          func(*world) *Game
		others, private, ticking, hint bool
		class                          store.Class
	}{
		"solo":  {begin: func(w *world) *Game { return w.free(ann, easy) }, hint: true, class: store.Ranked},
		"co-op": {begin: func(w *world) *Game { return must(w.StartCoop(w.t.Context(), w.as(ann), easy)) }, others: true, class: store.Together},
		"daily": {private: true, ticking: true, class: store.Shared, begin: func(w *world) *Game {
			return must(w.EnterDaily(w.t.Context(), w.as(ann), rules.CodeBreaker, store.DayOf(w.now)))
		}},
		"race": {begin: func(w *world) *Game { return join(w, Invitation{Board: easy}) }, private: true, ticking: true, class: store.Shared},
		"code": {private: true, ticking: true, class: store.Shared, begin: func(w *world) *Game {
			return join(w, Invitation{Board: easy, Code: must(rules.CodeSecret(easy, answer(easy).Row))})
		}},
		"unlisted": {begin: func(w *world) *Game {
			return must(update(w.t.Context(), w.Core, w.as(ann), func(tx tx) (*Game, error) { return tx.create(store.Game{Board: easy, Mode: "new"}) }))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := start(t)
			g := c.begin(w)
			_, stranger := w.Look(t.Context(), w.as(bob), Target{ID: g.ID})
			if (stranger == nil) != c.others || g.Private != c.private || g.Clock.Running() != c.ticking {
				t.Errorf("a stranger got %v on %+v", stranger, g.Game)
			}
			wrong := answer(g.Board)
			wrong.Row[0] = 0
			if g = w.play(ann, g, wrong); g.MayHint() != c.hint || g.Secret != nil || g.View().Code.Answer != nil {
				t.Errorf("hints are %t, and the secret shows as %v and %v", g.MayHint(), g.Secret, g.View().Code.Answer)
			}
			if _, err := w.Pause(t.Context(), w.as(ann), g.ID); (err != nil) != c.others {
				t.Errorf("a pause got %v", err)
			}
			var class store.Class
			w.play(ann, g, answer(g.Board))
			for _, tally := range w.tallies(ann) {
				class += tally.Class
			}
			if class != c.class {
				t.Errorf("it counts as %q, want %q", class, c.class)
			}
		})
	}
}

func TestTheClockRunsFromTheFirstMoveAndNotInAPause(t *testing.T) {
	w := start(t)
	g := w.free(ann, easy)
	must(w.Resume(t.Context(), w.as(ann), g.ID))
	w.play(ann, g, miss)
	must(w.Pause(t.Context(), w.as(ann), g.ID))
	w.now = w.now.Add(time.Hour)
	must(w.Resume(t.Context(), w.as(ann), g.ID))
	if got, want := w.play(ann, g, answer(easy)).Result.Score, (store.Score{Turns: 2, Elapsed: 2000, Paused: true}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestGivingUpCountsOnlyOnceAGameHasBegun(t *testing.T) {
	w := start(t)
	g := w.free(ann, easy)
	must(w.Resign(t.Context(), w.as(ann), g.ID, true))
	w.refused(second(w.Look(t.Context(), w.as(ann), Target{ID: g.ID})), Gone)

	g = w.play(ann, w.free(ann, easy), miss)
	if must(w.Resign(t.Context(), w.as(ann), g.ID, true)).Over() {
		t.Error("a promise that it would not count ended a game that does")
	}
	other := FreePlay{Puzzle: rules.CodeBreaker, Level: "hard"}
	if s := must(w.Start(t.Context(), w.as(ann), other)); !s.Blocked || s.ID != g.ID || len(w.tallies(ann)) != 0 {
		t.Errorf("a begun game was replaced unasked: %+v", s)
	}
	other.Replacing = g.ID
	if s, got := must(w.Start(t.Context(), w.as(ann), other)), w.tallies(ann); s.Level != "hard" || len(got) != 1 || got[0].Played != 1 || got[0].Won != 0 {
		t.Errorf("got %+v and %+v", s, got)
	}
}

func TestOnlyTheHostOrAManagerEndsASharedGame(t *testing.T) {
	w := start(t)
	g := w.play(bob, must(w.StartCoop(t.Context(), w.as(ann), easy)), miss)
	w.refused(second(w.Resign(t.Context(), w.as(bob), g.ID, false)), NotHost)
	if g = must(w.Resign(t.Context(), w.as(manager), g.ID, false)); !g.GaveUp || len(w.tallies(bob)) != 1 || len(w.tallies(ann)) != 0 {
		t.Errorf("only those who moved have a result, but got %+v and %+v", w.tallies(bob), w.tallies(ann))
	}
}

func TestAHintUnranksOnlyTheGameThatGotIt(t *testing.T) {
	w := start(t)
	var advised int
	note := action(func(t *Turn) error { advised = t.Advice.Code.Fitting; return nil })
	g := w.free(ann, easy)
	w.refused(second(w.Hint(t.Context(), w.as(ann), g, rules.Focus{}, note)), Impossible)
	early := w.play(ann, g, miss)
	late := w.play(ann, g, miss)
	if g = must(w.Hint(t.Context(), w.as(ann), early, rules.Focus{}, note)); advised != 0 || g.Unranked() != "" {
		t.Errorf("a hint for an earlier position was given: %q", g.Unranked())
	}
	must(w.Hint(t.Context(), w.as(ann), late, rules.Focus{}, note))
	if g = w.play(ann, g, answer(easy)); advised == 0 || g.Unranked() != ByHint || g.Result.Class != store.Unranked || g.Earned != nil {
		t.Errorf("got %q, %+v and %v", g.Unranked(), g.Result, g.Earned)
	}
}

func TestAGameIsWholeWithoutItsControls(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		w := newWorld(t, database)
		for player, flags := range map[store.ID]bool{ann: false, bob: true} {
			g := w.play(player, w.free(player, beginner), cell(minesweeper.Open, minesweeper.Cell{}))
			if flags {
				w.play(player, g, cell(minesweeper.Flag, hidden(g)), cell(minesweeper.Unflag, hidden(g)))
			}
			if g.View().Field.Layout != nil {
				t.Error("the mines show in a running game")
			}
			if g = w.sweep(player, g); g.Status != engine.Won || len(g.Controls) != 0 || slices.Contains(g.Earned, "no-flag") == flags {
				t.Errorf("with flags %t, %+v earned %v", flags, g.Game, g.Earned)
			}
		}
	})
}

func TestASlowLayoutIsLaidOutsideTheMove(t *testing.T) {
	w, open := start(t), moves(cell(minesweeper.Open, minesweeper.Cell{}))
	g := w.free(ann, store.Board{Kind: engine.Minesweeper, Level: "12x12x20", NoGuess: true})
	call := w.as(ann)
	if g = must(w.Play(t.Context(), call, Target{Kind: g.Kind}, open)); !g.NeedsLayout() || g.Moves != 0 {
		t.Fatalf("got %+v", g.Game)
	}
	if g = must(w.LayAndPlay(t.Context(), call, g, open)); g.NeedsLayout() || g.Moves != 1 {
		t.Errorf("got %+v", g.Game)
	}
	w.refused(second(w.Play(t.Context(), call, Target{ID: g.ID}, open)), store.ErrRepeated)
}

func TestOneCallCanCreateSeveralGames(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		w, ids := newWorld(t, database), map[store.ID]bool{}
		// The second call's key is an id that the first has used.
		first, next := w.as(ann), w.as(bob)
		next.Key = first.Key + 1
		for _, call := range []*Call{first, next} {
			must(update(t.Context(), w.Core, call, func(tx tx) (*Game, error) {
				for range 2 {
					round := store.Round{Board: easy, Mode: store.Race, Secret: []byte{1, 2, 3}}
					ids[must(&round, tx.addRound(&round)).ID] = true
					ids[must(tx.enter(&round, nothing)).ID] = true
				}
				return nil, nil
			}))
		}
		if len(ids) != 8 {
			t.Errorf("four rounds and four games have the ids %v", ids)
		}
	})
}

func TestWhoMayJoinAChallenge(t *testing.T) {
	w := start(t)
	join := func(player store.ID, ch *Challenge) error {
		_, _, err := w.Join(t.Context(), w.as(player), ch.ID)
		return err
	}
	w.refused(second(w.Invite(t.Context(), w.as(ann), Invitation{Board: easy, Guest: ann})), OwnGuest)
	w.refused(join(ann, must(w.Invite(t.Context(), w.as(ann), Invitation{Board: easy, Code: []byte{1, 2, 3}}))), OwnCode)

	duel := must(w.Invite(t.Context(), w.as(ann), Invitation{Board: easy, Guest: bob}))
	w.refused(join(cat, duel), Uninvited)
	w.refused(second(w.Decline(t.Context(), w.as(ann), duel.ID, true)), NotGuest)
	w.refused(second(w.Close(t.Context(), w.as(bob), duel.ID, true)), NotHost)
	w.refused(join(ann, duel), nil)
	must(w.Decline(t.Context(), w.as(bob), duel.ID, true))
	w.refused(join(bob, duel), Closed)
	w.refused(join(ann, duel), nil)

	open := must(w.Invite(t.Context(), w.as(ann), Invitation{Board: easy}))
	for i := range store.ID(MaxEntrants) {
		w.refused(join(100+i, open), nil)
	}
	w.refused(join(bob, open), Full)
	if duel.Secret != nil || open.Secret != nil {
		t.Error("a challenge shows its secret")
	}
}

func TestADailyIsOneTryOnItsOwnDay(t *testing.T) {
	w := start(t)
	p, day := rules.CodeBreaker, store.DayOf(w.now)
	g := must(w.EnterDaily(t.Context(), w.as(ann), p, day))
	w.now = w.now.Add(23 * time.Hour)
	w.refused(second(w.EnterDaily(t.Context(), w.as(bob), p, day)), Closed)
	if d := must(w.Dailies(t.Context(), w.as(ann), p)); d.Yesterday.Solution != nil {
		t.Error("the solution shows to a player who is still at it")
	}
	w.play(ann, g, answer(g.Board))
	again, d := must(w.EnterDaily(t.Context(), w.as(ann), p, day)), must(w.Dailies(t.Context(), w.as(ann), p))
	if again.ID != g.ID || !again.Over() || d.Streak != 1 || !slices.Equal(d.Yesterday.Solution.Code.Answer, answer(g.Board).Row) {
		t.Errorf("got %+v and %+v", again.Game, d)
	}
}

func TestSecretsAreUnpredictableByDefault(t *testing.T) {
	random := New(nil, nil, nil).random
	if first, next := random().Uint64(), random().Uint64(); first == next {
		t.Error("two secrets were drawn from one seed")
	}
}

func TestOnlyDailiesFinishedInTimeMakeAWeek(t *testing.T) {
	w, p := start(t), rules.CodeBreaker
	enter := func(player store.ID) *Game {
		return must(w.EnterDaily(t.Context(), w.as(player), p, store.DayOf(w.now)))
	}
	win := func(player store.ID, g *Game) bool {
		return slices.Contains(w.play(player, g, answer(g.Board)).Earned, week)
	}
	w.now = w.now.Add(-6 * time.Hour)
	for range weekDays - 1 {
		for _, player := range []store.ID{ann, bob, cat} {
			win(player, enter(player))
		}
		w.now = w.now.Add(24 * time.Hour)
	}
	anns, bobs := enter(ann), enter(bob)
	if g := must(w.Resign(t.Context(), w.as(cat), enter(cat).ID, false)); g.Daily.Streak != 0 {
		t.Errorf("giving up kept a streak of %d", g.Daily.Streak)
	}
	w.now = w.now.Add(24 * time.Hour)
	if win(ann, enter(ann)) || win(bob, enter(bob)) {
		t.Error("a day that was only begun made a week")
	}
	if !win(ann, anns) {
		t.Error("finishing it in time made no week")
	}
	w.now = w.now.Add(6 * time.Hour)
	if win(bob, bobs) || must(w.Dailies(t.Context(), w.as(bob), p)).Streak != 1 {
		t.Error("a day whose solution was out mended the streak")
	}
}

func TestAManagersAbandonedGameBlocksReviewsOnlyWhileItCounts(t *testing.T) {
	w := start(t)
	day := store.DayOf(w.now)
	must(w.EnterDaily(t.Context(), w.as(manager), rules.CodeBreaker, day))
	g := must(w.EnterDaily(t.Context(), w.as(ann), rules.CodeBreaker, day))
	w.play(ann, g, answer(g.Board))
	w.refused(second(w.ForReview(t.Context(), w.as(manager), g.ID)), StillCounts)
	w.now = day.Closes()
	w.refused(second(w.ForReview(t.Context(), w.as(manager), g.ID)), nil)
}

func TestACardShownAgainIsEditedAtTheStart(t *testing.T) {
	w, ctx := start(t), t.Context()
	begins := w.now.Add(time.Hour)
	cup := must(w.Organise(ctx, w.as(manager), Plan{Board: easy, Puzzles: 1, Start: begins, Length: time.Hour}))
	// The start passes while the card is on its way.
	call := w.as(manager)
	for _, task := range must(w.TakeTasks(ctx, begins, 10)) {
		w.refused(w.Finish(ctx, begins, must(w.Errand(ctx, begins, task)), Outcome{}), nil)
	}
	w.refused(w.ShowTournament(ctx, call, cup.ID, 5), nil)
	if tasks := must(w.TakeTasks(ctx, begins, 10)); len(tasks) != 1 {
		t.Errorf("the tasks are %+v, want the card's", tasks)
	}
}
