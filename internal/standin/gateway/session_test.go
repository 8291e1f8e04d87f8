package gateway_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"pegmine/internal/standin/check"
	"pegmine/internal/standin/gateway"
)

func TestResumeSendsWhatWasMissedInOrder(t *testing.T) {
	run(t, gateway.Options{}, func(r *rig) {
		r.emit(0, 9) // lost: there is no session yet
		c := r.login()
		r.emit(0, 1, 2)
		c.hears("event 1 seq 2", "event 2 seq 3").say(`{"op":1,"d":3}`).hears(ack)
		r.Drop()
		r.emit(0, 3)
		c = c.hears("dropped").resume(2).hears("event 2 seq 3", "event 3 seq 4", "RESUMED")
		r.emit(0, 4)
		c.hears("event 4 seq 6")
		equal(r.t, r.Stats(), gateway.Stats{Connections: 2, Identifies: 1, Resumes: 1, Heartbeats: 1, Sessions: 1, Live: 1, Ready: true})
		equal(r.t, r.Info().Limit.Remaining, 999)
	})
}

func TestResumeCannotReachPastTheBuffer(t *testing.T) {
	run(t, gateway.Options{ReplayBuffer: 2}, func(r *rig) {
		c := r.login()
		r.Drop()
		r.emit(0, 1, 2, 3)
		taken := c.resume(2).hears("event 2 seq 3", "event 3 seq 4", "RESUMED")
		c.resume(5).hears("RESUMED")
		taken.hears("dropped")
		c.resume(1).hears(refused)
	})
}

func TestClientsCloseCodeDecidesWhetherTheSessionLives(t *testing.T) {
	for code, want := range map[int]string{1000: refused, 1001: refused, 4000: "RESUMED"} {
		run(t, gateway.Options{}, func(r *rig) {
			c := r.login()
			equal(r.t, c.ws.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, "")), nil)
			c.hears(fmt.Sprint("close ", code)).resume(1).hears(want)
		})
	}
}

func TestSessionWithoutHeartbeatsEnds(t *testing.T) {
	run(t, gateway.Options{}, func(r *rig) {
		c := r.login()
		for range 5 {
			time.Sleep(41250 * time.Millisecond)
			c.say(beat).hears(ack)
		}
		time.Sleep(2 * time.Minute)
		c.hears("dropped").resume(1).hears(refused)
	})
}

func TestBadPayloadsCloseTheConnection(t *testing.T) {
	for payload, code := range map[string]gateway.CloseCode{
		"not JSON":                          gateway.DecodeError,
		beat + strings.Repeat(" ", 4096):    gateway.DecodeError,
		`{"op":1}`:                          gateway.DecodeError,
		`{"op":1,"d":"1"}`:                  gateway.DecodeError,
		`{"op":2,"d":[]}`:                   gateway.DecodeError,
		identify(`,"properties":null`):      gateway.DecodeError,
		`{"op":5,"d":null}`:                 gateway.UnknownOpcode,
		`{"op":3,"d":{}}`:                   gateway.NotAuthenticated,
		`{"op":2,"d":{"token":"secret"}}`:   gateway.InvalidIntents,
		identify(`,"intents":1073741824`):   gateway.InvalidIntents,
		identify(`,"intents":32768`):        gateway.DisallowedIntents,
		identify(`,"shard":[2,2]`):          gateway.InvalidShard,
		identify(`,"shard":[-1,2]`):         gateway.InvalidShard,
		identify(`,"shard":[0]`):            gateway.InvalidShard,
		identify(`,"token":"wrong"`):        gateway.AuthenticationFailed,
		`{"op":6,"d":{"token":"mistaken"}}`: gateway.AuthenticationFailed,
	} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			run(t, gateway.Options{}, func(r *rig) {
				r.connect().say(payload).hears(fmt.Sprint("close ", code))
				if code == gateway.AuthenticationFailed {
					r.found(check.Unauthorized)
				} else {
					r.found(check.Gateway)
				}
			})
		})
	}
}

func TestMistakesOfOrderAndAddress(t *testing.T) {
	for name, mistake := range map[string]func(*rig){
		"version":        func(r *rig) { r.dial(r.Info().URL + "?v=8&encoding=json").hears("close 4012") },
		"encoding":       func(r *rig) { r.dial(r.Info().URL + "?v=10&encoding=etf").hears("close 4002") },
		"identify twice": func(r *rig) { r.login().say(identify("")).hears("close 4005") },
		"future seq":     func(r *rig) { r.login().resume(2).hears("close 4007").resume(1).hears(refused) },
		"resume at the first URL": func(r *rig) {
			c := r.login()
			r.connect().say(c.resumeFrom(1)).hears("RESUMED")
		},
		"identify at the resume URL": func(r *rig) {
			c := r.login()
			time.Sleep(5 * time.Second)
			r.dial(c.ready.URL+query).say(identify("")).hears(hello, "READY")
		},
		"too many sends": func(r *rig) {
			c := r.connect()
			for range 2 {
				time.Sleep(61 * time.Second)
				for range 120 {
					c.say(beat).hears(ack)
				}
			}
			c.say(beat).hears("close 4008")
		},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, gateway.Options{}, func(r *rig) {
				mistake(r)
				r.found(check.Gateway)
			})
		})
	}
}

func TestIdentifyBudget(t *testing.T) {
	run(t, gateway.Options{}, func(r *rig) {
		r.SpendIdentifies(999)
		time.Sleep(time.Hour)
		c := r.login()
		equal(r.t, r.Info().Limit, gateway.StartLimit{Total: 1000, ResetAfter: (23 * time.Hour).Milliseconds(), MaxConcurrency: 1})
		c.resume(1).hears("RESUMED")
		r.connect().say(identify("")).hears("close 4004")
		r.found(check.IdentifyLimit)
		time.Sleep(23 * time.Hour)
		r.login()
		equal(r.t, r.Info().Limit.Remaining, 999)
	})
}

func TestMaxConcurrency(t *testing.T) {
	run(t, gateway.Options{Shards: 4, MaxConcurrency: 2}, func(r *rig) {
		r.shard(0, 4).hears("READY")
		r.shard(1, 4).hears("READY")
		r.shard(1, 4).hears(refused)
		r.found() // a restarted shard cannot know of its last Identify
		time.Sleep(5*time.Second - time.Millisecond)
		r.shard(2, 4).hears(refused)
		r.found(check.IdentifyLimit)
		time.Sleep(time.Millisecond)
		r.shard(2, 4).hears("READY")
		r.shard(3, 4).hears("READY")
		equal(r.t, r.Stats().Throttled, 2)
		equal(r.t, r.Info().Limit.Remaining, 994)
	})
}

func TestEventsGoToTheirGuildsShard(t *testing.T) {
	run(t, gateway.Options{Shards: 2, MaxConcurrency: 2}, func(r *rig) {
		equal(r.t, r.Info().Shards, 2)
		ready := func() bool {
			ctx, cancel := context.WithTimeout(r.t.Context(), time.Second)
			defer cancel()
			return r.Wait(ctx, func(s gateway.Stats) bool { return s.Ready }) == nil
		}
		even := r.shard(0, 2).hears("READY")
		equal(r.t, ready(), false)
		odd := r.shard(1, 2)
		equal(r.t, ready(), true)
		r.emit(6<<22|1, 1)
		r.emit(7<<22, 2)
		r.emit(0, 3)
		even.hears("event 1 seq 2", "event 3 seq 3")
		odd.hears("READY", "event 2 seq 2")
	})
}
