package hosting

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pegmine/internal/app"
	"pegmine/internal/config"
	"pegmine/internal/discord"
	"pegmine/internal/e2e/process"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/standintest"
	"pegmine/internal/testdb"
)

// clockVariable names the file that holds the time. With it set, the test's binary is a bot,
// as the released program has no way to be given a clock.
const clockVariable = "PEGMINE_TEST_CLOCK"

func TestMain(m *testing.M) {
	if os.Getenv(clockVariable) == "" {
		m.Run()
		return
	}
	c := config.Default()
	c.Token, c.APIURL, c.Database = os.Getenv("DISCORD_TOKEN"), os.Getenv("PEGMINE_DISCORD_API_URL"), os.Getenv("PEGMINE_DATABASE")
	c.InteractionsAddress, c.NoTiles, c.ClicksPerSecond = "127.0.0.1:0", true, 0
	fmt.Fprintln(os.Stderr, app.Run(context.Background(), app.Options{
		Config: c, Log: slog.New(slog.NewTextHandler(os.Stderr, nil)), Now: readClock, ErrandTick: 3 * tick, RetryFor: 9 * time.Second,
		Dispatcher: discord.DispatcherOptions{Window: stuck / 2},
	}))
	os.Exit(1)
}

func readClock() (now time.Time) {
	text, err := os.ReadFile(os.Getenv(clockVariable))
	if err == nil {
		err = now.UnmarshalText(text)
	}
	if err != nil {
		panic(err)
	}
	return now
}

// fleet is a world whose bots are processes.
type fleet struct {
	*world
	database, clock string
	bots            []*process.Process
}

// startFleet runs one bot on SQLite, and three on PostgreSQL.
func startFleet(t *testing.T, database string, at time.Time) *fleet {
	w := &world{t: t, Server: standintest.Start(t, standin.Options{BucketWindow: 50 * time.Millisecond})}
	w.seat = func(u standin.User, p standin.Place) *player.Player { return player.New(t, w.Client(u, p)) }
	f := &fleet{world: w, database: database, clock: filepath.Join(t.TempDir(), "clock"), bots: make([]*process.Process, 1)}
	if testdb.IsPostgres(database) {
		f.database, f.bots = database+"&pool_max_conns=4", make([]*process.Process, 3)
	}
	w.Clock().Freeze()
	f.set(at)
	f.start()
	t.Cleanup(f.kill)
	var err error
	w.db, err = process.Inspect(database)
	w.must(err)
	t.Cleanup(func() { w.must(w.db.Close()) })
	return f
}

func (f *fleet) set(now time.Time) {
	f.Clock().Set(now)
	f.must(os.WriteFile(f.clock+".new", []byte(now.Format(time.RFC3339Nano)), 0o600))
	f.must(os.Rename(f.clock+".new", f.clock))
}

func (f *fleet) start() {
	f.t.Helper()
	binary, err := os.Executable()
	f.must(err)
	// They outlast the test's context, so that kill finds them running.
	ctx := context.WithoutCancel(f.t.Context())
	for i := range f.bots {
		f.bots[i], err = process.Start(ctx, binary, f.Server, "PEGMINE_DATABASE="+f.database, clockVariable+"="+f.clock)
		f.must(err)
	}
	ctx, cancel := context.WithTimeout(ctx, stuck)
	defer cancel()
	urls := make([]string, len(f.bots))
	for i, bot := range f.bots {
		urls[i], err = bot.Ready(ctx)
		f.must(err)
	}
	f.must(f.UseEndpoints(ctx, urls...))
}

// kill kills every replica, as any of them may hold a task.
func (f *fleet) kill() {
	for i, bot := range f.bots {
		if bot == nil {
			continue
		}
		if err := bot.Kill(); err != nil || strings.Contains(bot.Log(), "panic") || strings.Contains(bot.Log(), "DATA RACE") {
			f.t.Errorf("the bot ended badly (%v):\n%s", err, bot.Log())
		}
		f.bots[i] = nil
	}
}

// failures counts the errands that the running bots have given up for now.
func (f *fleet) failures() (n int) {
	for _, bot := range f.bots {
		n += strings.Count(bot.Log(), "unprompted work failed")
	}
	return n
}
