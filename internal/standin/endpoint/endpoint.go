// Package endpoint delivers interactions as signed HTTP requests.
package endpoint

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"syscall"
	"time"

	"github.com/goccy/go-json"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/clock"
)

// Signing is how a request is signed.
type Signing int

// The genuine signature, and the ones that an endpoint should refuse.
const (
	Genuine Signing = iota
	// Forged is signed over other bytes than those sent.
	Forged
	// Unsigned has no signature headers.
	Unsigned
	// Stale is correctly signed, with a timestamp one hour old.
	Stale
)

// Response is what an endpoint said.
type Response struct {
	Status int
	// MediaType is the Content-Type without its parameters.
	MediaType string
	Body      []byte
}

// Sender holds the application's key. It connects to loopback addresses only.
type Sender struct {
	key    ed25519.PrivateKey
	clock  *clock.Clock
	client *http.Client
}

// NewSender returns a sender with a fresh key.
func NewSender(c *clock.Clock) *Sender {
	seed := make([]byte, ed25519.SeedSize)
	rand.Read(seed)
	dialer := &net.Dialer{Control: func(_, address string, _ syscall.RawConn) error { return requireLoopback(address) }}
	return &Sender{key: ed25519.NewKeyFromSeed(seed), clock: c, client: &http.Client{
		Transport:     &http.Transport{DialContext: dialer.DialContext, MaxIdleConnsPerHost: 256},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

func requireLoopback(address string) error {
	if to, err := netip.ParseAddrPort(address); err != nil || !to.Addr().IsLoopback() {
		return fmt.Errorf("%s is not a loopback address", address)
	}
	return nil
}

// PublicKey returns the application's verify_key in hex.
func (s *Sender) PublicKey() string { return hex.EncodeToString(s.key.Public().(ed25519.PublicKey)) }

// Close drops idle connections.
func (s *Sender) Close() { s.client.CloseIdleConnections() }

// Post sends one interaction.
func (s *Sender) Post(ctx context.Context, url string, body []byte, signing Signing) (Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return Response{}, err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("User-Agent", "Discord-Interactions/1.0 (+https://discord.com)")
	if signing != Unsigned {
		s.sign(req.Header, body, signing)
	}
	resp, err := s.client.Do(req)
	if err != nil {
		return Response{}, err
	}
	defer resp.Body.Close()
	answer := Response{Status: resp.StatusCode}
	answer.MediaType, _, _ = mime.ParseMediaType(resp.Header.Get("Content-Type")) // a 202 has none
	answer.Body, err = io.ReadAll(io.LimitReader(resp.Body, 1<<20))
	return answer, err
}

func (s *Sender) sign(h http.Header, body []byte, signing Signing) {
	now := s.clock.Now()
	if signing == Stale {
		now = now.Add(-time.Hour)
	}
	stamp := strconv.FormatInt(now.Unix(), 10)
	signed := append([]byte(stamp), body...)
	if signing == Forged {
		signed = append(signed, ' ')
	}
	h.Set("X-Signature-Timestamp", stamp)
	h.Set("X-Signature-Ed25519", hex.EncodeToString(ed25519.Sign(s.key, signed)))
}

// Ping sends a PING from the application app.
func (s *Sender) Ping(ctx context.Context, url string, app chat.ID, signing Signing) (Response, error) {
	body := fmt.Appendf(nil, `{"id":"%d","application_id":"%d","type":1,"token":%q,"version":1}`, s.clock.NewID(), app, rand.Text())
	return s.Post(ctx, url, body, signing)
}

// Pong reports whether the response is the right answer to a PING.
func (r Response) Pong() bool {
	var callback struct {
		Type chat.CallbackType `json:"type"`
	}
	return r.Status == http.StatusOK && r.MediaType == "application/json" &&
		json.Unmarshal(r.Body, &callback) == nil && callback.Type == chat.Pong
}
