package minesweeper

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"pegmine/engine"
	"pegmine/engine/minesweeper/internal/count"
	"pegmine/engine/minesweeper/internal/logic"
)

// Verdict judges the move that lost a game.
type Verdict int

// The verdicts.
const (
	// NoFatalMove is a game that was won or given up.
	NoFatalMove Verdict = iota
	// Blunder is a loss while a safe cell could be proved.
	Blunder
	// ForcedGuess is a loss while none could. The guess may still have been a
	// poor one: compare Chance with BestChance.
	ForcedGuess
)

// Review is the analysis of a game. The fields from Fatal to Odds are zero for
// NoFatalMove.
type Review struct {
	Verdict Verdict
	Fatal   Move
	// Mine is the mine that went off, or the first of them in reading order.
	Mine Cell
	// Chance is that of the fatal move hitting a mine, and BestChance the lowest
	// of any hidden cell at the time.
	Chance, BestChance float64
	// Safe is, for a Blunder, the provably safe cell nearest to Mine.
	Safe Cell
	// Before is the position before the fatal move, and Odds its odds.
	Before View
	Odds   Odds
	// Guesses counts the moves after the first, the fatal one included, that
	// opened a cell which was not provably safe.
	Guesses int
	// Estimate is set if some position was too tangled to count, so that the
	// chances may be approximate and Guesses too high.
	Estimate bool
	// ThreeBV is the board's 3BV, and Solved the part of it that was cleared.
	ThreeBV, Solved int
}

// reviewBudget bounds the counting for all the moves of a game. Past it, only
// what one number or two prove is told from a guess.
const reviewBudget = 8 * count.Budget

// ReviewGame replays and judges a game, of which moves[0] is the first opening.
// A game given up before that has no layout, no moves and the zero Review. It
// returns engine.ErrDamaged if the moves cannot be played on the layout.
func ReviewGame(ctx context.Context, l Level, layout Layout, moves []Move) (Review, error) {
	if len(layout) == 0 && len(moves) == 0 {
		return Review{}, nil
	}
	r := reviewer{game: New(l), board: logic.New(l.Columns, l.Rows, l.Mines), shown: newCellSet(l)}
	if len(moves) == 0 || moves[0].Action != Open || r.game.Start(layout, moves[0].Cell) != nil {
		return Review{}, fmt.Errorf("%w: no first opening", engine.ErrDamaged)
	}
	for i, m := range moves[1:] {
		if err := ctx.Err(); err != nil {
			return Review{}, err
		}
		cells := r.opens(m)
		if err := r.weigh(ctx, cells); err != nil {
			return Review{}, err
		}
		fatal := slices.IndexFunc(cells, func(c Cell) bool { return r.game.mines.has(l.Index(c)) })
		if fatal >= 0 {
			r.Fatal, r.Mine, r.Before = m, cells[fatal], r.game.View()
		}
		if r.game.Play(m) != nil {
			return Review{}, fmt.Errorf("%w: move %d cannot be played", engine.ErrDamaged, i+2)
		}
		if fatal >= 0 {
			if err := r.judge(ctx, cells); err != nil {
				return Review{}, err
			}
		}
	}
	r.game.Resign()
	r.ThreeBV = r.game.ThreeBV()
	r.Solved = r.ThreeBV - r.game.openingsLeft()
	return r.Review, nil
}

// reviewer keeps its proofs from move to move, so that most moves cost nothing.
// The board learns only the numbers of open cells, which shown records.
type reviewer struct {
	Review
	game  *Game
	board *logic.Board
	shown cellSet
	work  int
}

// opens lists the cells that a move would open, before any cascade.
func (r *reviewer) opens(m Move) []Cell {
	g := r.game
	switch {
	case !g.level.Area().Contains(m.Cell):
	case m.Action == Open:
		return []Cell{m.Cell}
	case m.Action == Chord:
		return slices.DeleteFunc(slices.Collect(g.level.Around(m.Cell).Cells()), func(c Cell) bool {
			return g.open.has(g.level.Index(c)) || g.flags.has(g.level.Index(c))
		})
	}
	return nil
}

// weigh counts a guess unless the cells are provably safe, trying the cheapest
// proofs first.
func (r *reviewer) weigh(ctx context.Context, cells []Cell) error {
	proved := func() bool {
		return !slices.ContainsFunc(cells, func(c Cell) bool { return r.board.State(spotOf(r.board, c)) != logic.Safe })
	}
	if proved() {
		return nil
	}
	r.catchUp()
	if r.board.Deduce(); proved() {
		return nil
	}
	var odds logic.Odds
	if r.work < reviewBudget {
		var err error
		if odds, err = solve(ctx, r.board); err != nil {
			return err
		}
		r.work += odds.Work
	}
	if !proved() {
		r.Guesses++
		r.Estimate = r.Estimate || !odds.Exact
	}
	return nil
}

// catchUp shows the board the cells that have opened since it last looked.
func (r *reviewer) catchUp() {
	g := r.game
	for i, open := range g.open {
		r.shown[i] ^= open
	}
	for i := range r.shown.all() {
		c := g.level.cell(i)
		r.board.Show(spotOf(r.board, c), g.around(g.mines, c))
	}
	copy(r.shown, g.open)
}

// judge fills in the verdict on the move that opened the cells.
func (r *reviewer) judge(ctx context.Context, cells []Cell) error {
	b := r.board
	odds, err := solve(ctx, b)
	if err != nil {
		return err
	}
	r.Odds = oddsOf(b, r.game.level, odds)
	safest, mine := b.Safest(odds), spotOf(b, r.Mine)
	r.Verdict, r.BestChance = ForcedGuess, odds.Chance[safest[0]]
	if r.BestChance == 0 {
		r.Verdict = Blunder
		r.Safe = cellOf(b, slices.MinFunc(safest, func(s, t logic.Spot) int {
			return cmp.Compare(b.Distance(s, mine), b.Distance(t, mine))
		}))
	}
	// A chord's cells are not independent: each is weighed given that those
	// before it were safe.
	for i, c := range cells {
		s := spotOf(b, c)
		r.Chance += (1 - r.Chance) * odds.Chance[s]
		r.Estimate = r.Estimate || !odds.Exact
		if odds.Chance[s] == 1 {
			r.Chance = 1
			break
		}
		if i == len(cells)-1 || b.State(s) == logic.Safe {
			continue
		}
		b.Mark(s, logic.Safe)
		if odds, err = b.Solve(ctx); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			// Only an estimate can have missed that the cell must be a mine.
			r.Chance = 1
			break
		}
	}
	return nil
}

// openingsLeft is the part of the 3BV that is still to be cleared.
func (g *Game) openingsLeft() int {
	rest := New(g.level)
	rest.mines = g.mines
	for i := range rest.open {
		rest.open[i] = g.open[i] &^ g.mines[i]
	}
	cascades := 0
	for c := range g.level.Area().Cells() {
		if !rest.open.has(g.level.Index(c)) && g.around(g.mines, c) == 0 {
			rest.reveal([]Cell{c})
			cascades++
		}
	}
	return cascades + g.level.size() - g.level.Mines - rest.open.count()
}
