// Package drive sends a bot presses and measures what they cost it.
package drive

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"pegmine/internal/e2e/process"
	"pegmine/internal/player"
	"pegmine/internal/standin"
)

// Player is somebody who presses, and looks at the answer before pressing again.
type Player interface {
	Next(context.Context) (player.Step, error)
	Send(standin.Action) (*standin.Call, error)
	Saw(standin.Reply, player.Outcome)
}

// Load is a bot and its players.
type Load struct {
	Bot *process.Process
	// Replicas are further bots, whose CPU and memory count with the first's.
	Replicas []*process.Process
	Players  []Player
	// Observe, if set, is told of every step, one call at a time.
	Observe func(player.Step, *standin.Call, player.Outcome)
}

// run collects one measurement.
type run struct {
	*Load
	mu sync.Mutex
	Result
}

// tidying is how long after the last answer the bot's CPU is still counted.
const tidying = 100 * time.Millisecond

func (l *Load) measure(work func(*run) error) (Result, error) {
	r := &run{Load: l, Result: Result{Outcomes: map[player.Outcome]int{}}}
	before, err := l.usage()
	if err != nil {
		return Result{}, err
	}
	began := time.Now()
	failure := work(r)
	r.Elapsed = time.Since(began)
	time.Sleep(min(r.Elapsed/20, tidying))
	after, err := l.usage()
	r.Usage = Usage{after.CPU - before.CPU, after.PlayersCPU - before.PlayersCPU, after.MachineCPU - before.MachineCPU, after.Stolen - before.Stolen}
	return r.Result, errors.Join(failure, err)
}

// step counts a late start as latency, but not the player's thinking. A deferred press
// is timed until its screen is there, and an unanswered one until the player gives up.
func (r *run) step(ctx context.Context, p Player, due time.Time) error {
	lag := time.Since(due)
	step, err := p.Next(ctx)
	if err != nil {
		return err
	}
	sent := time.Now()
	call, err := p.Send(step.Action)
	if err != nil {
		return err
	}
	reply, err := call.Wait(ctx)
	outcome := process.Judge(reply, err)
	latency := reply.Latency
	if outcome == player.Unanswered || reply.Type.Deferred() {
		latency = time.Since(sent)
	}
	p.Saw(reply, outcome)

	r.mu.Lock()
	defer r.mu.Unlock()
	r.Outcomes[outcome]++
	r.Pictures += len(reply.Last().Attachments)
	r.latencies = append(r.latencies, lag+latency)
	if r.Observe != nil {
		r.Observe(step, call, outcome)
	}
	return ctx.Err()
}

// mostGarbage is the size in bytes at which the players' heap is collected during an Offer even so.
const mostGarbage = 3 << 30

// Offer sends presses at random moments, so many a second on average, whether or
// not earlier ones have been answered. Each comes from a random player who is not waiting.
func (l *Load) Offer(ctx context.Context, rate int, length time.Duration) (Result, error) {
	// The players share the bot's cores, and one collection of their heap would pass for
	// a tenth of a second of slow answers.
	runtime.GC()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(mostGarbage))
	return l.measure(func(r *run) error {
		steps, ctx := errgroup.WithContext(ctx)
		idle := newPool(l.Players)
		began := time.Now()
		for at := time.Duration(0); at < length && ctx.Err() == nil; at += time.Duration(rand.ExpFloat64() * float64(time.Second) / float64(rate)) {
			due := began.Add(at)
			time.Sleep(time.Until(due))
			p := idle.take()
			steps.Go(func() error {
				defer idle.put(p)
				return r.step(ctx, p, due)
			})
		}
		return steps.Wait()
	})
}

// atOnce keeps a bot busy in Advance, and well short of turning presses away.
const atOnce = 64

// Advance has each player press as fast as they are answered, until done accepts
// them and their number of steps. It is for getting somewhere, not for latency.
func (l *Load) Advance(ctx context.Context, done func(p Player, steps int) (bool, error)) (Result, error) {
	return l.measure(func(r *run) error {
		players, ctx := errgroup.WithContext(ctx)
		players.SetLimit(atOnce)
		for _, p := range l.Players {
			players.Go(func() error {
				for steps := 0; ; steps++ {
					if enough, err := done(p, steps); enough || err != nil {
						return err
					}
					if err := r.step(ctx, p, time.Now()); err != nil {
						return err
					}
				}
			})
		}
		return players.Wait()
	})
}

// pool holds the players who are not waiting for an answer.
type pool struct {
	returned chan Player
	idle     []Player
}

func newPool(players []Player) *pool {
	return &pool{returned: make(chan Player, len(players)), idle: append([]Player(nil), players...)}
}

func (p *pool) put(idle Player) { p.returned <- idle }

// take waits if everybody is waiting, which then shows as latency.
func (p *pool) take() Player {
	for len(p.returned) > 0 || len(p.idle) == 0 {
		p.idle = append(p.idle, <-p.returned)
	}
	i, last := rand.IntN(len(p.idle)), len(p.idle)-1
	taken := p.idle[i]
	p.idle[i], p.idle = p.idle[last], p.idle[:last]
	return taken
}
