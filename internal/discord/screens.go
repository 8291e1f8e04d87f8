package discord

import (
	"errors"
	"slices"
	"sync"
	"time"
)

var errOvertaken = errors.New("a later interaction has updated the message")

// screens keeps an old update of a message from covering a newer one. Lanes
// cannot: slow work and retries go on after their interaction has left its lane.
// A screen exists only while some job may still update its message.
type screens struct {
	mu   sync.Mutex
	byID map[string]*screen
}

// screen is one message.
type screen struct {
	id   string
	jobs int // guarded by screens.mu

	mu       sync.Mutex
	latest   arrival // of the newest update that has been tried
	accepted *update // the newest that Discord has taken
	sending  []flight
	// crossed says that an update was still on its way when a newer one left, so
	// Discord may have applied it last.
	crossed bool
}

// arrival numbers the interactions in the order in which they came, from 1.
type arrival uint64

// update is a whole message, with all that it takes to send it again.
type update struct {
	arrival  arrival
	in       Interaction
	message  string // as the interaction's webhook names it
	response Response
}

// flight is one request on its way to Discord.
type flight struct {
	arrival arrival
	landed  chan struct{}
}

// open returns a message's screen, which the caller must close. A message whose
// id is unknown gets one that nobody shares.
func (ss *screens) open(id string) *screen {
	if id == "" {
		return &screen{}
	}
	ss.mu.Lock()
	defer ss.mu.Unlock()
	s := ss.byID[id]
	if s == nil {
		s = &screen{id: id}
		ss.byID[id] = s
	}
	s.jobs++
	return s
}

func (ss *screens) close(s *screen) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	if s.jobs--; s.jobs == 0 {
		delete(ss.byID, s.id)
	}
}

// try makes one attempt to send an update, or returns errOvertaken. It first
// gives older ones until patience to land.
func (s *screen) try(u *update, patience time.Time, send func() error) error {
	mine := flight{u.arrival, make(chan struct{})}
	s.mu.Lock()
	others := slices.Clone(s.sending)
	s.mu.Unlock()
	for _, other := range others {
		if other.arrival < u.arrival {
			closedBy(other.landed, patience)
		}
	}

	s.mu.Lock()
	if u.arrival < s.latest {
		s.mu.Unlock()
		return errOvertaken
	}
	s.latest, s.sending = u.arrival, append(s.sending, mine)
	s.mu.Unlock()

	err := send()

	s.mu.Lock()
	defer s.mu.Unlock()
	s.sending = slices.DeleteFunc(s.sending, func(f flight) bool { return f == mine })
	close(mine.landed)
	s.crossed = s.crossed || u.arrival < s.latest
	if err == nil && (s.accepted == nil || s.accepted.arrival <= u.arrival) {
		s.accepted = u
	}
	return err
}

// covered returns the newest update if an older one may have landed on top of
// it, and otherwise nil. Whoever sent the last request to land is told, once.
func (s *screen) covered() *update {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.crossed || len(s.sending) > 0 {
		return nil
	}
	s.crossed = false
	return s.accepted
}
