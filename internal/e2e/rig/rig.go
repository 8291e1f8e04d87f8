// Package rig runs the whole bot against a stand-in for as long as a test lasts,
// and seats players who know only what its messages show.
package rig

import (
	"cmp"
	"context"
	"database/sql"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pegmine/bot"
	"pegmine/internal/app"
	"pegmine/internal/config"
	"pegmine/internal/e2e/process"
	"pegmine/internal/standin"
	"pegmine/internal/standin/standintest"
	"pegmine/internal/testdb"
	"pegmine/internal/tile"
)

// patience is as long as the stand-in waits, so that a busy machine turns no press away.
const patience = 30 * time.Second

var commands = sync.OnceValue(bot.Commands)

// Options say what differs from the defaults.
type Options struct {
	// Database is a SQLite path or a PostgreSQL URL. By default it is a temporary file.
	Database string
	// ClicksPerSecond is 0 for no limit.
	ClicksPerSecond float64
	// Tiles waits for the tiles at each start, if the stand-in takes any. Without it there
	// are none, or boards would change their look in the middle of a test.
	Tiles   bool
	StandIn standin.Options
	// Adjust may change anything else before the bot first starts.
	Adjust func(*app.Options)
}

// Rig is a running bot and its stand-in. The test fails for every fault that the
// stand-in finds, and for every logged error that TakeErrors has not taken.
type Rig struct {
	Discord  *standin.Server
	Database string

	tb      testing.TB
	options app.Options
	errors  process.Output
	taken   int
	secrets secrets
	db      *sql.DB
	stop    func()
	// tiled says that the bot will get its tiles.
	tiled bool
}

// Start starts a stand-in and a bot.
func Start(tb testing.TB, o Options) *Rig {
	tb.Helper()
	r := &Rig{tb: tb, Database: cmp.Or(o.Database, filepath.Join(tb.TempDir(), "pegmine.db"))}
	r.Discord = standintest.Start(tb, o.StandIn)
	c := config.Default()
	c.Token, c.APIURL, c.Database, c.ClicksPerSecond = r.Discord.Token(), r.Discord.URL(), r.Database, o.ClicksPerSecond
	c.NoTiles, r.tiled = !o.Tiles, o.Tiles && !o.StandIn.NoEmojiRoutes
	r.options = app.Options{Config: c, Log: slog.New(slog.NewTextHandler(&r.errors, &slog.HandlerOptions{Level: slog.LevelError}))}
	r.options.Dispatcher.Window = cmp.Or(o.StandIn.AnswerWindow, patience)
	r.options.Dispatcher.Tidying = new(atomic.Int64)
	r.options.Random, r.options.Now = &r.secrets, r.Discord.Clock().Now
	r.options.Commands = commands()
	r.SeedFor(tb)
	if o.Adjust != nil {
		o.Adjust(&r.options)
	}
	tb.Cleanup(func() {
		r.Stop()
		for _, record := range r.TakeErrors() {
			tb.Errorf("the bot logged an error: %s", record)
		}
	})
	r.Restart()
	return r
}

// Stop stops the bot in good order, if it is running, which frees its database.
func (r *Rig) Stop() {
	if r.stop != nil {
		r.stop()
		r.stop = nil
	}
}

// Restart stops the bot if it is running, and starts another on the same database.
func (r *Rig) Restart() {
	r.tb.Helper()
	r.Stop()
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	options := r.options
	connected, tiled := make(chan struct{}), make(chan struct{})
	options.Ready = func() { close(connected) }
	options.Tiles = func(ids map[string]string) {
		if all := tile.NewSet(ids); all.HasPegs() && all.HasCells() {
			close(tiled)
		}
	}
	if !r.tiled {
		close(tiled)
	}
	go func() { ended <- app.Run(ctx, options) }()
	for _, ready := range []chan struct{}{connected, tiled} {
		select {
		case err := <-ended:
			cancel()
			r.tb.Fatalf("the bot did not start: %v", err)
		case <-time.After(10 * patience):
			cancel()
			r.tb.Fatalf("the bot is not ready, or has no tiles: %v", <-ended)
		case <-ready:
		}
	}
	r.stop = func() {
		cancel()
		if err := <-ended; err != nil {
			r.tb.Errorf("the bot ended with an error: %v", err)
		}
	}
}

// settle waits until the bot has tidied up, so that no test moves the clock or
// presses a message in the middle of that.
func (r *Rig) settle() {
	for began := time.Now(); r.options.Dispatcher.Tidying.Load() > 0; time.Sleep(200 * time.Microsecond) {
		if time.Since(began) > patience {
			r.tb.Error("the bot is still tidying up")
			return
		}
	}
}

// TakeErrors returns the errors logged so far, which then do not fail the test.
func (r *Rig) TakeErrors() []string {
	fresh := r.errors.String()[r.taken:]
	r.taken += len(fresh)
	return slices.Collect(strings.Lines(fresh))
}

// DB opens the bot's database behind its back.
func (r *Rig) DB() *sql.DB {
	if r.db == nil {
		r.db = testdb.SQL(r.tb, r.Database)
	}
	return r.db
}
