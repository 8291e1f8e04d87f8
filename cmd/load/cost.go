package main

import (
	"context"
	"errors"
	"fmt"

	"pegmine/cmd/load/internal/drive"
	"pegmine/engine"
	"pegmine/internal/trial"
)

// turns is how many parts a measurement is taken in.
const turns = 6

// compare offers the subjects the same rate in turns, so that a machine whose
// speed drifts treats them alike, and prints a row for each.
func (b *bench) compare(ctx context.Context, names []string, subjects ...*subject) ([]drive.Result, error) {
	results := make([]drive.Result, len(subjects))
	for range turns {
		for i, s := range subjects {
			r, err := s.Offer(ctx, b.Rate, b.Length/turns)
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
	r, err := b.compare(ctx, []string{"floor", "text boards", "picture boards"}, floor, text, pictures)
	if err != nil {
		return err
	}
	b.target(ratio(r[1], r[0]) <= 1, "a press on a text board takes %.2f of the floor's CPU", ratio(r[1], r[0]))
	b.target(prompt(r[1]), "at %d a second its p99 is %s, and %d failed", b.Rate, milliseconds(r[1].Latency(0.99)), r[1].Failed())
	b.note("a press on a picture board takes %.2f of the floor's CPU", ratio(r[2], r[0]))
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
	r, err := b.compare(ctx, names, subjects...)
	if err == nil {
		b.target(ratio(r[1], r[0]) <= sameWithin, "with ten times the games a press takes %.2f of the CPU", ratio(r[1], r[0]))
	}
	return err
}

// A marathon's start is its first few presses, and its end all those after only so many safe cells are left.
const (
	marathonStart = 30
	marathonEnd   = 30
	// marathons is how many each player plays, so that starts and ends take turns.
	marathons = 2
)

// marathon measures flat out, since each player has only a few presses to give at either end.
func (b *bench) marathon(ctx context.Context) error {
	habit := trial.Habit{Kind: engine.Minesweeper, Level: "marathon", EmojiOnly: true, Typed: typed}
	s, err := b.pegmine(ctx, []trial.Habit{habit}, max(1, b.Players/10))
	if err != nil {
		return err
	}
	playing := func(p drive.Player) bool { return p.(*trial.Player).Game() != 0 }
	nearlyDone := func(p drive.Player, _ int) (bool, error) {
		if !playing(p) {
			return false, nil
		}
		_, safe, err := s.db.Hidden(ctx, p.(*trial.Player).Game())
		return len(safe) <= marathonEnd, err
	}
	var start, middle, end drive.Result
	for range marathons {
		for _, stage := range []struct {
			into *drive.Result
			done func(drive.Player, int) (bool, error)
		}{
			{new(drive.Result), func(p drive.Player, _ int) (bool, error) { return playing(p), nil }},
			{&start, after(marathonStart)},
			{&middle, nearlyDone},
			{&end, func(p drive.Player, _ int) (bool, error) { return !playing(p), nil }},
		} {
			r, err := s.Advance(ctx, stage.done)
			if err != nil {
				return err
			}
			stage.into.Add(r)
		}
	}
	b.heading()
	err = errors.Join(b.row("start", s, start), b.row("middle", s, middle), b.row("end", s, end))
	b.target(ratio(end, start) <= sameWithin, "a press at the end takes %.2f of the CPU of one at the start", ratio(end, start))
	return err
}
