package games

import (
	"context"
	"errors"
	"time"

	"pegmine/engine"
	"pegmine/internal/games/rules"
	"pegmine/store"
)

// How many of a daily's winners are listed.
const (
	todayListed     = 10
	yesterdayListed = 3
)

// Daily is one day's puzzle as one player finds it.
type Daily struct {
	Day store.Day
	// Game is the player's, or 0 until they play. Tried says that they have deleted it.
	Game           store.ID
	Running, Tried bool
	// DayStandings are those of the caller's server.
	store.DayStandings
	// Solution is nil until the player may see it.
	Solution *rules.View
	// round is nil until somebody plays.
	round *store.Round
}

// Drawn reports whether anybody has begun the puzzle.
func (d *Daily) Drawn() bool { return d.round != nil }

// solved reports whether the puzzle's secret can no longer count for the player.
func (d *Daily) solved(now time.Time) bool {
	return d.Drawn() && !d.Running && (d.Game != 0 || !now.Before(d.Day.Closes()))
}

func (d *Daily) solve(p *rules.Puzzle, now time.Time) error {
	if !d.solved(now) {
		return nil
	}
	solution, err := p.Solution(d.round)
	d.Solution = &solution
	return err
}

// Dailies are the puzzles of today and yesterday, and the player's streak.
type Dailies struct {
	Today, Yesterday Daily
	Streak           int
	// Next is when the server's day turns.
	Next time.Time
}

// Dailies reads where a player stands with a puzzle's dailies. Looking makes
// today's count in this server, in both games.
func (c *Core) Dailies(ctx context.Context, call *Call, p *rules.Puzzle) (Dailies, error) {
	calendar, err := update(ctx, c, call, func(tx tx) (store.Calendar, error) {
		calendar, err := tx.Calendar(call.Guild)
		for _, each := range rules.All {
			if err == nil {
				err = tx.countHere(each, calendar.Day(call.Now))
			}
		}
		return calendar, err
	})
	if err != nil {
		return Dailies{}, err
	}
	return view(ctx, c, call, func(tx tx) (d Dailies, err error) {
		today := calendar.Day(call.Now)
		if d.Today, err = tx.rankedDaily(p, today, todayListed); err != nil {
			return d, err
		}
		if d.Yesterday, err = tx.rankedDaily(p, today-1, yesterdayListed); err != nil {
			return d, err
		}
		d.Next = calendar.End(today)
		d.Streak, err = tx.DailyStreak(call.Player, p.Kind, today)
		return d, errors.Join(err, d.Yesterday.solve(p, call.Now))
	})
}

// countHere makes the player's daily count in the caller's server, even if they have finished it elsewhere.
func (tx tx) countHere(p *rules.Puzzle, day store.Day) error {
	if tx.call.Guild == 0 {
		return nil
	}
	d, err := tx.daily(p, day)
	if err == nil {
		err = errors.Join(tx.saveName(), tx.CountDailyIn(tx.call.Guild, tx.call.Player, p.Kind, day))
	}
	if err != nil || d.Game == 0 || d.Running {
		return err
	}
	result, err := tx.Result(tx.call.Player, d.Game)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return errors.Join(err, tx.ScoreDaily(result, day))
}

func (tx tx) rankedDaily(p *rules.Puzzle, day store.Day, listed int) (Daily, error) {
	d, err := tx.daily(p, day)
	if err == nil && d.Drawn() {
		d.DayStandings, err = tx.DayStandings(tx.call.Guild, p.Kind, day, listed, tx.call.Player)
	}
	return d, err
}

func (tx tx) daily(p *rules.Puzzle, day store.Day) (d Daily, err error) {
	d.Day = day
	if d.round, err = tx.DailyRound(p.Kind, day); errors.Is(err, store.ErrNotFound) {
		return d, nil
	} else if err != nil {
		return d, err
	}
	if d.Game, err = tx.RoundGame(d.round.ID, tx.call.Player); err != nil {
		return d, err
	}
	if d.Game == 0 {
		d.Tried, err = tx.Tried(d.round.ID, tx.call.Player)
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

func (tx tx) today() (store.Day, error) {
	calendar, err := tx.Calendar(tx.call.Guild)
	return calendar.Day(tx.call.Now), err
}

// PastDaily reads a day's puzzle with its solution, or refuses one that could still count for the player.
func (c *Core) PastDaily(ctx context.Context, call *Call, p *rules.Puzzle, day store.Day) (Daily, error) {
	return view(ctx, c, call, func(tx tx) (Daily, error) {
		d, err := tx.rankedDaily(p, day, yesterdayListed)
		if err == nil && !d.solved(call.Now) {
			err = StillCounts
		}
		return d, errors.Join(err, d.solve(p, call.Now))
	})
}

// EnterDaily gives a player their game of a day. Only the server's today can be
// begun, and any other is Closed.
func (c *Core) EnterDaily(ctx context.Context, call *Call, p *rules.Puzzle, day store.Day) (*Game, error) {
	var today store.Day
	d, err := view(ctx, c, call, func(tx tx) (_ Daily, err error) {
		if today, err = tx.today(); err != nil {
			return Daily{}, err
		}
		return tx.daily(p, day)
	})
	if err == nil && d.Game == 0 && day != today {
		err = Closed
	}
	fresh := store.Round{Board: p.FairBoard(p.DailyLevel), Mode: store.Daily, Day: day}
	if err == nil && !d.Drawn() {
		fresh.Secret, err = p.Secret(ctx, fresh.Board, c.random)
	}
	if err != nil {
		return nil, err
	}
	return update(ctx, c, call, func(tx tx) (_ *Game, err error) {
		if !d.Drawn() {
			err = tx.addRound(&fresh)
		}
		if err == nil && day == today {
			err = tx.countHere(p, day)
		}
		if err != nil {
			return nil, err
		}
		// Another player may have stored the day's puzzle first.
		round, err := tx.DailyRound(p.Kind, day)
		if err != nil {
			return nil, err
		}
		return tx.enter(round, nothing)
	})
}

func (tx tx) addRound(round *store.Round) (err error) {
	round.State = store.RoundOpen
	if round.ID, err = tx.newID(); err != nil {
		return err
	}
	return tx.AddRound(round)
}

// DailyEnd is where a finished daily has left its player, in the caller's server.
type DailyEnd struct {
	Day store.Day
	// Place is among the puzzle's winners and WeekPlace in its week's table, as DailyPlaces gives them.
	Place, WeekPlace, Streak int
	// Next is when the next puzzle comes, and zero if it has come.
	Next time.Time
}

func (tx tx) dailyEnd(g *Game, day store.Day) (*DailyEnd, error) {
	guild := tx.call.Guild
	calendar, err := tx.Calendar(guild)
	if err != nil {
		return nil, err
	}
	end, today := &DailyEnd{Day: day}, calendar.Day(tx.call.Now)
	if day >= today {
		end.Next = calendar.End(day)
	}
	if end.Place, end.WeekPlace, err = tx.DailyPlaces(guild, g.Kind, day, g.Player); err != nil {
		return nil, err
	}
	end.Streak, err = tx.DailyStreak(g.Player, g.Kind, today)
	return end, err
}

// shareGap is how long a second press of Share is taken for a repeat of the first.
const shareGap = 10 * time.Second

// Shared is a finished daily whose result is to be posted.
type Shared struct {
	*Game
	// Pace is the game's clock at each move.
	Pace []time.Duration
	// Again says that it has just been posted in this channel.
	Again bool
}

// Share is for a daily that the player has finished. It then counts in this server, if its date is running here.
func (c *Core) Share(ctx context.Context, call *Call, id store.ID) (Shared, error) {
	return update(ctx, c, call, func(tx tx) (s Shared, err error) {
		switch s.Game, err = tx.load(id); {
		case err != nil:
			return s, err
		case s.Daily == nil:
			return s, Impossible
		case call.Confined():
			return s, ElsewhereError{call.Profile.Venue}
		}
		today, err := tx.today()
		if err == nil && today == s.Daily.Day {
			err = tx.countHere(s.Puzzle, today)
		}
		if err != nil {
			return s, err
		}
		marked, markErr := tx.MarkShared(id, call.Channel, shareGap)
		moves, err := tx.Moves(id)
		for _, m := range moves {
			s.Pace = append(s.Pace, m.Elapsed.Duration())
		}
		s.Again = !marked
		return s, errors.Join(markErr, err)
	})
}
