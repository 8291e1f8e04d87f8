// Package gateway is the stand-in's WebSocket gateway: sessions, shards, budgets and ways to break them.
package gateway

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/clock"
)

// Options tunes the gateway. Zero values give Discord's usual figures.
type Options struct {
	// Shards is the recommended number of shards (1).
	Shards int
	// Heartbeat is the interval that Hello asks for (41.25 s).
	Heartbeat time.Duration
	// MaxConcurrency is how many shards may identify in one IdentifyWindow (1).
	MaxConcurrency int
	// IdentifyWindow is in the host's time (5 s). A negative one lifts the limit.
	IdentifyWindow time.Duration
	// IdentifyBudget is the number of Identifies allowed in a day of the stand-in's clock (1000).
	IdentifyBudget int
	// ReplayBuffer is how many events a session keeps for a resume (4096).
	ReplayBuffer int
}

// App is the application that the gateway serves.
type App struct {
	ID    chat.ID
	Name  string
	Token string
	// URL is the gateway's base, such as ws://127.0.0.1:8080.
	URL    string
	Clock  *clock.Clock
	Report func(...check.Fault)
}

// The paths under App.URL for new and for resumed sessions.
const (
	ConnectPath = "/gateway"
	ResumePath  = "/resume"
)

// Stats counts what clients have done.
type Stats struct {
	// Connections, Identifies and Resumes count attempts, refused ones too.
	Connections, Identifies, Resumes int
	// Throttled counts Identifies refused for breaking max_concurrency.
	Throttled  int
	Heartbeats int
	// Sessions counts those that exist now, and Live those that are connected and not silenced.
	Sessions, Live int
	// Ready says that every shard has a live session.
	Ready bool
}

// Event is an interaction on its way to the bot.
type Event struct {
	GuildID chat.ID
	Data    []byte
	// Deliveries goes up each time the event is written to a socket.
	Deliveries *atomic.Int32
}

// Gateway serves WebSocket connections.
type Gateway struct {
	opts Options
	app  App
	wg   sync.WaitGroup

	mu       sync.Mutex
	closed   bool
	conns    map[*conn]bool
	sessions map[string]*session
	stats    Stats
	changed  chan struct{}
	spent    int
	resetAt  time.Time
	buckets  map[int]identified
	spoil    Handshake
	spoilFor int
}

// New returns a gateway with no connections.
func New(opts Options, app App) *Gateway {
	opts.Shards = cmp.Or(opts.Shards, 1)
	opts.Heartbeat = cmp.Or(opts.Heartbeat, 41250*time.Millisecond)
	opts.MaxConcurrency = cmp.Or(opts.MaxConcurrency, 1)
	opts.IdentifyWindow = cmp.Or(opts.IdentifyWindow, 5*time.Second)
	opts.IdentifyBudget = cmp.Or(opts.IdentifyBudget, 1000)
	opts.ReplayBuffer = cmp.Or(opts.ReplayBuffer, 4096)
	return &Gateway{
		opts: opts, app: app, changed: make(chan struct{}),
		conns: map[*conn]bool{}, sessions: map[string]*session{}, buckets: map[int]identified{},
	}
}

// Close drops every connection and waits for their goroutines.
func (g *Gateway) Close() {
	g.mu.Lock()
	g.closed = true
	g.mu.Unlock()
	g.Drop()
	g.wg.Wait()
}

// Info is the body of GET /gateway/bot.
type Info struct {
	URL    string     `json:"url"`
	Shards int        `json:"shards"`
	Limit  StartLimit `json:"session_start_limit"`
}

// StartLimit is the state of the daily Identify budget.
type StartLimit struct {
	Total          int   `json:"total"`
	Remaining      int   `json:"remaining"`
	ResetAfter     int64 `json:"reset_after"`
	MaxConcurrency int   `json:"max_concurrency"`
}

// Info says where and how to connect.
func (g *Gateway) Info() Info {
	g.mu.Lock()
	defer g.mu.Unlock()
	remaining := g.remaining()
	return Info{URL: g.app.URL + ConnectPath, Shards: g.opts.Shards, Limit: StartLimit{
		Total: g.opts.IdentifyBudget, Remaining: remaining,
		ResetAfter: g.resetAt.Sub(g.app.Clock.Now()).Milliseconds(), MaxConcurrency: g.opts.MaxConcurrency,
	}}
}

func (g *Gateway) remaining() int {
	if now := g.app.Clock.Now(); !now.Before(g.resetAt) {
		g.spent, g.resetAt = 0, now.Add(24*time.Hour)
	}
	return max(0, g.opts.IdentifyBudget-g.spent)
}

// Dispatch sends INTERACTION_CREATE to the sessions of the guild's shard. With none, the event is lost.
func (g *Gateway) Dispatch(e Event) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, s := range g.sessions {
		if uint64(e.GuildID>>22)%uint64(s.shard.count) == uint64(s.shard.id) {
			s.dispatch(frame{name: "INTERACTION_CREATE", data: e.Data, deliveries: e.Deliveries}, g.opts.ReplayBuffer)
		}
	}
}

// Stats returns the counters as they are now.
func (g *Gateway) Stats() Stats {
	stats, _ := g.watch()
	return stats
}

func (g *Gateway) watch() (Stats, <-chan struct{}) {
	g.mu.Lock()
	defer g.mu.Unlock()
	stats := g.stats
	stats.Sessions = len(g.sessions)
	live, covered := map[shard]bool{}, map[int]int{}
	for _, s := range g.sessions {
		if s.conn == nil || s.conn.silent {
			continue
		}
		stats.Live++
		if !live[s.shard] {
			live[s.shard] = true
			covered[s.shard.count]++
			stats.Ready = stats.Ready || covered[s.shard.count] == s.shard.count
		}
	}
	return stats, g.changed
}

// Wait blocks until done accepts the counters.
func (g *Gateway) Wait(ctx context.Context, done func(Stats) bool) error {
	for {
		stats, changed := g.watch()
		if done(stats) {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return fmt.Errorf("the gateway is still at %+v: %w", stats, ctx.Err())
		}
	}
}

// update runs change under the lock and wakes whoever waits.
func (g *Gateway) update(change func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	change()
	close(g.changed)
	g.changed = make(chan struct{})
}
