package gateway

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

type opcode int

const (
	opDispatch       opcode = 0
	opHeartbeat      opcode = 1
	opIdentify       opcode = 2
	opPresence       opcode = 3
	opResume         opcode = 6
	opReconnect      opcode = 7
	opInvalidSession opcode = 9
	opHello          opcode = 10
	opAck            opcode = 11
)

// CloseCode is the status with which the gateway closes a connection.
type CloseCode int

// Discord's close codes.
const (
	UnknownError         CloseCode = 4000
	UnknownOpcode        CloseCode = 4001
	DecodeError          CloseCode = 4002
	NotAuthenticated     CloseCode = 4003
	AuthenticationFailed CloseCode = 4004
	AlreadyAuthenticated CloseCode = 4005
	InvalidSeq           CloseCode = 4007
	RateLimited          CloseCode = 4008
	SessionTimedOut      CloseCode = 4009
	InvalidShard         CloseCode = 4010
	ShardingRequired     CloseCode = 4011
	InvalidVersion       CloseCode = 4012
	InvalidIntents       CloseCode = 4013
	DisallowedIntents    CloseCode = 4014
)

const (
	maxPayload = 4096
	// maxQueue bounds what waits for a client that has stopped reading.
	maxQueue = 1 << 15
	// grace is added to every timeout, so that a busy machine is not taken for a dead client.
	grace = 10 * time.Second
)

// frame is one thing to write: a payload, or a close if code is set.
type frame struct {
	op         opcode
	seq        int
	name       string
	data       []byte
	deliveries *atomic.Int32
	code       CloseCode
}

func (f frame) appendTo(b []byte) []byte {
	if f.op == opDispatch {
		b = fmt.Appendf(b, `{"t":%q,"s":%d,"op":0,"d":`, f.name, f.seq)
	} else {
		b = fmt.Appendf(b, `{"t":null,"s":null,"op":%d,"d":`, f.op)
	}
	if f.data == nil {
		return append(b, "null}"...)
	}
	return append(append(b, f.data...), '}')
}

// conn is one socket. The gateway's lock guards its fields.
type conn struct {
	ws          *websocket.Conn
	wake        chan struct{}
	version     int
	onResumeURL bool
	queue       []frame
	session     *session
	spoil       Handshake
	silent      bool
	closing     bool
	sends       int
	sendsSince  time.Time
}

func (c *conn) send(f frame) {
	if c.silent || c.closing {
		return
	}
	if len(c.queue) >= maxQueue {
		c.drop()
		return
	}
	c.queue = append(c.queue, f)
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *conn) detach() {
	if c.session != nil && c.session.conn == c {
		c.session.conn = nil
	}
}

func (c *conn) drop() {
	c.detach()
	c.closing = true
	_ = c.ws.Close() // the read loop sees the result
}

func (g *Gateway) closeConn(c *conn, code CloseCode) {
	c.silent = false
	c.send(frame{code: code})
	c.closing = true
	c.detach()
	if code == InvalidSeq || code == AuthenticationFailed || code >= SessionTimedOut || endsSession(int(code)) {
		g.end(c)
	}
}

func endsSession(code int) bool {
	return code == websocket.CloseNormalClosure || code == websocket.CloseGoingAway
}

// ServeHTTP upgrades a request and serves the connection until it ends.
func (g *Gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ws, err := (&websocket.Upgrader{WriteBufferSize: 16 << 10}).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	ws.SetReadLimit(1 << 20)
	c := &conn{ws: ws, wake: make(chan struct{}, 1), onResumeURL: strings.HasPrefix(r.URL.Path, ResumePath)}
	c.version, _ = strconv.Atoi(r.URL.Query().Get("v")) // greet refuses 0
	ws.SetCloseHandler(func(code int, _ string) error { g.hungUp(c, code); return nil })
	accepted := false
	done := make(chan struct{})
	g.update(func() {
		if accepted = !g.closed; accepted {
			g.wg.Go(func() { g.write(c, done) })
			g.greet(c, r.URL.Query().Get("encoding"))
		}
	})
	for accepted {
		_ = ws.SetReadDeadline(time.Now().Add(2*g.opts.Heartbeat + grace)) // a dead socket fails the read
		var data []byte
		if _, data, err = ws.ReadMessage(); err != nil {
			break
		}
		g.update(func() { g.receive(c, data) })
	}
	g.update(func() {
		if netErr, ok := errors.AsType[net.Error](err); ok && netErr.Timeout() && !c.silent {
			g.end(c)
		}
		c.drop()
		delete(g.conns, c)
	})
	close(done)
}

// hungUp handles a client's close frame. A silenced link does not echo it.
func (g *Gateway) hungUp(c *conn, code int) {
	silent := false
	g.update(func() {
		if silent = c.silent; endsSession(code) && !c.closing {
			g.end(c)
		}
	})
	if !silent {
		c.writeClose(code)
	}
}

func (c *conn) writeClose(code int) {
	// The peer may be gone already, which is as good as closed.
	_ = c.ws.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(grace))
}

func (g *Gateway) write(c *conn, done <-chan struct{}) {
	var buf []byte
	for {
		select {
		case <-c.wake:
		case <-done:
			return
		}
		g.mu.Lock()
		frames := c.queue
		c.queue = nil
		g.mu.Unlock()
		for _, f := range frames {
			if f.code != 0 {
				c.writeClose(int(f.code))
				return
			}
			if f.deliveries != nil {
				f.deliveries.Add(1)
			}
			buf = f.appendTo(buf[:0])
			if c.ws.WriteMessage(websocket.TextMessage, buf) != nil {
				return
			}
		}
	}
}
