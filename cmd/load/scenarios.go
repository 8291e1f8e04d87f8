package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"pegmine/cmd/load/internal/drive"
	"pegmine/engine"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// turns is how many parts a measurement is taken in.
const turns = 6

// compare offers the subjects the same rate in turns, so that a machine whose
// speed drifts treats them alike, and prints a row for each.
func (b *bench) compare(ctx context.Context, length time.Duration, names []string, subjects ...*subject) ([]drive.Result, error) {
	results := make([]drive.Result, len(subjects))
	for range turns {
		for i, s := range subjects {
			r, err := s.Offer(ctx, b.Rate, length/turns)
			if err != nil {
				return nil, err
			}
			results[i].Add(r)
		}
	}
	b.heading()
	var err error
	for i, s := range subjects {
		err = errors.Join(err, b.row(names[i], s, results[i]))
	}
	return results, err
}

func (b *bench) cost(ctx context.Context) error {
	floor, err := b.floor(ctx, b.Players)
	if err != nil {
		return err
	}
	text, err := b.warmed(ctx, textMix, b.Players)
	if err != nil {
		return err
	}
	pictures, err := b.warmed(ctx, pictureMix, b.Players)
	if err != nil {
		return err
	}
	r, err := b.compare(ctx, b.Length, []string{"floor", "text boards", "picture boards"}, floor, text, pictures)
	if err != nil {
		return err
	}
	b.target(ratio(r[1], r[0]) <= 1, "a press on a text board takes %.2f of the floor's CPU", ratio(r[1], r[0]))
	b.target(prompt(r[1]), "at %d a second its p99 is %s, and %d failed", b.Rate, milliseconds(r[1].Latency(0.99)), r[1].Failed())
	b.note("a press on a picture board takes %.2f of the floor's CPU", ratio(r[2], r[0]))
	b.note("%d answers on text boards had a picture, and %d on picture boards", r[1].Pictures, r[2].Pictures)
	return nil
}

func (b *bench) history(ctx context.Context) error {
	var names []string
	var subjects []*subject
	for _, games := range []int{b.Stored / 10, b.Stored} {
		s, err := b.warmed(ctx, textMix, b.Players)
		if err != nil {
			return err
		}
		s.db.SetMaxIdleConns(0) // filling a file needs it alone
		if err := errors.Join(s.Bot.Stop(), s.database.Multiply(ctx, games), b.startBot(ctx, s)); err != nil {
			return err
		}
		s.db.SetMaxIdleConns(2)
		if _, err := s.Advance(ctx, after(3)); err != nil {
			return err
		}
		if err := s.db.QueryRowContext(ctx, "SELECT COUNT(*) FROM games").Scan(&games); err != nil {
			return err
		}
		names, subjects = append(names, fmt.Sprint(games, " games")), append(subjects, s)
	}
	r, err := b.compare(ctx, b.Length, names, subjects...)
	if err == nil {
		b.target(ratio(r[1], r[0]) <= sameWithin, "with ten times the games a press takes %.2f of the CPU", ratio(r[1], r[0]))
	}
	return err
}

// A marathon's end begins when marathonEnd safe cells are left, which takes
// most players more than marathonPresses to clear.
const marathonEnd, marathonPresses = 30, 20

func (b *bench) marathon(ctx context.Context) error {
	habit := player.Habit{Kind: engine.Minesweeper, Level: "marathon", Board: "emoji", Typed: typed}
	players := max(1, b.Players/5)
	var subjects []*subject
	for _, left := range []int{math.MaxInt, marathonEnd} {
		s, err := b.pegmine(ctx, []player.Habit{habit}, players)
		if err != nil {
			return err
		}
		_, err = s.Advance(ctx, func(p drive.Player, _ int) (bool, error) {
			game := p.(*player.Routine).Game()
			if game == 0 {
				return false, nil
			}
			field, err := player.PeekField(ctx, s.db, game)
			return len(field.Safe) <= left, err
		})
		if err != nil {
			return err
		}
		subjects = append(subjects, s)
	}
	length := time.Duration(players*marathonPresses) * time.Second / time.Duration(b.Rate)
	r, err := b.compare(ctx, length, []string{"start", "end"}, subjects...)
	if err == nil {
		b.target(ratio(r[1], r[0]) <= sameWithin, "a press at the end takes %.2f of the CPU of one at the start", ratio(r[1], r[0]))
	}
	return err
}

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
	habit := mines("marathon", false)
	habit.Board = "picture"
	s, err := b.pegmine(ctx, []player.Habit{habit}, 2*b.Players)
	if err == nil {
		_, err = s.Advance(ctx, after(2)) // through /settings
	}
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

// memory presses flat out, which takes less time and more memory than the usual rate.
func (b *bench) memory(ctx context.Context) error {
	s, err := b.warmed(ctx, textMix, b.Running)
	if err != nil {
		return err
	}
	const parts = 10
	var sizes [parts]drive.Megabytes
	b.heading()
	for part := range parts {
		r, err := s.Advance(ctx, after(max(1, b.Presses/parts/b.Running)))
		if err != nil {
			return err
		}
		if sizes[part], _, err = s.Resident(); err != nil {
			return err
		}
		if err := b.row(fmt.Sprintf("part %d of %d", part+1, parts), s, r); err != nil {
			return err
		}
	}
	var running int
	if err := s.db.QueryRowContext(ctx, "SELECT COUNT(*) FROM games WHERE status = 1").Scan(&running); err != nil {
		return err
	}
	_, peak, err := s.Resident()
	b.target(peak < targetMemory, "with %d players, %d of them in a game at the end, the peak was %v", b.Running, running, peak)
	early, late := max(sizes[0], sizes[1]), max(sizes[parts-2], sizes[parts-1])
	b.target(late <= early*sameWithin, "it was %v in the first fifth and %v in the last", early, late)
	return err
}
