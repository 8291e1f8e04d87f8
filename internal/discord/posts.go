package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/discord/internal/codec"
	"pegmine/internal/discord/internal/rest"
)

// ErrNoHistory means that a channel has had messages, but Discord shows the bot none of them.
var ErrNoHistory = errors.New("the bot cannot read the channel's history")

func inChannel(method, channelID, path string, body codec.Body) rest.Job {
	return rest.Job{Method: method, Owner: "channels/" + url.PathEscape(channelID), Rest: path, Body: body}
}

// Post sends a message as the bot user, and returns its id. Of r it reads Data,
// AltText and Plain. For a few minutes, another post with the same nonce, in any
// channel, returns the first one's id instead. A nonce has 1 to 25 characters.
//
// Like every call that no interaction prompts, it waits its turn under the rate
// limits for as long as ctx lasts, and retries an outage for the client's RetryFor.
// It may fail with a [LostAccessError], a [RefusedBodyError] or [ErrMayBePosted].
func (c *Client) Post(ctx context.Context, channelID, nonce string, r Response) (messageID string, err error) {
	if nonce == "" {
		return "", errors.New("a post needs a nonce, or a retry could double it")
	}
	var made struct {
		ID string `json:"id"`
	}
	var unsure bool
	err = classify("post a message", r.orPlainer(c.log, func(r Response) error {
		body, err := codec.EncodePost(cmp.Or(r.Data, &discordgo.InteractionResponseData{}), r.AltText, nonce)
		if err != nil {
			return fmt.Errorf("%w: %w", errUnencodable, err)
		}
		doubt, err := c.sender.Do(ctx, inChannel(http.MethodPost, channelID, "/messages", body), &made)
		unsure = unsure || doubt
		return err
	}))
	if err != nil && unsure {
		return "", fmt.Errorf("%w: %w", ErrMayBePosted, err)
	}
	return made.ID, err
}

// Edit replaces the whole of a message that the bot posted. One that has been
// deleted gives a [LostAccessError] of [UnknownMessage].
func (c *Client) Edit(ctx context.Context, channelID, messageID string, r Response) error {
	return classify("edit a message", r.orPlainer(c.log, func(r Response) error {
		body, err := r.asEdit()
		if err == nil {
			_, err = c.sender.Do(ctx, inChannel(http.MethodPatch, channelID, "/messages/"+url.PathEscape(messageID), body), nil)
		}
		return err
	}))
}

// Delete removes a message that the bot posted. It is no error if that is already gone.
func (c *Client) Delete(ctx context.Context, channelID, messageID string) error {
	err := c.do(ctx, "delete a message", inChannel(http.MethodDelete, channelID, "/messages/"+url.PathEscape(messageID), codec.Body{}), nil)
	if lost(err, UnknownMessage) {
		return nil
	}
	return err
}

// Posted is a message that [Client.Post] made.
type Posted struct {
	// CustomIDs are those of its buttons and selects, in reading order.
	CustomIDs []string
}

// Recent returns the bot's posts among a channel's last 100 messages, newest
// first. Without Read Message History it fails with [ErrNoHistory].
func (c *Client) Recent(ctx context.Context, channelID string) ([]Posted, error) {
	self, err := c.userID(ctx)
	if err != nil {
		return nil, err
	}
	var messages []struct {
		WebhookID string `json:"webhook_id"` // which an answer to an interaction has
		Author    struct {
			ID string `json:"id"`
		} `json:"author"`
		Rows []struct {
			Controls []struct {
				CustomID string `json:"custom_id"`
			} `json:"components"`
		} `json:"components"`
	}
	if err := c.do(ctx, "read a channel", inChannel(http.MethodGet, channelID, "/messages?limit=100", codec.Body{}), &messages); err != nil {
		return nil, err
	}
	if len(messages) == 0 {
		return nil, c.checkUnused(ctx, channelID)
	}
	var posts []Posted
	for _, m := range messages {
		if m.Author.ID != self || m.WebhookID != "" {
			continue
		}
		var post Posted
		for _, row := range m.Rows {
			for _, control := range row.Controls {
				if control.CustomID != "" {
					post.CustomIDs = append(post.CustomIDs, control.CustomID)
				}
			}
		}
		posts = append(posts, post)
	}
	return posts, nil
}

// checkUnused tells an empty channel from one whose history is hidden, since Discord lists both as empty.
func (c *Client) checkUnused(ctx context.Context, channelID string) error {
	var channel struct {
		LastMessageID string `json:"last_message_id"`
	}
	err := c.do(ctx, "look at a channel", inChannel(http.MethodGet, channelID, "", codec.Body{}), &channel)
	if err == nil && channel.LastMessageID != "" {
		return ErrNoHistory
	}
	return err
}

// userID returns the bot user's id, which in an old application is not the application's.
func (c *Client) userID(ctx context.Context) (string, error) {
	if id := c.self.Load(); id != nil {
		return *id, nil
	}
	var user struct {
		ID string `json:"id"`
	}
	if err := c.do(ctx, "ask Discord for the bot user", rest.Job{Method: http.MethodGet, Owner: "users/@me"}, &user); err != nil {
		return "", err
	}
	c.self.Store(&user.ID)
	return user.ID, nil
}

func (c *Client) do(ctx context.Context, what string, job rest.Job, into any) error {
	_, err := c.sender.Do(ctx, job, into)
	return classify(what, err)
}
