package gateway_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/gorilla/websocket"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/clock"
	"pegmine/internal/standin/gateway"
)

// pipes is a listener in memory. With it the tests run on synctest's clock, at Discord's real intervals.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if c, ok := <-p; ok {
		return c, nil
	}
	return nil, net.ErrClosed
}
func (p pipes) Close() error { close(p); return nil }
func (pipes) Addr() net.Addr { return &net.UnixAddr{Name: "pipe"} }

func (p pipes) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	p <- far
	return near, nil
}

// rig is a gateway under test. Faults that the test has not claimed fail it.
type rig struct {
	*gateway.Gateway
	t      *testing.T
	pipes  pipes
	mu     sync.Mutex
	faults []check.Kind
}

func run(t *testing.T, opts gateway.Options, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, pipes: make(pipes)}
		r.Gateway = gateway.New(opts, gateway.App{
			ID: 1, Name: "Bot", Token: "secret", URL: "ws://gateway.invalid", Clock: new(clock.Clock),
			Report: func(faults ...check.Fault) {
				r.mu.Lock()
				defer r.mu.Unlock()
				r.faults = append(r.faults, faults[0].Kind)
			},
		})
		server := &http.Server{Handler: r.Gateway}
		go func() { _ = server.Serve(r.pipes) }()
		defer server.Close()
		defer r.Close()
		test(r)
		r.found()
	})
}

func (r *rig) found(want ...check.Kind) {
	r.t.Helper()
	synctest.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Equal(r.faults, want) {
		r.t.Errorf("found faults %q, want %q", r.faults, want)
	}
	r.faults = nil
}

// emit dispatches events whose data is their number.
func (r *rig) emit(guild chat.ID, numbers ...int) {
	for _, n := range numbers {
		r.Dispatch(gateway.Event{GuildID: guild, Data: []byte(strconv.Itoa(n))})
	}
}

// client notes each thing that it hears as one short line.
type client struct {
	*rig
	ws    *websocket.Conn
	heard chan string
	ready struct {
		Session string `json:"session_id"`
		URL     string `json:"resume_gateway_url"`
	}
}

const query = "?v=10&encoding=json"

func (r *rig) dial(url string) *client {
	r.t.Helper()
	ws, resp, err := (&websocket.Dialer{NetDialContext: r.pipes.dial}).Dial(url, nil)
	if err != nil {
		r.t.Fatal(err)
	}
	defer resp.Body.Close()
	c := &client{rig: r, ws: ws, heard: make(chan string, 200)}
	go c.listen()
	return c
}

func (c *client) listen() {
	defer c.ws.Close()
	for {
		var p struct {
			Op, S int
			T     string
			D     json.RawMessage
		}
		err := c.ws.ReadJSON(&p)
		switch closed, ok := errors.AsType[*websocket.CloseError](err); {
		case ok && closed.Code != websocket.CloseAbnormalClosure:
			c.heard <- fmt.Sprint("close ", closed.Code)
			return
		case err != nil:
			c.heard <- "dropped"
			return
		case p.T == "READY" && json.Unmarshal(p.D, &c.ready) == nil, p.T == "RESUMED":
			c.heard <- p.T
		case p.T == "INTERACTION_CREATE":
			c.heard <- fmt.Sprintf("event %s seq %d", p.D, p.S)
		default:
			c.heard <- fmt.Sprintf("op %d %s", p.Op, p.D)
		}
	}
}

const (
	hello   = `op 10 {"heartbeat_interval":41250}`
	ack     = "op 11 null"
	refused = "op 9 false"
	beat    = `{"op":1,"d":null}`
)

// hears requires exactly these lines since the last call.
func (c *client) hears(want ...string) *client {
	c.t.Helper()
	synctest.Wait()
	var got []string
	for len(c.heard) > 0 {
		got = append(got, <-c.heard)
	}
	if !slices.Equal(got, want) {
		c.t.Fatalf("heard %q, want %q", got, want)
	}
	return c
}

func (c *client) say(payload string) *client {
	c.t.Helper()
	if err := c.ws.WriteMessage(websocket.TextMessage, []byte(payload)); err != nil {
		c.t.Fatal(err)
	}
	return c
}

func (r *rig) connect() *client {
	r.t.Helper()
	return r.dial(r.Info().URL + query).hears(hello)
}

// identify is a good Identify, in which members override the defaults.
func identify(members string) string {
	return `{"op":2,"d":{"token":"secret","intents":0,"properties":{"os":"linux"}` + members + `}}`
}

func (r *rig) login() *client {
	r.t.Helper()
	return r.connect().say(identify("")).hears("READY")
}

func (r *rig) shard(id, count int) *client {
	r.t.Helper()
	return r.connect().say(identify(fmt.Sprintf(`,"shard":[%d,%d]`, id, count)))
}

func (c *client) resumeFrom(seq int) string {
	return fmt.Sprintf(`{"op":6,"d":{"token":"secret","session_id":%q,"seq":%d}}`, c.ready.Session, seq)
}

func (c *client) resume(seq int) *client {
	c.t.Helper()
	next := c.dial(c.ready.URL + query).hears(hello)
	next.ready = c.ready
	return next.say(c.resumeFrom(seq))
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
