package minesweeper

import (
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
	// Blunder is a loss while a safe cell could be proved, or on a provable mine.
	Blunder
	// ForcedGuess is any other loss. The guess may still have been a poor one:
	// see Review.Judgement.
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
	// Safe is, where BestChance is 0, the provably safe cell nearest to Mine.
	Safe Cell
	// Judgement weighs the fatal move.
	Judgement Judgement
	// WrongFlags are those that let a fatal chord open a mine, in reading order.
	WrongFlags []Cell
	// Before is the position before the fatal move, and Odds its odds.
	Before View
	Odds   Odds
	// Guesses counts the moves after the first, the fatal one included, that
	// opened a cell which was not provably safe.
	Guesses int
	// Survival is the chance of getting through all the guesses that hit no mine.
	// For a win, it is the chance that luck alone gives one like it.
	Survival float64
	// Lesson is the index of the move to learn from, or 0 for none: the fatal move
	// unless it was sound, or else the riskiest guess that logic could have spared.
	Lesson int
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
	r.Survival = 1
	for i := 1; i < len(moves); i++ {
		if err := r.replay(ctx, i, moves[i]); err != nil {
			return Review{}, err
		}
	}
	if r.Lesson == 0 && r.slip.index > 0 {
		// The reviewer may have kept a proof that a hint could not find afresh.
		j, err := Judge(ctx, r.slip.before, moves[r.slip.index])
		if err != nil {
			return Review{}, err
		}
		if !j.Sound {
			r.Lesson = r.slip.index
		}
	}
	r.game.Resign()
	r.ThreeBV = r.game.ThreeBV()
	r.Solved = r.ThreeBV - r.game.openingsLeft()
	return r.Review, nil
}

// reviewer keeps its proofs from move to move, so that most moves cost nothing.
// The board learns only of the open cells, which shown records.
type reviewer struct {
	Review
	game  *Game
	board *logic.Board
	shown cellSet
	work  int
	slip  slip
}

// slip is a guess that logic could have spared.
type slip struct {
	index  int
	chance float64
	before View
}

// replay weighs and plays the move with an index.
func (r *reviewer) replay(ctx context.Context, index int, m Move) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	g := r.game
	cells := opens(r.board, g.level, m, func(i int) bool { return !g.open.has(i) && !g.flags.has(i) })
	chance, err := r.weigh(ctx, cells)
	if err != nil {
		return err
	}
	if chance > r.slip.chance+logic.Tie && (chance == 1 || r.board.HasSafe()) {
		r.slip = slip{index, chance, g.View()}
	}
	hit := slices.IndexFunc(cells, func(s logic.Spot) bool { return g.mines.has(g.level.Index(cellOf(r.board, s))) })
	var before View
	if hit >= 0 {
		before = g.View()
	} else {
		r.Survival *= 1 - chance
	}
	if g.Play(m) != nil {
		return fmt.Errorf("%w: move %d cannot be played", engine.ErrDamaged, index+1)
	}
	if g.status != engine.Lost {
		return nil
	}
	r.Fatal, r.Mine, r.Before = m, cellOf(r.board, cells[hit]), before
	err = r.giveVerdict(ctx)
	if !r.Judgement.Sound {
		r.Lesson = index
	}
	return err
}

// weigh counts a guess unless the cells are provably safe, trying the cheapest
// proofs first. It returns their chance of a mine, or 0 once the budget is spent.
func (r *reviewer) weigh(ctx context.Context, cells []logic.Spot) (float64, error) {
	proved := func() bool {
		return !slices.ContainsFunc(cells, func(s logic.Spot) bool { return r.board.State(s) != logic.Safe })
	}
	if proved() {
		return 0, nil
	}
	r.catchUp()
	if r.board.Deduce(); proved() {
		return 0, nil
	}
	var risk logic.Risk
	if r.work < reviewBudget {
		odds, err := solve(ctx, r.board)
		if err != nil {
			return 0, err
		}
		if risk, err = r.board.Risk(ctx, odds, cells); err != nil {
			return 0, err
		}
		r.work += odds.Work + risk.Work
	}
	if !proved() {
		r.Guesses++
		r.Estimate = r.Estimate || !risk.Exact
	}
	return risk.Chance, nil
}

// catchUp shows the board the cells that have opened since it last looked.
func (r *reviewer) catchUp() {
	g := r.game
	for i, open := range g.open {
		r.shown[i] ^= open
	}
	for i := range r.shown.all() {
		c := g.level.cell(i)
		if s := spotOf(r.board, c); g.mines.has(i) {
			r.board.Mark(s, logic.Mine)
		} else {
			r.board.Show(s, g.around(c))
		}
	}
	copy(r.shown, g.open)
}

// giveVerdict judges the fatal move afresh from the view, as a hint would.
func (r *reviewer) giveVerdict(ctx context.Context) (err error) {
	if r.Judgement, r.Odds, err = judge(ctx, r.Before, r.Fatal, r.Mine); err != nil {
		return err
	}
	r.Verdict, r.Chance, r.BestChance = ForcedGuess, r.Judgement.Chance, 1
	r.Estimate = r.Estimate || r.Judgement.Estimate
	for i, f := range r.Before.Faces {
		if !f.Number() {
			r.BestChance = min(r.BestChance, r.Odds.Chance[i])
		}
	}
	if r.BestChance == 0 {
		r.Safe = r.Judgement.Best
	}
	if r.BestChance == 0 || r.Chance == 1 {
		r.Verdict = Blunder
	}
	l := r.game.level
	for c := range l.Around(r.Fatal.Cell).Cells() {
		if r.Fatal.Action == Chord && r.Before.At(c) == Flagged && !r.game.mines.has(l.Index(c)) {
			r.WrongFlags = append(r.WrongFlags, c)
		}
	}
	return nil
}

// openingsLeft is the part of the 3BV that is still to be cleared.
func (g *Game) openingsLeft() int {
	rest := New(g.level)
	rest.mines, rest.numbers = g.mines, g.numbers
	for i := range rest.open {
		rest.open[i] = g.open[i] &^ g.mines[i]
	}
	cascades := 0
	for c := range g.level.Area().Cells() {
		if !rest.open.has(g.level.Index(c)) && g.around(c) == 0 {
			rest.reveal([]Cell{c})
			cascades++
		}
	}
	return cascades + g.level.size() - g.level.Mines - rest.open.count()
}
