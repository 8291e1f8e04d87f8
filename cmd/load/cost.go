package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"pegmine/cmd/load/internal/drive"
	"pegmine/engine"
	"pegmine/internal/player"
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
	habit := player.Habit{Kind: engine.Minesweeper, Level: "marathon", EmojiOnly: true, Typed: typed}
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
