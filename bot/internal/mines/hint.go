package mines

import (
	"slices"
	"strconv"

	"pegmine/bot/internal/pad"
	"pegmine/bot/internal/ui"
	"pegmine/engine/minesweeper"
	"pegmine/internal/games/rules"
	"pegmine/locales"
	"pegmine/render"
)

// reasonKeys gives, for each reason, where to look, why a cell is safe, and why it is a mine.
// A hint names a mine only where one or two numbers prove it.
var reasonKeys = map[minesweeper.Reason]struct{ look, safe, mine locales.Key }{
	minesweeper.OneNumber:  {"hint.mines.look.one", "hint.mines.one.safe", "hint.mines.one.mine"},
	minesweeper.TwoNumbers: {"hint.mines.look.some", "hint.mines.two.safe", "hint.mines.two.mine"},
	minesweeper.Pattern:    {"hint.mines.look.some", "hint.mines.pattern.safe", ""},
	minesweeper.MineCount:  {"hint.mines.look.count", "hint.mines.count.safe", ""},
}

// namedNumbers is how many of a pattern's numbers a hint names. The picture rings them all.
const namedNumbers = 8

// Focus goes on from a hint that has named a mine, for a player who sets no flags.
func (g *board) Focus() rules.Focus {
	if hint := g.memo.Hint; hint != nil && hint.Full && hint.Field.Kind == minesweeper.HintMine {
		return rules.Focus{Cell: hint.Field.Cell, Onward: true}
	}
	return rules.Focus{Cell: g.last}
}

func (g *board) HintStands() bool {
	hint, moved := g.memo.Hint.Field, g.game.Moves != g.memo.Hint.Moves
	switch {
	case slices.ContainsFunc(append([]minesweeper.Cell{hint.Cell}, hint.Numbers...), func(c minesweeper.Cell) bool { return !g.level.Area().Contains(c) }):
		return false
	case !moved:
		return true
	case hint.Kind == minesweeper.HintGuess: // its odds are out of date
		return false
	case hint.Kind == minesweeper.HintWrongFlag:
		return g.view().At(hint.Cell) == minesweeper.Flagged
	case hint.Kind == minesweeper.HintMine && !g.pad.Contains(hint.Cell): // the player has gone on without a flag
		return false
	}
	return g.view().At(hint.Cell) == minesweeper.Hidden
}

// evidence is where a hint tells the player to look before it gives the answer.
func (g *board) evidence() minesweeper.Cell {
	hint := g.memo.Hint.Field
	if len(hint.Numbers) == 0 {
		return blockOf(g.level, hint.Cell)
	}
	return hint.Numbers[len(hint.Numbers)/2]
}

func (g *board) PointAtHint() {
	if g.pad = pad.Around(g.level, g.evidence()); g.memo.Hint.Full {
		g.pad = pad.Around(g.level, g.memo.Hint.Field.Cell)
	}
}

// hinted are the cells to ring.
func (g *board) hinted() []minesweeper.Cell {
	switch hint := g.memo.Hint; {
	case hint == nil:
		return nil
	case hint.Full:
		return []minesweeper.Cell{hint.Field.Cell}
	default:
		return hint.Field.Numbers
	}
}

func (g *board) HintText(s render.Style) string {
	hint := g.memo.Hint.Field
	vars := locales.Vars{"Cell": hint.Cell.String(), "Chance": s.Percent(hint.Chance), "Numbers": cellList(hint.Numbers[:min(namedNumbers, len(hint.Numbers))])}
	if len(hint.Numbers) > namedNumbers {
		vars["Numbers"] += ", …"
	}
	vars["Number"], vars["Range"] = strconv.Itoa(int(g.view().At(g.evidence()))), span(pad.Around(g.level, g.evidence()))
	if !g.memo.Hint.Full {
		return s.Fill(whereKey(hint), vars)
	}
	text := s.Fill(moveKey(hint), vars)
	if hint.Kind == minesweeper.HintWrongFlag {
		text = ui.Lines(text, s.Fill("hint.mines.wrong-flag", vars))
	}
	return text
}

// blockOf is the centre of a pad that holds c, and that its neighbours would get too.
func blockOf(l minesweeper.Level, c minesweeper.Cell) minesweeper.Cell {
	first := pad.At(l, minesweeper.Cell{Column: c.Column - c.Column%pad.Columns, Row: c.Row - c.Row%pad.Rows}).First
	return minesweeper.Cell{Column: first.Column + pad.Columns/2, Row: first.Row + pad.Rows/2}
}

func whereKey(hint minesweeper.Hint) locales.Key {
	switch {
	case hint.Estimate:
		return "hint.mines.look.tangled"
	case hint.Kind == minesweeper.HintGuess:
		return "hint.mines.look.guess"
	}
	return reasonKeys[hint.Reason].look
}

func moveKey(hint minesweeper.Hint) locales.Key {
	switch {
	case hint.Estimate:
		return "hint.mines.estimate"
	case hint.Unavoidable:
		return "hint.mines.unavoidable"
	case hint.Kind == minesweeper.HintGuess:
		return "hint.mines.guess"
	case hint.Kind == minesweeper.HintMine:
		return reasonKeys[hint.Reason].mine
	}
	return reasonKeys[hint.Reason].safe
}
