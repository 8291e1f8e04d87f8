package mines

import (
	"strconv"
	"strings"

	"pegmine/bot/internal/pad"
	"pegmine/bot/internal/ui"
	"pegmine/engine/minesweeper"
	"pegmine/internal/games/rules"
	"pegmine/locales"
	"pegmine/render"
)

// reasonKeys gives, for each reason, where to look, why a cell is safe, and why it is a mine.
var reasonKeys = map[minesweeper.Reason]struct{ look, safe, mine locales.Key }{
	minesweeper.OneNumber:  {"hint.mines.look.one", "hint.mines.one.safe", "hint.mines.one.mine"},
	minesweeper.TwoNumbers: {"hint.mines.look.some", "hint.mines.two.safe", "hint.mines.two.mine"},
	minesweeper.Pattern:    {"hint.mines.look.some", "hint.mines.pattern.safe", "hint.mines.pattern.mine"},
	minesweeper.MineCount:  {"hint.mines.look.count", "hint.mines.count.safe", "hint.mines.count.mine"},
}

// namedNumbers is how many of a pattern's numbers a hint names. The picture rings them all.
const namedNumbers = 8

func (g *board) Focus() rules.Move { return rules.Move{Move: minesweeper.Move{Cell: g.last}} }

func (g *board) ShowHint(s render.Style, advice rules.Advice, full bool) string {
	hint := advice.Field
	var numbers []string
	for _, c := range hint.Numbers {
		numbers = append(numbers, c.String())
	}
	vars := locales.Vars{"Cell": hint.Cell.String(), "Chance": s.Percent(hint.Chance), "Numbers": strings.Join(numbers[:min(namedNumbers, len(numbers))], ", ")}
	if len(numbers) > namedNumbers {
		vars["Numbers"] += ", …"
	}
	// Until the move is asked for, the pad goes to the evidence and not to the answer.
	look := blockOf(g.level, hint.Cell)
	if len(numbers) > 0 {
		look = hint.Numbers[len(numbers)/2]
		vars["Number"] = strconv.Itoa(int(g.view().At(look)))
	}
	vars["Range"] = span(pad.Around(g.level, look))
	if !full {
		g.pad, g.rings = pad.Around(g.level, look), hint.Numbers
		return s.Fill(whereKey(hint), vars)
	}
	text := s.Fill(moveKey(hint), vars)
	if hint.Kind == minesweeper.HintWrongFlag {
		text = ui.Lines(text, s.Fill("hint.mines.wrong-flag", vars))
	}
	g.pad, g.rings = pad.Around(g.level, hint.Cell), []minesweeper.Cell{hint.Cell}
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
	case hint.Kind == minesweeper.HintGuess:
		return "hint.mines.guess"
	case hint.Kind == minesweeper.HintMine:
		return reasonKeys[hint.Reason].mine
	}
	return reasonKeys[hint.Reason].safe
}
