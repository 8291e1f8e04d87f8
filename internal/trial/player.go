package trial

import (
	"context"
	"math/rand/v2"

	"pegmine/engine"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/store"
)

// Habit is what a player plays, and how.
type Habit struct {
	Kind  engine.Kind
	Level string
	// Daily starts with the daily puzzle, whose level must be Level.
	Daily bool
	// EmojiOnly turns the pictures of large boards off in /settings.
	EmojiOnly bool
	// Slip is the chance that an opening hits a mine, and Typed that a move is typed.
	Slip, Typed float64
}

// Step is one thing that a player does.
type Step struct {
	Action standin.Action
	// Game is 0 unless the step is on a running board.
	Game store.ID
	// Move is the move that the step makes, as it is stored. Instead it may add
	// Peg to the row being built, or Confirm that row.
	Move, Peg string
	Confirm   bool
}

// Player plays game after game by the buttons that they are shown. They read
// each secret in the database, so that winning takes no solver's CPU. A player
// is not safe for concurrent use.
type Player struct {
	*standin.Client
	habit  Habit
	db     Database
	random *rand.Rand

	// screen is the last answer, and zero if that may be out of date.
	screen chat.Message
	// begun says that a bare command now leads to the right level.
	begun bool

	game   store.ID
	secret []byte
	// row is the one being built, and wandered counts presses in search of a cell.
	row      []byte
	wandered int
}

// NewPlayer seats a player.
func NewPlayer(client *standin.Client, habit Habit, db Database, seed uint64) *Player {
	return &Player{Client: client, habit: habit, db: db, random: rand.New(rand.NewPCG(seed, 0))}
}

// Game is the running game that the player is looking at, or 0.
func (p *Player) Game() store.ID { return GameOf(p.screen) }

func (p *Player) chance(of float64) bool { return p.random.Float64() < of }

func (p *Player) press(c chat.Component) standin.Action { return standin.Press(p.screen, c) }

// Next chooses a step, whose result must go to Saw before the next.
func (p *Player) Next(ctx context.Context) (step Step, err error) {
	game, buttons := controls(p.screen)
	if game == 0 {
		return Step{Action: p.between()}, nil
	}
	if game != p.game || len(p.secret) == 0 {
		if p.secret, err = p.db.Secret(ctx, game); err != nil {
			return step, err
		}
		p.game, p.row = game, nil
	}
	if p.habit.Kind == engine.CodeBreaker {
		step = p.breakCode(buttons)
	} else {
		step, err = p.sweep(ctx, buttons)
	}
	step.Game = game
	return step, err
}

// browsing is the chance of a look at the statistics after a game, and as much of one at the leaderboard.
const browsing = 0.1

// between leads from any other screen to a board.
func (p *Player) between() standin.Action {
	kind := string(p.habit.Kind)
	if p.habit.EmojiOnly {
		if menu, ok := Routed(p.screen, "set:board:"); ok {
			return standin.Pick(p.screen, menu, "emoji")
		}
		return standin.Run("settings", nil)
	}
	if p.habit.Daily {
		if play, ok := Routed(p.screen, "day:"); ok {
			return p.press(play)
		}
		return standin.Run("daily", standin.Args{"game": kind})
	}
	again, ended := Routed(p.screen, "again:")
	switch luck := p.random.Float64(); {
	case ended && luck < browsing:
		return standin.Run("stats", nil)
	case ended && luck < 2*browsing:
		return standin.Run("leaderboard", nil)
	case ended:
		return p.press(again)
	case p.begun:
		return standin.Run(kind, nil)
	}
	return standin.Run(kind, standin.Args{"level": p.habit.Level})
}

// Saw takes the result of waiting for a step's answer.
func (p *Player) Saw(reply standin.Reply, err error) Outcome {
	outcome := Judge(reply, err)
	switch outcome {
	case Shown:
		p.look(reply.Last())
	case Busy, NotSaved: // the board stands
	default:
		p.screen = chat.Message{}
	}
	return outcome
}

func (p *Player) look(m chat.Message) {
	if _, set := Routed(p.screen, "set:board:"); set {
		p.habit.EmojiOnly = false
	}
	if _, done := Routed(m, "share:"); done {
		p.habit.Daily = false
	}
	p.screen = m
	p.begun = p.begun || !p.habit.Daily && p.Game() != 0
}
