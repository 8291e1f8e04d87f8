package discord

import (
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/discord/internal/backoff"
	"pegmine/internal/discord/internal/rest"
)

// Emoji is a picture that the application should have.
type Emoji struct {
	Name string
	// PNG is called only if the emoji has to be uploaded.
	PNG func() []byte
}

// emojiPatience outlasts the longest wait that a rate limit can ask for.
const emojiPatience = 25 * time.Hour

// UploadEmoji uploads, one at a time, those that the application lacks. It
// changes and deletes none. Whenever more sets are complete, ready gets the id
// of every emoji by name. It waits out rate limits and outages, and returns once
// all are there, Discord refuses for good, or ctx ends.
func (c *Client) UploadEmoji(ctx context.Context, appID string, sets [][]Emoji, ready func(ids map[string]string)) error {
	u := uploader{Client: c, path: "applications/" + appID + "/emojis", ids: map[string]string{}}
	if err := u.list(ctx); err != nil {
		return err
	}
	announce := func() {
		if waiting := slices.DeleteFunc(slices.Clone(sets), u.complete); len(waiting) < len(sets) {
			sets = waiting
			ready(maps.Clone(u.ids))
		}
	}
	announce()
	for _, e := range slices.Concat(sets...) {
		if !u.lacks(e) {
			continue
		}
		if err := u.upload(ctx, e); err != nil {
			return err
		}
		announce()
	}
	return nil
}

type uploader struct {
	*Client
	path string
	ids  map[string]string
}

type uploaded struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func (u *uploader) lacks(e Emoji) bool { return u.ids[e.Name] == "" }

func (u *uploader) complete(set []Emoji) bool { return !slices.ContainsFunc(set, u.lacks) }

func (u *uploader) retry() rest.Retry {
	return rest.Retry{
		Deadline: time.Now().Add(emojiPatience), Timeout: u.retryFor / 3, Pause: u.retryFor / 30,
		OnRetry: func(err error, pause time.Duration) {
			u.log.Debug("the emoji must wait", "error", err, "for", pause.Round(time.Millisecond))
		},
	}
}

func (u *uploader) list(ctx context.Context) error {
	type list struct {
		Items []uploaded `json:"items"`
	}
	have, err := rest.Call(ctx, u.sender, u.retry(), http.MethodGet, u.path, nil, func(l list) bool { return l.Items != nil })
	if err != nil {
		return fmt.Errorf("list the application's emoji: %w", err)
	}
	for _, e := range have.Items {
		u.ids[e.Name] = e.ID
	}
	return nil
}

func (u *uploader) upload(ctx context.Context, e Emoji) error {
	params := discordgo.EmojiParams{Name: e.Name, Image: "data:image/png;base64," + base64.StdEncoding.EncodeToString(e.PNG())}
	created, err := rest.Call(ctx, u.sender, u.retry(), http.MethodPost, u.path, params, func(e uploaded) bool { return e.ID != "" })
	if err == nil {
		u.ids[e.Name] = created.ID
		return nil
	}
	// The name may be taken: by a replica, or by an attempt whose answer was lost.
	// The pause lets a replica get ahead, so that the two do not race for each name.
	if rest.BodyRefused(err) && backoff.Sleep(ctx, backoff.Delay(0, u.retryFor/30, u.retryFor)) == nil {
		if err := u.list(ctx); err != nil || !u.lacks(e) {
			return err
		}
	}
	return fmt.Errorf("upload the emoji %s: %w", e.Name, err)
}
