package bot

import (
	"context"
	"errors"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/store"
)

// Message is one that a response has made or updated.
type Message struct {
	ID string
	// Handle is TOKEN/NAME: the interaction's token, and either "@original" or a follow-up's id.
	Handle  string
	Private bool
}

// Messages is what a Response's After needs of Discord.
type Messages interface {
	// Post follows the interaction up. The result is zero if that failed.
	Post(Response) Message
	// Edit replaces a message of any interaction, and reports whether it could.
	Edit(handle string, r Response) bool
	// Delete removes a message of any interaction, if it can.
	Delete(handle string)
}

// reachOthers gives a response the parts of a reply that go beyond its own player.
func (b *Bot) reachOthers(r *ui.Request, reply ui.Reply, response *Response) {
	response.Public = reply.Public
	if reply.Ping != 0 {
		response.Data.AllowedMentions = &discordgo.MessageAllowedMentions{Users: []string{strconv.FormatInt(int64(reply.Ping), 10)}}
	}
	after := reply.After
	if after == nil {
		return
	}
	response.After = func(ctx context.Context, m Message, wire Messages) {
		err := after(ctx, r.Shown(m.ID, m.Handle, m.Private), messages{b, r, wire})
		if err != nil && !errors.Is(err, games.Gone) {
			b.log.Warn("other messages were not brought up to date", "interaction", r.Key, "error", err)
		}
	}
}

// messages is Messages in the handlers' terms.
type messages struct {
	bot  *Bot
	r    *ui.Request
	wire Messages
}

func (m messages) Announce(s ui.Screen) games.Shown {
	posted := m.wire.Post(m.bot.response(m.r, ui.Announce(s)))
	return m.r.Shown(posted.ID, posted.Handle, posted.Private)
}

func (m messages) Edit(ctx context.Context, subject store.ID, old store.Message, s ui.Screen) (bool, error) {
	if m.wire.Edit(old.Handle, m.bot.response(m.r, ui.PublicMessage.Show(s, false))) {
		return true, nil
	}
	return false, m.bot.core.ForgetMessage(ctx, m.r.Call, subject, old)
}

func (m messages) Delete(old store.Message) {
	if old.ID != 0 {
		m.wire.Delete(old.Handle)
	}
}

func (m messages) Hold(subject store.ID) (release func()) {
	mine := make(chan struct{})
	for {
		theirs, held := m.bot.held.LoadOrStore(subject, mine)
		if !held {
			return func() {
				m.bot.held.Delete(subject)
				close(mine)
			}
		}
		<-theirs.(chan struct{})
	}
}
