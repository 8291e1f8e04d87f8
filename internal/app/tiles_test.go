package app_test

import (
	"context"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"pegmine/internal/app"
	"pegmine/internal/config"
	"pegmine/internal/standin"
	"pegmine/internal/standin/rest"
	"pegmine/internal/standin/standintest"
	"pegmine/internal/tile"
)

// runUntilTiles runs the bot until it is ready and has announced tiles so many times.
func runUntilTiles(t *testing.T, s *standin.Server, noTiles bool, times int) (sets []*tile.Set) {
	t.Helper()
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	c := config.Default()
	c.Token, c.APIURL, c.Database, c.NoTiles = s.Token(), s.URL(), filepath.Join(t.TempDir(), "db"), noTiles
	events, ended := make(chan struct{}, 1+len(tile.Games())), make(chan error)
	go func() {
		ended <- app.Run(ctx, app.Options{Config: c, Ready: func() { events <- struct{}{} }, Tiles: func(ids map[string]string) {
			sets = append(sets, tile.NewSet(ids))
			events <- struct{}{}
		}})
	}()
	for range 1 + times {
		select {
		case <-events:
		case err := <-ended:
			t.Fatalf("the bot ended early: %v", err)
		}
	}
	stop()
	if err := <-ended; err != nil || len(sets) != times {
		t.Fatalf("%d announcements, want %d: %v", len(sets), times, err)
	}
	return sets
}

func TestOnlyTheFirstStartUploadsTiles(t *testing.T) {
	s, all := standintest.Start(t, standin.Options{}), len(slices.Concat(tile.Games()...))
	first := runUntilTiles(t, s, false, 2)
	if !first[0].HasPegs() || first[0].HasCells() || !first[1].HasCells() {
		t.Error("the games did not get their tiles one after the other")
	}
	later := runUntilTiles(t, s, false, 1)[0]
	if !later.HasPegs() || !later.HasCells() || s.EmojiUploads() != all {
		t.Errorf("%d uploads of %d tiles", s.EmojiUploads(), all)
	}
	runUntilTiles(t, s, true, 0)
}

func TestTheBotStartsAndStopsWithoutItsTiles(t *testing.T) {
	runUntilTiles(t, standintest.Start(t, standin.Options{NoEmojiRoutes: true}), false, 0)
	for _, failure := range []rest.Failure{rest.Hang, rest.RateLimit} {
		s := standintest.Start(t, standin.Options{})
		s.FailREST(rest.Outage{Failure: failure, Calls: -1, Path: "/emojis", RetryAfter: time.Hour})
		runUntilTiles(t, s, false, 0)
	}
}
