package playground

import (
	"context"
	"net/http"
	"reflect"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

const (
	// maxRequest is above a modal whose five inputs are full.
	maxRequest = 128 << 10
	// keptVersions is how far a tab may lag behind a message and still press what it shows.
	keptVersions = 16
	// pollEvery finds what the stand-in does not announce: faults, new commands, roles and skipped time.
	pollEvery = 500 * time.Millisecond
)

// update is one frame to a tab. What has not changed is left out.
type update struct {
	// Now is the stand-in's time. The tab counts on from it.
	Now      time.Time     `json:"now,omitzero"`
	Guild    *guildView    `json:"guild,omitzero"`
	Commands []commandView `json:"commands,omitzero"`
	// Order lists every message in the channel, oldest first, and Messages the new and edited ones.
	Order    []chat.ID     `json:"order,omitzero"`
	Messages []MessageView `json:"messages,omitzero"`
	Faults   []string      `json:"faults,omitzero"`
	Outcome  *outcome      `json:"outcome,omitzero"`
}

// session is one tab in one seat. One socket carries both directions, so that quick presses reach
// the bot in order, and a tab has drawn an answer by the time it hears the outcome.
// Only run's goroutine touches its state.
type session struct {
	discord  *standin.Server
	client   *standin.Client
	conn     *websocket.Conn
	tasks    *errgroup.Group
	outcomes chan outcome

	sent       map[chat.ID][]chat.Message // the versions of each message, oldest first
	modal      chat.Modal                 // the one on show
	overwrites int
	faults     int
	guild      *guildView
	// told is the Now that the tab has, and toldAt when it was sent.
	told, toldAt time.Time
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	client, err := s.Seat(r.URL.Query())
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if !s.admit() {
		http.Error(w, "the playground is stopping", http.StatusServiceUnavailable)
		return
	}
	defer s.running.Done()
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	conn.SetReadLimit(maxRequest)

	tasks, ctx := errgroup.WithContext(s.ctx)
	context.AfterFunc(ctx, func() { _ = conn.Close() }) // wakes a read or a write that is stuck
	tab := &session{discord: s.discord, client: client, conn: conn, tasks: tasks, outcomes: make(chan outcome)}
	requests := make(chan request)
	tasks.Go(func() error { return tab.read(ctx, requests) })
	tasks.Go(func() error { return tab.run(ctx, requests) })
	_ = tasks.Wait() // a session always ends with the error of its closed socket
}

func (s *session) read(ctx context.Context, requests chan<- request) error {
	for {
		var r request
		if err := s.conn.ReadJSON(&r); err != nil {
			return err
		}
		select {
		case requests <- r:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *session) run(ctx context.Context, requests <-chan request) error {
	changed, stop := s.client.Watch()
	defer stop()
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	var latest *outcome
	for {
		if err := s.catchUp(latest); err != nil {
			return err
		}
		latest = nil
		select {
		case r := <-requests:
			latest = s.act(ctx, r)
		case o := <-s.outcomes:
			if latest = &o; o.Modal != nil {
				s.modal = *o.Modal
			}
		case <-changed:
		case <-poll.C:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// catchUp sends the tab whatever it has not seen.
func (s *session) catchUp(o *outcome) error {
	u := update{Outcome: o}
	if now := s.discord.Clock().Now(); s.told.IsZero() || (now.Sub(s.told)-time.Since(s.toldAt)).Abs() > time.Second {
		s.told, s.toldAt, u.Now = now, time.Now(), now
	}
	if guild := viewGuild(s.discord, s.client.Place().GuildID); !reflect.DeepEqual(guild, s.guild) {
		s.guild, u.Guild = guild, guild
	}
	if n := s.discord.Overwrites(); n != s.overwrites {
		s.overwrites, u.Commands = n, viewCommands(s.client.Commands(), s.client.User().Locale)
	}
	faults := s.discord.Faults()
	for _, fault := range faults[min(s.faults, len(faults)):] {
		u.Faults = append(u.Faults, fault.Error())
	}
	s.faults = len(faults)
	u.Order, u.Messages = s.changes()
	if reflect.ValueOf(u).IsZero() {
		return nil
	}
	return s.conn.WriteJSON(u)
}

// changes returns nothing if the tab is up to date.
func (s *session) changes() (order []chat.ID, fresh []MessageView) {
	history := s.client.History()
	order = make([]chat.ID, len(history))
	sent := make(map[chat.ID][]chat.Message, len(history))
	for i, m := range history {
		versions := s.sent[m.ID]
		if n := len(versions); n == 0 || versions[n-1].Version != m.Version {
			fresh = append(fresh, ViewMessage(m))
			versions = append(versions[max(0, n+1-keptVersions):], m)
		}
		order[i], sent[m.ID] = m.ID, versions
	}
	if s.sent != nil && fresh == nil && len(sent) == len(s.sent) {
		return nil, nil
	}
	s.sent = sent
	return order, fresh
}
