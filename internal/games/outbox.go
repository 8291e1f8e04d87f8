package games

import (
	"cmp"
	"context"
	"errors"
	"time"

	"pegmine/internal/terms"
	"pegmine/store"
)

const (
	// Lease is how long a task is one replica's. One that fails is tried again after it,
	// which is soon enough for Discord to remember the first try's nonce.
	Lease = time.Minute
	// quietDays of posts with no game stop a server's posts.
	quietDays = 7
	// maxTries ends a task that Discord has kept failing for about a day.
	maxTries = 1500
)

// TakeTasks leases some of the tasks that are due. An idle bot writes nothing.
func (c *Core) TakeTasks(ctx context.Context, now time.Time, limit int) ([]store.Task, error) {
	call := &Call{Now: now}
	due, err := view(ctx, c, call, func(tx tx) ([]store.Task, error) { return tx.DueTasks(now, limit, 0) })
	if err != nil || len(due) == 0 {
		return nil, err
	}
	// Replicas take turns here, as they all act for player 0.
	return afterwards(ctx, c, call, func(tx tx) ([]store.Task, error) { return tx.DueTasks(now, limit, Lease) })
}

// Errand is a task with what it takes to do it. With none of the last three, there is nothing to do.
type Errand struct {
	store.Task
	Setup
	// Today is the server's date when this was read. It may have turned by the end.
	Today      store.Day
	Bulletin   *Bulletin
	Tournament *Tournament
	// Crown is who is to hold the server's Role, or 0 for nobody.
	Crown *store.ID
}

// Errand reads what a task asks for at this time. After an outage that is only the latest post.
func (c *Core) Errand(ctx context.Context, now time.Time, t store.Task) (Errand, error) {
	return view(ctx, c, &Call{Guild: t.Guild, Now: now}, func(tx tx) (e Errand, err error) {
		e.Task = t
		e.Setup, err = tx.setup()
		if e.Today = e.Calendar.Day(now); err != nil || t.Tries > maxTries {
			return e, err
		}
		switch t.Chore {
		case terms.DayPost:
			if e.posting() && e.PostedDay < e.Today {
				b, err := tx.bulletin(e.Setup)
				e.Bulletin = &b
				return e, err
			}
		case terms.MoveRole:
			champion, err := tx.champion(e.Today)
			var crown store.ID
			if champion != nil && e.Role != 0 && e.RoleProblem == "" {
				crown = champion.Player
			}
			// An earlier try may have ended between Entrust and the giving.
			if crown != e.Champion || crown != 0 && (e.Given != e.Role || t.Tries > 1) {
				e.Crown = &crown
			}
			return e, err
		case terms.EditCard, terms.PodiumPost:
			e.Tournament, err = tx.tournament(t.Subject, 0)
		}
		return e, err
	})
}

// posting counts the quiet days up to the last post, so that no outage passes for a quiet week.
func (s Setup) posting() bool {
	return s.Channel != 0 && s.PostProblem == "" && s.PostedDay-s.Calendar.Day(s.PlayedAt.Time()) < quietDays
}

// Entrust records who is about to get the role. Discord does not list a role's holders,
// so it could never be taken back from somebody who got it just before a crash.
func (c *Core) Entrust(ctx context.Context, e Errand) error {
	_, err := afterwards(ctx, c, &Call{Guild: e.Guild}, func(tx tx) (struct{}, error) {
		s, err := tx.Server(e.Guild)
		if s.Champion, s.Given = *e.Crown, e.Role; err == nil {
			err = tx.SaveServer(s)
		}
		return struct{}{}, err
	})
	return err
}

// Outcome is what came of an errand.
type Outcome struct {
	// Problem is why it cannot be done, now or by trying again.
	Problem terms.Problem
	// Holder is who has the role after a Crown, or 0.
	Holder store.ID
}

// Finish records an errand's outcome, and when its task is next due.
func (c *Core) Finish(ctx context.Context, now time.Time, e Errand, o Outcome) error {
	_, err := afterwards(ctx, c, &Call{Guild: e.Guild, Now: now}, func(tx tx) (struct{}, error) {
		next, err := tx.settle(e, o)
		return struct{}{}, errors.Join(err, tx.FinishTask(e.Task, next, now.Add(terms.CardPause)))
	})
	return err
}

func (tx tx) settle(e Errand, o Outcome) (next time.Time, _ error) {
	if e.Subject != 0 {
		return tx.afterReport(e, o)
	}
	s, err := tx.setup()
	if err != nil {
		return next, err
	}
	if e.Chore == terms.DayPost {
		next = s.afterPost(e, o)
	} else if next = s.afterCrown(e, o, tx.call.Now); o.Problem != "" || e.Tries > maxTries {
		err = tx.forgetAbsentChampion(&s.Server)
	}
	return next, errors.Join(err, tx.SaveServer(s.Server))
}

// forgetAbsentChampion is for a role that cannot be taken back. Its holder's id must not
// stay once they have hidden or deleted their data.
func (tx tx) forgetAbsentChampion(s *store.Server) error {
	holder, err := tx.Profile(s.Champion, s.Guild)
	if holder.Hidden || holder.Name == "" {
		s.Champion = 0
	}
	return err
}

func (tx tx) afterReport(e Errand, o Outcome) (next time.Time, _ error) {
	switch t := e.Tournament; {
	case t == nil:
	case o.Problem != "":
		// Its card may have moved meanwhile.
		current, err := tx.Tx.Tournament(t.ID)
		if err != nil || current.Message != t.Message {
			return next, err
		}
		return next, tx.MoveCard(t.ID, t.Channel, 0)
	case t.Stage == Coming:
		next = t.StartsAt.Time()
	case t.Stage != stageOf(t.Tournament, tx.call.Now):
		// A slow edit may have landed on top of the last one.
		next = tx.call.Now
	}
	return next, nil
}

func (s *Setup) afterPost(e Errand, o Outcome) (next time.Time) {
	if e.Bulletin != nil && s.Channel == e.Channel {
		s.PostedDay, s.PostProblem = max(s.PostedDay, e.Today), o.Problem
	}
	if s.posting() {
		next = s.Calendar.End(e.Today)
	}
	return next
}

func (s *Setup) afterCrown(e Errand, o Outcome, now time.Time) (next time.Time) {
	if e.Crown != nil {
		if s.Champion, s.Given = o.Holder, e.Role; s.Role == e.Role {
			s.RoleProblem = cmp.Or(o.Problem, s.RoleProblem)
		}
	}
	switch {
	case s.Role == 0 || s.RoleProblem != "":
	case o.Holder != 0:
		// They may have deleted their data before anything tied them to the role.
		next = now
	default:
		next = s.Calendar.End(e.Today.Week() + 6)
	}
	return next
}
