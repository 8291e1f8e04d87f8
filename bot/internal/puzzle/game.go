package puzzle

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/chat"
	"pegmine/engine"
	"pegmine/render"
	"pegmine/store"
)

// Table is a stored game as one player finds it.
type Table struct {
	*store.Game
	// New is a game that has never been saved. It has a Secret only in a round.
	New bool
	// Seats are a co-op game's players, the acting one first, and nil otherwise.
	Seats []store.Seat
	// Made is what a Slow made, when its move is tried again.
	Made []byte
}

// The routes that puzzles put on their own buttons.
const (
	PressRoute  chat.Route = "p"
	ReviewRoute chat.Route = "review"
)

// Verb names what a button of a board does. Like a route, it never changes meaning.
type Verb string

// PressID is the custom_id of a button that ends in Game.Press.
func (t *Table) PressID(verb Verb, args ...string) string {
	return PressRoute.ID(append([]string{chat.IDArg(t.ID), string(verb)}, args...)...)
}

// ReviewID is the custom_id of a button that ends in Game.Review, with these as
// the request's Args.
func (t *Table) ReviewID(args ...string) string {
	return ReviewRoute.ID(append([]string{chat.IDArg(t.ID)}, args...)...)
}

// Game is one game in play. Press and Type run inside a transaction. They return
// the moves that they made, as text to be stored, and change nothing if they
// return an error. A press that no longer applies is no error.
type Game interface {
	Status() engine.Status
	Press(verb Verb, args chat.Args) ([]string, error)
	Type(render.Style, Texts) ([]string, error)
	// StartTyping notes what the player of a shared game sees as their form opens.
	StartTyping()
	Resign()
	// Save writes the game into its Table.
	Save()

	// Draw shows the board. shared ends the row of controls of a running game.
	Draw(s render.Style, shared ...discordgo.MessageComponent) Drawing
	// Advise gives a hint: where to look or, in full, the move and why. It is slow.
	Advise(ctx context.Context, s render.Style, full bool) (Advice, error)

	// Outcome measures a finished game.
	Outcome() Outcome
	// Feats lists what a ranked win earns.
	Feats(store.Result) []store.Achievement
	// Trace shows how a finished game went without giving its secret away. It may be empty.
	Trace() string
	// Review analyses a finished game. It is slow.
	Review(ctx context.Context, r *chat.Request, moves []store.Move) (chat.Screen, error)
}

// Drawing is a puzzle's share of a board's message.
type Drawing struct {
	// Status goes above the board, and Legend in small print below it.
	Status, Board string
	Legend        []string
	// Notes go in a card, where they do not count against the board's emoji.
	Notes []string
	Rows  []chat.Row
	File  *chat.File
}

// Advice is a hint, and the press, if any, that brings its place into view.
type Advice struct {
	Text string
	Verb Verb
	Args chat.Args
}

// Outcome is a puzzle's share of a result.
type Outcome struct {
	Turns, Effort int
	// Walkover is a win that took no play.
	Walkover bool
}

// Slow is returned by a move that needs something too slow to make inside a
// transaction. The move is tried again with the result in Table.Made.
type Slow struct {
	Make func(context.Context) ([]byte, error)
	// Heavy work may take seconds, so it defers and waits for the pool.
	Heavy bool
}

func (*Slow) Error() string { return "the move needs slow work first" }
