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
func (b *bench) compare(ctx context.Context, length time.Duration, subjects ...*subject) ([]drive.Result, error) {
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
		err = errors.Join(err, b.row(s.name, s, results[i]))
	}
	return results, err
}

// besideFloor starts the floor, and after it a warmed bot for each mix.
func (b *bench) besideFloor(ctx context.Context, players int, mixes ...mix) ([]*subject, error) {
	floor, err := b.floor(ctx, players)
	subjects := []*subject{floor}
	for i := 0; err == nil && i < len(mixes); i++ {
		var s *subject
		s, err = b.warmed(ctx, mixes[i], players)
		subjects = append(subjects, s)
	}
	return subjects, err
}

func (b *bench) cost(ctx context.Context) error {
	return b.costOf(ctx, b.Players, b.Length, tileMix, pictureMix)
}

// levels has fewer players and less time for each bot, as there are so many.
func (b *bench) levels(ctx context.Context) error {
	return b.costOf(ctx, max(1, b.Players/5), b.Length/5, defaultViews(b.Level)...)
}

func (b *bench) costOf(ctx context.Context, players int, length time.Duration, mixes ...mix) error {
	subjects, err := b.besideFloor(ctx, players, mixes...)
	if err != nil {
		return err
	}
	results, err := b.compare(ctx, length, subjects...)
	if err != nil {
		return err
	}
	if !prompt(results[0]) {
		b.note("the floor could not keep up, so these shares of its CPU are not to be trusted")
	}
	for i, s := range subjects[1:] {
		r, most := results[1+i], targetTiles
		if r.Pictures > r.Presses()/2 {
			most = targetPictures
		}
		_, peak, err := s.Resident()
		if err != nil {
			return err
		}
		cost := ratio(r, results[0])
		b.target(cost <= most && prompt(r) && peak < targetMemory, "%s: %.2f of the floor's CPU (target %.1f), p99 %s, peak %v, pictures in %d answers",
			s.name, cost, most, milliseconds(r.Latency(0.99)), peak, r.Pictures)
	}
	return nil
}

func (b *bench) history(ctx context.Context) error {
	var subjects []*subject
	for _, games := range []int{b.Stored / 10, b.Stored} {
		s, err := b.warmed(ctx, tileMix, b.Players)
		if err != nil {
			return err
		}
		if err = s.offline(func() error { return s.database.Multiply(ctx, games) }); err == nil {
			err = b.startBot(ctx, s)
		}
		if err != nil {
			return err
		}
		if _, err := s.Advance(ctx, after(3)); err != nil {
			return err
		}
		if err := s.db.QueryRowContext(ctx, "SELECT COUNT(*) FROM games").Scan(&games); err != nil {
			return err
		}
		s.name, subjects = fmt.Sprint(games, " games"), append(subjects, s)
	}
	r, err := b.compare(ctx, b.Length, subjects...)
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
	for _, stage := range []struct {
		name string
		left int
	}{{"start", math.MaxInt}, {"end", marathonEnd}} {
		s, err := b.pegmine(ctx, mix{stage.name, []player.Habit{habit}}, players)
		if err != nil {
			return err
		}
		_, err = s.Advance(ctx, func(p drive.Player, steps int) (bool, error) {
			// The first steps make the settings, lay the mines and warm the bot up.
			game := p.(*player.Routine).Game()
			if game == 0 || steps < 6 {
				return false, nil
			}
			field, err := player.PeekField(ctx, s.db, game)
			return len(field.Safe) <= stage.left, err
		})
		if err != nil {
			return err
		}
		subjects = append(subjects, s)
	}
	length := time.Duration(players*marathonPresses) * time.Second / time.Duration(b.Rate)
	r, err := b.compare(ctx, length, subjects...)
	if err == nil {
		b.target(ratio(r[1], r[0]) <= sameWithin, "a press at the end takes %.2f of the CPU of one at the start", ratio(r[1], r[0]))
	}
	return err
}

func (b *bench) capacity(ctx context.Context) error {
	subjects, err := b.besideFloor(ctx, b.Players, tileMix)
	for i := 0; err == nil && i < len(subjects); i++ {
		err = b.climb(ctx, subjects[i])
	}
	return err
}

const mostReplicas = 3

// replicas adds one bot after another to a database, each with an HTTP endpoint.
func (b *bench) replicas(ctx context.Context) error {
	if b.Postgres == "" {
		b.note("left out, as it needs --postgres")
		return nil
	}
	s, err := b.seat(ctx, tileMix, b.Players)
	for n := 1; err == nil && n <= mostReplicas; n++ {
		if err = b.addReplica(ctx, s); err == nil {
			err = s.warm(ctx)
		}
		if s.name = fmt.Sprint("replicas: ", n); err == nil {
			err = b.climb(ctx, s)
		}
	}
	return err
}

// climb raises the rate by a quarter until it has failed twice running, as one
// hiccup of the machine is no limit. It says what kept the cores busy at the end.
func (b *bench) climb(ctx context.Context, s *subject) (err error) {
	var held int
	var r drive.Result
	b.heading()
	for rate, failures := b.Rate, 0; failures < 2; {
		if r, err = s.Offer(ctx, rate, b.Length/turns); err == nil {
			err = b.row(fmt.Sprintf("%s, %d/s", s.name, rate), s, r)
		}
		if err != nil {
			return err
		}
		if failures++; prompt(r) {
			held, rate, failures = rate, rate+max(1, rate/4), 0
		}
	}
	b.note("held with no failure and a p99 under %v: %d a second", targetP99, held)
	b.note("cores in use at the last rate: %.2f by the bot, %.2f by the players and the stand-in, %.2f by all else, such as PostgreSQL",
		r.Cores(r.CPU), r.Cores(r.PlayersCPU), r.Cores(max(0, r.MachineCPU-r.CPU-r.PlayersCPU)))
	return nil
}

// overload uses marathons with pictures, the dearest presses there are, since
// the players could not outrun the bot on the same cores with cheap ones.
func (b *bench) overload(ctx context.Context) error {
	habit := mines("marathon", false)
	habit.Board = "picture"
	s, err := b.pegmine(ctx, mix{habits: []player.Habit{habit}}, 2*b.Players)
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
	s, err := b.warmed(ctx, tileMix, b.Running)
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
