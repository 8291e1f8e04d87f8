package mines

import (
	"context"
	"strconv"
	"strings"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/pad"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine/minesweeper"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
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

func (g *game) Advise(ctx context.Context, s render.Style, full bool) (puzzle.Advice, error) {
	hint, err := minesweeper.Advise(ctx, g.view(), g.last)
	if err != nil {
		return puzzle.Advice{}, err
	}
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
		return puzzle.Advice{Text: s.Fill(whereKey(hint), vars), Verb: verbPoint, Args: append(chat.Args{look.String()}, numbers...)}, nil
	}
	text := s.Fill(moveKey(hint), vars)
	if hint.Kind == minesweeper.HintWrongFlag {
		text = chat.Lines(text, s.Fill("hint.mines.wrong-flag", vars))
	}
	return puzzle.Advice{Text: text, Verb: verbPoint, Args: chat.Args{hint.Cell.String(), hint.Cell.String()}}, nil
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

// The pages of a review.
const (
	pageAnalysis = "analysis"
	pageReplay   = "replay"
)

func (g *game) Review(ctx context.Context, r *chat.Request, stored []store.Move) (chat.Screen, error) {
	moves, err := g.history(stored)
	if err != nil {
		return chat.Screen{}, err
	}
	if r.Args.Text(0) == pageReplay {
		data, err := render.ReplayGIF(ctx, g.level, g.table.Secret, moves, r.UploadLimit)
		return chat.Screen{
			File: &chat.File{Name: "replay.gif", Type: "image/gif", AltText: r.Text("alt.replay"), Data: data},
			Rows: chat.Rows(puzzle.Tool(r.Style, g.table.ReviewID(pageAnalysis), "button.back")),
		}, err
	}
	review, err := minesweeper.ReviewGame(ctx, g.level, g.table.Secret, moves)
	if err != nil {
		return chat.Screen{}, err
	}
	screen := chat.Screen{
		Embed: chat.Card(chat.Neutral, "", verdict(r.Style, review)...),
		Rows:  chat.Rows(chat.Button(g.table.ReviewID(pageReplay), "🎞️", r.Text("button.replay"))),
	}
	chat.AddField(screen.Embed, r.Text("review.mines.figures"), r.Fill("review.mines.figures.text", locales.Vars{
		"Guesses": r.Number(review.Guesses), "Solved": r.Number(review.Solved), "Total": r.Number(review.ThreeBV),
		"Speed":      r.Decimal(threeBVPerSecond(review.Solved, store.Millis(g.table.Clock.Spent.Milliseconds())), 2),
		"Efficiency": r.Percent(float64(review.Solved) / float64(len(moves))),
	}), "-# "+r.Text("review.mines.terms"))
	if review.Verdict != minesweeper.NoFatalMove {
		marks := render.Marks{Last: &review.Fatal.Cell}
		if review.Verdict == minesweeper.Blunder {
			marks.Hint = []minesweeper.Cell{review.Safe}
		}
		screen.File = chat.PNG(render.OddsPNG(review.Before, review.Odds, marks), r.Text("alt.odds"))
	}
	return screen, nil
}

func verdict(s render.Style, review minesweeper.Review) []string {
	vars := locales.Vars{
		"Cell": review.Fatal.Cell.String(), "Safe": review.Safe.String(),
		"Chance": s.Percent(review.Chance), "Best": s.Percent(review.BestChance),
	}
	var lines []string
	switch review.Verdict {
	case minesweeper.Blunder:
		lines = []string{s.Fill("review.mines.blunder", vars), "-# " + s.Text("alt.odds")}
	case minesweeper.ForcedGuess:
		lines = []string{s.Fill("review.mines.forced", vars), "-# " + s.Text("alt.odds")}
	case minesweeper.NoFatalMove:
	}
	if review.Estimate {
		lines = append(lines, s.Text("review.mines.estimate"))
	}
	return lines
}
