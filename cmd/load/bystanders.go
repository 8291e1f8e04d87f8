package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"pegmine/cmd/load/internal/drive"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// bystanders are the ordinary players beside a hog, and what they have met with.
type bystanders struct {
	*subject
	bench *bench
	// slice is how long they go on at a time while the hog's work outlasts its presses.
	slice time.Duration

	mu sync.Mutex
	// Hints and reviews are timed until they are on the screen. latest is the hints of this phase.
	all, hints, latest, reviews drive.Result
}

const phaseFormat = "  %-22s %7v %9v %7v %9v %9v   %v\n"

func (b *bench) newBystanders(s *subject) *bystanders {
	crowd := &bystanders{subject: s, bench: b, slice: b.Length / 30}
	for i, p := range s.Players {
		s.Players[i] = &bystander{Routine: p.(*player.Routine), crowd: crowd}
	}
	fmt.Fprintf(b.out, phaseFormat, "the others, beside", "presses", "p99", "failed", "hint p99", "peak", "the hog's answers")
	return crowd
}

func (c *bystanders) endure(ctx context.Context, name string, h hog, steps int, actions ...standin.Action) error {
	steps = max(steps, len(actions))
	return c.during(ctx, name, time.Duration(steps)*hogPace, func(ctx context.Context) (drive.Result, error) { return h.flatOut(ctx, steps, actions...) })
}

// during has them play for a length of time and then until the hog is done, and prints a row.
func (c *bystanders) during(ctx context.Context, name string, length time.Duration, hogging func(context.Context) (drive.Result, error)) error {
	var own, others drive.Result
	both, ctx := errgroup.WithContext(ctx)
	going, done := context.WithCancel(ctx)
	both.Go(func() (err error) {
		defer done()
		own, err = hogging(ctx)
		return err
	})
	both.Go(func() error {
		for ; going.Err() == nil; length = c.slice {
			r, err := c.Offer(ctx, max(1, c.bench.Rate/5), length)
			if others.Add(r); err != nil {
				return err
			}
		}
		return nil
	})
	if err := both.Wait(); err != nil {
		return err
	}
	_, peak, err := c.Resident()
	fmt.Fprintf(c.bench.out, phaseFormat, name, others.Presses(), milliseconds(others.Latency(0.99)), others.Failed(), milliseconds(c.latest.Latency(0.99)), peak,
		fmt.Sprintf("%d shown, %d refused, %d busy, the slowest in %s", own.Outcomes[player.Shown], own.Outcomes[player.Refused], own.Outcomes[player.Busy], milliseconds(own.Latency(1))))
	c.all.Add(others)
	c.hints.Add(c.latest)
	c.latest = drive.Result{}
	return err
}

// One step in ten of a begun game is a hint, and one game in ten is reviewed.
const hinting, reviewing = 0.1, 0.1

// bystander follows a routine, and now and then asks for slow work.
type bystander struct {
	*player.Routine
	crowd *bystanders
	// begun is the game in which the player last moved, since there is no hint before a move.
	begun chat.ID
	step  player.Step
	// timed, if set, takes the time from asked to the answer.
	timed *drive.Result
	asked time.Time
}

func askForHint(board chat.Message) standin.Action { return player.Forge(board, "hint", "where") }

func (p *bystander) Next(ctx context.Context) (_ player.Step, err error) {
	p.timed, p.asked = nil, time.Now()
	review, ended := player.Find(p.Message, "review")
	switch {
	case p.begun != 0 && p.begun == p.Game() && rand.Float64() < hinting:
		p.timed, p.step = &p.crowd.latest, player.Step{Action: askForHint(p.Message)}
	case ended && rand.Float64() < reviewing:
		p.timed, p.step = &p.crowd.reviews, player.Step{Action: player.Unhurried(p.Message, review)}
	default:
		p.step, err = p.Routine.Next(ctx)
	}
	return p.step, err
}

func (p *bystander) Saw(reply standin.Reply, outcome player.Outcome) {
	if outcome == player.Shown && (p.step.Move != "" || p.step.Confirm) {
		p.begun = p.step.Game
	}
	if p.timed != nil {
		p.crowd.mu.Lock()
		p.timed.Count(outcome, time.Since(p.asked))
		p.crowd.mu.Unlock()
	}
	p.Routine.Saw(reply, outcome)
}
