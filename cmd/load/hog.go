package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"pegmine/cmd/load/internal/drive"
	"pegmine/engine/minesweeper"
	"pegmine/internal/config"
	"pegmine/internal/e2e/process"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// The targets beside a player who is flat out, and the memory at which the bot is ended.
const (
	targetHint                      = 250 * time.Millisecond
	targetHogMemory drive.Megabytes = 128
	memoryCap       drive.Megabytes = 512
)

// hog has a fifth of the usual players press at a fifth of the rate, which leaves
// each of them well inside the default limit on presses.
func (b *bench) hog(ctx context.Context) error {
	s, err := b.warmed(ctx, tileMix, max(1, b.Players/5))
	if err != nil {
		return err
	}
	flagger, hoarder := s.newHog(0), s.newHog(1)
	if err := s.hoard(ctx, hoarder, b.Hoard); err != nil {
		return err
	}
	exportPeak, err := drive.PeakOf(ctx, memoryCap, []string{"PEGMINE_DATABASE=" + s.database.Name}, b.Bot, "export", hoarder.User().ID.String(), b.Folder)
	if err == nil {
		err = b.startTiled(ctx, s)
	}
	if err != nil {
		return err
	}
	limit, err := s.Cap(ctx, memoryCap)
	if err != nil {
		return err
	}
	b.note("the bot's writable memory is capped at %v by an rlimit (RLIMIT_DATA)", limit)

	crowd := b.newBystanders(s)
	steps := max(1, int(b.Length/3/hogPace))
	for _, play := range []func() error{
		func() error { return flagger.flagAndReview(ctx, crowd, b.Flags, steps) },
		func() error { return hoarder.useHistory(ctx, crowd, steps) },
	} {
		if err := play(); err != nil {
			log := s.Bot.Log()
			return fmt.Errorf("%w\n%s", err, log[:min(len(log), 4000)])
		}
	}
	_, peak, err := s.Resident()
	all, hints := crowd.all, crowd.hints
	b.target(peak < targetHogMemory, "the bot's peak was %v", peak)
	b.target(all.Outcomes[player.Busy]+unanswered(all) == 0, "of the others' %d presses, %d were told that it is busy, and %d got no answer in time",
		all.Presses(), all.Outcomes[player.Busy], unanswered(all))
	b.target(hints.Presses() > 0 && hints.Latency(0.99) < targetHint, "their %d hints had a p99 of %s", hints.Presses(), milliseconds(hints.Latency(0.99)))
	b.note("their %d reviews had a p99 of %s", crowd.reviews.Presses(), milliseconds(crowd.reviews.Latency(0.99)))
	b.target(exportPeak < targetHogMemory, "pegmine export of %d games peaked at %v", b.Hoard, exportPeak)
	return err
}

// hog is a player who manages the first server, and asks for all that is dear.
type hog struct{ *standin.Client }

func (s *subject) newHog(i int) hog {
	user := s.client(len(s.Players) + i).User()
	user.Permissions = chat.Member | chat.ManageGuild
	return hog{s.discord.Client(user, s.client(0).Place())}
}

// hoard has a player win a game, stops the bot, and copies that game.
func (s *subject) hoard(ctx context.Context, h hog, games int) error {
	habit := mines("beginner", false)
	habit.Slip = 0
	winner := player.NewRoutine(h.Client, habit, s.db, 0)
	alone := drive.Load{Bot: s.Bot, Players: []drive.Player{winner}}
	_, err := alone.Advance(ctx, func(drive.Player, int) (bool, error) {
		_, ended := player.Find(winner.Message, "again")
		return ended, nil
	})
	if err != nil {
		return err
	}
	return s.offline(func() error { return s.database.Hoard(ctx, int64(h.User().ID), games) })
}

// reach does things in turn, and returns the last answer, which must have a control of that name.
func (h hog) reach(ctx context.Context, name string, actions ...standin.Action) (m chat.Message, _ player.Control, _ error) {
	for _, action := range actions {
		time.Sleep(hogPace)
		reply, err := h.Do(ctx, action)
		if err != nil {
			return m, player.Control{}, err
		}
		m = reply.Last()
	}
	control, ok := player.Find(m, name)
	if !ok {
		return m, control, fmt.Errorf("the hog finds no %q on:\n%s", name, player.Describe(m))
	}
	return m, control, nil
}

func cells(command, text string) standin.Action {
	return standin.Run(command, standin.Args{"cells": text})
}

// flagRound sets 400 flags with one range, and removes them. A range cannot do that, so it takes two lists.
func flagRound() (lists []standin.Action, moves int) {
	var names []string
	for c := range (minesweeper.Area{Last: minesweeper.Cell{Column: 3, Row: 99}}).Cells() {
		names = append(names, c.String())
	}
	lists = append(lists, cells("flag", "A1-D100"))
	for half := range slices.Chunk(names, len(names)/2) {
		lists = append(lists, cells("flag", strings.Join(half, " ")))
	}
	return lists, 2 * len(names)
}

// flagAndReview plays the largest board. It is so dense that the first opening stays far from the flags.
func (h hog) flagAndReview(ctx context.Context, crowd *bystanders, moves, steps int) error {
	begin := []standin.Action{standin.Run("minesweeper", standin.Args{"columns": "100", "rows": "100", "mines": "2500"}), cells("dig", "CA80")}
	if _, _, err := h.reach(ctx, "menu", begin...); err != nil {
		return err
	}
	lists, each := flagRound()
	if err := crowd.endure(ctx, "lists of flags", h, (moves/each+1)*len(lists), lists...); err != nil {
		return err
	}
	end, review, err := h.reach(ctx, "review", cells("dig", "K1-AD20"))
	if err != nil {
		return err
	}
	analysis, replay, err := h.reach(ctx, "review replay", player.Unhurried(end, review))
	if err != nil {
		return err
	}
	board, _, err := h.reach(ctx, "menu", begin...)
	if err != nil {
		return err
	}
	privacy, export, err := h.reach(ctx, "export", standin.Run("privacy", nil))
	if err != nil {
		return err
	}
	return crowd.endure(ctx, "review, replay, hint", h, steps,
		player.Unhurried(end, review), standin.Press(analysis, replay.Component), standin.Press(privacy, export.Component), askForHint(board))
}

// useHistory ends by deleting the history, and waits until the last of it is gone.
func (h hog) useHistory(ctx context.Context, crowd *bystanders, steps int) error {
	privacy, export, err := h.reach(ctx, "export", standin.Run("privacy", nil))
	if err != nil {
		return err
	}
	marathon := standin.Args{"game": "minesweeper", "level": "marathon"}
	for _, phase := range []struct {
		name    string
		actions []standin.Action
	}{
		{"export", []standin.Action{standin.Press(privacy, export.Component)}},
		{"stats, hide, show", []standin.Action{
			standin.Run("stats", standin.Args{"level": "beginner"}), standin.ForgePress(privacy, "hide:1"), standin.ForgePress(privacy, "hide:0"),
		}},
		{"suggested results", []standin.Action{standin.Autocomplete("admin strike", "result", standin.Args{"player": h.User().ID.String(), "result": ""})}},
		{"co-op and races", []standin.Action{standin.Run("coop", marathon), standin.Run("challenge race", marathon)}},
	} {
		if err := crowd.endure(ctx, phase.name, h, steps, phase.actions...); err != nil {
			return err
		}
	}
	return crowd.during(ctx, "deletion", crowd.slice, func(ctx context.Context) (drive.Result, error) {
		r, err := h.flatOut(ctx, 1, standin.ForgePress(privacy, "erase"))
		for left := r.Failed() == 0; left && err == nil; time.Sleep(hogPace) {
			err = crowd.db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM erasures)").Scan(&left)
		}
		return r, err
	})
}

// hogPace is the time between presses at the default limit.
var hogPace = time.Duration(float64(time.Second) / config.Default().ClicksPerSecond)

// flatOut goes round the actions at the limit, and does not wait for one answer before the next press.
func (h hog) flatOut(ctx context.Context, steps int, actions ...standin.Action) (r drive.Result, _ error) {
	var mu sync.Mutex
	var answers sync.WaitGroup
	tick := time.NewTicker(hogPace)
	defer tick.Stop()
	var err error
	for i := 0; i < steps && err == nil && ctx.Err() == nil; i++ {
		<-tick.C
		var call *standin.Call
		if call, err = h.Send(actions[i%len(actions)]); err != nil {
			break
		}
		answers.Go(func() {
			began := time.Now()
			reply, err := call.Wait(ctx)
			outcome := process.Judge(reply, err)
			if len(reply.Choices)+len(reply.Last().Attachments) > 0 {
				outcome = player.Shown
			}
			mu.Lock()
			defer mu.Unlock()
			r.Count(outcome, time.Since(began))
		})
	}
	answers.Wait()
	return r, errors.Join(err, ctx.Err())
}
