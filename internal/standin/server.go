// Package standin is a strict local stand-in for Discord. A bot connects to it unmodified; a test,
// a benchmark or the playground acts as the users. Whatever Discord would refuse or fail to draw is
// refused and recorded as a [check.Fault].
//
//	s, err := standin.Start(standin.Options{})
//	// Start the bot with s.URL() and s.Token(), then:
//	err = s.WaitReady(ctx)
//	ann := s.Client(standin.User{Username: "ann"}, standin.Place{})
//	reply, err := ann.Do(ctx, standin.Run("minesweeper", standin.Args{"level": "beginner"}))
//	button, ok := reply.Message.Button("Menu")
//	reply, err = ann.Do(ctx, standin.Press(reply.Message, button))
package standin

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/clock"
	"pegmine/internal/standin/endpoint"
	"pegmine/internal/standin/gateway"
	"pegmine/internal/standin/rest"
)

// The application that every stand-in hosts.
const (
	AppID   chat.ID = 1100000000000000001
	AppName         = "Pegmine"
	// OwnerID is the user who owns the application.
	OwnerID chat.ID = 1100000000000000002
)

// maxFaults bounds the record when a bot under load gets every answer wrong.
const maxFaults = 10_000

// Options tunes a stand-in. The zero value behaves as Discord does.
type Options struct {
	// Token is the bot token to accept. By default it is a fixed one of the usual form.
	Token string
	// OpenAPI is the path of Discord's openapi.json. If empty, bodies are not checked against it.
	OpenAPI string
	// Lean is for load. It keeps the protocol checks, skips the checks of lengths, components,
	// drawing and schema, and keeps no channel history but the bot's own posts.
	Lean bool
	// AnswerWindow is the time allowed for the first answer (3 s).
	AnswerWindow time.Duration
	// Patience is how long a user waits for a deferred answer to be completed (30 s).
	Patience time.Duration
	// AttachmentLimit is the largest file in bytes (10 MiB).
	AttachmentLimit int
	// History is how many messages each channel keeps (1000).
	History int
	// Remember is how many finished interactions still accept edits and follow-ups (4096).
	Remember int
	// NoEmojiRoutes makes the routes of application emoji answer 404, as a proxy might.
	NoEmojiRoutes bool
	// Pedantic holds the bot to two things that Discord documents, and that discordgo itself gets wrong:
	// the lists in a command are never null, and permissions can have more than 64 bits.
	Pedantic bool
	// GlobalLimit is how many requests a second may carry the bot's token (50).
	GlobalLimit int
	// BucketWindow is the time in which one route of a channel or a server takes five requests (5 s).
	BucketWindow time.Duration
	Gateway      gateway.Options
}

// Server is a running stand-in. It is safe for concurrent use.
type Server struct {
	opts    Options
	url     string
	spec    *check.Spec
	clock   clock.Clock
	gateway *gateway.Gateway
	sender  *endpoint.Sender
	http    *http.Server
	ctx     context.Context // ends at Close
	cancel  context.CancelFunc
	wg      sync.WaitGroup

	faultsMu sync.Mutex
	faults   []check.Fault
	invalid  Invalid

	mu         sync.Mutex
	commands   []chat.Command
	creates    []time.Time // when each of the last day's new commands came
	overwrites int
	installs   []chat.Install
	forms      map[formKey][]chat.Row
	registered chan struct{} // closed by the first overwrite
	users      map[chat.ID]User
	channels   map[chat.ID]*channel
	guilds     map[chat.ID]*guild
	nonces     map[string]chat.Message
	filter     func(chat.Message) *rest.Error
	global     window
	buckets    map[bucket]window
	calls      map[string]*Call // by token
	finished   []*Call          // oldest first
	emoji      emojiShelf
	outage     rest.Outage
	delivery   delivery
}

// Start listens on a free loopback port.
func Start(opts Options) (*Server, error) {
	opts.Token = cmp.Or(opts.Token, "MTEwMDAwMDAwMDAwMDAwMDAwMQ.standin.not-a-real-token")
	opts.AnswerWindow = cmp.Or(opts.AnswerWindow, 3*time.Second)
	opts.Patience = cmp.Or(opts.Patience, 30*time.Second)
	opts.AttachmentLimit = cmp.Or(opts.AttachmentLimit, 10<<20)
	opts.History = cmp.Or(opts.History, 1000)
	opts.Remember = cmp.Or(opts.Remember, 4096)
	opts.GlobalLimit = cmp.Or(opts.GlobalLimit, 50)
	opts.BucketWindow = cmp.Or(opts.BucketWindow, 5*time.Second)
	s := &Server{
		opts: opts, registered: make(chan struct{}), emoji: emojiShelf{byID: map[chat.ID]chat.AppEmoji{}},
		users: map[chat.ID]User{}, channels: map[chat.ID]*channel{}, calls: map[string]*Call{},
		guilds: map[chat.ID]*guild{}, nonces: map[string]chat.Message{}, buckets: map[bucket]window{},
		installs: []chat.Install{chat.GuildInstall, chat.UserInstall}, forms: map[formKey][]chat.Row{},
	}
	if opts.OpenAPI != "" && !opts.Lean {
		var err error
		if s.spec, err = check.LoadSpec(opts.OpenAPI); err != nil {
			return nil, err
		}
	}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	listener, err := new(net.ListenConfig).Listen(s.ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		s.cancel()
		return nil, fmt.Errorf("start the stand-in: %w", err)
	}
	s.url = "http://" + listener.Addr().String() + "/api"
	s.sender = endpoint.NewSender(&s.clock)
	s.gateway = gateway.New(opts.Gateway, gateway.App{
		ID: AppID, Name: AppName, Token: opts.Token, URL: "ws://" + listener.Addr().String(),
		Clock: &s.clock, Report: s.report,
	})
	s.http = &http.Server{Handler: s.routes(), ReadHeaderTimeout: time.Minute}
	s.wg.Go(func() { _ = s.http.Serve(listener) }) // it returns only when closed
	return s, nil
}

// Close stops the stand-in. Calls that still wait fail with [ErrClosed].
func (s *Server) Close() {
	s.mu.Lock()
	s.cancel()
	for _, c := range s.calls {
		c.timer.Stop()
	}
	s.mu.Unlock()
	_ = s.http.Close() // nothing can be done about a listener that will not close
	s.gateway.Close()
	s.wg.Wait()
	s.sender.Close()
}

// URL returns the base of the REST API, without a version.
func (s *Server) URL() string { return s.url }

// Token returns the bot token.
func (s *Server) Token() string { return s.opts.Token }

// PublicKey returns the key that signs HTTP deliveries, in hex.
func (s *Server) PublicKey() string { return s.sender.PublicKey() }

// Clock returns the clock behind snowflakes, Date headers, signatures and token lifetimes.
func (s *Server) Clock() *clock.Clock { return &s.clock }

// Gateway returns the gateway, for its counters and fault injection.
func (s *Server) Gateway() *gateway.Gateway { return s.gateway }

// WaitReady blocks until commands are registered and interactions have somewhere to go:
// an endpoint, or a live session on every shard.
func (s *Server) WaitReady(ctx context.Context) error {
	select {
	case <-s.registered:
	case <-ctx.Done():
		return fmt.Errorf("the bot registered no commands (faults: %v): %w", s.Faults(), ctx.Err())
	}
	s.mu.Lock()
	overHTTP := len(s.delivery.urls) > 0
	s.mu.Unlock()
	return s.gateway.Wait(ctx, func(st gateway.Stats) bool { return overHTTP || st.Ready })
}

// Faults returns the faults recorded so far, oldest first.
func (s *Server) Faults() []check.Fault {
	s.faultsMu.Lock()
	defer s.faultsMu.Unlock()
	return slices.Clone(s.faults)
}

// TakeFaults removes and returns the faults of the given kinds, or all if no kind is given.
func (s *Server) TakeFaults(kinds ...check.Kind) []check.Fault {
	s.faultsMu.Lock()
	defer s.faultsMu.Unlock()
	var taken []check.Fault
	s.faults = slices.DeleteFunc(s.faults, func(f check.Fault) bool {
		take := len(kinds) == 0 || slices.Contains(kinds, f.Kind)
		if take {
			taken = append(taken, f)
		}
		return take
	})
	return taken
}

func (s *Server) report(faults ...check.Fault) {
	s.faultsMu.Lock()
	defer s.faultsMu.Unlock()
	s.faults = append(s.faults, faults[:min(len(faults), maxFaults-len(s.faults))]...)
}
