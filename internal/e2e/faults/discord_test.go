//go:build linux

package faults

import (
	"net/http"

	"pegmine/internal/player"
	"pegmine/internal/standin/gateway"
	"pegmine/internal/standin/rest"
)

var gatewayFaults = []fault{
	{"the gateway drops", reconnectsAfter((*gateway.Gateway).Drop)},
	{"the gateway goes silent", reconnectsAfter((*gateway.Gateway).Silence)},
	{"the gateway asks to reconnect", reconnectsAfter((*gateway.Gateway).Reconnect)},
	{"the gateway refuses the session", reconnectsAfter(func(g *gateway.Gateway) { g.Invalidate(false) })},
	{"the gateway replays events", func(o *ordeal) { o.discord.Gateway().Replay(1 + o.random.IntN(100)) }},
	{"the gateway delivers twice", func(o *ordeal) {
		o.discord.DeliverTwice(true)
		o.crowd.await(50, player.Shown)
		o.discord.DeliverTwice(false)
	}},
}

func reconnectsAfter(trouble func(*gateway.Gateway)) func(*ordeal) {
	return func(o *ordeal) {
		g := o.discord.Gateway()
		before := g.Stats().Connections
		trouble(g)
		o.must(g.Wait(o.deadline(), func(s gateway.Stats) bool { return s.Connections > before && s.Ready }))
	}
}

var restFaults = []fault{
	{"REST answers 429", spoil(rest.Outage{Failure: rest.RateLimit})},
	{"REST answers 5xx", spoil(rest.Outage{Failure: rest.ServerError, Status: http.StatusServiceUnavailable})},
	{"REST answers rubbish", spoil(rest.Outage{Failure: rest.Rubbish})},
	{"REST resets the connection", spoil(rest.Outage{Failure: rest.Reset})},
	{"REST answers nothing", spoil(rest.Outage{Failure: rest.Hang})},
}

// spoil fails answers before they take effect, and then others after.
func spoil(outage rest.Outage) func(*ordeal) {
	return func(o *ordeal) {
		for _, applied := range []bool{false, true} {
			outage := outage
			outage.Applied, outage.Calls = applied, 1+o.random.IntN(len(o.players))
			o.discord.FailREST(outage)
			o.crowd.goesOn()
		}
	}
}
