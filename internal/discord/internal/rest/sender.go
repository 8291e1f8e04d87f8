package rest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/goccy/go-json"

	"pegmine/internal/discord/internal/backoff"
	"pegmine/internal/discord/internal/codec"
)

// ErrNonsense means that a successful response was not what Discord sends.
var ErrNonsense = errors.New("the answer is not one that Discord's API gives")

// Sender makes the calls that no interaction prompts, within Discord's rate
// limits. It has connections of its own, so that no answer queues behind it.
type Sender struct {
	api       *API
	transport *http.Transport
	token     string
	retryFor  time.Duration
	pace      *pace
	buckets   buckets
}

// Sender returns a sender that authorizes with token, and keeps trying for
// retryFor after a network error or a server error.
func (a *API) Sender(token string, retryFor time.Duration) *Sender {
	return &Sender{
		api: a, transport: newTransport(), token: token, retryFor: retryFor,
		pace: newPace(), buckets: buckets{byOwner: map[string]*bucket{}},
	}
}

// Close drops the idle connections.
func (s *Sender) Close() { s.transport.CloseIdleConnections() }

// Job is a request that does no harm if it is repeated soon.
type Job struct {
	Method string
	// Owner is the start of the path, such as channels/123, and Rest is the remainder.
	Owner, Rest string
	Body        codec.Body
}

// Do sends a job, and decodes the answer unless into is nil. It waits out rate
// limits for as long as ctx lasts. With an error, unsure says that the job may
// have taken effect.
func (s *Sender) Do(ctx context.Context, job Job, into any) (unsure bool, err error) {
	var failure error
	for failures := 0; ; {
		if !s.inTurn(ctx, job.Owner, func() (empty time.Duration) {
			empty, err = s.attempt(ctx, job, into)
			return empty
		}) {
			return unsure, cmp.Or(failure, ctx.Err())
		}
		if err == nil {
			return false, nil
		}
		unsure = unsure || !unapplied(err)
		if refusal, ok := errors.AsType[*Error](err); ok {
			if !refusal.Transient() || refusal.Code == CodeSlowMode && refusal.RetryAfter > s.retryFor {
				return unsure, err
			}
			if refusal.RetryAfter > 0 && refusal.Status == http.StatusTooManyRequests {
				continue
			}
		}
		if failure = err; failures == 0 {
			// This bounds the wait in the queue too, as a nonce is soon forgotten.
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, s.retryFor)
			defer cancel()
		}
		if backoff.Sleep(ctx, backoff.Delay(failures, s.retryFor/120, s.retryFor/8)) != nil {
			return unsure, failure
		}
		failures++
	}
}

// Call is Do for a caller that sets its own patience. It sends payload, unless that
// is nil, as JSON. An answer that valid rejects is retried like a 5xx.
func Call[T any](ctx context.Context, s *Sender, r Retry, method, path string, payload any, valid func(T) bool) (result T, err error) {
	job := Job{Method: method, Owner: path}
	if payload != nil {
		job.Body.ContentType = codec.JSONType
		if job.Body.Bytes, err = json.Marshal(payload); err != nil {
			return result, err
		}
	}
	waiting, cancel := context.WithDeadline(ctx, r.Deadline)
	defer cancel()
	var empty time.Duration
	r.Gate = func(attempt func() error) error {
		err := errors.New("a rate limit left no time for it")
		s.inTurn(waiting, path, func() time.Duration {
			if err = attempt(); err != nil {
				return 0 // r decides whether to wait as long as a refusal asks
			}
			return empty
		})
		return err
	}
	err = r.do(ctx, func(ctx context.Context, _ bool) (err error) {
		var answer T
		if empty, err = s.attempt(ctx, job, &answer); err != nil {
			return err
		}
		if !valid(answer) {
			return ErrNonsense
		}
		result = answer
		return nil
	})
	if err != nil {
		err = cmp.Or(ctx.Err(), err)
	}
	return result, err
}

// inTurn calls send when the rate limits have room, unless ctx ends first. send
// returns how long its bucket will then be empty.
func (s *Sender) inTurn(ctx context.Context, owner string, send func() time.Duration) (sent bool) {
	err := s.buckets.use(ctx, owner, func() time.Duration {
		if sent = s.pace.wait(ctx) == nil; !sent {
			return 0
		}
		return send()
	})
	return err == nil && sent
}

// attempt makes one request, and returns how long its bucket will be empty.
func (s *Sender) attempt(ctx context.Context, job Job, into any) (empty time.Duration, err error) {
	limited, cancel := context.WithTimeout(ctx, s.retryFor/3)
	defer cancel()
	req, err := http.NewRequestWithContext(limited, job.Method, s.api.base+job.Owner+job.Rest, bytes.NewReader(job.Body.Bytes))
	if err != nil {
		return 0, err
	}
	req.Header.Set("Authorization", "Bot "+s.token)
	if job.Body.ContentType != "" {
		req.Header.Set("Content-Type", job.Body.ContentType)
	}
	resp, err := s.api.roundTrip(s.transport, req)
	if refusal, ok := errors.AsType[*Error](err); ok {
		if refusal.Global {
			s.pace.exceeded(refusal.RetryAfter)
		}
		return max(refusal.RetryAfter, refusal.Empty), scrub(err, s.token)
	}
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return 0, fmt.Errorf("no answer within %v", s.retryFor/3)
	}
	if err != nil {
		return 0, scrub(err, s.token)
	}
	defer resp.Body.Close()
	answer, _ := io.ReadAll(resp.Body) // a part of one does not decode
	if into != nil && json.Unmarshal(answer, into) != nil {
		err = ErrNonsense
	}
	return emptyFor(resp.Header), err
}
