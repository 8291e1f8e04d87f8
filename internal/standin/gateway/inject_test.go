package gateway_test

import (
	"fmt"
	"testing"

	"pegmine/internal/standin/gateway"
)

func TestInjectedBreaks(t *testing.T) {
	type outcome struct {
		inject    func(*rig)
		heard     []string
		resumable bool
	}
	cases := map[string]outcome{
		"drop":           {(*rig).Drop, []string{"dropped"}, true},
		"silence":        {(*rig).Silence, nil, true},
		"reconnect":      {(*rig).Reconnect, []string{"op 7 null"}, true},
		"invalid, again": {func(r *rig) { r.Invalidate(true) }, []string{"op 9 true"}, true},
		"invalid, ended": {func(r *rig) { r.Invalidate(false) }, []string{refused}, false},
	}
	for resumable, codes := range map[bool][]gateway.CloseCode{
		true:  {4000, 4001, 4002, 4003, 4005, 4008},
		false: {1000, 1001, 4004, 4007, 4009, 4010, 4011, 4012, 4013, 4014},
	} {
		for _, code := range codes {
			line := fmt.Sprint("close ", code)
			cases[line] = outcome{func(r *rig) { r.CloseWith(code) }, []string{line}, resumable}
		}
	}
	for name, want := range cases {
		t.Run(name, func(t *testing.T) {
			run(t, gateway.Options{}, func(r *rig) {
				c := r.login()
				want.inject(r)
				r.emit(0, 1)
				c.hears(want.heard...)
				equal(r.t, r.Stats().Ready, false)
				if want.resumable {
					c.resume(1).hears("event 1 seq 2", "RESUMED")
				} else {
					c.resume(1).hears(refused)
				}
			})
		})
	}
}

func TestSilenceSwallowsHeartbeats(t *testing.T) {
	run(t, gateway.Options{}, func(r *rig) {
		c := r.login()
		r.RequestHeartbeat()
		c.hears("op 1 null")
		r.Silence()
		c.say(beat).hears()
	})
}

func TestReplayRepeatsSequenceNumbers(t *testing.T) {
	run(t, gateway.Options{}, func(r *rig) {
		c := r.login()
		r.emit(0, 1, 2)
		r.Replay(1)
		r.Replay(5)
		c.hears("event 1 seq 2", "event 2 seq 3", "event 2 seq 3", "event 1 seq 2", "event 2 seq 3")
	})
}

func TestSpoiledHandshakes(t *testing.T) {
	for spoil, want := range map[gateway.Handshake][]string{
		{NoHello: true}:                   nil,
		{NoReady: true}:                   {hello},
		{Reconnect: true}:                 {hello, "op 7 null"},
		{Refuse: true}:                    {hello, refused},
		{Close: gateway.ShardingRequired}: {hello, "close 4011"},
		{EarlyAck: true}:                  {hello, ack, "READY"},
	} {
		t.Run(fmt.Sprintf("%+v", spoil), func(t *testing.T) {
			run(t, gateway.Options{IdentifyWindow: -1}, func(r *rig) {
				r.Spoil(2, spoil)
				for range 2 {
					r.dial(r.Info().URL + query).say(identify("")).hears(want...)
				}
				r.login()
			})
		})
	}
}

func TestSpoilingLastsUntilLiftedAndHitsResumes(t *testing.T) {
	run(t, gateway.Options{}, func(r *rig) {
		c := r.login()
		r.Spoil(-1, gateway.Handshake{Reconnect: true})
		for range 3 {
			c.resume(1).hears("op 7 null")
		}
		r.Spoil(0, gateway.Handshake{})
		c.resume(1).hears("RESUMED")
	})
}
