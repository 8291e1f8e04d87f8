//go:build linux

// Package faults puts the released program, as its own process, through
// crashes and outages while simulated people play.
package faults

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	_ "pegmine/internal/app" // so that a change to the bot voids cached results
	"pegmine/internal/standin"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/gateway"
	"pegmine/internal/standin/standintest"
	"pegmine/internal/trial"
)

var seed = flag.Uint64("seed", 1, "chooses the faults, their moments and the players' moves")

// stuck is how long anything may take on a machine that is busy with other tests.
const stuck = 90 * time.Second

var binary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "pegmine-faults")
	if err == nil {
		var flags []string
		if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
			flags = append(flags, "-race")
		}
		binary, err = trial.Build(context.Background(), trial.BotPackage, folder, flags...)
	}
	if err == nil {
		m.Run()
	}
	if err := errors.Join(err, os.RemoveAll(folder)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// rig is a stand-in, a database and the people who play there.
type rig struct {
	t       *testing.T
	discord *standin.Server
	db      trial.Database
	ledger  *ledger
	players []*trial.Player
}

func newRig(t *testing.T, database string) *rig {
	r := &rig{t: t, ledger: newLedger()}
	// A quick heartbeat makes a silent gateway show soon.
	r.discord = standintest.Start(t, standin.Options{History: 100, Gateway: gateway.Options{Heartbeat: time.Second, IdentifyBudget: 1 << 30}})
	t.Cleanup(func() {
		r.discord.Close()
		for _, fault := range r.discord.TakeFaults(check.MissingAnswer, check.DoubleAnswer) {
			if !r.ledger.slow[fault.Interaction] {
				t.Error(fault)
			}
		}
	})
	var err error
	r.db, err = trial.Inspect(database)
	r.must(err)
	if !strings.Contains(database, "://") {
		r.db.SetMaxIdleConns(0) // an open connection would spare the bot its recovery after a kill
	}
	t.Cleanup(func() { r.must(r.db.Close()) })
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) deadline() context.Context {
	ctx, cancel := context.WithTimeout(r.t.Context(), stuck)
	r.t.Cleanup(cancel)
	return ctx
}

// spawn starts a bot, which ends with the test at the latest.
func (r *rig) spawn(database string, env ...string) *trial.Process {
	r.t.Helper()
	bot, err := trial.Start(r.t.Context(), binary, r.discord,
		append(env, "PEGMINE_DATABASE="+database, "PEGMINE_LIMITS_CLICKS_PER_SECOND=0", "GORACE=atexit_sleep_ms=0")...)
	r.must(err)
	return bot
}

// end stops or kills a bot, which must have lasted until now without a panic, a race or a leak.
func (r *rig) end(bot *trial.Process, how func(*trial.Process) error) {
	r.t.Helper()
	err := how(bot)
	log := bot.Log()
	if err != nil || strings.Contains(log, "panic") || strings.Contains(log, "DATA RACE") || strings.Contains(log, r.discord.Token()) {
		r.t.Fatalf("the bot ended badly (%v):\n%s", err, log)
	}
}

// seat adds players to the one server.
func (r *rig) seat(habits ...trial.Habit) {
	for _, habit := range habits {
		n := len(r.players)
		habit.Slip, habit.Typed = 0.03, 0.3 // a typed move that was applied twice cannot hide
		client := r.discord.Client(standin.User{Username: fmt.Sprintf("player%02d", n)}, standin.Place{})
		r.players = append(r.players, trial.NewPlayer(client, habit, r.db, *seed<<8+uint64(n)))
	}
}
