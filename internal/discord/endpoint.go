package discord

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/discord/internal/codec"
)

const (
	// maxRequestBody is some twenty times a press on the largest legal message.
	maxRequestBody = 1 << 20
	// maxTimestampError is how far a signed timestamp may be from Discord's
	// clock. Replays within it are caught by the interaction's id and age.
	maxTimestampError = time.Minute
)

// Endpoint receives interactions as signed HTTP requests, on any path.
type Endpoint struct {
	dispatcher *Dispatcher
	key        ed25519.PublicKey
}

// NewEndpoint returns an endpoint for the application whose public key, in hex,
// is verifyKey.
func NewEndpoint(d *Dispatcher, verifyKey string) (*Endpoint, error) {
	key, err := hex.DecodeString(strings.TrimSpace(verifyKey))
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil, fmt.Errorf("the application's public key must be %d hex digits, as under General Information in Discord's developer portal", 2*ed25519.PublicKeySize)
	}
	return &Endpoint{dispatcher: d, key: key}, nil
}

// Serve answers requests on l until ctx ends, lets those under way finish, and
// returns nil. It closes l.
func (e *Endpoint) Serve(ctx context.Context, l net.Listener) error {
	window := e.dispatcher.window
	server := &http.Server{
		Handler:        e,
		ReadTimeout:    window, // a slower request could not be answered anyway
		WriteTimeout:   3 * window,
		IdleTimeout:    2 * time.Minute, // longer than load balancers usually keep theirs
		MaxHeaderBytes: 16 << 10,
		ErrorLog:       slog.NewLogLogger(e.dispatcher.client.log.Handler(), slog.LevelWarn),
	}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(l) }()
	defer server.Close()

	select {
	case err := <-stopped:
		return fmt.Errorf("serve interactions: %w", err)
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), window)
	defer cancel()
	_ = server.Shutdown(grace) // whatever is still open by then is past answering
	if err := <-stopped; !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serve interactions: %w", err)
	}
	return nil
}

// ServeHTTP answers one request from Discord. The response is in the reply,
// unless it went by the callback route or there is none: then the status is 202.
func (e *Endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		http.Error(w, "this address takes interactions from Discord, by POST", http.StatusMethodNotAllowed)
		return
	}
	body, err := readBody(w, r)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		http.Error(w, "the body is too large", http.StatusRequestEntityTooLarge)
		return
	}
	if err != nil {
		http.Error(w, "the body could not be read", http.StatusBadRequest)
		return
	}
	// Not logged: Discord sends bad signatures on purpose, to test the check.
	if !discordgo.VerifyInteraction(r, e.key) {
		http.Error(w, "invalid request signature", http.StatusUnauthorized)
		return
	}
	if !e.timely(r) {
		http.Error(w, "stale request timestamp", http.StatusUnauthorized)
		return
	}
	in, err := codec.DecodeInteraction(body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}

	reply := &httpReply{w: w, done: make(chan struct{})}
	if in.Type == discordgo.InteractionPing {
		_ = reply.write([]byte(`{"type":1}`)) // Discord pings again if this is lost
		return
	}
	e.dispatcher.dispatch(Interaction(in), reply)
	<-reply.done
}

// readBody returns the body, and leaves it in place for the signature check.
func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	if r.ContentLength > maxRequestBody {
		return nil, &http.MaxBytesError{Limit: maxRequestBody}
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBody))
	r.Body = io.NopCloser(bytes.NewReader(body))
	return body, err
}

// timely reports whether the signed timestamp agrees with Discord's clock.
func (e *Endpoint) timely(r *http.Request) bool {
	seconds, err := strconv.ParseInt(r.Header.Get("X-Signature-Timestamp"), 10, 64)
	if err != nil {
		return false
	}
	d, arrived := e.dispatcher, time.Now()
	agrees := func() bool {
		return d.client.api.Clock.At(arrived).Sub(time.Unix(seconds, 0)).Abs() <= maxTimestampError
	}
	if agrees() {
		return true
	}
	d.checkClock(arrived)
	return agrees()
}

// httpReply is a request that waits for its interaction's first response.
type httpReply struct {
	w    http.ResponseWriter
	done chan struct{} // closing it lets the handler return
}

func (h *httpReply) write(body []byte) error {
	defer close(h.done)
	h.w.Header().Set("Content-Type", codec.JSONType)
	h.w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	if _, err := h.w.Write(body); err != nil {
		return err
	}
	// Flushing now keeps it ahead of the same user's next answer.
	return http.NewResponseController(h.w).Flush()
}

func (h *httpReply) writeStatus(status int) {
	h.w.WriteHeader(status)
	close(h.done)
}
