package games

import (
	"cmp"
	"context"
	"errors"
	"time"

	"pegmine/internal/terms"
	"pegmine/store"
)

// Setup is a server's settings.
type Setup struct {
	store.Server
	Calendar store.Calendar
}

// SetupChange holds the settings that are to change. The others are nil.
type SetupChange struct {
	Zone, Language *string
	// Channel has been tested with a post, which stands for today's. 0 stops the posts.
	Channel, Role *store.ID
	Confined      *bool
}

// Setup reads the settings of the caller's server.
func (c *Core) Setup(ctx context.Context, call *Call) (Setup, error) {
	return view(ctx, c, call, tx.setup)
}

func (tx tx) setup() (s Setup, err error) {
	if s.Server, err = tx.Server(tx.call.Guild); err == nil {
		s.Calendar, err = tx.Calendar(tx.call.Guild)
	}
	return s, err
}

// Configure changes the settings of a manager's server.
func (c *Core) Configure(ctx context.Context, call *Call, change SetupChange) (Setup, error) {
	if !call.Manager {
		return Setup{}, NotManager
	}
	return update(ctx, c, call, func(tx tx) (s Setup, err error) {
		if s, err = tx.setup(); err == nil && change.Zone != nil {
			s, err = tx.moveZone(s, *change.Zone)
		}
		if err != nil {
			return s, err
		}
		today := s.Calendar.Day(call.Now)
		s.Language, s.Confined = or(change.Language, s.Language), or(change.Confined, s.Confined)
		if change.Channel != nil {
			s.Channel, s.PostProblem, s.PostedDay, s.PlayedAt = *change.Channel, "", max(s.PostedDay, today), store.MillisOf(call.Now)
			s.Language, s.Confined = cmp.Or(s.Language, call.language()), s.Confined && s.Channel != 0
		}
		if change.Role != nil {
			s.Role, s.RoleProblem = *change.Role, ""
		}
		if s.Confined && s.Channel == 0 {
			return s, NoChannel
		}
		return s, errors.Join(tx.SaveServer(s.Server), tx.replan(s, change, s.Calendar.End(today)))
	})
}

func (tx tx) moveZone(old Setup, zone string) (Setup, error) {
	if err := tx.SetZone(old.Guild, zone, tx.call.Now); err != nil {
		return old, err
	}
	s, err := tx.setup()
	// Where nobody has played, the date goes back with the zone. Its turn must still bring a post.
	if today := s.Calendar.Day(tx.call.Now); today < old.Calendar.Day(tx.call.Now) {
		s.PostedDay = min(s.PostedDay, today)
	}
	return s, err
}

// replan brings the outbox into line with the settings.
func (tx tx) replan(s Setup, change SetupChange, turn time.Time) (err error) {
	post := store.Task{Guild: s.Guild, Chore: terms.DayPost}
	if s.Channel == 0 {
		err = tx.Unschedule(post)
	} else if s.PostProblem == "" {
		err = tx.Schedule(post, turn)
	}
	if change.Role != nil || s.Role != 0 && change.Zone != nil {
		err = errors.Join(err, tx.Schedule(store.Task{Guild: s.Guild, Chore: terms.MoveRole}, tx.call.Now))
	}
	return err
}

// PodiumSize is how many a podium names.
const PodiumSize = 3

// Bulletin is a server's post of one day.
type Bulletin struct {
	Day store.Day
	// Podium and Played are yesterday's, and Streak is how many days in a row somebody has played.
	Podium         []store.Total
	Played, Streak int
	// Week is the top of the week's table. Champion is last week's, on the day that they are named.
	Week     []store.Total
	Champion *store.Total
	// Tournaments have not ended.
	Tournaments []store.Tournament
}

// Bulletin reads today's post for the caller's server, with the settings that it follows.
func (c *Core) Bulletin(ctx context.Context, call *Call) (s Setup, b Bulletin, err error) {
	b, err = view(ctx, c, call, func(tx tx) (_ Bulletin, err error) {
		if s, err = tx.setup(); err != nil {
			return Bulletin{}, err
		}
		return tx.bulletin(s)
	})
	return s, b, err
}

func (tx tx) bulletin(s Setup) (b Bulletin, _ error) {
	b.Day = s.Calendar.Day(tx.call.Now)
	var errs [5]error
	b.Podium, b.Played, errs[0] = tx.DayPodium(s.Guild, b.Day-1, PodiumSize)
	b.Streak, errs[1] = tx.ServerStreak(s.Guild, b.Day-1)
	b.Week, errs[2] = tx.Leaders(store.WeekTable(s.Guild, b.Day), PodiumSize)
	b.Tournaments, errs[3] = tx.ComingTournaments(s.Guild, tx.call.Now)
	// If Monday's post was missed, the next names the champion.
	if monday := b.Day.Week(); b.Day == monday || s.Channel != 0 && s.PostedDay < monday {
		b.Champion, errs[4] = tx.champion(b.Day)
	}
	return b, errors.Join(errs[:]...)
}

// champion is the leader of the week before a day's, or nil.
func (tx tx) champion(day store.Day) (*store.Total, error) {
	leaders, err := tx.Leaders(store.WeekTable(tx.call.Guild, day.Week()-1), 1)
	if len(leaders) == 0 {
		return nil, err
	}
	return &leaders[0], nil
}
