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
	"pegmine/engine"
	"pegmine/internal/e2e/process"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/gateway"
)

// bench sets up what a scenario measures, and clears it away.
type bench struct {
	options
	out      io.Writer
	cleanups []func() error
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
	discord  *standin.Server
	database stock.Database
	db       *sql.DB
}

func (b *bench) newSubject() (*subject, error) {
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
	return &subject{discord: discord}, nil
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
	_, err = bot.Ready(ctx)
	return err
}

// startBot leaves the limit on presses at work, but beyond any player's reach. It waits
// for the tiles, so that their upload is not measured and every board has them.
func (b *bench) startBot(ctx context.Context, s *subject) error {
	if err := b.start(ctx, s, b.Bot, "PEGMINE_DATABASE="+s.database.Name, "PEGMINE_LIMITS_CLICKS_PER_SECOND=1000"); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return s.Bot.AwaitTiles(ctx)
}

// serverSize is how many players share a server.
const serverSize = 20

func (s *subject) client(i int) *standin.Client {
	const firstUser, firstServer chat.ID = 900e15, 800e15
	return s.discord.Client(standin.User{ID: firstUser + chat.ID(i)*stock.PlayerGap},
		standin.Place{GuildID: firstServer + chat.ID(i/serverSize)*stock.PlayerGap})
}

// pegmine starts the bot on an empty database, with players who share out the habits.
func (b *bench) pegmine(ctx context.Context, habits []player.Habit, players int) (*subject, error) {
	s, err := b.newSubject()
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
	if s.db, err = process.Inspect(s.database.Name); err != nil {
		return nil, err
	}
	b.cleanups = append(b.cleanups, s.db.Close)
	for i := range players {
		s.Players = append(s.Players, player.NewRoutine(s.client(i), habits[i%len(habits)], s.db, uint64(i)))
	}
	return s, b.startBot(ctx, s)
}

// warmed is pegmine with its players at all stages of their games.
func (b *bench) warmed(ctx context.Context, habits []player.Habit, players int) (*subject, error) {
	s, err := b.pegmine(ctx, habits, players)
	if err == nil {
		// A new player takes up to three steps to reach a board, and a game about thirty.
		_, err = s.Advance(ctx, func(_ drive.Player, steps int) (bool, error) { return steps >= 3 && rand.IntN(15) == 0, nil })
	}
	return s, err
}

func (b *bench) floor(ctx context.Context, players int) (*subject, error) {
	binary, err := process.Build(ctx, "pegmine/cmd/load/internal/floor", b.Folder)
	if err != nil {
		return nil, err
	}
	s, err := b.newSubject()
	if err != nil {
		return nil, err
	}
	for i := range players {
		s.Players = append(s.Players, &floorPlayer{Client: s.client(i)})
	}
	if err = b.start(ctx, s, binary); err == nil {
		_, err = s.Advance(ctx, after(2))
	}
	return s, err
}

// after ends an Advance after so many steps by each player.
func after(n int) func(drive.Player, int) (bool, error) {
	return func(_ drive.Player, steps int) (bool, error) { return steps >= n, nil }
}

// One move in twenty is typed, and one opening in fifty hits a mine.
const typed, slip = 0.05, 0.02

func pegs(level string) player.Habit {
	return player.Habit{Kind: engine.CodeBreaker, Level: level, Typed: typed}
}

func mines(level string, emojiOnly bool) player.Habit {
	habit := player.Habit{Kind: engine.Minesweeper, Level: level, Typed: typed, Slip: slip}
	if emojiOnly {
		habit.Board = "emoji"
	}
	return habit
}

var (
	// textMix is half of each game. Pictures are turned off for Medium, which is one by
	// default, and for Expert, which would end in one.
	textMix = []player.Habit{
		pegs("easy"), pegs("medium"), pegs("medium"), pegs("hard"), pegs("master-hard"),
		mines("beginner", false), mines("beginner", false), mines("beginner", false), mines("medium", true), mines("expert", true),
	}
	// pictureMix has the levels that are pictures by default.
	pictureMix = []player.Habit{mines("medium", false), mines("medium", false), mines("hard", false)}
)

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
