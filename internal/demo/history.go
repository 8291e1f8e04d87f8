// Package demo gives the playground's showcase its past: simulated players play two weeks through
// the real core, so that every table is what the rules make of their games.
package demo

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"strings"
	"time"

	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/internal/games/rules"
	"pegmine/internal/playground"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/clock"
	"pegmine/store"
)

const (
	days = 14
	// tournamentDay is counted back from today.
	tournamentDay = 2
	// A player comes within longestWait of the one before, and is done within longestVisit.
	longestWait  = 20 * time.Minute
	longestVisit = 30 * time.Minute
	// freePlay is the chance of a free game after the dailies.
	freePlay = 0.4
)

// regular is a simulated player.
type regular struct {
	id   chat.ID
	name string
	// keen is the chance that they come on a day, and careless that they blunder in a move.
	keen, careless float64
	// pace is about how long a daily takes them.
	pace time.Duration
}

var regulars = []regular{
	{1031000000000000000, "Ada", 0.95, 0.02, 80 * time.Second},
	{1032000000000000000, "Bo", 1, 0.1, 110 * time.Second},
	{1033000000000000000, "Cleo", 0.9, 0.05, 95 * time.Second},
	{1034000000000000000, "Dev", 0.85, 0.25, 70 * time.Second},
	{1035000000000000000, "Eli", 0.8, 0.15, 150 * time.Second},
	{1036000000000000000, "Fay", 0.7, 0.1, 130 * time.Second},
	{1037000000000000000, "Gus", 0.6, 0.4, 190 * time.Second},
	{1038000000000000000, "Hana", 0.5, 0.3, 170 * time.Second},
}

func (r regular) user() standin.User {
	return standin.User{ID: r.id, Username: "sim_" + strings.ToLower(r.name), GlobalName: "Simulated " + r.name}
}

// Users lists the simulated players.
func Users() (users []standin.User) {
	for _, r := range regulars {
		users = append(users, r.user())
	}
	return users
}

// history is the past while it is being played. One thing happens at a time.
type history struct {
	core  *games.Core
	clock clock.Clock
	rng   *rand.Rand
	codes codeBook
}

// PlayHistory plays the two weeks up to now in a new database. The posts and the champion's
// role are left due, for the bot to see to when it starts. A seed and a time replay it.
func PlayHistory(ctx context.Context, database string, now time.Time, seed uint64) (err error) {
	db, err := store.Open(ctx, store.Options{Database: database})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	h := &history{rng: rand.New(rand.NewPCG(seed, 0)), codes: codeBook{}}
	h.core = games.New(db, slog.New(slog.DiscardHandler), func() *rand.Rand { return rand.New(rand.NewPCG(h.rng.Uint64(), 0)) })

	today := store.DayOf(now)
	h.clock.Freeze()
	h.clock.Set((today - days).Start())
	_, err = h.core.Configure(ctx, h.managerCall(playground.ShowcaseDaily), games.SetupChange{
		Channel: new(store.ID(playground.ShowcaseDaily)), Role: new(store.ID(playground.ShowcaseChampion)),
	})
	for day := today - days; day <= today && err == nil; day++ {
		h.clock.Set(day.Start())
		if err = h.playDay(ctx, day, now); err == nil && day == today-tournamentDay {
			err = h.playTournament(ctx)
		}
	}
	return err
}

func (h *history) call(r regular) *games.Call {
	return &games.Call{
		Key: store.ID(h.clock.NewID()), Now: h.clock.Now(), Player: store.ID(r.id), Name: r.user().GlobalName, Language: "en",
		Guild: store.ID(playground.ShowcaseGuild), Channel: store.ID(playground.ShowcaseDaily),
	}
}

func (h *history) managerCall(channel chat.ID) *games.Call {
	call := h.call(regulars[0])
	call.Manager, call.Channel = true, store.ID(channel)
	return call
}

// playDay stops short of now.
func (h *history) playDay(ctx context.Context, day store.Day, now time.Time) error {
	for _, i := range h.rng.Perm(len(regulars)) {
		if h.clock.Now().Add(longestVisit).After(now) {
			break
		}
		if r := regulars[i]; h.rng.Float64() < r.keen {
			if err := h.visit(ctx, r, day); err != nil {
				return err
			}
			h.clock.Advance(time.Duration(h.rng.Int64N(int64(longestWait))))
		}
	}
	return nil
}

// visit plays both dailies, and perhaps a free game at one of the first two levels.
func (h *history) visit(ctx context.Context, r regular, day store.Day) error {
	for _, p := range rules.All {
		g, err := h.core.EnterDaily(ctx, h.call(r), p, day)
		if err == nil {
			err = h.finish(ctx, r, g)
		}
		if err != nil {
			return err
		}
	}
	if h.rng.Float64() >= freePlay {
		return nil
	}
	p := rules.All[h.rng.IntN(len(rules.All))]
	started, err := h.core.Start(ctx, h.call(r), games.FreePlay{Puzzle: p, Level: p.Levels[h.rng.IntN(2)]})
	if err != nil {
		return err
	}
	return h.finish(ctx, r, started.Game)
}

func (h *history) playTournament(ctx context.Context) error {
	plan := games.Plan{
		Name: "Night Owls Open", Board: store.Board{Kind: engine.CodeBreaker, Level: "medium"},
		Puzzles: 3, Start: h.clock.Now(), Length: 6 * time.Hour,
	}
	t, err := h.core.Organise(ctx, h.managerCall(playground.ShowcaseTournaments), plan)
	if err != nil {
		return err
	}
	for _, r := range regulars {
		for range plan.Puzzles {
			g, err := h.core.Compete(ctx, h.call(r), t.ID, input(func(*games.Turn) error { return nil }))
			if err == nil {
				err = h.finish(ctx, r, g)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// finish plays a game in two commits, as one for each move would delay the demo's start: the
// first move starts the clock, and the rest come when the player's time has passed.
func (h *history) finish(ctx context.Context, r regular, g *games.Game) (err error) {
	hand := hand{history: h, ctx: ctx, careless: r.careless}
	target := games.Target{ID: g.ID}
	h.clock.Advance(3 * time.Second)
	if g, err = h.core.Play(ctx, h.call(r), target, input(hand.step)); err != nil || g.Over() {
		return err
	}
	h.clock.Advance(time.Duration(float64(r.pace) * (0.6 + h.rng.Float64())))
	_, err = h.core.Play(ctx, h.call(r), target, input(hand.playOut))
	return err
}
