package gateway

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"pegmine/internal/discord/internal/backoff"
)

const (
	// maxResumes is how often a session is tried in a row before starting over:
	// the server that held it may be gone for good.
	maxResumes = 5
	// identifyBackoffFactor stretches the longest pause after a wasted Identify,
	// so that by default a whole day of refusals costs under half the budget.
	identifyBackoffFactor = 5

	closeInvalidSeq     = 4007
	closeSessionTimeout = 4009
	closeTooFewShards   = 4011
)

// FatalError is a close code after which Discord forbids reconnecting.
type FatalError struct {
	Code int
	// Lasting says that a new process with the same settings would meet it too.
	Lasting bool
}

// CloseBadToken is the close code for a rejected token.
const CloseBadToken = 4004

const upgrade = "upgrade Pegmine, and check any proxy between it and Discord"

var fatalCodes = map[int]string{
	CloseBadToken:     "the bot token is wrong or was reset",
	4010:              "the shard is invalid; check the shard count and range, or leave both unset",
	closeTooFewShards: "the bot is in too many servers for its shards; raise the shard count, or leave it unset and restart",
	4012:              "this version of the API is no longer served; " + upgrade,
	4013:              "the intents are invalid; " + upgrade,
	4014:              "an intent is not allowed, though Pegmine asks for none; " + upgrade,
}

func (e *FatalError) Error() string {
	return fmt.Sprintf("the gateway closed with code %d: %s", e.Code, fatalCodes[e.Code])
}

// session is what a new connection needs to carry on from the last.
type session struct {
	ID        string `json:"session_id"`
	ResumeURL string `json:"resume_gateway_url"`
}

type shard struct {
	*Gateway
	gate      *gate
	log       *slog.Logger
	id, count int

	session session
	seq     atomic.Int64 // of the last event read; 0 before the first
	resumes int          // attempts since the session last worked
}

// keepConnected makes one connection after another until ctx ends or Discord
// forbids it.
func (s *shard) keepConnected(ctx context.Context) error {
	for failures := 0; ; failures++ {
		c := &connection{shard: s}
		err := c.run(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if s.host.Fatal(err) {
			return err
		}
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
			if _, fatal := fatalCodes[closed.Code]; fatal {
				return &FatalError{Code: closed.Code, Lasting: closed.Code != closeTooFewShards || s.opts.ShardCount != 0}
			}
			if closed.Code == closeInvalidSeq || closed.Code == closeSessionTimeout {
				s.session = session{}
			}
			err = fmt.Errorf("closed with code %d", closed.Code) // its text is the server's, and could quote the token
		}
		if s.resumes >= maxResumes {
			s.session = session{}
		}

		// READY alone proves little: a server that drops each session at once
		// must still meet growing pauses.
		if c.delivered.Load() || !c.liveSince.IsZero() && time.Since(c.liveSince) >= s.opts.MaxBackoff {
			failures = 0
		}
		limit := s.opts.MaxBackoff
		if c.identified {
			limit *= identifyBackoffFactor
		}
		pause := backoff.Delay(failures, s.opts.MinBackoff, limit)

		level := slog.LevelWarn
		if errors.Is(err, errAskedToReconnect) {
			level = slog.LevelInfo // routine
		}
		s.log.Log(ctx, level, "reconnecting to the gateway", "cause", err, "resume", s.session.ID != "", "in", pause.Round(time.Millisecond))
		if s.opts.OnReconnect != nil {
			s.opts.OnReconnect(s.id)
		}
		if err := backoff.Sleep(ctx, pause); err != nil {
			return err
		}
	}
}
