// Package gateway keeps a bot's shards connected to Discord's gateway.
//
// It stands in for discordgo's loop, which deadlocks if asked to reconnect
// before READY, retries fatal close codes for ever, and answers a refused
// session with Identify after Identify until Discord resets the token.
package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/errgroup"

	"pegmine/internal/discord/internal/codec"
)

// Options choose the shards and the timings. The zero value suits Discord.
type Options struct {
	// ShardCount is the number of shards over all processes. 0 takes Discord's
	// recommendation.
	ShardCount int
	// ShardIDs are the shards that this process runs. Empty means all of them;
	// otherwise ShardCount must be given.
	ShardIDs []int

	// HelloTimeout limits connecting and the wait for Hello (default 10 s).
	HelloTimeout time.Duration
	// ReadyTimeout limits the wait for READY or RESUMED (default 30 s).
	ReadyTimeout time.Duration
	// MinBackoff is the first pause before reconnecting (default 250 ms, since
	// presses that wait to be replayed expire in 3 s).
	MinBackoff time.Duration
	// MaxBackoff is the longest such pause (default 1 min). After an attempt
	// that spent an Identify it is five times that.
	MaxBackoff time.Duration
	// IdentifyInterval is the time between two Identifies of one concurrency
	// bucket (default 5 s, which is Discord's rule).
	IdentifyInterval time.Duration

	// OnReconnect, if set, is called each time a shard has lost its connection,
	// or failed to make one, and is going to try again.
	OnReconnect func(shard int)
}

// Host is what the gateway needs from the rest of the program.
type Host struct {
	Token  string
	Logger *slog.Logger
	// Lookup asks for the gateway's address and limits.
	Lookup func(context.Context) (discordgo.GatewayBotResponse, error)
	// Fatal tells which of Lookup's errors are not worth waiting out.
	Fatal func(error) bool
	// Deliver is called on the reading goroutine, and must not block.
	Deliver func(codec.Interaction)
}

// Gateway is the set of shards that one process runs.
type Gateway struct {
	host Host
	opts Options

	wanted, live atomic.Int64
}

// New checks the options. It does not connect.
func New(host Host, opts Options) (*Gateway, error) {
	if opts.ShardCount < 0 {
		return nil, fmt.Errorf("the shard count is %d: give a positive number, or 0 for Discord's recommendation", opts.ShardCount)
	}
	if opts.ShardCount == 0 && len(opts.ShardIDs) > 0 {
		return nil, errors.New("a range of shards needs the shard count too, so that all processes agree on it")
	}
	opts.ShardIDs = slices.Compact(slices.Sorted(slices.Values(opts.ShardIDs)))
	for _, id := range opts.ShardIDs {
		if id < 0 || id >= opts.ShardCount {
			return nil, fmt.Errorf("there is no shard %d: %d shards are numbered 0 to %d", id, opts.ShardCount, opts.ShardCount-1)
		}
	}
	opts.HelloTimeout = cmp.Or(opts.HelloTimeout, 10*time.Second)
	opts.ReadyTimeout = cmp.Or(opts.ReadyTimeout, 30*time.Second)
	opts.MinBackoff = cmp.Or(opts.MinBackoff, 250*time.Millisecond)
	opts.MaxBackoff = cmp.Or(opts.MaxBackoff, time.Minute)
	opts.IdentifyInterval = cmp.Or(opts.IdentifyInterval, 5*time.Second)
	return &Gateway{host: host, opts: opts}, nil
}

// Run keeps the shards connected until ctx ends, and then returns nil. It
// returns an error if Discord cannot be reached at the start, or says
// something that no retry can cure. Call it once.
func (g *Gateway) Run(ctx context.Context) error {
	if err := g.run(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}

func (g *Gateway) run(ctx context.Context) error {
	info, err := g.host.Lookup(ctx)
	if err != nil {
		return err
	}
	count := cmp.Or(g.opts.ShardCount, max(info.Shards, 1))
	ids := g.opts.ShardIDs
	if len(ids) == 0 {
		for id := range count {
			ids = append(ids, id)
		}
	}
	g.wanted.Store(int64(len(ids)))

	gate := newGate(g.host, g.opts.IdentifyInterval, info)
	group, ctx := errgroup.WithContext(ctx)
	for _, id := range ids {
		s := &shard{Gateway: g, gate: gate, id: id, count: count, log: g.host.Logger.With("shard", id)}
		group.Go(func() error { return s.keepConnected(ctx) })
	}
	return group.Wait()
}

// Live reports whether every shard has a session and is receiving events.
func (g *Gateway) Live() bool {
	live := g.live.Load()
	return live > 0 && live == g.wanted.Load()
}
