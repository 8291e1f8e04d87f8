package mines

import (
	"errors"
	"fmt"

	"pegmine/bot/internal/pad"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/minesweeper"
	"pegmine/internal/games"
	"pegmine/internal/games/rules"
	"pegmine/locales"
)

// The buttons. A cell's button has its minesweeper.Action for a verb, and carries the cell.
const (
	verbFirst   puzzle.Verb = "first"   // a cell that was promised to be safe, as the first to open
	verbFlagged puzzle.Verb = "flagged" // a flagged cell in dig mode, which nothing opens
	verbMode    puzzle.Verb = "mode"    // whether to flag from now on
	verbEdge    puzzle.Verb = "edge"    // nothing
	verbMove    puzzle.Verb = "move"    // nothing: it opens the move pane
	verbColumns puzzle.Verb = "columns" // the pad's first cell, with its rows still to be chosen
	verbPad     puzzle.Verb = "pad"     // the pad's first cell
	verbBack    puzzle.Verb = "back"    // nothing
)

// pane is the set of buttons on show. It is not stored: the next press says what follows.
type pane int

const (
	cellPane pane = iota
	movePane
	rowsPane
)

type board struct {
	controls
	game  *games.Game
	level minesweeper.Level
	pane  pane
	rings []minesweeper.Cell
}

func newBoard(game *games.Game) puzzle.Board {
	g, restored := &board{game: game, level: rules.FieldLevel(game.Board)}, false
	if g.controls, restored = restoreControls(g.level, game.Controls); !restored {
		centre := rules.Centre(g.level)
		g.controls = controls{pad: pad.Around(g.level, centre), last: centre}
		// A round begins with its centre open.
		if game.Round != 0 {
			g.follow()
		}
	}
	return g
}

func (g *board) follow() {
	if !g.game.Over() {
		g.pad = pad.Follow(g.view(), g.pad, g.last)
	}
}

func (g *board) view() minesweeper.View { return g.game.View().Field.View }

func (g *board) Save() { g.game.Controls = g.save() }

func (g *board) Press(t *games.Turn, verb puzzle.Verb, args ui.Args) error {
	switch verb {
	case verbMode:
		g.flagMode = args.Bool(0) && g.game.Begun()
	case verbEdge:
		g.pad = pad.NextEdge(g.view(), g.pad)
	case verbMove:
		g.pane = movePane
	case verbBack:
	default:
		cell, ok := g.cell(args.Text(0))
		if !ok {
			return ui.ErrUnknown
		}
		return g.pressCell(t, verb, cell)
	}
	return nil
}

func (g *board) cell(text string) (minesweeper.Cell, bool) {
	c, ok := minesweeper.ParseCell(text)
	return c, ok && g.level.Area().Contains(c)
}

func (g *board) pressCell(t *games.Turn, verb puzzle.Verb, cell minesweeper.Cell) error {
	switch action := minesweeper.Action(verb); {
	case action == minesweeper.Open, action == minesweeper.Flag, action == minesweeper.Unflag, action == minesweeper.Chord:
		// Only a chord with the wrong flags is the player's mistake. Any other
		// refusal comes from a button that was drawn for an earlier board.
		if err := g.play(t, minesweeper.Move{Action: action, Cell: cell}); errors.Is(err, minesweeper.ErrFlagCount) {
			return refuse(g.view(), cell, err)
		} else if refusals[err] == "" {
			return err
		}
	case verb == verbFlagged && g.view().At(cell) == minesweeper.Flagged:
		return refuse(g.view(), cell, minesweeper.ErrFlagged)
	case verb == verbFirst && !g.game.Begun():
		return g.play(t, minesweeper.Move{Action: minesweeper.Open, Cell: cell})
	case verb == verbFlagged, verb == verbFirst:
	case verb == verbColumns:
		g.pad, g.pane = pad.At(g.level, cell), rowsPane
	case verb == verbPad:
		g.pad = pad.At(g.level, cell)
	default:
		return ui.ErrUnknown
	}
	return nil
}

// play makes moves in order until the game ends, and skips those that a cascade
// has overtaken. It returns an error only if none was made.
func (g *board) play(t *games.Turn, moves ...minesweeper.Move) (err error) {
	var made bool
	for _, m := range moves {
		if err = t.Play(rules.Move{Move: m}); err == nil {
			g.last, made = m.Cell, true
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
