package gateway

import (
	"context"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/discord/internal/backoff"
)

const (
	// reserve is how many of the day's Identifies are never spent. Using the last
	// one resets the bot's token, and other processes draw on the same budget.
	reserve = 20
	// budgetRecheck cuts a wait of hours short if the budget comes back early.
	budgetRecheck = 10 * time.Minute
)

// gate lets shards identify only within Discord's two limits: one at a time in
// each concurrency bucket, and so many a day. The day's count is read from
// Discord, so it holds across restarts and processes.
type gate struct {
	host     Host
	interval time.Duration
	// Each bucket holds one value while it is free: the earliest time for its
	// next Identify.
	buckets []chan time.Time

	mu      sync.Mutex // held while waiting for the budget, which stops every shard anyway
	info    discordgo.GatewayBotResponse
	fetched time.Time
}

func newGate(host Host, interval time.Duration, info discordgo.GatewayBotResponse) *gate {
	g := &gate{host: host, interval: interval, info: info, fetched: time.Now()}
	for range max(info.SessionStartLimit.MaxConcurrency, 1) {
		bucket := make(chan time.Time, 1)
		bucket <- time.Time{}
		g.buckets = append(g.buckets, bucket)
	}
	return g
}

// enter waits until the shard may identify, and returns the address to dial.
// The caller calls leave once Discord has answered or the attempt has failed:
// counting the interval from then keeps it, however long the Identify was on
// its way. Further calls of leave do nothing.
func (g *gate) enter(ctx context.Context, shard int) (url string, leave func(), err error) {
	bucket := g.buckets[shard%len(g.buckets)]
	var next time.Time
	select {
	case next = <-bucket:
	case <-ctx.Done():
		return "", nil, ctx.Err()
	}
	if err = backoff.Sleep(ctx, time.Until(next)); err == nil {
		url, err = g.spend(ctx)
	}
	if err != nil {
		bucket <- next
		return "", nil, err
	}
	return url, sync.OnceFunc(func() { bucket <- time.Now().Add(g.interval) }), nil
}

// spend takes one Identify from the budget, waiting for its reset if need be.
func (g *gate) spend(ctx context.Context) (url string, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for {
		if time.Since(g.fetched) >= g.interval {
			info, err := g.host.Lookup(ctx)
			if err != nil {
				return "", err
			}
			g.info, g.fetched = info, time.Now()
		}
		limit := &g.info.SessionStartLimit
		if limit.Remaining > min(max(reserve, len(g.buckets)), limit.Total/2) {
			limit.Remaining--
			return g.info.URL, nil
		}
		reset := time.Duration(limit.ResetAfter) * time.Millisecond
		g.host.Logger.Warn("waiting for Discord to allow more gateway logins, as using the last would reset the bot's token; "+
			"look for a restart loop or another copy of the bot",
			"left", limit.Remaining, "of", limit.Total, "reset_in", reset.Round(time.Second))
		if err := backoff.Sleep(ctx, max(min(reset, budgetRecheck), g.interval)); err != nil {
			return "", err
		}
	}
}
