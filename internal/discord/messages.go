package discord

import (
	"context"
	"log/slog"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/discord/internal/rest"
)

// Message is one that a response has made or updated.
type Message struct {
	ID string
	// Handle is TOKEN/NAME: the interaction's token, and what its webhook calls the message.
	Handle  string
	Private bool
}

func handle(token, name string) string { return token + "/" + name }

// pressed is the message that the interaction came from, or zero.
func (j *job) pressed() Message {
	m := j.in.Message
	if m == nil {
		return Message{}
	}
	return Message{m.ID, handle(j.in.Token, rest.Original), m.Flags&discordgo.MessageFlagsEphemeral != 0}
}

// Messages lets an After post and change messages. It logs what fails.
type Messages struct{ j *job }

// Post follows the interaction up. The result is zero if that failed.
func (m Messages) Post(r Response) Message {
	j := m.j
	if !j.shown.acknowledged || !m.try(r, j.sendLater) {
		return Message{}
	}
	return j.shown.last
}

// Edit replaces a message of any interaction, and reports whether it could.
func (m Messages) Edit(handle string, r Response) bool {
	in, name := m.open(handle)
	return m.try(r, func(r Response) error {
		body, err := r.asEdit()
		if err != nil {
			return err
		}
		return m.j.client.api.Edit(m.j.wire, m.j.laterRetry(r), in, name, body)
	})
}

// Delete removes a message of any interaction, if it can.
func (m Messages) Delete(handle string) {
	in, name := m.open(handle)
	m.worked(m.j.client.api.Delete(m.j.wire, m.j.laterRetry(Response{}), in, name))
}

func (m Messages) open(handle string) (in *discordgo.Interaction, name string) {
	i := strings.LastIndexByte(handle, '/')
	return &discordgo.Interaction{AppID: m.j.in.AppID, Token: handle[:max(i, 0)]}, handle[i+1:]
}

func (m Messages) try(r Response, send func(Response) error) bool {
	return m.worked(r.orPlainer(m.j.client.log, send))
}

// worked logs a failure as no fault, since anybody may have deleted the message.
func (m Messages) worked(err error) bool {
	if err != nil {
		m.j.log(slog.LevelInfo, "could not bring another message up to date", "error", err)
	}
	return err == nil
}

// putOff keeps an After until nobody is waiting for an answer. It will be given
// the message that the result then points to.
func (j *job) putOff(after func(context.Context, Message, Messages)) *Message {
	m := new(Message)
	if after != nil {
		j.untidy.Add(1)
		j.afters = append(j.afters, func(ctx context.Context) { after(ctx, *m, Messages{j}) })
	}
	return m
}

func (j *job) runAfters() {
	if len(j.afters) == 0 {
		return
	}
	defer j.untidy.Add(-int64(len(j.afters)))
	if !j.occupy(j.tidying) {
		return
	}
	ctx, cancel := context.WithTimeout(j.work, j.thenTime())
	defer cancel()
	for _, after := range j.afters {
		j.guard(func() Response {
			after(ctx)
			return Response{}
		})
	}
}
