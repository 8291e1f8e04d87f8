package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"pegmine/cmd/load/internal/drive"
	"pegmine/cmd/load/internal/stock"
	"pegmine/internal/e2e/process"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/gateway"
	"pegmine/internal/testdb"
)

// bench sets up what a scenario measures, and clears it away.
type bench struct {
	options
	out         io.Writer
	cleanups    []func() error
	floorBinary string
}

func (b *bench) clear() (err error) {
	for _, cleanup := range slices.Backward(b.cleanups) {
		err = errors.Join(err, cleanup())
	}
	b.cleanups = nil
	return err
}

// subject is one bot with its own stand-in, database and players.
type subject struct {
	drive.Load
	name     string
	discord  *standin.Server
	database stock.Database
	db       *sql.DB
	// route is the bot's way to the database, which may have a delay that the players' has not.
	route string
	// endpoints are those of its replicas.
	endpoints []string
}

func (b *bench) newSubject(name string) (*subject, error) {
	discord, err := standin.Start(standin.Options{Lean: true, Gateway: gateway.Options{IdentifyWindow: -1}})
	if err != nil {
		return nil, err
	}
	b.cleanups = append(b.cleanups, func() error {
		discord.Close()
		// These come of a bot or a stand-in that cannot keep up, and show in the
		// figures. The bot repeats an answer whose acceptance is slow to come.
		discord.TakeFaults(check.LateAnswer, check.MissingAnswer, check.UnknownInteraction, check.DoubleAnswer)
		if faults := discord.Faults(); len(faults) > 0 {
			return fmt.Errorf("the stand-in found %d faults, first: %w", len(faults), faults[0])
		}
		return nil
	})
	return &subject{name: name, discord: discord}, nil
}

func (b *bench) start(ctx context.Context, s *subject, binary string, env ...string) error {
	bot, err := process.Start(ctx, binary, s.discord, env...)
	if err != nil {
		return err
	}
	b.cleanups = append(b.cleanups, func() error {
		_ = bot.Kill() // it may have been stopped, and a crash fails the measurement
		return nil
	})
	s.Bot = bot
	endpoint, err := bot.Ready(ctx)
	if endpoint != "" {
		s.endpoints = append(s.endpoints, endpoint)
	}
	return err
}

// startBot leaves the limit on presses at work, but beyond any player's reach.
func (b *bench) startBot(ctx context.Context, s *subject, env ...string) error {
	return b.startTiled(ctx, s, append(env, "PEGMINE_LIMITS_CLICKS_PER_SECOND=1000")...)
}

// startTiled waits for the tiles, so that their upload is not measured and every board has them.
func (b *bench) startTiled(ctx context.Context, s *subject, env ...string) error {
	if err := b.start(ctx, s, b.Bot, append(env, "PEGMINE_DATABASE="+s.route)...); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return s.Bot.AwaitTiles(ctx)
}

// offline stops the bot and changes its database, since a file takes one writer.
func (s *subject) offline(change func() error) error {
	s.db.SetMaxIdleConns(0)
	defer s.db.SetMaxIdleConns(2)
	if err := s.Bot.Stop(); err != nil {
		return err
	}
	return change()
}

// addReplica starts another bot, and shares the interactions out among all that run.
func (b *bench) addReplica(ctx context.Context, s *subject) error {
	if s.Bot != nil {
		s.Replicas = append(s.Replicas, s.Bot)
	}
	if err := b.startBot(ctx, s, "PEGMINE_INTERACTIONS_ADDRESS=127.0.0.1:0"); err != nil {
		return err
	}
	return s.discord.UseEndpoints(ctx, s.endpoints...)
}

// serverSize is how many players share a server.
const serverSize = 20

func (s *subject) client(i int) *standin.Client {
	const firstUser, firstServer chat.ID = 900e15, 800e15
	return s.discord.Client(standin.User{ID: firstUser + chat.ID(i)*stock.PlayerGap},
		standin.Place{GuildID: firstServer + chat.ID(i/serverSize)*stock.PlayerGap})
}

// seat makes an empty database, and players who share out the habits of a mix.
func (b *bench) seat(ctx context.Context, m mix, players int) (*subject, error) {
	s, err := b.newSubject(m.name)
	if err != nil {
		return nil, err
	}
	if b.Postgres != "" {
		s.database, err = stock.Postgres(ctx, b.Postgres)
	} else {
		s.database, err = stock.SQLite(b.Folder)
	}
	if err != nil {
		return nil, err
	}
	b.cleanups = append(b.cleanups, s.database.Remove)
	if s.route = s.database.Name; b.Delay > 0 {
		relay, err := testdb.StartRelay(ctx, s.database.Name)
		if err != nil {
			return nil, err
		}
		b.cleanups = append(b.cleanups, func() error { relay.Close(); return nil })
		relay.SetDelay(b.Delay)
		s.route = relay.URL
	}
	if s.db, err = process.Inspect(s.database.Name); err != nil {
		return nil, err
	}
	b.cleanups = append(b.cleanups, s.db.Close)
	for i := range players {
		s.Players = append(s.Players, player.NewRoutine(s.client(i), m.habits[i%len(m.habits)], s.db, uint64(i)))
	}
	return s, nil
}

// pegmine is seat with the bot running.
func (b *bench) pegmine(ctx context.Context, m mix, players int) (*subject, error) {
	s, err := b.seat(ctx, m, players)
	if err == nil {
		err = b.startBot(ctx, s)
	}
	return s, err
}

// warmed is pegmine after warm.
func (b *bench) warmed(ctx context.Context, m mix, players int) (*subject, error) {
	s, err := b.pegmine(ctx, m, players)
	if err == nil {
		err = s.warm(ctx)
	}
	return s, err
}

// warm brings the players to all stages of their games. A new player takes up to
// three steps to reach a board, and a game about thirty.
func (s *subject) warm(ctx context.Context) error {
	_, err := s.Advance(ctx, func(_ drive.Player, steps int) (bool, error) { return steps >= 3 && rand.IntN(15) == 0, nil })
	return err
}

func (b *bench) floor(ctx context.Context, players int) (_ *subject, err error) {
	if b.floorBinary == "" {
		if b.floorBinary, err = process.Build(ctx, "pegmine/cmd/load/internal/floor", b.Folder); err != nil {
			return nil, err
		}
	}
	s, err := b.newSubject("floor")
	if err != nil {
		return nil, err
	}
	for i := range players {
		s.Players = append(s.Players, &floorPlayer{Client: s.client(i)})
	}
	if err = b.start(ctx, s, b.floorBinary); err == nil {
		_, err = s.Advance(ctx, after(2))
	}
	return s, err
}

// after ends an Advance after so many steps by each player.
func after(n int) func(drive.Player, int) (bool, error) {
	return func(_ drive.Player, steps int) (bool, error) { return steps >= n, nil }
}

// floorPlayer presses the floor's buttons at random.
type floorPlayer struct {
	*standin.Client
	board chat.Message
}

func (p *floorPlayer) Next(context.Context) (player.Step, error) {
	buttons := p.board.Components()
	if len(buttons) == 0 {
		return player.Step{Action: standin.Run("board", nil)}, nil
	}
	return player.Step{Action: standin.Press(p.board, buttons[rand.IntN(len(buttons))])}, nil
}

func (p *floorPlayer) Saw(reply standin.Reply, outcome player.Outcome) {
	if outcome != player.Unanswered {
		p.board = reply.Message
	}
}
