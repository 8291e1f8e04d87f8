package pegs

import (
	"errors"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine/codebreaker"
	"pegmine/render"
	"pegmine/store"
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

type game struct {
	*codebreaker.Game
	table *puzzle.Table
	level codebreaker.Level
	draft codebreaker.Draft
	pane  pane
	// picked is the played row that copyPeg offers.
	picked codebreaker.Row
}

func (p logic) Open(t *puzzle.Table) (_ puzzle.Game, err error) {
	g := &game{table: t, level: levelOf(t.Board)}
	if t.New && t.Round == 0 {
		g.Game, err = codebreaker.New(g.level, codebreaker.DrawCode(g.level, p.random()))
	} else {
		g.Game, err = codebreaker.Restore(g.level, t.Secret, t.Position)
	}
	if err != nil {
		return nil, err
	}
	g.draft, err = codebreaker.RestoreDraft(g.level, *g.savedDraft())
	return g, err
}

func (g *game) shared() bool { return g.table.Seats != nil }

// savedDraft is each player's own on a shared board, so that nobody's peg lands
// in somebody else's row.
func (g *game) savedDraft() *[]byte {
	if g.shared() {
		return &g.table.Seats[0].Controls
	}
	return &g.table.Controls
}

func (g *game) Save() {
	g.table.Secret, g.table.Position = g.Game.Save()
	*g.savedDraft() = g.draft.Save()
}

// rowNumber is that of the row being built, from 1.
func (g *game) rowNumber() int { return len(g.Turns()) + 1 }

func (g *game) Press(verb puzzle.Verb, args chat.Args) ([]string, error) {
	// On a shared board a draft outlives the row that somebody else confirmed.
	if args.Int(0) != g.rowNumber() && (!g.shared() || verb == verbConfirm) {
		return nil, nil
	}
	switch n := args.Int(1); verb {
	case verbConfirm:
		return g.play(g.draft.Row)
	case verbHole, verbClear, verbTap:
		return nil, g.touchHole(verb, n-1)
	case verbPeg:
		if n < 1 || n > g.level.Colours {
			return nil, chat.ErrUnknown
		}
		g.draft.Place(codebreaker.Peg(n))
	case verbRow, verbPick:
		if n < 1 || n >= g.rowNumber() {
			return nil, chat.ErrUnknown
		}
		if row := g.Turns()[n-1].Guess; verb == verbRow {
			g.draft.Copy(row)
		} else {
			g.pane, g.picked = copyPeg, row
		}
	case verbCopy:
		if len(g.Turns()) > 0 {
			g.pane = copyRow
		}
	case verbBack:
	default:
		return nil, chat.ErrUnknown
	}
	return nil, nil
}

func (g *game) touchHole(verb puzzle.Verb, hole int) error {
	if hole < 0 || hole >= g.level.Pegs {
		return chat.ErrUnknown
	}
	if verb == verbClear || verb == verbTap && hole == g.draft.Hole {
		g.draft.Row[hole] = codebreaker.Empty
	}
	g.draft.Hole = hole
	return nil
}

func (g *game) play(row codebreaker.Row) ([]string, error) {
	switch err := g.Play(row); {
	case errors.Is(err, codebreaker.ErrEmptyRow):
		return nil, chat.Refuse("refuse.row.empty", nil)
	case errors.Is(err, codebreaker.ErrIncomplete):
		return nil, chat.Refuse("refuse.row.last", nil)
	case err != nil:
		return nil, err
	}
	g.draft = codebreaker.NewDraft(g.level)
	return []string{row.String()}, nil
}

// StartTyping has nothing to note: a row means the same whatever others have played.
func (g *game) StartTyping() {}

func (g *game) Type(s render.Style, texts puzzle.Texts) ([]string, error) {
	row, err := parse(s, g.level, texts[guessCommand])
	if err != nil {
		return nil, err
	}
	return g.play(row)
}

func (g *game) Outcome() puzzle.Outcome { return puzzle.Outcome{Turns: len(g.Turns())} }

// A sharp win has at least this many pegs, and at most this many rows.
const sharp = 5

func (g *game) Feats(result store.Result) []store.Achievement {
	switch turns := result.Score.Turns; {
	case turns == g.level.Rows:
		return []store.Achievement{featLastRow}
	case g.level.Pegs >= sharp && turns <= sharp:
		return []store.Achievement{featSharp}
	}
	return nil
}
