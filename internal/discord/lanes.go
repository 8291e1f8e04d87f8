package discord

import (
	"slices"
	"sync"
	"time"
)

// lanes keeps each user's interactions in order. A user has a lane only while
// one of their interactions is unanswered.
type lanes struct {
	mu     sync.Mutex
	byUser map[string]*lane
}

type lane struct {
	user       string
	queue      []*turn       // the first may call Handle
	lastAnswer chan struct{} // the answered channel of the last to leave the head
	unanswered int
}

// turn is one interaction's place in a lane. Its owner calls await, step and
// finish, in that order; await may be left out.
type turn struct {
	lanes    *lanes
	lane     *lane
	ready    chan struct{} // closed on reaching the head; nil if it began there
	answered chan struct{}
}

func (ls *lanes) join(user string) *turn {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	l := ls.byUser[user]
	if l == nil {
		if ls.byUser == nil {
			ls.byUser = map[string]*lane{}
		}
		l = &lane{user: user}
		ls.byUser[user] = l
	}
	t := &turn{lanes: ls, lane: l, answered: make(chan struct{})}
	if len(l.queue) > 0 {
		t.ready = make(chan struct{})
	}
	l.queue = append(l.queue, t)
	l.unanswered++
	return t
}

// await reports whether the turn came before the deadline.
func (t *turn) await(deadline time.Time) bool { return closedBy(t.ready, deadline) }

// step leaves the queue, so that the next interaction may be handled while this
// one is answered. It returns a channel that is closed once the answer before
// this one has gone out, or nil if there is none to wait for.
func (t *turn) step() (previous <-chan struct{}) {
	t.lanes.mu.Lock()
	defer t.lanes.mu.Unlock()
	l := t.lane
	i := slices.Index(l.queue, t)
	l.queue = slices.Delete(l.queue, i, i+1)
	if i > 0 {
		return nil
	}
	if len(l.queue) > 0 {
		close(l.queue[0].ready)
	}
	previous, l.lastAnswer = l.lastAnswer, t.answered
	return previous
}

// finish says that the answer has gone out, or never will.
func (t *turn) finish() {
	close(t.answered)
	t.lanes.mu.Lock()
	defer t.lanes.mu.Unlock()
	if t.lane.unanswered--; t.lane.unanswered == 0 {
		delete(t.lanes.byUser, t.lane.user)
	}
}

// closedBy waits until c is closed or the deadline comes, and reports whether
// it was closed. A nil channel counts as closed.
func closedBy(c <-chan struct{}, deadline time.Time) bool {
	if c == nil {
		return true
	}
	select {
	case <-c:
		return true
	case <-time.After(time.Until(deadline)):
		return false
	}
}
