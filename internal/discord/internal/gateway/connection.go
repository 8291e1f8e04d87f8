package gateway

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/goccy/go-json"
	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"pegmine/internal/discord/internal/codec"
)

var (
	errAskedToReconnect = errors.New("asked to reconnect")
	errSessionRefused   = errors.New("the session was refused")
	errNoHello          = errors.New("no usable Hello came")
	errNoReady          = errors.New("no READY or RESUMED came")
	errZombie           = errors.New("a heartbeat was not acknowledged")
)

// connection is one socket's life. Its reader hands interactions straight on
// and passes every other frame to converse, which alone writes and keeps time,
// so any frame may come at any moment.
type connection struct {
	*shard
	url       string
	socket    *socket
	leaveGate func()

	handshake *time.Timer // runs until the session is live
	heartbeat *time.Timer // runs from Hello on
	interval  time.Duration
	unacked   bool
	// extraBeats keeps requested heartbeats within 120 sends a minute.
	extraBeats *rate.Limiter

	identified bool
	liveSince  time.Time
	delivered  atomic.Bool
}

// run connects, and returns why the connection ended.
func (c *connection) run(ctx context.Context) (err error) {
	if c.session.ID == "" {
		if c.url, c.leaveGate, err = c.gate.enter(ctx, c.id); err != nil {
			return err
		}
		defer c.leaveGate()
		c.seq.Store(0)
		c.resumes = 0
	} else {
		c.url, c.leaveGate = c.session.ResumeURL, func() {}
		c.resumes++
	}
	if c.socket, err = dial(ctx, c.url, c.opts.HelloTimeout); err != nil {
		return err
	}

	frames := make(chan codec.Frame)
	var readErr error
	go func() {
		defer close(frames)
		readErr = c.read(frames)
	}()
	err = c.converse(ctx, frames)

	if !c.liveSince.IsZero() {
		c.live.Add(-1)
	}
	if ctx.Err() != nil {
		c.socket.close(websocket.CloseNormalClosure)
	} else {
		c.socket.close(closeToResume)
	}
	for range frames { // waits for the reader
	}
	// A close code explains more than the failed write that it caused.
	if _, closed := errors.AsType[*websocket.CloseError](readErr); err == nil ||
		closed && !websocket.IsCloseError(readErr, websocket.CloseAbnormalClosure, closeToResume) {
		return readErr
	}
	return err
}

func (c *connection) read(frames chan<- codec.Frame) error {
	for {
		message, err := c.socket.next()
		if err != nil {
			return err
		}
		f, err := codec.DecodeFrame(message)
		if f.Seq > c.seq.Load() {
			c.seq.Store(f.Seq)
		}
		switch {
		case err != nil:
			c.log.Warn("ignored a message from the gateway", "error", err)
		case f.Interaction.Interaction != nil:
			c.delivered.Store(true)
			c.host.Deliver(f.Interaction)
		default:
			frames <- f
		}
	}
}

// converse returns nil if the reader stopped, and otherwise why to hang up.
func (c *connection) converse(ctx context.Context, frames <-chan codec.Frame) error {
	c.extraBeats = rate.NewLimiter(1, 10)
	c.handshake = time.NewTimer(c.opts.HelloTimeout)
	c.heartbeat = time.NewTimer(0)
	c.heartbeat.Stop()
	for {
		var err error
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-c.handshake.C:
			if c.interval == 0 {
				return errNoHello
			}
			return errNoReady
		case <-c.heartbeat.C:
			if c.unacked {
				return errZombie
			}
			c.unacked = true
			c.heartbeat.Reset(c.interval)
			err = c.beat()
		case f, open := <-frames:
			if !open {
				return nil
			}
			err = c.receive(f)
		}
		if err != nil {
			return err
		}
	}
}

func (c *connection) receive(f codec.Frame) error {
	switch opcode(f.Op) {
	case opHello:
		return c.greet(f.Data)
	case opDispatch:
		if f.Event == "READY" || f.Event == "RESUMED" {
			c.goLive(f)
		}
	case opHeartbeat:
		if c.extraBeats.Allow() {
			return c.beat()
		}
	case opHeartbeatAck:
		c.unacked = false
	case opReconnect:
		return errAskedToReconnect
	case opInvalidSession:
		if resumable := string(f.Data) == "true"; !resumable {
			c.session = session{}
		}
		return errSessionRefused
	default: // opcodes newer than this code
	}
	return nil
}

// greet answers the first Hello with Resume or Identify.
func (c *connection) greet(data []byte) error {
	if c.interval != 0 {
		return nil
	}
	var hello struct {
		Milliseconds int32 `json:"heartbeat_interval"`
	}
	if json.Unmarshal(data, &hello) != nil || hello.Milliseconds <= 0 {
		return errNoHello
	}
	c.interval = time.Duration(hello.Milliseconds) * time.Millisecond
	c.heartbeat.Reset(rand.N(c.interval))
	c.handshake.Reset(c.opts.ReadyTimeout)

	if c.session.ID != "" {
		return c.socket.send(opResume, map[string]any{"token": c.host.Token, "session_id": c.session.ID, "seq": c.seq.Load()})
	}
	c.identified = true
	return c.socket.send(opIdentify, map[string]any{
		"token":      c.host.Token,
		"intents":    0, // interactions need none
		"shard":      [2]int{c.id, c.count},
		"properties": map[string]string{"os": runtime.GOOS, "browser": "pegmine", "device": "pegmine"},
	})
}

func (c *connection) goLive(f codec.Frame) {
	if c.interval == 0 || !c.liveSince.IsZero() {
		return // it answers nothing that was asked
	}
	if c.identified {
		_ = json.Unmarshal(f.Data, &c.session) // without an id, the next connection identifies again
		c.session.ResumeURL = cmp.Or(c.session.ResumeURL, c.url)
	}
	c.handshake.Stop()
	c.leaveGate()
	c.resumes = 0
	c.liveSince = time.Now()
	c.live.Add(1)
	c.log.Info("connected to the gateway", "shards", c.count, "resumed", !c.identified)
}

func (c *connection) beat() error {
	if seq := c.seq.Load(); seq != 0 {
		return c.socket.send(opHeartbeat, seq)
	}
	return c.socket.send(opHeartbeat, nil)
}
