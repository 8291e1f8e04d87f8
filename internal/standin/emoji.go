package standin

import (
	"errors"
	"net/http"
	"slices"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/rest"
)

const (
	maxEmoji = 2000
	// Emoji take no ids from the clock, so that uploads in the background leave
	// the ids of interactions the same on every run.
	firstEmojiID chat.ID = 1300000000000000000
)

// emojiShelf is the application's emoji. The server's lock guards it.
type emojiShelf struct {
	all      []chat.AppEmoji
	byID     map[chat.ID]chat.AppEmoji
	uploads  int
	refusals int
}

// Emojis returns the application's emoji, oldest first.
func (s *Server) Emojis() []chat.AppEmoji {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]chat.AppEmoji{}, s.emoji.all...)
}

// Emoji returns the name and image of an uploaded emoji.
func (s *Server) Emoji(id chat.ID) (chat.AppEmoji, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	e, ok := s.emoji.byID[id]
	return e, ok
}

// EmojiUploads counts the well-formed uploads, those of a name that was taken too.
func (s *Server) EmojiUploads() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emoji.uploads
}

// RefuseEmoji has the next n messages that hold a custom emoji refused for an invalid
// emoji, as Discord sometimes does to valid ones. A negative n means all.
func (s *Server) RefuseEmoji(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emoji.refusals = n
}

// emojiRoute is missing, through no fault of the bot's, if the options say so.
// Discord publishes no rate limit for it, so tests plant one.
func (s *Server) emojiRoute(h handler) handler {
	if s.opts.NoEmojiRoutes {
		return func(http.ResponseWriter, *http.Request) *rest.Error {
			return rest.Refusal(check.Fault{Kind: check.UnknownRoute})
		}
	}
	return s.authorized(h)
}

func (s *Server) getEmojis(w http.ResponseWriter, _ *http.Request) *rest.Error {
	rest.Write(w, http.StatusOK, map[string][]chat.AppEmoji{"items": s.Emojis()})
	return nil
}

func (s *Server) postEmoji(w http.ResponseWriter, r *http.Request) *rest.Error {
	req := rest.Read(r)
	var body struct {
		Name  string `json:"name"`
		Image string `json:"image"`
	}
	if err := errors.Join(req.Err, check.Decode(req.JSON, &body)); err != nil {
		return s.reject(check.Faultf(check.Malformed, "%v", err))
	}
	image, faults := check.EmojiUpload(body.Name, body.Image)
	if faults == nil {
		faults = s.spec.Check(check.EmojiShape, req.JSON)
	}
	if faults != nil {
		return s.reject(faults...)
	}
	e := chat.AppEmoji{Emoji: chat.Emoji{Name: body.Name}, Image: image}
	if err := s.addEmoji(&e); err != nil {
		return err
	}
	rest.Write(w, http.StatusCreated, e)
	return nil
}

// addEmoji records no fault, since a replica cannot know what another has just uploaded.
func (s *Server) addEmoji(e *chat.AppEmoji) *rest.Error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emoji.uploads++
	if slices.ContainsFunc(s.emoji.all, func(old chat.AppEmoji) bool { return old.Name == e.Name }) {
		return rest.Refusal(check.Fault{Kind: check.EmojiTaken, Path: "name", Detail: "An emoji with that name already exists."})
	}
	if len(s.emoji.all) == maxEmoji {
		return rest.Refusal(check.Fault{Kind: check.EmojiLimit})
	}
	e.ID = firstEmojiID + chat.ID(len(s.emoji.all))
	s.emoji.all, s.emoji.byID[e.ID] = append(s.emoji.all, *e), *e
	return nil
}

// admitEmoji refuses a message with a custom emoji that was never uploaded, or by [Server.RefuseEmoji].
func (s *Server) admitEmoji(body *check.Body, locate locator, refuse refuser) *rest.Error {
	if s.opts.Lean && s.emoji.refusals == 0 {
		return nil
	}
	uses := body.CustomEmoji()
	invalid := func(use check.EmojiUse, detail string) []check.Fault {
		return locate([]check.Fault{{Kind: check.Emoji, Path: use.Path, Detail: detail}})
	}
	for _, use := range uses {
		if s.emoji.byID[use.ID].Name != use.Name || use.Name == "" {
			return refuse(invalid(use, "the application has no emoji "+use.Name+" with the id "+use.ID.String())...)
		}
	}
	if uses == nil || s.emoji.refusals == 0 {
		return nil
	}
	s.emoji.refusals--
	return rest.Refusal(invalid(uses[0], "Invalid emoji")...)
}
