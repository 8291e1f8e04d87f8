package standin

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"syscall"

	"pegmine/internal/standin/check"
	"pegmine/internal/standin/endpoint"
	"pegmine/internal/standin/gateway"
	"pegmine/internal/standin/rest"
)

// delivery is how interactions reach the bot. The server's lock guards it.
type delivery struct {
	urls    []string
	twice   bool
	holding bool
	held    []*Call
}

// UseEndpoints delivers interactions by HTTP, each to one of the loopback urls at random, passing over
// any that refuses the connection. Like the developer portal, it first requires of each a PONG for a
// PING and a 401 for a bad signature. With no urls, delivery goes back to the gateway.
func (s *Server) UseEndpoints(ctx context.Context, urls ...string) error {
	for _, url := range urls {
		genuine, err := s.Ping(ctx, url, endpoint.Genuine)
		if err != nil {
			return err
		}
		forged, err := s.Ping(ctx, url, endpoint.Forged)
		if err != nil {
			return err
		}
		if !genuine.Pong() || forged.Status != http.StatusUnauthorized {
			fault := check.Faultf(check.Endpoint, "%s answered a PING with %d %q and a forged one with %d; want a JSON PONG and 401",
				url, genuine.Status, genuine.Body, forged.Status)
			s.report(fault)
			return fault
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.delivery.urls = slices.Clone(urls)
	return nil
}

// Ping sends one PING to a loopback url, and leaves the judging to the caller.
func (s *Server) Ping(ctx context.Context, url string, signing endpoint.Signing) (endpoint.Response, error) {
	return s.sender.Ping(ctx, url, AppID, signing)
}

// DeliverTwice doubles every later interaction. With several endpoints, the copy goes to another one.
func (s *Server) DeliverTwice(on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.delivery.twice = on
}

// Hold keeps later interactions from the bot until Release. They age meanwhile.
func (s *Server) Hold() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.delivery.holding = true
}

// Release delivers what Hold kept, in order.
func (s *Server) Release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	held := s.delivery.held
	s.delivery.holding, s.delivery.held = false, nil
	for _, c := range held {
		c.disturbed = c.disturbed || s.late(c)
		s.deliver(c)
	}
}

// Redeliver sends the very same interaction again.
func (c *Call) Redeliver() {
	s := c.client.server
	s.mu.Lock()
	defer s.mu.Unlock()
	s.deliver(c)
}

func (s *Server) deliver(c *Call) {
	d := &s.delivery
	if d.holding {
		d.held = append(d.held, c)
		return
	}
	copies := 1
	if d.twice {
		copies = 2
	}
	first := rand.IntN(max(1, len(d.urls)))
	for i := range copies {
		if len(d.urls) == 0 {
			s.gateway.Dispatch(gateway.Event{GuildID: c.client.place.GuildID, Data: c.payload, Deliveries: c.deliveries})
		} else if s.ctx.Err() == nil {
			at := (first + i) % len(d.urls)
			urls := slices.Concat(d.urls[at:], d.urls[:at])
			c.deliveries.Add(1)
			s.wg.Go(func() { s.post(c, urls) })
		}
	}
}

func (s *Server) post(c *Call, urls []string) {
	ctx, cancel := context.WithTimeout(s.ctx, s.opts.AnswerWindow+s.opts.Patience)
	defer cancel()
	var resp endpoint.Response
	var err error
	for _, url := range urls {
		if resp, err = s.sender.Post(ctx, url, c.payload, endpoint.Genuine); !errors.Is(err, syscall.ECONNREFUSED) {
			break
		}
	}
	switch {
	case err != nil:
		s.mu.Lock()
		defer s.mu.Unlock()
		c.disturbed = true
		if c.reply.Type == 0 && c.deliveries.Load() == 1 {
			c.fail(fmt.Errorf("%w: %w", ErrNoAnswer, err))
		}
	case resp.Status == http.StatusAccepted && len(resp.Body) == 0:
	case resp.Status == http.StatusOK && resp.MediaType == "application/json":
		s.callback(c, rest.Request{JSON: resp.Body}) // an inline answer never hears of its faults
	default:
		s.mu.Lock()
		defer s.mu.Unlock()
		s.refuse(c, check.Faultf(check.Endpoint, "got %d, type %q, %d bytes; want 200 with JSON, or 202 with no body",
			resp.Status, resp.MediaType, len(resp.Body)))
	}
}
