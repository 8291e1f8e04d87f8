package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"

	"pegmine/internal/discord/internal/backoff"
	"pegmine/internal/discord/internal/rest"
)

// ErrTokenRejected is in the chain of any error caused by a bad bot token.
var ErrTokenRejected = errors.New("the bot token was rejected: get a new one under Bot > Reset Token in Discord's developer portal, and set DISCORD_TOKEN to it")

// ClientOptions configure a [Client]. Token and APIURL are required.
type ClientOptions struct {
	// Token is the bot token, without "Bot " before it.
	Token string
	// APIURL is the base of the REST API without a version, such as
	// https://discord.com/api.
	APIURL string
	// Version is the program's, for the User-Agent header.
	Version string
	// Logger serves everything built on this client (default slog.Default()).
	Logger *slog.Logger
	// RetryFor is how long the client's methods keep retrying network errors,
	// rate limits and server errors (default 30 s).
	RetryFor time.Duration
}

// Client talks to Discord's REST API, and keeps track of Discord's clock.
type Client struct {
	api      *rest.API
	sender   *rest.Sender
	self     atomic.Pointer[string] // the bot user's id, once known
	token    string
	log      *slog.Logger
	retryFor time.Duration
}

// NewClient checks the options. It makes no request.
func NewClient(opts ClientOptions) (*Client, error) {
	// Discord blocks requests whose User-Agent has another form.
	api, err := rest.New(opts.APIURL, "DiscordBot (https://github.com/bwmarrin/discordgo, "+discordgo.VERSION+") Pegmine/"+cmp.Or(opts.Version, "dev"))
	if err != nil {
		return nil, err
	}
	retryFor := cmp.Or(opts.RetryFor, 30*time.Second)
	return &Client{
		api: api, sender: api.Sender(opts.Token, retryFor), token: opts.Token,
		log:      cmp.Or(opts.Logger, slog.Default()),
		retryFor: retryFor,
	}, nil
}

// Close drops the client's idle connections.
func (c *Client) Close() {
	c.api.Close()
	c.sender.Close()
}

// Application is the Discord application that the token belongs to.
type Application struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// VerifyKey is the public key for [NewEndpoint], in hex.
	VerifyKey string `json:"verify_key"`
	// EndpointURL is the interactions endpoint set in the developer portal. While
	// there is one, the gateway delivers no interactions.
	EndpointURL string   `json:"interactions_endpoint_url"`
	Installs    Installs `json:"integration_types_config"`
}

// Installs are the install contexts that are not ticked in the developer portal.
// Where Discord does not say, both are taken to be ticked.
type Installs struct{ NoServer, NoUser bool }

// UnmarshalJSON reads an object whose keys are the contexts that are ticked.
func (i *Installs) UnmarshalJSON(data []byte) error {
	var ticked map[int]json.RawMessage
	err := json.Unmarshal(data, &ticked)
	if server, user := ticked[installToServer] != nil, ticked[installToUser] != nil; server || user {
		*i = Installs{NoServer: !server, NoUser: !user}
	}
	return err
}

// Application fetches the application, which also tests the token.
func (c *Client) Application(ctx context.Context) (Application, error) {
	return call(ctx, c, "ask Discord for the application", http.MethodGet, "applications/@me", nil,
		func(app Application) bool { return app.ID != "" })
}

func (c *Client) gatewayInfo(ctx context.Context) (discordgo.GatewayBotResponse, error) {
	return call(ctx, c, "ask Discord for the gateway", http.MethodGet, "gateway/bot", nil,
		func(info discordgo.GatewayBotResponse) bool {
			return info.URL != "" && info.SessionStartLimit.Total > 0
		})
}

func (c *Client) retry(what string) rest.Retry {
	return rest.Retry{
		Deadline: time.Now().Add(c.retryFor), Timeout: c.retryFor / 3, Pause: c.retryFor / 120,
		OnRetry: func(err error, pause time.Duration) {
			c.log.Warn("could not "+what+"; trying again", "error", err, "in", pause.Round(time.Millisecond))
		},
	}
}

// WaitOutLimits calls try again after each failure that says how long to wait. It is
// for the start, which a supervisor would repeat without heeding that.
func (c *Client) WaitOutLimits(ctx context.Context, try func() error) error {
	for {
		err := try()
		pause := rest.RetryAfter(err)
		if pause == 0 {
			return err
		}
		c.log.Warn("the start must wait for Discord's rate limit", "error", err, "for", pause.Round(time.Second))
		if err := backoff.Sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// call makes an authorized request, and words its failure for the operator.
func call[T any](ctx context.Context, c *Client, what, method, path string, payload any, valid func(T) bool) (T, error) {
	result, err := rest.Call(ctx, c.sender, c.retry(what), method, path, payload, valid)
	return result, explain(ctx, what, err)
}

func explain(ctx context.Context, what string, err error) error {
	refusal, refused := errors.AsType[*rest.Error](err)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("%s: %w", what, ctx.Err())
	case refused && refusal.Status == http.StatusUnauthorized:
		return ErrTokenRejected
	case refused && refusal.RetryAfter >= time.Second:
		return fmt.Errorf("%s: %w; try again in %v", what, err, refusal.RetryAfter.Round(time.Second))
	case refused && refusal.Transient():
		return fmt.Errorf("%s: %w; try again later", what, err)
	case refused && refusal.Code != 0:
		return fmt.Errorf("%s: %w", what, err)
	default:
		return fmt.Errorf("%s: %w; check the network and the address of Discord's API", what, err)
	}
}
