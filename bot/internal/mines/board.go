package mines

import (
	"errors"
	"fmt"
	"slices"

	"pegmine/bot/internal/pad"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/minesweeper"
	"pegmine/internal/games"
	"pegmine/internal/games/rules"
	"pegmine/locales"
	"pegmine/store"
)

// The buttons, and what each carries. A cell's button carries the cell, and has
// its minesweeper.Action for a verb unless it is one of the first four.
const (
	verbFirst      puzzle.Verb = "first"   // a cell that was promised to be safe, as the first to open
	verbTap        puzzle.Verb = "tap"     // a hidden cell of a shared board, dug or flagged by the player's own mode
	verbFlagged    puzzle.Verb = "flagged" // a flagged cell, which only a shared board's flag mode unflags
	verbFlagAround puzzle.Verb = "around"  // a number whose closed neighbours are all mines
	verbMode       puzzle.Verb = "mode"    // whether to flag from now on
	verbOwnMode    puzzle.Verb = "own"     // how many switches a shared board had seen
	verbEdge       puzzle.Verb = "edge"    // nothing
	verbMove       puzzle.Verb = "move"    // nothing: it opens the Move pane
	verbArea       puzzle.Verb = "area"    // the first and the last cell of an area to choose within
	verbColumns    puzzle.Verb = "columns" // the pad's first cell, with its rows still to be chosen
	verbPad        puzzle.Verb = "pad"     // the pad's first cell
	verbStep       puzzle.Verb = "step"    // an arrow
	verbZoom       puzzle.Verb = "zoom"    // whether to show the close-up
	verbBack       puzzle.Verb = "back"    // nothing
)

type board struct {
	controls
	game    *games.Game
	memo    *puzzle.Memo
	presses puzzle.Presses
	level   minesweeper.Level
	// choosing is the area that the Move pane offers, if that is open. It is not
	// stored: the next press says what follows.
	choosing *minesweeper.Area
	pressed  puzzle.Verb
	// before is what the cells' buttons showed, if one of that pane was pressed.
	before struct {
		minesweeper.View
		pad minesweeper.Area
	}
}

func newBoard(game *games.Game, memo *puzzle.Memo) puzzle.Board {
	g := &board{game: game, memo: memo, presses: puzzle.PressesOf(game.ID), level: rules.FieldLevel(game.Board)}
	var restored bool
	if g.controls, restored = restoreControls(g.level, *g.savedControls()); !restored {
		centre := rules.Centre(g.level)
		g.controls = controls{pad: pad.Around(g.level, centre), last: centre}
		// A round begins with its centre open, and practice with its first opening made.
		if game.Round != 0 || game.Mode == store.Practice {
			g.follow()
		}
	}
	g.flagMode = g.flagMode && !game.Rules.Shared
	return g
}

// savedControls are everybody's on a shared board, which has one pad.
func (g *board) savedControls() *[]byte {
	if g.game.Rules.Shared {
		return &g.game.Controls
	}
	return &g.memo.State
}

func (g *board) Save() { *g.savedControls() = g.save() }

func (g *board) view() minesweeper.View { return g.game.View().Field.View }

func (g *board) cell(text string) (minesweeper.Cell, bool) {
	c, ok := minesweeper.ParseCell(text)
	return c, ok && g.level.Area().Contains(c)
}

func (g *board) TakeOver(t *games.Turn) {
	g.last = t.Given[len(t.Given)-1].Cell // the first opening is always given
	g.pad = pad.Around(g.level, g.last)
	if g.follow(); t.Mistake != nil {
		g.pad = pad.Around(g.level, t.Mistake.Cell)
	}
}

func (g *board) follow() {
	if !g.game.Over() {
		g.pad = pad.Follow(g.view(), g.pad, g.last)
	}
}

// seats are the memos of a shared board's players.
func (g *board) seats() []puzzle.Memo {
	memos := make([]puzzle.Memo, len(g.game.Seats))
	for i, seat := range g.game.Seats {
		memos[i] = puzzle.ReadMemo(seat.Controls)
	}
	return memos
}

// switches is how often anybody has switched their mode on a shared board.
func (g *board) switches() (n int) {
	for _, memo := range g.seats() {
		n = max(n, memo.Switched)
	}
	return n
}

func (g *board) setMode(flag bool) {
	if flag = flag && g.game.Begun(); g.game.Rules.Shared {
		g.memo.Flagging, g.memo.Switched = flag, g.switches()+1
	} else {
		g.flagMode = flag
	}
}

func (g *board) Press(t *games.Turn, verb puzzle.Verb, args ui.Args) error {
	switch g.pressed = verb; verb {
	case verbMove, verbArea, verbColumns, verbPad, verbStep, verbZoom:
		return g.pressMove(verb, args)
	case verbBack:
		return nil
	}
	if t.Begun() {
		g.before.View, g.before.pad = g.view(), g.pad
	}
	switch cell, onCell := g.cell(args.Text(0)); {
	case verb == verbMode:
		g.setMode(args.Bool(0))
	case verb == verbOwnMode:
		// A button from before the player's last switch is that press again.
		if args.Int(0) >= g.memo.Switched {
			g.setMode(!g.memo.Flagging)
		}
	case verb == verbEdge:
		g.pad = pad.NextEdge(g.view(), g.pad)
	case onCell:
		return g.pressCell(t, verb, cell)
	default:
		return ui.ErrUnknown
	}
	return nil
}

func (g *board) pressCell(t *games.Turn, verb puzzle.Verb, cell minesweeper.Cell) error {
	v, action, flagging := g.view(), minesweeper.Action(verb), g.memo.Flagging
	cells := []minesweeper.Cell{cell}
	switch {
	case verb == verbFirst && !t.Begun(), verb == verbTap && !flagging:
		action = minesweeper.Open
	case verb == verbTap:
		action = minesweeper.Flag
	case verb == verbFlagged && flagging:
		action = minesweeper.Unflag
	case verb == verbFlagged && v.At(cell) == minesweeper.Flagged:
		return refuse(v, cell, minesweeper.ErrFlagged)
	case (verb == verbFlagAround || action == minesweeper.Chord && flagging) && allMines(v, cell):
		action, cells = minesweeper.Flag, slices.Collect(g.level.Around(cell).Cells())
	case verb == verbFirst, verb == verbFlagged, verb == verbFlagAround:
		return nil
	case action != minesweeper.Open && action != minesweeper.Flag && action != minesweeper.Unflag && action != minesweeper.Chord:
		return ui.ErrUnknown
	}
	moves := make([]minesweeper.Move, len(cells))
	for i, c := range cells {
		moves[i] = minesweeper.Move{Action: action, Cell: c}
	}
	// Only a chord with the wrong flags is the player's mistake. Any other
	// refusal comes from a button that was drawn for an earlier board.
	if err := g.play(t, moves...); errors.Is(err, minesweeper.ErrFlagCount) {
		return refuse(v, cell, err)
	} else if refusals[err] == "" {
		return err
	}
	return nil
}

// allMines reports whether a number has just as many closed neighbours as its value.
func allMines(v minesweeper.View, c minesweeper.Cell) bool {
	return v.At(c).Number() && v.Beside(c, minesweeper.Hidden)+v.Beside(c, minesweeper.Flagged) == int(v.At(c))
}

// play makes moves in order until the game ends or a life is lost, and skips those that
// a cascade has overtaken. It returns an error only if none was made.
func (g *board) play(t *games.Turn, moves ...minesweeper.Move) (err error) {
	var made bool
	lives := t.Lives()
	for _, m := range moves {
		suspects := g.suspects(m)
		if err = t.Play(rules.Move{Move: m}); err == nil {
			if g.last, made = m.Cell, true; t.Lives() < lives {
				if i := slices.IndexFunc(suspects, g.exploded); i >= 0 {
					g.last = suspects[i]
				}
				break
			}
		} else if !t.Begun() || errors.Is(err, games.TooManyMoves) {
			return err
		}
	}
	if !made {
		return err
	}
	g.follow()
	return nil
}

// suspects are the cells that a chord is about to open on a board with spare lives, where
// the mine that it sets off could not afterwards be told from an older one.
func (g *board) suspects(m minesweeper.Move) []minesweeper.Cell {
	if m.Action != minesweeper.Chord || !g.game.Rules.Shared {
		return nil
	}
	return slices.DeleteFunc(slices.Collect(g.level.Around(m.Cell).Cells()), g.exploded)
}

func (g *board) exploded(c minesweeper.Cell) bool { return g.view().At(c) == minesweeper.Exploded }

var refusals = map[error]locales.Key{
	minesweeper.ErrFlagged:    "refuse.cell.flagged",
	minesweeper.ErrFlagCount:  "refuse.cell.chord",
	minesweeper.ErrNotStarted: "refuse.cell.early",
	minesweeper.ErrNoEffect:   "refuse.cell.done",
}

func refuse(v minesweeper.View, c minesweeper.Cell, err error) error {
	key, ok := refusals[err]
	if !ok {
		return err
	}
	return ui.Refuse(key, locales.Vars{"Cell": c.String(), "Number": fmt.Sprint(v.At(c)), "Flags": fmt.Sprint(v.Beside(c, minesweeper.Flagged))})
}
