package mines

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/pad"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/locales"
	"pegmine/store"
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
	verbPoint   puzzle.Verb = "point"   // a cell to bring onto the pad, and the cells to ring
	verbBack    puzzle.Verb = "back"    // nothing
)

// pane is the set of buttons on show. It is not stored: the next press says what follows.
type pane int

const (
	cellPane pane = iota
	movePane
	rowsPane
)

type game struct {
	*minesweeper.Game
	controls
	logic logic
	table *puzzle.Table
	level minesweeper.Level
	pane  pane
	rings []minesweeper.Cell
	// seen is the view, kept until the next move.
	seen minesweeper.View
}

func (p logic) Open(t *puzzle.Table) (_ puzzle.Game, err error) {
	l := levelOf(t.Board)
	g := &game{logic: p, table: t, level: l, controls: controls{pad: pad.Around(l, centre(l)), last: centre(l)}}
	switch {
	case !t.New:
		if g.Game, err = minesweeper.Restore(l, t.Secret, t.Position); err == nil {
			g.controls, err = restoreControls(l, t.Controls)
		}
		if err == nil && g.Started() != (t.Moves > 0 || t.Round != 0) {
			err = fmt.Errorf("%w: the moves disagree with the position", engine.ErrDamaged)
		}
	case t.Round != 0:
		if g.Game, err = opened(l, t.Secret); err == nil {
			g.pad = pad.Follow(g.view(), g.pad, g.last)
		}
	default:
		g.Game = minesweeper.New(l)
	}
	return g, err
}

func (g *game) view() minesweeper.View {
	if g.seen.Faces == nil {
		g.seen = g.View()
	}
	return g.seen
}

func (g *game) Resign() {
	g.Game.Resign()
	g.seen = minesweeper.View{}
}

func (g *game) Save() {
	g.table.Secret, g.table.Position = g.Game.Save()
	g.table.Controls = saveControls(g.controls)
}

func (g *game) Press(verb puzzle.Verb, args chat.Args) ([]string, error) {
	switch verb {
	case verbMode:
		g.flagMode = args.Bool(0) && g.Started()
	case verbEdge:
		g.pad = pad.NextEdge(g.view(), g.pad)
	case verbMove:
		g.pane = movePane
	case verbBack:
	default:
		cell, ok := g.cell(args.Text(0))
		if !ok {
			return nil, chat.ErrUnknown
		}
		return g.pressCell(verb, cell, args.From(1))
	}
	return nil, nil
}

func (g *game) cell(text string) (minesweeper.Cell, bool) {
	c, ok := minesweeper.ParseCell(text)
	return c, ok && g.level.Area().Contains(c)
}

func (g *game) pressCell(verb puzzle.Verb, cell minesweeper.Cell, rest chat.Args) ([]string, error) {
	switch action := minesweeper.Action(verb); {
	case action == minesweeper.Open, action == minesweeper.Flag, action == minesweeper.Unflag, action == minesweeper.Chord:
		made, err := g.play(minesweeper.Move{Action: action, Cell: cell})
		// Only a chord with the wrong flags is the player's mistake. Any other
		// refusal comes from a button that was drawn for an earlier board.
		if errors.Is(err, minesweeper.ErrFlagCount) {
			return nil, refuse(g.view(), cell, err)
		}
		if _, slow := errors.AsType[*puzzle.Slow](err); slow {
			return nil, err
		}
		return made, nil
	case verb == verbFlagged && g.view().At(cell) == minesweeper.Flagged:
		return nil, refuse(g.view(), cell, minesweeper.ErrFlagged)
	case verb == verbFirst && !g.Started():
		return g.play(minesweeper.Move{Action: minesweeper.Open, Cell: cell})
	case verb == verbFlagged, verb == verbFirst:
	case verb == verbColumns:
		g.pad, g.pane = pad.At(g.level, cell), rowsPane
	case verb == verbPad:
		g.pad = pad.At(g.level, cell)
	case verb == verbPoint:
		g.pad = pad.Around(g.level, cell)
		for _, text := range rest {
			if ring, ok := g.cell(text); ok {
				g.rings = append(g.rings, ring)
			}
		}
	default:
		return nil, chat.ErrUnknown
	}
	return nil, nil
}

// play makes moves in order until the game ends, and skips those that a cascade
// has overtaken. It returns an error only if none was made.
func (g *game) play(moves ...minesweeper.Move) (made []string, err error) {
	for _, m := range moves {
		if g.Started() {
			err = g.Play(m)
		} else if err = g.start(m); err != nil {
			return nil, err
		}
		if err == nil {
			made = append(made, string(m.Action)+" "+m.Cell.String())
			g.last, g.everFlagged = m.Cell, g.everFlagged || m.Action == minesweeper.Flag
		}
	}
	if made == nil {
		return nil, err
	}
	g.seen = minesweeper.View{}
	if g.Status() == engine.Running {
		g.pad = pad.Follow(g.view(), g.pad, g.last)
	}
	return made, nil
}

func (g *game) start(m minesweeper.Move) error {
	switch l := g.level; {
	case m.Action != minesweeper.Open:
		return minesweeper.ErrNotStarted
	case !g.table.NoGuess:
		return g.Start(minesweeper.Lay(l, m.Cell, g.logic.random()), m.Cell)
	case g.table.Made == nil:
		return &puzzle.Slow{Heavy: !l.Standard(), Make: func(ctx context.Context) ([]byte, error) { return g.logic.layNoGuess(ctx, l, m.Cell) }}
	}
	return g.Start(g.table.Made, m.Cell)
}

// history reads the stored moves back, with a round's first opening in front.
func (g *game) history(stored []store.Move) ([]minesweeper.Move, error) {
	var moves []minesweeper.Move
	if g.table.Round != 0 {
		moves = append(moves, minesweeper.Move{Action: minesweeper.Open, Cell: centre(g.level)})
	}
	for _, m := range stored {
		action, text, _ := strings.Cut(m.Text, " ")
		cell, ok := g.cell(text)
		if !ok {
			return nil, fmt.Errorf("%w: move %d", engine.ErrDamaged, m.Number)
		}
		moves = append(moves, minesweeper.Move{Action: minesweeper.Action(action), Cell: cell})
	}
	return moves, nil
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
	return chat.Refuse(key, locales.Vars{"Cell": c.String(), "Number": fmt.Sprint(v.At(c)), "Flags": fmt.Sprint(v.Beside(c, minesweeper.Flagged))})
}

func (g *game) Outcome() puzzle.Outcome {
	return puzzle.Outcome{Effort: g.ThreeBV(), Walkover: g.Status() == engine.Won && g.table.Moves == 1 && g.table.Round == 0}
}

func (g *game) Feats(result store.Result) []store.Achievement {
	var feats []store.Achievement
	if !g.everFlagged {
		feats = append(feats, featNoFlag)
	}
	if g.level.ID == "marathon" {
		feats = append(feats, featMarathon)
	}
	if !result.Score.Paused && result.Score.Elapsed.Duration() < time.Minute {
		feats = append(feats, featMinute)
	}
	return feats
}

func (g *game) Trace() string { return "" }
