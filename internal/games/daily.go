package games

import (
	"context"
	"errors"
	"time"

	"pegmine/engine"
	"pegmine/internal/games/rules"
	"pegmine/store"
)

// Daily is one day's puzzle as one player finds it.
type Daily struct {
	Day store.Day
	// Game is the player's, or 0 until they play.
	Game    store.ID
	Running bool
	// Winners are those of the caller's server, best first.
	Winners []store.Entrant
	// Solution is set once the day is past, unless the player is still at it.
	Solution *rules.View
	// round is nil until somebody plays.
	round *store.Round
}

// Played reports whether anybody has begun the puzzle.
func (d *Daily) Played() bool { return d.round != nil }

// Dailies are the puzzles of today and yesterday, and the player's streak.
type Dailies struct {
	Today, Yesterday Daily
	Streak           int
}

// Dailies reads where a player stands with a puzzle's dailies.
func (c *Core) Dailies(ctx context.Context, call *Call, p *rules.Puzzle) (Dailies, error) {
	return view(ctx, c, call, func(tx tx) (d Dailies, err error) {
		today := store.DayOf(call.Now)
		for age, day := range []*Daily{&d.Today, &d.Yesterday} {
			if *day, err = tx.daily(p, today-store.Day(age)); err == nil && day.Played() {
				day.Winners, err = tx.DailyWinners(day.round.ID, call.Guild)
			}
			if err != nil {
				return d, err
			}
		}
		if past := &d.Yesterday; past.Played() && !past.Running {
			solution, err := p.Solution(past.round)
			if past.Solution = &solution; err != nil {
				return d, err
			}
		}
		d.Streak, err = tx.DailyStreak(call.Player, p.Kind, today)
		return d, err
	})
}

func (tx tx) daily(p *rules.Puzzle, day store.Day) (d Daily, err error) {
	d.Day = day
	if d.round, err = tx.DailyRound(p.Kind, day); errors.Is(err, store.ErrNotFound) {
		return d, nil
	} else if err != nil {
		return d, err
	}
	if d.Game, err = tx.RoundGame(d.round.ID, tx.call.Player); err != nil || d.Game == 0 {
		return d, err
	}
	row, err := tx.Game(d.Game)
	if errors.Is(err, engine.ErrDamaged) {
		d.Running = true // entering it will replace it
		return d, nil
	}
	d.Running = err == nil && row.Status == engine.Running
	return d, err
}

// EnterDaily gives a player their game of a day. Only today's can be begun, and
// any other is Closed.
func (c *Core) EnterDaily(ctx context.Context, call *Call, p *rules.Puzzle, day store.Day) (*Game, error) {
	d, err := view(ctx, c, call, func(tx tx) (Daily, error) { return tx.daily(p, day) })
	if err == nil && d.Game == 0 && day != store.DayOf(call.Now) {
		err = Closed
	}
	fresh := store.Round{Board: p.FairBoard(p.DailyLevel), Mode: store.Daily, Day: day}
	if err == nil && !d.Played() {
		fresh.Secret, err = p.Secret(ctx, fresh.Board, c.random)
	}
	if err != nil {
		return nil, err
	}
	return update(ctx, c, call, func(tx tx) (*Game, error) {
		if !d.Played() {
			if err := tx.addRound(&fresh); err != nil {
				return nil, err
			}
		}
		// Another player may have stored the day's puzzle first.
		round, err := tx.DailyRound(p.Kind, day)
		if err != nil {
			return nil, err
		}
		return tx.enter(round)
	})
}

func (tx tx) addRound(round *store.Round) (err error) {
	round.State = store.RoundOpen
	if round.ID, err = tx.newID(); err != nil {
		return err
	}
	return tx.AddRound(round)
}

// shareGap is how long a second press of Share is taken for a repeat of the first.
const shareGap = 10 * time.Second

// Shared is a finished daily whose result is to be posted.
type Shared struct {
	*Game
	Day store.Day
	// Again says that it has just been posted in this channel.
	Again bool
}

// Share is for a daily that the player has finished.
func (c *Core) Share(ctx context.Context, call *Call, id store.ID) (Shared, error) {
	return update(ctx, c, call, func(tx tx) (Shared, error) {
		g, err := tx.load(id)
		if err != nil {
			return Shared{}, err
		}
		if !g.Over() || !g.Rules.Daily {
			return Shared{}, Impossible
		}
		round, err := tx.Round(g.Round)
		if err != nil {
			return Shared{}, err
		}
		marked, err := tx.MarkShared(id, call.Channel, shareGap)
		return Shared{g, round.Day, !marked}, err
	})
}
