package main

import (
	"context"
	"math/rand/v2"

	"pegmine/engine"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// One move in twenty is typed, and one opening in fifty hits a mine.
const typed, slip = 0.05, 0.02

func pegs(level string) player.Habit {
	return player.Habit{Kind: engine.CodeBreaker, Level: level, Typed: typed}
}

func mines(level string, emojiOnly bool) player.Habit {
	return player.Habit{Kind: engine.Minesweeper, Level: level, EmojiOnly: emojiOnly, Typed: typed, Slip: slip}
}

var (
	// textMix is half of each game. Its larger minefields have their pictures turned off.
	textMix = []player.Habit{
		pegs("easy"), pegs("medium"), pegs("medium"), pegs("hard"), pegs("master-hard"),
		mines("beginner", false), mines("beginner", false), mines("beginner", false), mines("medium", true), mines("expert", true),
	}
	// pictureMix gets a picture with every press.
	pictureMix = []player.Habit{mines("medium", false), mines("medium", false), mines("hard", false), mines("expert", false)}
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
