package discord_test

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pegmine/internal/discord"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/gateway"
	"pegmine/internal/standin/rest"
)

func withGateway(opts gateway.Options) setup { return setup{standin: standin.Options{Gateway: opts}} }

func TestGatewayResumesAndMissesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		breakIt   func(*gateway.Gateway)
		heartbeat time.Duration
	}{
		"drop":      {breakIt: (*gateway.Gateway).Drop},
		"silence":   {breakIt: (*gateway.Gateway).Silence, heartbeat: 100 * time.Millisecond},
		"op 7":      {breakIt: (*gateway.Gateway).Reconnect},
		"op 9 true": {breakIt: func(g *gateway.Gateway) { g.Invalidate(true) }},
		"code 4000": {breakIt: func(g *gateway.Gateway) { g.CloseWith(gateway.UnknownError) }},
		"code 4008": {breakIt: func(g *gateway.Gateway) { g.CloseWith(gateway.RateLimited) }},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, withGateway(gateway.Options{Heartbeat: c.heartbeat}))
			var reconnects atomic.Int32
			g, _ := r.dial(discord.GatewayOptions{OnReconnect: func(int) { reconnects.Add(1) }})
			r.until("the gateway is live", g.Live)
			var moves []string
			for i := range 7 { // more than the failed resumes after which it would start over
				c.breakIt(r.Gateway())
				moves = append(moves, "move"+strconv.Itoa(i))
				r.echo(moves[i])
				r.until("it has resumed", func() bool { return strings.Count(r.logged(), "resumed=true") > i })
			}
			r.wantHandled(moves...)
			if stats := r.Gateway().Stats(); stats.Identifies != 1 || reconnects.Load() < 7 {
				t.Errorf("%+v with %d reconnects, want one Identify and 7 reconnects", stats, reconnects.Load())
			}
		})
	}
}

func TestGatewayStartsOverWhenTheSessionIsGone(t *testing.T) {
	for name, breakIt := range map[string]func(*gateway.Gateway){
		"op 9 false": func(g *gateway.Gateway) { g.Invalidate(false) },
		"code 4007":  func(g *gateway.Gateway) { g.CloseWith(gateway.InvalidSeq) },
		"code 4009":  func(g *gateway.Gateway) { g.CloseWith(gateway.SessionTimedOut) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, setup{})
			r.connect()
			for range 5 {
				r.echo("before")
			}
			breakIt(r.Gateway())
			r.untilGateway(func(s gateway.Stats) bool { return s.Ready && s.Identifies == 2 })
			r.echo("after")
			if stats := r.Gateway().Stats(); stats.Resumes != 0 {
				t.Errorf("it tried to resume: %+v", stats)
			}
			// The stand-in refuses a Resume with the old session's higher sequence number.
			r.Gateway().Drop()
			r.echo("resumed")
		})
	}
}

func TestGatewayGivesUpASessionThatCannotBeResumed(t *testing.T) {
	r := newRig(t, setup{})
	r.connect()
	r.Gateway().Spoil(-1, gateway.Handshake{Close: gateway.UnknownError})
	r.Gateway().Drop()
	r.untilGateway(func(s gateway.Stats) bool { return s.Identifies >= 2 })
	r.Gateway().Spoil(0, gateway.Handshake{})
	r.untilGateway(func(s gateway.Stats) bool { return s.Ready })
	r.echo("after")
}

func TestGatewayOutlivesASpoiltHandshake(t *testing.T) {
	const short = 200 * time.Millisecond
	for name, c := range map[string]struct {
		spoil gateway.Handshake
		opts  discord.GatewayOptions
	}{
		"op 7 first":  {spoil: gateway.Handshake{Reconnect: true}},
		"op 11 first": {spoil: gateway.Handshake{EarlyAck: true}},
		"op 9 first":  {spoil: gateway.Handshake{Refuse: true}},
		"no Hello":    {gateway.Handshake{NoHello: true}, discord.GatewayOptions{HelloTimeout: short}},
		"no READY":    {gateway.Handshake{NoReady: true}, discord.GatewayOptions{ReadyTimeout: short}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, setup{})
			r.Gateway().Spoil(1, c.spoil)
			g, _ := r.dial(c.opts)
			r.until("the gateway is live", g.Live)
			r.echo("identified")

			before := r.Gateway().Stats().Connections
			r.Gateway().Spoil(1, c.spoil)
			r.Gateway().Drop()
			r.untilGateway(func(s gateway.Stats) bool { return s.Ready && s.Connections > before })
			r.echo("again")
		})
	}
}

func TestGatewayStopsAtOnceWhateverItWaitsFor(t *testing.T) {
	for name, spoil := range map[string]gateway.Handshake{"Hello": {NoHello: true}, "READY": {NoReady: true}, "a pause": {Refuse: true}} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, setup{})
			r.Gateway().Spoil(-1, spoil)
			g, l := r.dial(discord.GatewayOptions{HelloTimeout: time.Hour, ReadyTimeout: time.Hour, MinBackoff: time.Hour, MaxBackoff: time.Hour})
			r.untilGateway(func(s gateway.Stats) bool { return s.Connections == 1 && (spoil.NoHello || s.Identifies == 1) })
			if g.Live() {
				t.Error("it counts as live")
			}
			if err := l.stop(); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestGatewayBeatsWhenAskedAndEndsItsSessionWhenStopped(t *testing.T) {
	r := newRig(t, withGateway(gateway.Options{Heartbeat: 500 * time.Hour}))
	l := r.connect()
	r.Gateway().RequestHeartbeat()
	r.untilGateway(func(s gateway.Stats) bool { return s.Heartbeats == 1 })
	r.echo("after") // the acknowledgement has been read
	if err := l.stop(); err != nil {
		t.Error(err)
	}
	r.untilGateway(func(s gateway.Stats) bool { return s.Sessions == 0 })
}

func TestRefusedIdentifiesMeetGrowingPauses(t *testing.T) {
	r := newRig(t, setup{})
	r.Gateway().Spoil(-1, gateway.Handshake{Refuse: true})
	start := time.Now()
	r.dial(discord.GatewayOptions{MinBackoff: 10 * time.Millisecond, MaxBackoff: time.Minute})
	r.untilGateway(func(s gateway.Stats) bool { return s.Identifies >= 6 })
	if took, least := time.Since(start), (10+20+40+80+160)*time.Millisecond/2; took < least {
		t.Errorf("six Identifies came within %v, want at least %v", took, least)
	}
}

func TestGatewayLeavesTheLastIdentifiesUnspent(t *testing.T) {
	r := newRig(t, setup{})
	r.Gateway().SpendIdentifies(975)
	r.Gateway().Spoil(-1, gateway.Handshake{Refuse: true})
	r.dial(discord.GatewayOptions{})
	r.until("it waits", func() bool { return strings.Contains(r.logged(), "waiting for Discord to allow more") })
	if left := r.Gateway().Info().Limit.Remaining; left != 20 {
		t.Errorf("%d Identifies are left, want 20", left)
	}
}

func TestGatewayConnectsOnceTheBudgetIsBack(t *testing.T) {
	r := newRig(t, setup{})
	r.Clock().Freeze()
	r.Gateway().SpendIdentifies(1000)
	r.Clock().Advance(24*time.Hour - 20*time.Millisecond)
	g, _ := r.dial(discord.GatewayOptions{})
	r.until("it waits", func() bool { return strings.Contains(r.logged(), "waiting for Discord to allow more") })
	r.Clock().Advance(time.Second)
	r.until("the gateway is live", g.Live)
}

func TestFatalCloseCodesEndTheRunWithACure(t *testing.T) {
	for code, cure := range map[gateway.CloseCode]string{
		gateway.AuthenticationFailed: "DISCORD_TOKEN", gateway.InvalidShard: "shard count", gateway.ShardingRequired: "raise the shard count",
		gateway.InvalidVersion: "upgrade", gateway.InvalidIntents: "upgrade", gateway.DisallowedIntents: "upgrade",
	} {
		for _, live := range []bool{false, true} {
			t.Run(fmt.Sprintf("%d, live %t", code, live), func(t *testing.T) {
				r := newRig(t, setup{})
				var l link
				if live {
					l = r.connect()
					r.Gateway().CloseWith(code)
				} else {
					r.Gateway().Spoil(-1, gateway.Handshake{Close: code})
					_, l = r.dial(discord.GatewayOptions{})
				}
				err := l.wait()
				r.wantLine(err, strconv.Itoa(int(code)), cure)
				if errors.Is(err, discord.ErrTokenRejected) != (code == gateway.AuthenticationFailed) {
					t.Errorf("wrong about the token: %v", err)
				}
				// A new process would take Discord's new number of shards.
				if discord.Lasting(err) == (code == gateway.ShardingRequired) {
					t.Errorf("wrong about a restart: %v", err)
				}
				if stats := r.Gateway().Stats(); stats.Connections != 1 {
					t.Errorf("it tried again: %+v", stats)
				}
			})
		}
	}
}

func TestGatewayWaitsOutARESTOutageToStartOver(t *testing.T) {
	r := newRig(t, setup{retryFor: 600 * time.Millisecond})
	r.connect()
	r.FailREST(rest.Outage{Failure: rest.ServerError, Calls: -1})
	r.Gateway().Invalidate(false)
	r.until("a whole attempt has failed", func() bool { return strings.Contains(r.logged(), `cause="ask Discord for the gateway`) })
	r.FailREST(rest.Outage{})
	r.untilGateway(func(s gateway.Stats) bool { return s.Ready })
	r.echo("after")
}

func TestReplayedEventsAreHandledOnce(t *testing.T) {
	r := newRig(t, setup{})
	r.connect()
	r.echo("a")
	r.echo("b")
	r.Gateway().Replay(2)
	r.untilOutcome(discord.OutcomeDuplicate, 2)
	r.Gateway().Drop()
	r.echo("c")
	r.wantHandled("a", "b", "c")
}

// onShard returns a user in a server that belongs to a shard, whatever their number up to 6.
func (r *rig) onShard(shard int) *standin.Client {
	return r.Client(standin.User{}, standin.Place{GuildID: chat.ID(60+shard) << 22})
}

func TestRecommendedShardsStartWithinMaxConcurrency(t *testing.T) {
	const window = 100 * time.Millisecond
	r := newRig(t, withGateway(gateway.Options{Shards: 6, MaxConcurrency: 2, IdentifyWindow: window}))
	g, _ := r.dial(discord.GatewayOptions{IdentifyInterval: window})
	r.until("the gateway is live", g.Live)
	if stats := r.Gateway().Stats(); stats.Live != 6 || stats.Identifies != 6 || stats.Throttled != 0 {
		t.Errorf("%+v, want 6 shards at one Identify each", stats)
	}
	for shard := range 6 {
		r.want(r.send(r.onShard(shard), command("hello")), "hello")
	}
}

func TestShardsOfDifferentBucketsStartTogether(t *testing.T) {
	r := newRig(t, withGateway(gateway.Options{Shards: 4, MaxConcurrency: 4, IdentifyWindow: time.Hour}))
	g, _ := r.dial(discord.GatewayOptions{IdentifyInterval: time.Hour})
	r.until("the gateway is live", g.Live)
}

func TestRangesOfShardsShareTheServers(t *testing.T) {
	r := newRig(t, setup{})
	first, _ := r.dial(discord.GatewayOptions{ShardCount: 5, ShardIDs: []int{0, 1}})
	r.until("the first range is live", first.Live)
	if stats := r.Gateway().Stats(); stats.Live != 2 || stats.Ready {
		t.Errorf("%+v, want 2 of 5 shards", stats)
	}
	r.dial(discord.GatewayOptions{ShardCount: 5, ShardIDs: []int{4, 2, 3, 3}})
	r.untilGateway(func(s gateway.Stats) bool { return s.Ready })
	for shard := range 5 {
		r.want(r.send(r.onShard(shard), command("hello")), "hello")
	}
}

func TestOneShardDownIsNotLive(t *testing.T) {
	r := newRig(t, withGateway(gateway.Options{Shards: 3}))
	g, _ := r.dial(discord.GatewayOptions{HelloTimeout: time.Hour})
	r.until("the gateway is live", g.Live)
	r.Gateway().Spoil(1, gateway.Handshake{NoHello: true})
	r.Gateway().Drop()
	r.untilGateway(func(s gateway.Stats) bool { return s.Connections == 6 && s.Live == 2 })
	if g.Live() {
		t.Error("it counts as live")
	}
}

func TestImpossibleShardsAreRefused(t *testing.T) {
	r := newRig(t, setup{})
	for want, opts := range map[string]discord.GatewayOptions{
		"positive":              {ShardCount: -1},
		"needs the shard count": {ShardIDs: []int{0}},
		"no shard 2":            {ShardCount: 2, ShardIDs: []int{1, 2}},
	} {
		_, err := discord.NewGateway(r.dispatcher, opts)
		r.wantLine(err, want)
	}
}
