package standin

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/payload"
	"pegmine/internal/standin/rest"
)

// NonceLifetime is how long, by the stand-in's clock, a nonce keeps a post from being repeated.
const NonceLifetime = 3 * time.Minute

// Posts returns what the bot has posted in a channel with its own token and still stands, oldest first.
func (s *Server) Posts(channelID chat.ID) []chat.Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.channel(channelID).messages), func(m chat.Message) bool { return !m.Unprompted() })
}

// Filter has judge see every sound message, answers too, as it would be shown. If it returns an
// error, such as [rest.Blocked] or a [rest.BadField], the message is refused and no fault is
// recorded. It must not call the stand-in. Nil removes it.
func (s *Server) Filter(judge func(chat.Message) *rest.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.filter = judge
}

// visibleChannel finds the channel in a request's path, if the bot user can see it.
func (s *Server) visibleChannel(r *http.Request) (*channel, *rest.Error) {
	ch := s.channels[pathID(r, "channel")]
	switch {
	case ch == nil || ch.GuildID == 0 || ch.gone:
		return nil, rest.UnknownChannel
	case !s.guild(ch.GuildID).joined || !s.botPermissions(ch).Has(chat.ViewChannel):
		return nil, rest.MissingAccess
	}
	return ch, nil
}

// publish applies a body that came with the bot's token to m, and stores the result.
func (s *Server) publish(ch *channel, m chat.Message, body *check.Body, need chat.Permissions) (chat.Message, *rest.Error) {
	if len(body.Embeds.Value) > 0 {
		need |= chat.EmbedLinks
	}
	if len(body.Files) > 0 {
		need |= chat.AttachFiles
	}
	if !s.botPermissions(ch).Has(need) {
		return m, rest.MissingPermissions
	}
	if body.Ephemeral() {
		return m, s.reject(check.Fault{Kind: check.Flags, Path: "flags", Detail: "only an answer to an interaction can be ephemeral"})
	}
	return s.apply(m, body, atTop, s.reject)
}

func (s *Server) createMessage(r *http.Request) (chat.Message, *rest.Error) {
	body, faults := s.inspectMessage(check.PostShape, rest.Read(r))
	if faults == nil {
		faults = check.Nonce(body)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	ch, err := s.visibleChannel(r)
	switch {
	case err != nil:
		return chat.Message{}, err
	case faults != nil:
		return chat.Message{}, s.reject(faults...)
	case ch.Type == chat.ForumChannel:
		return chat.Message{}, rest.NotTextChannel
	}
	// Discord compares the nonces of one author, in whatever channel.
	nonce := body.Nonce.Text
	if earlier, ok := s.nonces[nonce]; ok && body.EnforceNonce && s.clock.Now().Sub(earlier.ID.Time()) < NonceLifetime {
		return earlier, nil
	}
	m, err := s.publish(ch, chat.Message{ChannelID: ch.ID}, body, chat.SendMessages)
	if err == nil && nonce != "" {
		s.nonces[nonce] = m
	}
	return m, err
}

// publicMessage finds the message in a request's path.
func (s *Server) publicMessage(r *http.Request) (*channel, chat.Message, *rest.Error) {
	ch, err := s.visibleChannel(r)
	if err != nil {
		return nil, chat.Message{}, err
	}
	i := ch.index(pathID(r, "message"))
	if i < 0 || ch.messages[i].Ephemeral {
		return nil, chat.Message{}, rest.Refusal(check.Fault{Kind: check.UnknownMessage})
	}
	return ch, ch.messages[i], nil
}

func (s *Server) editMessage(r *http.Request) (chat.Message, *rest.Error) {
	body, faults := s.inspectMessage(check.PostEditShape, rest.Read(r))
	s.mu.Lock()
	defer s.mu.Unlock()
	ch, m, err := s.publicMessage(r)
	if err != nil {
		return m, err
	}
	if faults != nil {
		return m, s.reject(faults...)
	}
	m.Version++
	return s.publish(ch, m, body, 0)
}

// withMessage answers with the message that write returns.
func (s *Server) withMessage(write func(*http.Request) (chat.Message, *rest.Error)) handler {
	return func(w http.ResponseWriter, r *http.Request) *rest.Error {
		m, err := write(r)
		if err == nil {
			rest.Write(w, http.StatusOK, s.describe(m))
		}
		return err
	}
}

func (s *Server) deleteMessage(w http.ResponseWriter, r *http.Request) *rest.Error {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, m, err := s.publicMessage(r)
	if err == nil {
		s.remove(m)
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (s *Server) getChannel(w http.ResponseWriter, r *http.Request) *rest.Error {
	s.mu.Lock()
	defer s.mu.Unlock()
	ch, err := s.visibleChannel(r)
	if err == nil {
		rest.Write(w, http.StatusOK, payload.Channel{ID: ch.ID, Type: ch.Type, GuildID: ch.GuildID, Name: ch.Name, LastMessageID: payload.Optional(ch.last)})
	}
	return err
}

// getMessages lists the newest first. Without Read Message History, Discord gives an empty list and no error.
func (s *Server) getMessages(w http.ResponseWriter, r *http.Request) *rest.Error {
	limit, _ := strconv.Atoi(cmp.Or(r.URL.Query().Get("limit"), "50")) // 0 is refused below
	if limit < 1 || limit > 100 {
		return s.reject(check.Fault{Kind: check.Range, Path: "limit", Detail: "must be 1 to 100"})
	}
	var messages []chat.Message
	s.mu.Lock()
	ch, err := s.visibleChannel(r)
	if err == nil && s.botPermissions(ch).Has(chat.ReadHistory) {
		messages = slices.Clone(ch.messages)
	}
	s.mu.Unlock()
	if err != nil {
		return err
	}
	list := []*payload.Message{}
	for _, m := range slices.Backward(messages) {
		if !m.Ephemeral && len(list) < limit {
			list = append(list, s.describe(m))
		}
	}
	rest.Write(w, http.StatusOK, list)
	return nil
}
