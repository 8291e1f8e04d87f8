package discord

import (
	"slices"
	"sync"
	"time"
)

// lanes keeps in order the interactions of each user, and those on each message,
// which on a shared board come from many users. A lane exists only while one of
// its interactions is unanswered.
type lanes struct {
	mu sync.Mutex
	// byID needs no prefixes, since snowflakes are unique across kinds.
	byID map[string]*lane
}

type lane struct {
	id         string
	queue      []*turn       // the first may call Handle
	lastAnswer chan struct{} // the answered channel of the last to leave the head
	unanswered int
}

// turn is one interaction's place in its lanes. Its owner calls await, step and
// finish, in that order; await may be left out.
type turn struct {
	lanes    *lanes
	in       []*lane
	behind   int           // the lanes whose head it has yet to reach
	ready    chan struct{} // closed when that falls to 0; nil if it began so
	answered chan struct{}
}

// join enters all the lanes at once, so that two turns are in the same order in
// each and cannot wait for one another. A crowded press enters only its user's.
func (ls *lanes) join(in Interaction, crowded bool) *turn {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	t := &turn{lanes: ls, in: make([]*lane, 0, 2), answered: make(chan struct{})}
	t.enter(in.userID())
	if !crowded && in.Message != nil && in.Message.ID != in.userID() {
		t.enter(in.Message.ID)
	}
	if t.behind > 0 {
		t.ready = make(chan struct{})
	}
	return t
}

func (t *turn) enter(id string) {
	l := t.lanes.byID[id]
	if l == nil {
		if t.lanes.byID == nil {
			t.lanes.byID = map[string]*lane{}
		}
		l = &lane{id: id}
		t.lanes.byID[id] = l
	}
	if len(l.queue) > 0 {
		t.behind++
	}
	l.queue = append(l.queue, t)
	l.unanswered++
	t.in = append(t.in, l)
}

// await reports whether the turn came before the deadline.
func (t *turn) await(deadline time.Time) bool { return closedBy(t.ready, deadline) }

// step leaves the queues, so that the next interactions may be handled while this
// one is answered. It returns channels that are closed once the answers before
// this one have gone out.
func (t *turn) step() (previous []<-chan struct{}) {
	t.lanes.mu.Lock()
	defer t.lanes.mu.Unlock()
	for _, l := range t.in {
		i := slices.Index(l.queue, t)
		if l.queue = slices.Delete(l.queue, i, i+1); i > 0 {
			continue
		}
		if len(l.queue) > 0 {
			l.queue[0].advance()
		}
		if l.lastAnswer != nil {
			previous = append(previous, l.lastAnswer)
		}
		l.lastAnswer = t.answered
	}
	return previous
}

func (t *turn) advance() {
	if t.behind--; t.behind == 0 {
		close(t.ready)
	}
}

// finish says that the answer has gone out, or never will.
func (t *turn) finish() {
	close(t.answered)
	t.lanes.mu.Lock()
	defer t.lanes.mu.Unlock()
	for _, l := range t.in {
		if l.unanswered--; l.unanswered == 0 {
			delete(t.lanes.byID, l.id)
		}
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
