package standin

import (
	"slices"

	"pegmine/internal/standin/chat"
)

// channel holds the newest version of each recent message. The server's lock guards it.
type channel struct {
	chat.Channel                  // zero outside a server
	denied       chat.Permissions // to the bot
	gone         bool
	last         chat.ID        // of the newest public message, even if deleted
	messages     []chat.Message // oldest first
	deleted      []chat.ID      // oldest first
	watchers     map[chan struct{}]*Client
}

func (s *Server) channel(id chat.ID) *channel {
	if s.channels[id] == nil {
		s.channels[id] = &channel{watchers: map[chan struct{}]*Client{}}
	}
	return s.channels[id]
}

func (ch *channel) index(id chat.ID) int {
	for i := len(ch.messages) - 1; i >= 0; i-- {
		if ch.messages[i].ID == id {
			return i
		}
	}
	return -1
}

func (ch *channel) notify(m chat.Message) {
	for watcher, client := range ch.watchers {
		if client.sees(m) {
			select {
			case watcher <- struct{}{}:
			default:
			}
		}
	}
}

// latest returns the newest version of m, which is m itself once the channel has forgotten it.
// It reports false for a deleted message.
func (s *Server) latest(m chat.Message) (chat.Message, bool) {
	ch := s.channels[m.ChannelID]
	if ch == nil {
		return m, true
	}
	if i := ch.index(m.ID); i >= 0 {
		return ch.messages[i], true
	}
	return m, !slices.Contains(ch.deleted, m.ID)
}

func (s *Server) store(m chat.Message) {
	if s.opts.Lean && !m.Unprompted() {
		return
	}
	ch := s.channel(m.ChannelID)
	if m.Version == 0 {
		if !m.Ephemeral {
			ch.last = m.ID
		}
		ch.messages = keepLast(append(ch.messages, m), s.opts.History)
	} else if i := ch.index(m.ID); i >= 0 {
		ch.messages[i] = m
	}
	ch.notify(m)
}

func (s *Server) remove(m chat.Message) {
	ch := s.channel(m.ChannelID)
	if i := ch.index(m.ID); i >= 0 {
		ch.messages = slices.Delete(ch.messages, i, i+1)
	}
	ch.deleted = keepLast(append(ch.deleted, m.ID), s.opts.History)
	ch.notify(m)
}

func keepLast[T any](list []T, n int) []T {
	extra := max(0, len(list)-n)
	clear(list[:extra])
	return list[extra:]
}

// History returns the channel as this user sees it now, oldest first.
func (c *Client) History() []chat.Message {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	all := slices.Clone(c.server.channel(c.place.ChannelID).messages)
	return slices.DeleteFunc(all, func(m chat.Message) bool { return !c.sees(m) })
}

// Watch signals whenever [Client.History] has changed. Signals that nobody has read yet are merged.
func (c *Client) Watch() (changed <-chan struct{}, stop func()) {
	watcher := make(chan struct{}, 1)
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	ch := c.server.channel(c.place.ChannelID)
	ch.watchers[watcher] = c
	return watcher, func() {
		c.server.mu.Lock()
		defer c.server.mu.Unlock()
		delete(ch.watchers, watcher)
	}
}

// Delete removes a message, as a moderator or the reader of an ephemeral message can. The bot is not told.
func (c *Client) Delete(m chat.Message) error {
	if !c.sees(m) {
		return impossible("%s cannot see message %d", c.user.Username, m.ID)
	}
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	c.server.remove(m)
	return nil
}
