package puzzle

import (
	"errors"

	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/internal/games/rules"
	"pegmine/render"
	"pegmine/store"
)

// The routes that puzzles put on their own buttons.
const (
	PressRoute  ui.Route = "p"
	ReviewRoute ui.Route = "review"
	// PracticeRoute carries a finished game, and the number of the move to find again or 0.
	PracticeRoute ui.Route = "practice"
)

// Verb names what a button of a board does. Like a route, it never changes meaning.
type Verb string

// Presses makes the custom_ids of one game's buttons that end in Board.Press.
type Presses struct{ start ui.Route }

// PressesOf writes the game's id once, as a board has 25 buttons.
func PressesOf(game store.ID) Presses { return Presses{ui.Route(PressRoute.ID(ui.IDArg(game)))} }

// ID is the custom_id of one button.
func (p Presses) ID(verb Verb, args ...string) string {
	// The spare room keeps the list off the heap.
	return p.start.ID(append(append(make([]string, 0, 8), string(verb)), args...)...)
}

// ReviewID is the custom_id of a button that ends in Pages.Review, with these as its Page.
func ReviewID(game store.ID, args ...string) string {
	return ReviewRoute.ID(append([]string{ui.IDArg(game)}, args...)...)
}

// ErrTelling is joined to a refusal that tells something of the board.
var ErrTelling = errors.New("the refusal tells of the board")

// Board is a game with the state of its buttons, such as the pad. The methods
// that take a turn run inside the core's transaction.
type Board interface {
	// Press ignores a press that no longer applies.
	Press(t *games.Turn, verb Verb, args ui.Args) error
	// Type plays typed text. Its note names any part that was not played.
	Type(*games.Turn, render.Style, Texts) (note string, err error)
	// StartTyping notes what the player of a shared game sees as their form opens.
	StartTyping()
	// Save writes the state of the buttons into the memo, or into a shared game.
	Save()
	// TakeOver sets the buttons up for practice, after the turn's Given moves and at its Mistake.
	TakeOver(*games.Turn)
	// Focus is where the next hint should look.
	Focus() rules.Focus
	// These three are for the memo's hint: whether it has yet to be used, bringing
	// its place into view, and its words.
	HintStands() bool
	PointAtHint()
	HintText(render.Style) string
	Draw(render.Style, *Toolbar) Drawing
}

// Drawing is a puzzle's share of a board's message.
type Drawing struct {
	// Status goes above the board, and Legend in small print below it.
	Status, Board string
	Legend        []string
	// Notes go with the status, where they do not count against the board's emoji.
	Notes []string
	Rows  []ui.Row
	// Choosing says that the buttons ask a question, which a hint would crowd out.
	Choosing bool
	File     *ui.File
	// Tall says that the picture leaves a phone no room for the key to the buttons.
	Tall bool
}
