package standin

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/goccy/go-json"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
)

// The ways in which waiting can fail, besides a [check.Fault] for an answer that was refused.
var (
	ErrNoAnswer = errors.New("the application did not respond")
	ErrClosed   = errors.New("the stand-in is closed")
)

// Reply is what the bot has made of an interaction so far.
type Reply struct {
	// Type is that of the first answer.
	Type chat.CallbackType
	// Message is the original response as the bot last left it: the new message after type 4 or 5,
	// the one acted on after 6 or 7. Its ID is 0 if there is none or the bot deleted it.
	Message   chat.Message
	Modal     chat.Modal
	Choices   []chat.Choice
	FollowUps []chat.Message
	// Latency is the host's time from sending to the first answer.
	Latency time.Duration
	// Call lets the caller wait for more.
	Call *Call
}

// Last returns the newest follow-up, or Message if there is none.
func (r Reply) Last() chat.Message {
	if n := len(r.FollowUps); n > 0 {
		return r.FollowUps[n-1]
	}
	return r.Message
}

// Call is one interaction, from its sending until its token is forgotten.
type Call struct {
	client     *Client
	in         Interaction
	id         chat.ID
	token      string
	payload    []byte
	sent       time.Time
	deliveries *atomic.Int32 // apart, so that replay buffers do not keep the call alive

	// The server's lock guards the rest.
	reply      Reply
	err        error
	changed    chan struct{}
	timer      *time.Timer
	attempts   int
	repeats    int // answers after the accepted one
	inspecting int // answers that have arrived and are being checked
	followUps  int
	complete   bool
	expired    bool
	retired    bool
	// disturbed says that injected trouble hit this call, so a missing or repeated answer is not the bot's fault.
	disturbed bool
}

func newToken(id chat.ID) string {
	raw := fmt.Appendf(make([]byte, 0, 160), "interaction:%d:", id)
	for range 16 {
		raw = binary.LittleEndian.AppendUint64(raw, rand.Uint64())
	}
	return base64.RawURLEncoding.EncodeToString(raw)
}

func (s *Server) open(client *Client, in Interaction) (*Call, error) {
	c := &Call{client: client, in: in, id: s.clock.NewID(), sent: time.Now(), deliveries: new(atomic.Int32)}
	c.token, c.reply.Call = newToken(c.id), c
	var err error
	if c.payload, err = json.Marshal(c.describe()); err != nil {
		return nil, impossible("%v", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() != nil {
		return nil, ErrClosed
	}
	s.calls[c.token] = c
	c.timer = time.AfterFunc(s.opts.AnswerWindow, func() { s.timeOut(c) })
	s.deliver(c)
	return c, nil
}

// timeOut ends the wait for the first answer, or for the completion of a deferred one.
func (s *Server) timeOut(c *Call) {
	s.mu.Lock()
	defer s.mu.Unlock()
	limit := s.opts.AnswerWindow
	if c.reply.Type != 0 {
		limit = c.reply.Latency + s.opts.Patience
	}
	if c.complete || s.ctx.Err() != nil || time.Since(c.sent) < limit {
		return
	}
	if c.inspecting > 0 {
		c.timer.Reset(10 * time.Millisecond)
		return
	}
	c.expired = c.reply.Type == 0
	s.retire(c)
	if c.err != nil {
		return // the refusal already says what went wrong
	}
	if c.deliveries.Load() == 0 {
		c.fail(fmt.Errorf("%w: the interaction was never delivered", ErrNoAnswer))
		return
	}
	// A deferred update needs nothing more, and neither does a placeholder that was deleted.
	if !c.disturbed && (c.expired || c.reply.Message.Loading) {
		s.report(check.Fault{Kind: check.MissingAnswer, Interaction: c.id,
			Detail: fmt.Sprintf("nothing to show after %v for %s", limit.Round(time.Millisecond), c.in.Data)})
	}
	c.fail(fmt.Errorf("%w within %v", ErrNoAnswer, limit.Round(time.Millisecond)))
}

// retire queues a call to be forgotten, and forgets the oldest beyond the limit.
func (s *Server) retire(c *Call) {
	if c.retired {
		return
	}
	c.retired = true
	c.timer.Stop()
	if len(s.finished) == s.opts.Remember {
		delete(s.calls, s.finished[0].token)
	}
	s.finished = keepLast(append(s.finished, c), s.opts.Remember)
}

// young reports whether a token names an interaction whose time has not run out.
func (s *Server) young(token string) bool {
	raw, _ := base64.RawURLEncoding.DecodeString(token) // the scan then fails
	var id chat.ID
	_, err := fmt.Sscanf(string(raw), "interaction:%d:", &id)
	return err == nil && s.clock.Now().Sub(id.Time()) <= tokenLifetime
}

func (s *Server) age(c *Call) time.Duration { return s.clock.Now().Sub(c.id.Time()) }

func (s *Server) late(c *Call) bool { return c.expired || s.age(c) > s.opts.AnswerWindow }

// progress notes an accepted request, which may be the one that the user was waiting for.
func (s *Server) progress(c *Call, complete bool) {
	if complete {
		c.complete = true
		s.retire(c)
	}
	c.fail(nil)
}

// fail sets or clears what waiters are told, and wakes them.
func (c *Call) fail(err error) {
	c.err = err
	if c.changed != nil {
		close(c.changed)
		c.changed = nil
	}
}

// ID returns the interaction's snowflake.
func (c *Call) ID() chat.ID { return c.id }

// Token returns the interaction's token, which must never reach a log.
func (c *Call) Token() string { return c.token }

// Attempts counts the first answers that the bot has sent, refused ones too.
func (c *Call) Attempts() int {
	c.client.server.mu.Lock()
	defer c.client.server.mu.Unlock()
	return c.attempts
}

// Answer waits for the first answer only, even if it is a deferral.
func (c *Call) Answer(ctx context.Context) (Reply, error) {
	return c.wait(ctx, func() bool { return c.reply.Type != 0 })
}

// Wait waits for the answer and, after a deferral, for the edit or follow-up that completes it.
func (c *Call) Wait(ctx context.Context) (Reply, error) {
	return c.wait(ctx, func() bool { return c.complete })
}

// FollowUps waits until there are n follow-ups, for as long as the stand-in's Patience.
func (c *Call) FollowUps(ctx context.Context, n int) (Reply, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, c.client.server.opts.Patience, ErrNoAnswer)
	defer cancel()
	return c.wait(ctx, func() bool { return len(c.reply.FollowUps) >= n })
}

func (c *Call) wait(ctx context.Context, done func() bool) (Reply, error) {
	s := c.client.server
	for {
		s.mu.Lock()
		reply, ok, err := c.reply, done(), c.err
		reply.FollowUps = slices.Clone(reply.FollowUps)
		if c.changed == nil {
			c.changed = make(chan struct{})
		}
		changed := c.changed
		s.mu.Unlock()
		if ok {
			return reply, nil
		}
		if err != nil {
			return reply, err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return reply, context.Cause(ctx)
		case <-s.ctx.Done():
			return reply, ErrClosed
		}
	}
}
