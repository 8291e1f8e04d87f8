//go:build linux

// Package faults puts the released program, as its own process, through
// crashes and outages while simulated people play.
package faults

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	_ "pegmine/internal/app" // so that a change to the bot voids cached results
	"pegmine/internal/e2e/process"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/gateway"
	"pegmine/internal/standin/standintest"
)

// stuck is how long anything may take on a machine that is busy with other tests.
const stuck = 90 * time.Second

var (
	binary string
	tiles  = "on"
)

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "pegmine-faults")
	if err == nil {
		var flags []string
		if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
			// With the race detector, a few bots that draw their tiles leave no CPU for presses.
			flags, tiles = append(flags, "-race"), "off"
		}
		binary, err = process.Build(context.Background(), process.BotPackage, folder, flags...)
	}
	if err == nil {
		m.Run()
	}
	if err := errors.Join(err, os.RemoveAll(folder)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// harness is a stand-in, a database and the people who play there.
type harness struct {
	t       *testing.T
	discord *standin.Server
	db      *sql.DB
	ledger  *ledger
	players []*player.Routine
	// seed chooses the faults, their moments and the players' moves. The program's secrets are real ones.
	seed uint64
	// replicated says that a step which one bot turned away may have been taken by another.
	replicated bool
	// peeking is held by players who read the database, so that a fault can keep them from it.
	peeking sync.RWMutex
}

func newHarness(t *testing.T, database string) *harness {
	r := &harness{t: t, ledger: newLedger(), seed: rig.Seed(t)}
	// A quick heartbeat makes a silent gateway show soon.
	r.discord = standintest.Start(t, standin.Options{History: 100, Gateway: gateway.Options{Heartbeat: time.Second, IdentifyBudget: 1 << 30}})
	t.Cleanup(func() {
		r.discord.Close()
		r.ledger.noteRepeats(r.discord.TakeFaults(check.DoubleAnswer), time.Now())
		for _, fault := range append(r.discord.TakeFaults(check.MissingAnswer), r.ledger.hasty...) {
			if !r.ledger.slow[fault.Interaction] {
				t.Error(fault)
			}
		}
	})
	var err error
	r.db, err = process.Inspect(database)
	r.must(err)
	if !strings.Contains(database, "://") {
		r.db.SetMaxIdleConns(0) // an open connection would spare the bot its recovery after a kill
	}
	t.Cleanup(func() { r.must(r.db.Close()) })
	return r
}

func (r *harness) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *harness) deadline() context.Context {
	ctx, cancel := context.WithTimeout(r.t.Context(), stuck)
	r.t.Cleanup(cancel)
	return ctx
}

// spawn starts a bot, which ends with the test at the latest.
func (r *harness) spawn(database string, env ...string) *process.Process {
	r.t.Helper()
	bot, err := process.Start(r.t.Context(), binary, r.discord,
		append(env, "PEGMINE_DATABASE="+database, "PEGMINE_TILES="+tiles, "PEGMINE_LIMITS_CLICKS_PER_SECOND=0", "GORACE=atexit_sleep_ms=0")...)
	r.must(err)
	return bot
}

// end stops or kills a bot, which must have lasted until now without a panic, a race or a leak.
func (r *harness) end(bot *process.Process, how func(*process.Process) error) {
	r.t.Helper()
	err := how(bot)
	log := bot.Log()
	if err != nil || strings.Contains(log, "panic") || strings.Contains(log, "DATA RACE") || strings.Contains(log, r.discord.Token()) {
		r.t.Fatalf("the bot ended badly (%v):\n%s", err, log)
	}
}

// seat adds players to the one server.
func (r *harness) seat(habits ...player.Habit) {
	for _, habit := range habits {
		n := len(r.players)
		habit.Slip, habit.Typed = 0.03, 0.3 // a typed move that was applied twice cannot hide
		client := r.discord.Client(standin.User{Username: fmt.Sprintf("player%02d", n)}, standin.Place{})
		r.players = append(r.players, player.NewRoutine(client, habit, r.db, r.seed<<8+uint64(n)))
	}
}
