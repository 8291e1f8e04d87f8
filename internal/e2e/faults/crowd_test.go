//go:build linux

package faults

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"pegmine/internal/e2e/process"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/store"
)

// patience is longer than the bot may take to begin a change, so that a step
// which was given up on cannot overtake the next.
const patience = 3 * time.Second

// entry is a step and what its player learnt of it.
type entry struct {
	player.Step
	outcome player.Outcome
}

// draftLost is the outcome of no step: it marks where a test wiped the row being built.
const draftLost player.Outcome = "draft lost"

// ledger is the players' own record of what they did and saw.
type ledger struct {
	mu       sync.Mutex
	games    map[store.ID][]entry
	outcomes map[player.Outcome]int
	shown    map[*player.Routine]int
	// slow are the interactions that went unanswered, or nearly so.
	slow map[chat.ID]bool
	// hasty are the answers that the bot repeated before it had cause to.
	hasty []check.Fault
	// damaged are the games that a test has spoilt.
	damaged map[store.ID]bool
}

func newLedger() *ledger {
	return &ledger{
		games: map[store.ID][]entry{}, outcomes: map[player.Outcome]int{}, shown: map[*player.Routine]int{},
		slow: map[chat.ID]bool{}, damaged: map[store.ID]bool{},
	}
}

// note records a step, and fails for an answer that no fault excuses.
func (l *ledger) note(p *player.Routine, e entry, reply standin.Reply) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e.Game != 0 {
		l.games[store.ID(e.Game)] = append(l.games[store.ID(e.Game)], e)
	}
	l.outcomes[e.outcome]++
	if e.outcome == player.Unanswered || time.Since(reply.Call.ID().Time()) > time.Second {
		l.slow[reply.Call.ID()] = true
	}
	switch {
	case e.outcome == player.Shown:
		l.shown[p]++
	case e.outcome == player.Refused, e.outcome == player.Damaged && !l.damaged[store.ID(e.Game)]:
		return fmt.Errorf("%s was told %q after %+v", p.User().Username, reply.Last().Text(), e.Step)
	}
	return nil
}

// resendAfter is how long the bot waits for Discord to accept an answer before it sends it again.
const resendAfter = 1500 * time.Millisecond

// noteRepeats judges double answers by when they came. The player's wait says
// nothing, since a stall may come between the first answer and its acceptance.
func (l *ledger) noteRepeats(faults []check.Fault, now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, fault := range faults {
		if now.Sub(fault.Interaction.Time()) < resendAfter {
			l.hasty = append(l.hasty, fault)
		}
	}
}

func (l *ledger) count(outcomes ...player.Outcome) (n int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, outcome := range outcomes {
		n += l.outcomes[outcome]
	}
	return n
}

func (l *ledger) shownTo(p *player.Routine) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.shown[p]
}

// crowd is every player, each playing as fast as the bot answers.
type crowd struct {
	*harness
	ctx     context.Context
	cancel  context.CancelCauseFunc
	resting atomic.Bool
	playing sync.WaitGroup
}

func (r *harness) play() *crowd {
	c := &crowd{harness: r}
	c.ctx, c.cancel = context.WithCancelCause(r.t.Context())
	for _, p := range r.players {
		c.playing.Go(func() {
			for !c.resting.Load() && c.ctx.Err() == nil {
				if err := c.step(p); err != nil {
					c.cancel(err)
				}
			}
		})
	}
	r.t.Cleanup(c.playing.Wait)
	return c
}

func (c *crowd) step(p *player.Routine) error {
	c.peeking.RLock()
	step, err := p.Next(c.t.Context())
	c.peeking.RUnlock()
	if err != nil {
		return err
	}
	call, err := p.Send(step.Action)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	reply, err := call.Wait(ctx)
	outcome := process.Judge(reply, err)
	if outcome == player.Busy && c.replicated {
		outcome = player.Unsure
	}
	p.Saw(reply, outcome)
	if outcome != player.Shown {
		time.Sleep(10 * time.Millisecond) // an outage must not become a busy loop
	}
	c.ledger.noteRepeats(c.discord.TakeFaults(check.DoubleAnswer), time.Now())
	step.Action = nil // it holds a whole message
	return c.ledger.note(p, entry{step, outcome}, reply)
}

// rest lets each player see their step through.
func (c *crowd) rest() {
	c.t.Helper()
	c.resting.Store(true)
	c.playing.Wait()
	c.cancel(nil)
	if err := context.Cause(c.ctx); !errors.Is(err, context.Canceled) {
		c.t.Fatal(err)
	}
}

// abandon stops waiting for a bot that is dead.
func (c *crowd) abandon() {
	c.t.Helper()
	c.cancel(nil)
	c.rest()
}

func (c *crowd) until(what string, done func() bool) {
	c.t.Helper()
	for began := time.Now(); !done(); time.Sleep(5 * time.Millisecond) {
		if c.ctx.Err() != nil || time.Since(began) > stuck {
			c.abandon()
			c.t.Fatalf("waited in vain until %s; outcomes so far: %v", what, c.ledger.outcomes)
		}
	}
}

// await waits for n more steps to end in one of the outcomes.
func (c *crowd) await(n int, outcomes ...player.Outcome) {
	c.t.Helper()
	n += c.ledger.count(outcomes...)
	c.until(fmt.Sprint("steps were ", outcomes), func() bool { return c.ledger.count(outcomes...) >= n })
}

// goesOn waits until everybody has found their board again and played on it.
func (c *crowd) goesOn() {
	c.t.Helper()
	before := map[*player.Routine]int{}
	for _, p := range c.players {
		before[p] = c.ledger.shownTo(p)
	}
	c.until("everybody played on", func() bool {
		return !slices.ContainsFunc(c.players, func(p *player.Routine) bool { return c.ledger.shownTo(p) < before[p]+3 })
	})
}
