package player

import (
	"context"
	"database/sql"
	"math/rand/v2"
	"strings"

	"pegmine/engine"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// Habit is what a player plays, and how.
type Habit struct {
	Kind  engine.Kind
	Level string
	// Daily starts with the daily puzzle, whose level must be Level.
	Daily bool
	// Board, if set, is the style of minefield to choose in /settings, such as "emoji".
	Board string
	// Slip is the chance that an opening hits a mine, and Typed that a move is typed.
	Slip, Typed float64
}

// Step is one thing that a player does.
type Step struct {
	Action standin.Action
	// Game is 0 unless the step is on a running board.
	Game chat.ID
	// Move is the move that the step makes, as it is stored. Instead it may add
	// Peg to the row being built, or Confirm that row.
	Move, Peg string
	Confirm   bool
}

// Routine has a player play game after game by the buttons, one step at a time, and
// carry on through outages. It reads each secret in the database, so that winning takes
// no solver's CPU. It is not safe for concurrent use.
type Routine struct {
	*standin.Client
	// Message is the last answer, and zero if that may be out of date.
	Message chat.Message

	habit  Habit
	db     *sql.DB
	random *rand.Rand
	// begun says that a bare command now leads to the right level.
	begun bool

	game   chat.ID
	secret []byte
	// row is the one being built, and wandered counts presses in search of a cell.
	row      []byte
	wandered int
	// buttons is kept only for its room.
	buttons []Control
}

// NewRoutine seats a player with a habit.
func NewRoutine(client *standin.Client, habit Habit, db *sql.DB, seed uint64) *Routine {
	return &Routine{Client: client, habit: habit, db: db, random: rand.New(rand.NewPCG(seed, 0))}
}

// Game is the running game that the player is looking at, or 0.
func (p *Routine) Game() chat.ID { return GameOf(p.Message) }

func (p *Routine) chance(of float64) bool { return p.random.Float64() < of }

func (p *Routine) pressing(c Control) standin.Action { return Unhurried(p.Message, c) }

// Unhurried presses a button without the stamp that guards it against a double tap. A simulated
// player is quicker than any person, and would be ignored and wait for an edit that never comes.
func Unhurried(m chat.Message, c Control) standin.Action {
	if id, _, stamped := strings.Cut(c.CustomID, ":@"); stamped {
		return standin.ForgePress(m, id)
	}
	return standin.Press(m, c.Component)
}

// Next chooses a step, whose result must go to Saw before the next.
func (p *Routine) Next(ctx context.Context) (step Step, err error) {
	game := p.Game()
	if game == 0 {
		return Step{Action: p.between()}, nil
	}
	if game != p.game || len(p.secret) == 0 {
		stored, err := Peek(ctx, p.db, game)
		if err != nil {
			return step, err
		}
		p.game, p.secret, p.row = game, stored.Secret, nil
	}
	p.buttons = appendControls(p.buttons[:0], p.Message, func(c Control) bool { return !c.Disabled })
	if p.habit.Kind == engine.CodeBreaker {
		step = p.breakCode(p.buttons)
	} else {
		step, err = p.sweep(ctx, p.buttons)
	}
	step.Game = game
	return step, err
}

// browsing is the chance of a look at the statistics after a game, and as much of one at the leaderboard.
const browsing = 0.1

// between leads from any other screen to a board.
func (p *Routine) between() standin.Action {
	kind := string(p.habit.Kind)
	if p.habit.Board != "" {
		if menu, ok := Find(p.Message, "set board"); ok {
			return standin.Pick(p.Message, menu.Component, p.habit.Board)
		}
		return standin.Run("settings", nil)
	}
	if p.habit.Daily {
		if play, ok := Find(p.Message, "day"); ok {
			return p.pressing(play)
		}
		return standin.Run("daily", standin.Args{"game": kind})
	}
	again, ended := Find(p.Message, "again")
	switch luck := p.random.Float64(); {
	case ended && luck < browsing:
		return standin.Run("stats", nil)
	case ended && luck < 2*browsing:
		return standin.Run("leaderboard", nil)
	case ended:
		return p.pressing(again)
	case p.begun:
		return standin.Run(kind, nil)
	}
	return standin.Run(kind, standin.Args{"level": p.habit.Level})
}

// Saw takes a step's answer, and what came of it.
func (p *Routine) Saw(reply standin.Reply, outcome Outcome) {
	switch outcome {
	case Shown:
		p.look(reply.Last())
	case Busy, NotSaved: // the board stands
	default:
		p.Message = chat.Message{}
	}
}

func (p *Routine) look(m chat.Message) {
	if _, chosen := Find(p.Message, "set board"); chosen {
		p.habit.Board = ""
	}
	if p.habit.Daily {
		_, done := Find(m, "share")
		p.habit.Daily = !done
	}
	p.Message = m
	p.begun = p.begun || !p.habit.Daily && p.Game() != 0
}

// Outcome is what a player learns of a step.
type Outcome string

// The outcomes.
const (
	// Shown is an answer that shows the step done.
	Shown Outcome = "shown"
	// Busy and NotSaved promise that nothing has changed.
	Busy     Outcome = "busy"
	NotSaved Outcome = "not saved"
	// Unsure and Unanswered leave open whether the step was taken.
	Unsure     Outcome = "unsure"
	Unanswered Outcome = "unanswered"
	// Damaged says that the game is lost to damage.
	Damaged Outcome = "damaged"
	// Refused is any other notice. A simulated player does nothing to deserve one.
	Refused Outcome = "refused"
)
