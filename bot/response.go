package bot

import (
	"bytes"
	"context"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/ui"
)

// Response is the answer to an interaction. A message is given whole, so an
// update must remove whatever it does not repeat. Allow no mentions but those
// of its AllowedMentions, which is mostly nil.
type Response struct {
	// Type is 0 when the interaction has been answered before.
	Type discordgo.InteractionResponseType
	// Data holds at most one file.
	Data *discordgo.InteractionResponseData
	// AltText describes the file.
	AltText string
	// Then, if set, is to be called once Discord has accepted this response. Its
	// result fills in a deferred message. Otherwise it edits the message if it is an
	// update, and follows up if it is a new message.
	Then func(context.Context) Response
	// Quick says that Then does no slow work, and must be called however busy the
	// bot is: it holds the board of a game whose clock has started.
	Quick bool
	// Plain, if set, gives a plainer response, for when Discord refuses this one: first the
	// same without tiles, and then with less and less around the board.
	Plain func() Response
	// Public says that a new message is of no use unless everybody sees it, even
	// after a private deferral.
	Public bool
	// After, if set, keeps other messages current, and no game depends on it. It is to
	// be called last, with this response's message, which is zero if that was not sent.
	After func(context.Context, Message, Messages)
}

func (b *Bot) response(r *ui.Request, reply ui.Reply) Response {
	data := &discordgo.InteractionResponseData{Content: reply.Content, Choices: reply.Choices, CustomID: reply.FormID, Title: reply.Title}
	response := Response{Type: reply.Type, Data: data, Quick: reply.Quick}
	if reply.Private {
		data.Flags = discordgo.MessageFlagsEphemeral
	}
	for _, embed := range []*discordgo.MessageEmbed{reply.Board, reply.Embed} {
		if embed != nil {
			data.Embeds = append(data.Embeds, embed)
		}
	}
	// A press puts buttons where the finger is, by an update or by a new message that scrolls the chat.
	var drawn time.Time
	if b.limit != nil && r.Origin != ui.NoMessage {
		drawn = r.Now
	}
	rows := reply.Rows
	if !reply.Grid {
		rows = ui.Wrap(rows)
	}
	for _, row := range rows {
		data.Components = append(data.Components, discordgo.ActionsRow{Components: row.Stamped(drawn)})
	}
	if draw := reply.Plainer(r); draw != nil && reply.Type != discordgo.InteractionResponseModal {
		response.Plain = func() Response {
			reply.Screen = draw()
			return b.response(r, reply)
		}
	}
	if f := reply.File; f != nil {
		data.Files = []*discordgo.File{{Name: f.Name, ContentType: f.Type, Reader: bytes.NewReader(f.Data)}}
		response.AltText = f.AltText
	}
	b.reachOthers(r, reply, &response)
	if then := reply.Then; then != nil {
		response.Then = func(ctx context.Context) Response { return b.run(ctx, r, then) }
	}
	return response
}
