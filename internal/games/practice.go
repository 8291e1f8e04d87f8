package games

import (
	"context"
	"errors"

	"pegmine/engine"
	"pegmine/internal/games/rules"
	"pegmine/store"
)

// Practise starts a finished game's puzzle again. With a lesson, it starts just
// before the move of that number, and asks for a better one. The input sets the buttons up.
func (c *Core) Practise(ctx context.Context, call *Call, id store.ID, lesson int, in Input) (*Game, error) {
	from, err := c.Look(ctx, call, Target{ID: id})
	if err != nil {
		return nil, err
	}
	// Practice may be running again, with its last move taken back.
	if !from.Over() && !from.Rules.TakeBack || !from.Begun() {
		return nil, Impossible
	}
	history, err := Work(ctx, c, call, Short, func(ctx context.Context) ([]rules.Move, error) { return c.moves(ctx, call, from) })
	switch given := max(from.Puzzle.Given, lesson-1); {
	case err != nil:
		return nil, err
	case from.Sealed:
		return nil, Sealed
	case max(given, lesson) > len(history), lesson > 0 && (from.Rules.Shared || lesson <= given):
		return nil, Impossible
	case given > MaxReplayed:
		return nil, TooLong
	default:
		secret, _ := from.position.Save()
		return c.practise(ctx, call, store.Game{Board: from.Board, Secret: secret, Lesson: lesson}, history[:given], func(t *Turn) error {
			if lesson > 0 {
				t.Mistake = &history[lesson-1]
			}
			return in.Apply(t)
		})
	}
}

// PractiseDaily starts a daily that can no longer count for the player.
func (c *Core) PractiseDaily(ctx context.Context, call *Call, p *rules.Puzzle, day store.Day) (*Game, error) {
	d, err := c.PastDaily(ctx, call, p, day)
	if err != nil {
		return nil, err
	}
	return c.practise(ctx, call, store.Game{Board: d.round.Board, Secret: d.round.Secret}, p.Opening(d.round.Board), nothing)
}

// practise replaces the player's unfinished practice, which counted nowhere.
func (c *Core) practise(ctx context.Context, call *Call, row store.Game, given []rules.Move, setUp action) (*Game, error) {
	row.Mode = store.Practice
	return update(ctx, c, call, func(tx tx) (*Game, error) {
		old, err := tx.dropPractice(row.Kind)
		if err != nil {
			return nil, err
		}
		g, err := tx.prepare(row)
		if err != nil {
			return nil, err
		}
		for _, m := range given {
			text, err := g.position.Play(m)
			if err != nil {
				return nil, err
			}
			g.unsaved = append(g.unsaved, text)
		}
		if g.Over() {
			return nil, Walkover
		}
		if err := setUp(&Turn{Game: g, tx: tx, Given: given}); err != nil {
			return nil, err
		}
		if err := tx.save(g); err != nil || old == 0 {
			return g, err
		}
		return g, tx.inheritMessage(g, old)
	})
}

func (tx tx) dropPractice(kind engine.Kind) (store.ID, error) {
	old, err := tx.OnlyGame(tx.call.Player, kind, store.Practice)
	if err != nil || old == 0 {
		return 0, err
	}
	return old, tx.DeleteGame(old)
}

// MayTakeBack reports whether the game has a move that its player may take back.
func (g *Game) MayTakeBack() bool { return g.Rules.TakeBack && !g.GaveUp && g.Moves > g.Puzzle.Given }

// Asking reports that the player is to find a better move than they once made here.
func (g *Game) Asking() bool { return g.Lesson == g.Moves+len(g.unsaved)+1 && !g.Over() }

// TakeBack takes back a practice game's last move, even one that ended it, if that
// has this number. So a button takes back only the move that it was drawn for.
func (c *Core) TakeBack(ctx context.Context, call *Call, id store.ID, number int) (*Game, error) {
	return update(ctx, c, call, func(tx tx) (*Game, error) {
		g, err := tx.load(id)
		if err != nil || !g.MayTakeBack() || g.Moves != number {
			return g, err
		}
		history, err := tx.history(g)
		if err == nil && g.Over() {
			_, err = tx.dropPractice(g.Kind)
		}
		if err == nil {
			g.position, err = g.replay(history[:number-1], tx.random)
		}
		if err != nil {
			return nil, err
		}
		g.Moves, g.Lesson, g.view = number-1, min(g.Lesson, number), nil
		g.Clock.Start(call.Now)
		return g, errors.Join(tx.DeleteMove(id, number), tx.save(g), tx.refreshMessage(g))
	})
}

// replay is a practice game's position after some of its moves.
func (g *Game) replay(moves []rules.Move, random rules.Random) (rules.Position, error) {
	row := store.Game{Board: g.Board, Mode: g.Mode}
	row.Secret, _ = g.position.Save()
	position, err := g.Puzzle.Open(&row, random)
	for _, m := range moves {
		if err == nil {
			_, err = position.Play(m)
		}
	}
	return position, err
}

// Judge weighs the move with which a player has Answered. It is slow.
func (c *Core) Judge(ctx context.Context, call *Call, g *Game) (rules.Verdict, error) {
	return Work(ctx, c, call, Short, func(ctx context.Context) (rules.Verdict, error) {
		history, err := c.moves(ctx, call, g)
		if err != nil {
			return rules.Verdict{}, err
		}
		if len(history) < g.Lesson { // it has been taken back since
			return rules.Verdict{}, Impossible
		}
		before, err := g.replay(history[:g.Lesson-1], c.random)
		if err != nil {
			return rules.Verdict{}, err
		}
		return before.Judge(ctx, history[g.Lesson-1])
	})
}
