package games_test

import (
	"log/slog"
	"testing"
	"time"

	"pegmine/internal/games"
	"pegmine/internal/games/rules"
	"pegmine/internal/terms"
	"pegmine/internal/testdb"
	"pegmine/store"
)

func TestWhatFallsDueDuringAnErrandIsNotLost(t *testing.T) {
	ctx := t.Context()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	db, err := store.Open(ctx, store.Options{Database: testdb.SQLite(t)})
	check(err)
	defer func() { check(db.Close()) }()
	core := games.New(db, slog.New(slog.DiscardHandler), nil)
	monday := time.Date(2040, time.March, 19, 0, 0, 0, 0, time.UTC)
	sunday := monday.Add(-time.Millisecond)
	manager := func(key store.ID) *games.Call {
		return &games.Call{Key: key, Player: 1, Guild: 2, Manager: true, Now: monday.Add(-2 * time.Hour)}
	}
	_, err = core.Configure(ctx, manager(10), games.SetupChange{Channel: new(store.ID(3)), Role: new(store.ID(4))})
	check(err)
	_, err = core.Organise(ctx, manager(11), games.Plan{Board: rules.All[0].Boards()[0], Puzzles: 1, Start: monday.Add(-time.Hour), Length: time.Hour})
	check(err)
	check(db.Update(ctx, 0, 0, func(tx *store.Tx) error { return tx.Schedule(store.Task{Guild: 2, Chore: terms.DayPost}, sunday) }))

	// The day, the week and the tournament all end while the first errands are under way.
	for _, now := range []time.Time{sunday, monday} {
		tasks, err := core.TakeTasks(ctx, now, 10)
		if check(err); len(tasks) != 3 {
			t.Fatalf("at %v the tasks are %+v, want the post, the role and the card", now, tasks)
		}
		for _, task := range tasks {
			e, err := core.Errand(ctx, now, task)
			check(err)
			check(core.Finish(ctx, monday, e, games.Outcome{}))
		}
	}
}
