package games

import (
	"cmp"
	"context"
	"errors"
	"time"

	"pegmine/store"
)

const (
	// Lease is how long a task is one replica's. One that fails is tried again after it,
	// which is soon enough for Discord to remember the first try's nonce.
	Lease = time.Minute
	// quietDays without a game stop a server's posts.
	quietDays = 7
	// maxTries ends a task that Discord has kept failing for about a day.
	maxTries = 1500
)

// TakeTasks leases some of the tasks that are due. An idle bot writes nothing.
func (c *Core) TakeTasks(ctx context.Context, now time.Time, limit int) ([]store.Task, error) {
	call := &Call{Now: now}
	due, err := view(ctx, c, call, func(tx tx) ([]store.Task, error) { return tx.DueTasks(now, limit) })
	if err != nil || len(due) == 0 {
		return nil, err
	}
	// Replicas take turns here, as they all act for player 0.
	return afterwards(ctx, c, call, func(tx tx) ([]store.Task, error) {
		due, err := tx.DueTasks(now, limit)
		for _, t := range due {
			err = errors.Join(err, tx.Lease(t, now.Add(Lease)))
		}
		return due, err
	})
}

// Errand is a task with what it takes to do it. With none of the last three, there is nothing to do.
type Errand struct {
	store.Task
	Setup
	Bulletin   *Bulletin
	Tournament *Tournament
	// Crown is who is to hold the server's Role, or 0 for nobody.
	Crown *store.ID
}

// Errand reads what a task asks for at this time. After an outage that is only the latest post.
func (c *Core) Errand(ctx context.Context, now time.Time, t store.Task) (Errand, error) {
	return view(ctx, c, &Call{Guild: t.Guild, Now: now}, func(tx tx) (e Errand, err error) {
		e.Task = t
		if e.Setup, err = tx.setup(); err != nil || t.Tries > maxTries {
			return e, err
		}
		switch today := e.Calendar.Day(now); t.Chore {
		case store.DayPost:
			if e.posting(now) && e.PostedDay < today {
				b, err := tx.bulletin(e.Setup)
				e.Bulletin = &b
				return e, err
			}
		case store.MoveRole:
			champion, err := tx.champion(today)
			var crown store.ID
			if champion != nil && e.Role != 0 && e.RoleProblem == "" {
				crown = champion.Player
			}
			if crown != e.Champion || crown != 0 && e.Given != e.Role {
				e.Crown = &crown
			}
			return e, err
		case store.EditCard, store.PodiumPost:
			e.Tournament, err = tx.tournament(t.Subject, 0)
		}
		return e, err
	})
}

func (s Setup) posting(now time.Time) bool {
	return s.Channel != 0 && s.PostProblem == "" && s.Calendar.Day(now)-s.Calendar.Day(s.PlayedAt.Time()) <= quietDays
}

// The problems. The values are stored.
const (
	NotMember   store.Problem = "not-member"
	ChannelGone store.Problem = "channel-gone"
	CannotView  store.Problem = "no-view"
	// CannotPost is CannotSend or CannotEmbed, which Discord does not tell apart.
	CannotPost  store.Problem = "no-post"
	CannotSend  store.Problem = "no-send"
	CannotEmbed store.Problem = "no-embed"
	// PostRefused is any other refusal, such as AutoMod's.
	PostRefused store.Problem = "refused"
	RoleGone    store.Problem = "role-gone"
	RoleGrants  store.Problem = "role-grants"
	CannotCrown store.Problem = "no-role"
	// MemberGone is a champion who has left, which stops nothing.
	MemberGone store.Problem = "member-gone"
)

// Outcome is what came of an errand.
type Outcome struct {
	// Problem is why it cannot be done, now or by trying again.
	Problem store.Problem
	// Holder is who has the role after a Crown, or 0.
	Holder store.ID
}

// Finish records an errand's outcome, and when its task is next due.
func (c *Core) Finish(ctx context.Context, now time.Time, e Errand, o Outcome) error {
	_, err := afterwards(ctx, c, &Call{Guild: e.Task.Guild, Now: now}, func(tx tx) (struct{}, error) {
		next, err := tx.settle(e, o)
		return struct{}{}, errors.Join(err, tx.FinishTask(e.Task, next, now.Add(cardPause)))
	})
	return err
}

func (tx tx) settle(e Errand, o Outcome) (next time.Time, _ error) {
	if t := e.Tournament; e.Subject != 0 {
		if o.Problem == "" {
			return next, nil
		}
		// Its card may have moved meanwhile.
		current, err := tx.Tx.Tournament(t.ID)
		if err != nil || current.Message != t.Message {
			return next, err
		}
		return next, tx.MoveCard(t.ID, t.Channel, 0)
	}
	s, err := tx.setup()
	if err != nil {
		return next, err
	}
	if e.Chore == store.DayPost {
		next = s.afterPost(e, o, tx.call.Now)
	} else {
		next = s.afterCrown(e, o, tx.call.Now)
	}
	return next, tx.SaveServer(s.Server)
}

func (s *Setup) afterPost(e Errand, o Outcome, now time.Time) (next time.Time) {
	posted := s.Calendar.Day(now)
	if e.Bulletin != nil && s.Channel == e.Channel {
		posted = e.Bulletin.Day
		s.PostedDay, s.PostProblem = max(s.PostedDay, posted), o.Problem
	}
	if s.posting(now) {
		next = s.Calendar.End(posted)
	}
	return next
}

func (s *Setup) afterCrown(e Errand, o Outcome, now time.Time) (next time.Time) {
	if e.Crown != nil {
		if s.Champion, s.Given = o.Holder, e.Role; s.Role == e.Role {
			s.RoleProblem = cmp.Or(o.Problem, s.RoleProblem)
		}
	}
	if s.Role != 0 && s.RoleProblem == "" {
		next = s.Calendar.End(s.Calendar.Day(now).Week() + 6)
	}
	return next
}
