package pegs

import (
	"errors"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/codebreaker"
	"pegmine/internal/games"
	"pegmine/internal/games/rules"
	"pegmine/render"
)

// The buttons. Each carries the number of the row that it was drawn for, and then:
const (
	verbHole    puzzle.Verb = "hole"    // a hole to choose
	verbClear   puzzle.Verb = "clear"   // a hole to empty
	verbTap     puzzle.Verb = "tap"     // a hole to choose, or to empty if it is chosen
	verbPeg     puzzle.Verb = "peg"     // a colour for the chosen hole
	verbConfirm puzzle.Verb = "confirm" // nothing
	verbCopy    puzzle.Verb = "copy"    // nothing: it opens the copy pane
	verbRow     puzzle.Verb = "row"     // a played row to copy
	verbPick    puzzle.Verb = "pick"    // a played row whose pegs to offer
	verbBack    puzzle.Verb = "back"    // nothing
)

// pane is the set of buttons on show. It is not stored: the next press says what follows.
type pane int

const (
	palette pane = iota
	copyRow
	copyPeg
)

type board struct {
	game    *games.Game
	level   codebreaker.Level
	memo    *puzzle.Memo
	presses puzzle.Presses
	// draft is each player's own on a shared board, so that nobody's peg lands in
	// somebody else's row.
	draft codebreaker.Draft
	// building says that a slot or a colour was pressed, which leaves every button in its place.
	building bool
	pane     pane
	// picked is the played row that copyPeg offers.
	picked codebreaker.Row
}

func newBoard(game *games.Game, memo *puzzle.Memo) puzzle.Board {
	g := &board{game: game, memo: memo, presses: puzzle.PressesOf(game.ID), level: game.View().Code.Level}
	var err error
	if g.draft, err = codebreaker.RestoreDraft(g.level, g.memo.State); err != nil {
		g.draft = codebreaker.NewDraft(g.level)
	}
	return g
}

func (g *board) turns() []codebreaker.Turn { return g.game.View().Code.Turns }

func (g *board) shared() bool { return g.game.Rules.Shared }

func (g *board) Save() { g.memo.State = g.draft.Save() }

// rowNumber is that of the row being built, from 1.
func (g *board) rowNumber() int { return len(g.turns()) + 1 }

func (g *board) Press(t *games.Turn, verb puzzle.Verb, args ui.Args) error {
	// On a shared board a draft outlives the row that somebody else confirmed.
	if args.Int(0) != g.rowNumber() && (!g.shared() || verb == verbConfirm) {
		return nil
	}
	// A peg that is copied from a row carries its place there, and closes that pane.
	g.building = verb == verbHole || verb == verbClear || verb == verbTap || verb == verbPeg && args.Text(2) == ""
	switch n := args.Int(1); verb {
	case verbConfirm:
		return g.play(t, g.draft.Row)
	case verbHole, verbClear, verbTap:
		return g.touchHole(verb, n-1)
	case verbPeg:
		if n < 1 || n > g.level.Colours {
			return ui.ErrUnknown
		}
		g.draft.Place(codebreaker.Peg(n))
	case verbRow, verbPick:
		if n < 1 || n >= g.rowNumber() {
			return ui.ErrUnknown
		}
		if row := g.turns()[n-1].Guess; verb == verbRow {
			g.draft.Copy(row)
		} else {
			g.pane, g.picked = copyPeg, row
		}
	case verbCopy:
		if len(g.turns()) > 0 {
			g.pane = copyRow
		}
	case verbBack:
	default:
		return ui.ErrUnknown
	}
	return nil
}

func (g *board) touchHole(verb puzzle.Verb, hole int) error {
	if hole < 0 || hole >= g.level.Pegs {
		return ui.ErrUnknown
	}
	if verb == verbClear || verb == verbTap && hole == g.draft.Hole {
		g.draft.Row[hole] = codebreaker.Empty
	}
	g.draft.Hole = hole
	return nil
}

func (g *board) play(t *games.Turn, row codebreaker.Row) error {
	switch err := t.Play(rules.Move{Row: row}); {
	case errors.Is(err, codebreaker.ErrEmptyRow):
		return ui.Refuse("refuse.row.empty", nil)
	case errors.Is(err, codebreaker.ErrIncomplete):
		return ui.Refuse("refuse.row.last", nil)
	case err != nil:
		return err
	}
	g.draft = codebreaker.NewDraft(g.level)
	return nil
}

// TakeOver has nothing to do, since the whole board is in view.
func (*board) TakeOver(*games.Turn) {}

// StartTyping has nothing to note: a row means the same whatever others have played.
func (g *board) StartTyping() {}

func (g *board) Type(t *games.Turn, s render.Style, texts puzzle.Texts) (string, error) {
	row, err := parse(s, g.level, texts[guessCommand])
	if err != nil {
		return "", err
	}
	return "", g.play(t, row)
}
