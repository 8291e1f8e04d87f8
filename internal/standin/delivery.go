package standin

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"syscall"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/endpoint"
	"pegmine/internal/standin/gateway"
	"pegmine/internal/standin/payload"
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

var botUser = User{ID: AppID, Username: AppName, Bot: true, Permissions: chat.Member}

func (u User) payload() payload.User {
	return payload.User{
		ID: u.ID, Username: u.Username, GlobalName: payload.Optional(u.GlobalName), Bot: u.Bot,
		Discriminator: "0", Avatar: "0123456789abcdef0123456789abcdef",
	}
}

// member describes u in the client's server, or is nil outside one.
func (c *Client) member(u User) *payload.Member {
	if !c.place.inGuild() {
		return nil
	}
	if u.Permissions&chat.Administrator != 0 {
		u.Permissions = chat.UseExternalApps<<1 - 1 // Discord sends the computed set
	}
	return &payload.Member{Nick: payload.Optional(u.Nick), Permissions: u.Permissions, JoinedAt: "2024-01-01T00:00:00.000000+00:00"}
}

func (s *Server) describe(m chat.Message) *payload.Message {
	asker, _ := s.user(m.Cause.UserID) // a forged message may have no asker
	return payload.NewMessage(m, botUser.payload(), asker.payload())
}

func (c *Call) describe() *payload.Interaction {
	s, user, place := c.client.server, c.client.user, c.client.place
	p := &payload.Interaction{
		Version: 1, ID: c.id, ApplicationID: AppID, Type: c.in.Type, Token: c.token, Data: c.in.Data,
		Locale: user.Locale, Context: place.context(), AttachmentSizeLimit: s.opts.AttachmentLimit,
		GuildID: place.GuildID, GuildLocale: place.GuildLocale, ChannelID: place.ChannelID,
		Channel:        payload.Channel{ID: place.ChannelID, GuildID: place.GuildID, LastMessageID: c.id - 1},
		AppPermissions: chat.AttachFiles | chat.EmbedLinks | chat.MentionEveryone,
	}
	if c.in.Type == chat.PingInteraction {
		p.Locale = ""
	}
	if c.in.Message.ID != 0 {
		p.Message = s.describe(c.in.Message)
	}
	if p.Member = c.client.member(user); p.Member != nil {
		p.Member.User = new(user.payload())
		p.Guild = &payload.Guild{ID: place.GuildID, Locale: place.GuildLocale}
		p.Channel.Name, p.Channel.Permissions = "general", p.Member.Permissions
	} else {
		p.User = new(user.payload())
	}
	switch place.Kind {
	case Guild:
		p.Owners.Guild, p.AppPermissions = place.GuildID.String(), chat.Member
	case ForeignGuild:
		p.Owners.User = user.ID.String()
	case BotDM:
		p.Owners.Guild, p.Channel.Type = "0", payload.DM
		p.AppPermissions |= chat.ExternalEmoji
	case GroupDM:
		p.Owners.User, p.Channel.Type = user.ID.String(), payload.GroupDM
	}
	return p
}
