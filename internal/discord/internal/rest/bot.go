package rest

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/discord/internal/codec"
)

// ErrNonsense means that a successful response was not what Discord sends.
var ErrNonsense = errors.New("the answer is not one that Discord's API gives")

// Bot makes the calls that need the bot's token, through discordgo's client.
type Bot struct {
	token   string
	session *discordgo.Session
}

// Bot returns a client that authorizes with token.
func (a *API) Bot(token string) *Bot {
	return &Bot{token: token, session: &discordgo.Session{
		Token:  "Bot " + token,
		Client: &http.Client{Transport: rebase{a}},
	}}
}

// Call sends payload, unless it is nil, to one of discordgo's Endpoint URLs and
// decodes the answer. An answer that valid rejects is retried like a 5xx.
func Call[T any](ctx context.Context, b *Bot, r Retry, method, endpoint string, payload any, valid func(T) bool) (T, error) {
	var result T
	var body []byte
	if payload != nil {
		var err error
		if body, err = json.Marshal(payload); err != nil {
			return result, err
		}
	}
	err := r.do(ctx, func(ctx context.Context, _ bool) error {
		// A shared bucket would sleep out rate limits without heeding ctx.
		bucket := discordgo.NewRatelimiter().LockBucket(endpoint)
		raw, err := b.session.RequestWithLockedBucket(method, endpoint, codec.JSONType, body, bucket, 0, discordgo.WithContext(ctx))
		if err != nil {
			return scrub(err, b.token)
		}
		var answer T
		if json.Unmarshal(raw, &answer) != nil || !valid(answer) {
			return ErrNonsense
		}
		result = answer
		return nil
	})
	return result, err
}

// rebase sends discordgo's requests, whose URLs are fixed when the program
// starts and name API v9, to the chosen server and version. Since failures
// come back as errors, discordgo's own unbounded retries never run.
type rebase struct{ api *API }

func (r rebase) RoundTrip(req *http.Request) (*http.Response, error) {
	target, err := url.Parse(r.api.base + strings.TrimPrefix(req.URL.String(), discordgo.EndpointAPI))
	if err != nil {
		return nil, err
	}
	req = req.Clone(req.Context())
	req.URL, req.Host = target, target.Host
	return r.api.roundTrip(r.api.transport, req)
}
