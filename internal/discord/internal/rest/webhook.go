package rest

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"

	"pegmine/internal/discord/internal/codec"
)

// Original stands for the id of the message that the first response made or
// updated.
const Original = "@original"

// These calls bypass discordgo's client, which leaks a rate-limit bucket for
// each interaction and makes all edits wait on one lock.

type request struct {
	method string
	path   string
	body   codec.Body
	// doneCode is the error code which, on a retry, shows that an earlier attempt
	// got through and only its answer was lost.
	doneCode int
}

// Callback sends the first response to an interaction.
func (a *API) Callback(ctx context.Context, r Retry, in *discordgo.Interaction, body codec.Body) error {
	_, err := a.call(ctx, r, in, callback(in, "", body))
	return err
}

// Made is a new message. It is zero if Discord's answer did not describe it.
type Made struct {
	ID        string `json:"response_message_id"`
	Ephemeral bool   `json:"response_message_ephemeral"`
}

// CallbackForID is Callback for a response that makes a message.
func (a *API) CallbackForID(ctx context.Context, r Retry, in *discordgo.Interaction, body codec.Body) (Made, error) {
	answer, err := a.call(ctx, r, in, callback(in, "?with_response=true", body))
	var result struct {
		Interaction Made `json:"interaction"`
	}
	_ = json.Unmarshal(answer, &result) // the response was accepted even so
	return result.Interaction, err
}

func callback(in *discordgo.Interaction, query string, body codec.Body) request {
	path := "interactions/" + url.PathEscape(in.ID) + "/" + url.PathEscape(in.Token) + "/callback" + query
	return request{http.MethodPost, path, body, discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged}
}

// FollowUp sends a further message. Discord cannot tell a retry from a second
// message, so it tries again only after a failure that certainly posted nothing.
func (a *API) FollowUp(ctx context.Context, r Retry, in *discordgo.Interaction, body codec.Body) (Made, error) {
	r.unrepeatable = true
	answer, err := a.call(ctx, r, in, request{method: http.MethodPost, path: webhook(in), body: body})
	var message struct {
		ID    string                 `json:"id"`
		Flags discordgo.MessageFlags `json:"flags"`
	}
	_ = json.Unmarshal(answer, &message) // the message was sent even so
	return Made{message.ID, message.Flags&discordgo.MessageFlagsEphemeral != 0}, err
}

// Edit replaces one of the interaction's messages.
func (a *API) Edit(ctx context.Context, r Retry, in *discordgo.Interaction, messageID string, body codec.Body) error {
	_, err := a.call(ctx, r, in, request{method: http.MethodPatch, path: webhook(in) + "/messages/" + messageID, body: body})
	return err
}

// Delete removes one of the interaction's messages.
func (a *API) Delete(ctx context.Context, r Retry, in *discordgo.Interaction, messageID string) error {
	path := webhook(in) + "/messages/" + messageID
	_, err := a.call(ctx, r, in, request{method: http.MethodDelete, path: path, doneCode: discordgo.ErrCodeUnknownMessage})
	return err
}

func webhook(in *discordgo.Interaction) string {
	return "webhooks/" + url.PathEscape(in.AppID) + "/" + url.PathEscape(in.Token)
}

func (a *API) call(ctx context.Context, r Retry, in *discordgo.Interaction, req request) (answer []byte, err error) {
	err = r.do(ctx, func(ctx context.Context, again bool) error {
		answer, err = a.send(ctx, req)
		if err == nil {
			return nil
		}
		if refusal, ok := errors.AsType[*Error](err); ok && again && req.doneCode != 0 && refusal.Code == req.doneCode {
			return nil
		}
		return scrub(err, in.Token)
	})
	return answer, err
}

// send makes one attempt, without the bot's token.
func (a *API) send(ctx context.Context, r request) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, r.method, a.base+r.path, bytes.NewReader(r.body.Bytes))
	if err != nil {
		return nil, err
	}
	if r.body.ContentType != "" {
		req.Header["Content-Type"] = []string{r.body.ContentType}
	}
	resp, err := a.roundTrip(a.transport, req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.ContentLength == 0 {
		return nil, nil
	}
	// The status says that it was done. A retry because the body broke off
	// would do it twice.
	answer, _ := io.ReadAll(resp.Body)
	return answer, nil
}
