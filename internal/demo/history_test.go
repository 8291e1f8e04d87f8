package demo

import (
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"pegmine/internal/games"
	"pegmine/internal/playground"
	"pegmine/internal/testdb"
	"pegmine/store"
)

func TestTheHistoryFillsTheDailyPostAndEndsBeforeNow(t *testing.T) {
	for name, now := range map[string]time.Time{
		"as a Monday begins": time.Date(2027, time.March, 1, 0, 0, 1, 0, time.UTC),
		"early on a Sunday":  time.Date(2027, time.March, 7, 0, 50, 0, 0, time.UTC),
	} {
		t.Run(name, func(t *testing.T) {
			database := filepath.Join(t.TempDir(), "demo.db")
			if err := PlayHistory(t.Context(), database, now, uint64(now.Day())); err != nil {
				t.Fatal(err)
			}
			db, err := store.Open(t.Context(), store.Options{Database: database})
			if err != nil {
				t.Fatal(err)
			}
			defer db.Close()
			call := &games.Call{Guild: store.ID(playground.ShowcaseGuild), Now: now}
			_, post, err := games.New(db, slog.New(slog.DiscardHandler), nil).Bulletin(t.Context(), call)
			if err != nil || post.Streak != days || len(post.Podium) != games.PodiumSize || post.Champion == nil || post.Tournaments != nil {
				t.Errorf("the post is %+v (%v)", post, err)
			}

			var played, won int
			var last store.Millis
			err = testdb.SQL(t, database).QueryRow(`SELECT count(*), sum(won), max(finished_at) FROM results`).Scan(&played, &won, &last)
			if err != nil || won == played || won < played/2 || last.Time().After(now) {
				t.Errorf("%d of %d games were won, and the last ended at %v (%v)", won, played, last.Time(), err)
			}
		})
	}
}
