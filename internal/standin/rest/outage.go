package rest

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"pegmine/internal/standin/check"
)

// Failure is a way for the API to misbehave.
type Failure int

// The failures.
const (
	// RateLimit answers 429 with Discord's headers and body.
	RateLimit Failure = iota
	// ServerError answers with Outage.Status and a page of HTML.
	ServerError
	// Rubbish answers with Outage.Status and a body that claims to be JSON but is not.
	Rubbish
	// Hang says nothing until the client gives up.
	Hang
	// Reset closes the connection without an answer.
	Reset
	// AutoMod answers 400 with code 200000, as when a server's filter blocks a message.
	AutoMod
	// InvalidEmoji refuses the first button's emoji, as Discord sometimes does with a valid one.
	InvalidEmoji
	// Slow serves the request as usual once Outage.Wait has returned.
	Slow
	// SlowUpload makes a request with a file take Outage.Delay to arrive, and loses it if the client gives up first.
	SlowUpload
)

// Outage spoils some of the next requests.
type Outage struct {
	Failure Failure
	// Calls is how many requests to spoil; negative means all.
	Calls int
	// Path limits the outage to requests whose path contains it, such as "/callback".
	Path string
	// Method, if set, limits it to requests such as "POST".
	Method string
	// Status is 502 by default, for Rubbish too.
	Status int
	// RetryAfter goes with RateLimit (50 ms).
	RetryAfter time.Duration
	// Applied lets the request take effect, so that only its answer is lost.
	Applied bool
	// Wait goes with Slow.
	Wait func()
	// Delay goes with SlowUpload.
	Delay time.Duration
}

// Serve spoils one request meant for next. A hang also ends with ctx.
func (o Outage) Serve(ctx context.Context, w http.ResponseWriter, r *http.Request, next http.Handler) {
	if o.Failure == Slow {
		o.Wait()
		next.ServeHTTP(w, r)
		return
	}
	if o.Failure == SlowUpload {
		o.upload(r)
		next.ServeHTTP(w, r)
		return
	}
	if o.Applied {
		next.ServeHTTP(lost{}, r)
	}
	_, _ = io.Copy(io.Discard, r.Body) // only a drained request notices that its client has left
	h := w.Header()
	status, body := cmp.Or(o.Status, http.StatusBadGateway), ""
	h.Set("Content-Type", "application/json")
	switch o.Failure {
	case RateLimit:
		Limited(w, cmp.Or(o.RetryAfter, 50*time.Millisecond), false)
		return
	case ServerError:
		h.Set("Content-Type", "text/html")
		body = "<html><body>" + http.StatusText(status) + "</body></html>"
	case Rubbish:
		body = "{\"\x00\xff<rubbish"
	case AutoMod:
		Write(w, Blocked.Status, Blocked)
		return
	case InvalidEmoji:
		Write(w, http.StatusBadRequest, Refusal(check.Fault{Kind: check.Emoji, Path: "components.0.components.0.emoji.id", Detail: "Invalid emoji"}))
		return
	case Hang:
		select {
		case <-r.Context().Done():
		case <-ctx.Done():
		}
		fallthrough
	case Reset:
		panic(http.ErrAbortHandler)
	}
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body) // a client that has left needs no answer
}

func (o Outage) upload(r *http.Request) {
	if !strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		return
	}
	body, _ := io.ReadAll(r.Body) // only a drained request notices that its client has left
	r.Body = io.NopCloser(bytes.NewReader(body))
	select {
	case <-time.After(o.Delay):
	case <-r.Context().Done():
		panic(http.ErrAbortHandler)
	}
}

// lost is a response that nobody receives.
type lost http.Header

func (l lost) Header() http.Header       { return http.Header(l) }
func (lost) Write(p []byte) (int, error) { return len(p), nil }
func (lost) WriteHeader(int)             {}
