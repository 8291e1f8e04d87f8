package main

import (
	"context"
	"fmt"
	"strings"

	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

func (b *bench) capacity(ctx context.Context) error {
	floor, err := b.floor(ctx, b.Players)
	if err != nil {
		return err
	}
	text, err := b.warmed(ctx, textMix, b.Players)
	if err != nil {
		return err
	}
	b.heading()
	floorHeld, err := b.climb(ctx, "floor", floor)
	if err != nil {
		return err
	}
	held, err := b.climb(ctx, "text boards", text)
	b.note("held with no failure and a p99 under %v: %d a second, and the floor %d", targetP99, held, floorHeld)
	return err
}

// climb raises the rate by a quarter until it has failed twice running, as one
// hiccup of the machine is no limit.
func (b *bench) climb(ctx context.Context, name string, s *subject) (held int, err error) {
	for rate, failures := b.Rate, 0; failures < 2; {
		r, err := s.Offer(ctx, rate, b.Length/turns)
		if err == nil {
			err = b.row(fmt.Sprintf("%s, %d/s", name, rate), s, r)
		}
		if err != nil {
			return 0, err
		}
		if failures++; prompt(r) {
			held, rate, failures = rate, rate+max(1, rate/4), 0
		}
	}
	return held, nil
}

// overload uses marathons with pictures, the dearest presses there are, since
// the players could not outrun the bot on the same cores with cheap ones.
func (b *bench) overload(ctx context.Context) error {
	s, err := b.pegmine(ctx, []player.Habit{mines("marathon", false)}, 2*b.Players)
	if err != nil {
		return err
	}
	flatOut, err := s.Advance(ctx, after(2))
	if err != nil {
		return err
	}
	most := int(float64(flatOut.Presses()) / flatOut.Elapsed.Seconds())
	var refused []chat.ID
	s.Observe = func(_ player.Step, call *standin.Call, outcome player.Outcome) {
		if outcome == player.Busy {
			refused = append(refused, call.ID())
		}
	}
	b.heading()
	over, err := s.Offer(ctx, 2*most, b.Length/3)
	if err == nil {
		err = b.row(fmt.Sprintf("over, %d/s", 2*most), s, over)
	}
	if err != nil {
		return err
	}
	s.Observe = nil
	changed, err := s.changedBy(ctx, refused)
	if err != nil {
		return err
	}
	calm, err := s.Offer(ctx, max(1, most/4), b.Length/3)
	if err == nil {
		err = b.row(fmt.Sprintf("straight after, %d/s", most/4), s, calm)
	}
	b.target(len(refused) > 0 && over.Failed() == len(refused), "%d presses were told that it is busy, and %d got no answer in time", len(refused), unanswered(over))
	b.target(changed == 0, "%d of those that were told changed something", changed)
	b.target(prompt(calm), "afterwards the p99 is %s, and %d failed", milliseconds(calm.Latency(0.99)), calm.Failed())
	return err
}

// changedBy counts those of some recent interactions that committed anything,
// as each change is stored with its interaction's id.
func (s *subject) changedBy(ctx context.Context, interactions []chat.ID) (n int, err error) {
	ids := []string{"0"}
	for _, id := range interactions {
		ids = append(ids, id.String())
	}
	err = s.db.QueryRowContext(ctx, "SELECT COUNT(*) FROM interactions WHERE id IN ("+strings.Join(ids, ",")+")").Scan(&n)
	return n, err
}
