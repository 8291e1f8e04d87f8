// Package rest carries requests to Discord's REST API and decides which
// failures are worth another try.
package rest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"pegmine/internal/discord/internal/backoff"
	"pegmine/internal/discord/internal/clock"
)

const (
	// maxConns matters only on HTTP/1.1, as spoken by proxies. All of them may
	// idle, so that a burst of answers does not dial afresh each time.
	maxConns = 256
	// maxResponse is far above the largest answer, a full list of commands.
	maxResponse = 16 << 20
	// probeGap keeps clock probes far below Discord's 50 requests a second.
	probeGap = 250 * time.Millisecond
)

// API is one Discord API server.
type API struct {
	// Clock learns from every successful response.
	Clock clock.Clock

	base      string // ends in "/v10/"
	userAgent string
	transport *http.Transport

	probing   chan struct{} // a lock that can be given up on; guards lastProbe
	lastProbe time.Time
}

// New returns the API at baseURL, which has no version in it.
func New(baseURL, userAgent string) (*API, error) {
	u, err := url.Parse(baseURL)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || u.RawQuery != "" || u.Fragment != "" || u.User != nil {
		// The value is not quoted: it may hold a password.
		return nil, errors.New("the address of Discord's API must be a plain http or https URL, such as https://discord.com/api")
	}
	return &API{
		base:      strings.TrimRight(baseURL, "/") + "/v10/",
		userAgent: userAgent,
		probing:   make(chan struct{}, 1),
		transport: newTransport(),
	}, nil
}

func newTransport() *http.Transport {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: 5 * time.Second}).DialContext,
		TLSHandshakeTimeout: 5 * time.Second,
		ForceAttemptHTTP2:   true,
		// All answers share one HTTP/2 connection, so a dead one must be found.
		HTTP2:               &http.HTTP2Config{SendPingTimeout: 15 * time.Second, PingTimeout: 3 * time.Second},
		MaxConnsPerHost:     maxConns,
		MaxIdleConnsPerHost: maxConns,
		IdleConnTimeout:     90 * time.Second,
		DisableCompression:  true,
		WriteBufferSize:     8 << 10, // a board of tiles and its buttons leave in one write
		ReadBufferSize:      2 << 10,
	}
}

// Close drops the idle connections.
func (a *API) Close() { a.transport.CloseIdleConnections() }

// roundTrip sends a request, and turns any status but success into an *Error.
func (a *API) roundTrip(transport *http.Transport, req *http.Request) (*http.Response, error) {
	req.Header["User-Agent"] = []string{a.userAgent}
	sent := time.Now()
	resp, err := transport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode/100 != 2 {
		defer resp.Body.Close()
		return nil, readError(resp)
	}
	// An error page may come from a proxy with a clock of its own, so only
	// successes count.
	if date, err := http.ParseTime(resp.Header.Get("Date")); err == nil {
		a.Clock.ObserveDate(date, sent, time.Now())
	}
	resp.Body = http.MaxBytesReader(nil, resp.Body, maxResponse)
	return resp, nil
}

// CheckClock returns once Discord has been asked the time since the given
// instant, or when ctx ends. Callers that wait together share one request.
//
// It is for when something looks too old. Were the estimate ahead, everything
// would look so, nothing would be answered, and no Date would ever correct it.
func (a *API) CheckClock(ctx context.Context, since time.Time) {
	select {
	case a.probing <- struct{}{}:
		defer func() { <-a.probing }()
	case <-ctx.Done():
		return
	}
	if a.lastProbe.After(since) || a.Clock.CheckedSince(since) ||
		backoff.Sleep(ctx, probeGap-time.Since(a.lastProbe)) != nil {
		return
	}
	a.lastProbe = time.Now()
	_, _ = a.send(ctx, request{method: http.MethodGet, path: "gateway"}) // on failure the estimate stands
}

// Retry says how long a call keeps trying.
type Retry struct {
	// Deadline is the time after which no attempt starts.
	Deadline time.Time
	// Timeout limits each attempt. Without one, an attempt ends at the deadline.
	Timeout time.Duration
	// Pause is the first pause between attempts. It doubles, up to 16 times that.
	Pause time.Duration
	// Single allows only one attempt.
	Single bool
	// OnRetry, if set, is told of each failure that will be retried.
	OnRetry func(err error, pause time.Duration)
	// Gate, if set, is handed each attempt, and returns its error. If it declines
	// to make the attempt, its own error ends the call.
	Gate func(attempt func() error) error

	// unrepeatable is for a request that must not take effect twice.
	unrepeatable bool
}

// Once makes a single attempt, through the gate.
func (r Retry) Once(attempt func() error) error {
	if r.Gate == nil {
		return attempt()
	}
	return r.Gate(attempt)
}

// do calls attempt until it succeeds, is refused for good, or time is up.
func (r Retry) do(ctx context.Context, attempt func(ctx context.Context, again bool) error) error {
	err := errors.New("the time for it had passed")
	for n := 0; time.Now().Before(r.Deadline); n++ {
		declined, timeout := true, r.Timeout
		err = r.Once(func() error {
			declined, timeout = false, cmp.Or(timeout, time.Until(r.Deadline)) // the gate may have taken some of it
			ctx, cancel := context.WithTimeout(ctx, timeout)
			defer cancel()
			return attempt(ctx, n > 0)
		})
		if err == nil || declined || ctx.Err() != nil {
			return err
		}
		final := r.Single || r.unrepeatable && !unapplied(err)
		if errors.Is(err, context.DeadlineExceeded) {
			err = fmt.Errorf("no answer within %v", timeout.Round(time.Millisecond))
		}
		pause := backoff.Delay(n, r.Pause, 16*r.Pause)
		if refusal, ok := errors.AsType[*Error](err); ok {
			if !refusal.Transient() {
				return err
			}
			pause = max(pause, refusal.RetryAfter)
		}
		if final || pause >= time.Until(r.Deadline) {
			break
		}
		if r.OnRetry != nil {
			r.OnRetry(err, pause)
		}
		if err := backoff.Sleep(ctx, pause); err != nil {
			return err
		}
	}
	return err
}
