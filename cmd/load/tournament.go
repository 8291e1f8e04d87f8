package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"pegmine/cmd/load/internal/drive"
	"pegmine/engine"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/store"
)

// entrant plays a tournament's puzzles from its card, and after some of them looks for their place.
type entrant struct {
	*player.Routine
	card        chat.Message
	play, place string
	finished    int
}

const placeSeeking = 0.3

func (p *entrant) Next(ctx context.Context) (player.Step, error) {
	switch {
	case p.Game() != 0:
		return p.Routine.Next(ctx)
	case rand.Float64() < placeSeeking:
		return player.Step{Action: standin.ForgePress(p.card, p.place)}, nil
	}
	return player.Step{Action: standin.ForgePress(p.card, p.play)}, nil
}

func (p *entrant) Saw(reply standin.Reply, outcome player.Outcome) {
	playing := p.Game() != 0
	if p.Routine.Saw(reply, outcome); playing && p.Game() == 0 && outcome == player.Shown {
		p.finished++
	}
}

// organise starts a tournament. A lean stand-in keeps only the bot's own posts, so the
// greeting of a new channel is made its card, which the bot then has to keep up to date.
func (b *bench) organise(ctx context.Context, s *subject, place standin.Place) (e entrant, _ error) {
	manager := s.discord.Client(standin.User{Permissions: chat.Member | chat.ManageGuild}, place)
	_, greetErr := manager.Do(ctx, standin.Run("admin setup", standin.Args{"channel": place.ChannelID.String()}))
	reply, err := manager.Do(ctx, standin.Run("tournament", standin.Args{"name": "Load", "game": "codebreaker", "level": "hard", "puzzles": "10", "length": "1d"}))
	play, hasPlay := player.Find(reply.Message, "compete")
	table, hasTable := player.Find(reply.Message, "table")
	posts := s.discord.Posts(place.ChannelID)
	if !hasPlay || !hasTable || len(posts) != 1 {
		return e, errors.Join(greetErr, err, fmt.Errorf("no tournament began:\n%s", player.Describe(reply.Message)))
	}
	e.card, e.play, e.place = posts[0], play.CustomID, table.CustomID
	return e, b.rewrite(ctx, s, func(db *store.Store) error {
		return db.Update(ctx, 0, 0, func(tx *store.Tx) error {
			return tx.MoveCard(store.ID(play.Subject()), store.ID(place.ChannelID), store.ID(e.card.ID))
		})
	})
}

// tournament has five entrants for every two players, all in one server.
func (b *bench) tournament(ctx context.Context) error {
	s, err := b.pegmine(ctx, tileMix, 0)
	if err != nil {
		return err
	}
	place := hostingPlace(0)
	model, err := b.organise(ctx, s, place)
	if err != nil {
		return err
	}
	for i := range b.Players * 5 / 2 {
		e := model
		habit := player.Habit{Kind: engine.CodeBreaker, Level: "hard", Typed: typed}
		e.Routine = player.NewRoutine(s.discord.Client(s.client(i).User(), place), habit, s.db, uint64(i))
		s.Players = append(s.Players, &e)
	}
	began := time.Now()
	entering, err := s.Offer(ctx, b.Rate, b.Length/3)
	if err == nil {
		_, err = s.Advance(ctx, func(p drive.Player, _ int) (bool, error) { return p.(*entrant).finished > 0, nil })
	}
	if err == nil {
		err = s.warm(ctx)
	}
	if err != nil {
		return err
	}
	full, err := s.Offer(ctx, b.Rate, b.Length)
	if err != nil {
		return err
	}
	var placed int
	if err := s.db.QueryRowContext(ctx, "SELECT COUNT(*) FROM totals WHERE period = 'tournament'").Scan(&placed); err != nil {
		return err
	}
	b.heading()
	err = errors.Join(b.row("entering", s, entering), b.row("with a full table", s, full))
	b.target(prompt(entering) && prompt(full), "with %d in the table the p99 was %s, and %s as they entered",
		placed, milliseconds(full.Latency(0.99)), milliseconds(entering.Latency(0.99)))
	b.note("the card was edited %d times in %v", s.discord.Posts(place.ChannelID)[0].Version-model.card.Version, time.Since(began).Round(time.Second))
	return err
}
