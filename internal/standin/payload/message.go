package payload

import (
	"fmt"
	"time"

	"pegmine/internal/standin/chat"
)

// Message is a message as the API describes it.
type Message struct {
	ID              chat.ID      `json:"id"`
	Type            int          `json:"type"`
	ChannelID       chat.ID      `json:"channel_id"`
	Content         string       `json:"content"`
	Embeds          []embed      `json:"embeds"`
	Rows            []row        `json:"components"`
	Attachments     []attachment `json:"attachments"`
	Flags           chat.Flags   `json:"flags"`
	Author          User         `json:"author"`
	ApplicationID   chat.ID      `json:"application_id,omitempty"`
	WebhookID       chat.ID      `json:"webhook_id,omitempty"`
	Metadata        *metadata    `json:"interaction_metadata,omitempty"`
	Timestamp       string       `json:"timestamp"`
	EditedTimestamp *string      `json:"edited_timestamp"`
	Mentions        [0]chat.ID   `json:"mentions"`
	MentionRoles    [0]chat.ID   `json:"mention_roles"`
	MentionEveryone bool         `json:"mention_everyone"`
	Pinned          bool         `json:"pinned"`
	TTS             bool         `json:"tts"`
	Position        int          `json:"position"`
}

type metadata struct {
	ID   chat.ID              `json:"id"`
	Type chat.InteractionType `json:"type"`
	Name string               `json:"name,omitempty"`
	User User                 `json:"user"`
}

// Discord numbers the components of a message.
type row struct {
	ID         int                `json:"id"`
	Type       chat.ComponentType `json:"type"`
	Components []component        `json:"components"`
}

type component struct {
	ID int `json:"id"`
	// Not a pointer: through an embedded one, the encoder tests the wrong memory for omitempty.
	chat.Component
}

type embed struct {
	Type        string            `json:"type"`
	Title       string            `json:"title,omitempty"`
	Description string            `json:"description,omitempty"`
	Color       int               `json:"color,omitempty"`
	Author      *chat.EmbedAuthor `json:"author,omitempty"`
	Footer      *chat.EmbedFooter `json:"footer,omitempty"`
	Image       *chat.EmbedImage  `json:"image,omitempty"`
	Thumbnail   *chat.EmbedImage  `json:"thumbnail,omitempty"`
	Fields      []chat.EmbedField `json:"fields,omitempty"`
}

type attachment struct {
	chat.Attachment
	Size int    `json:"size"`
	URL  string `json:"url"`
}

// Optional returns nil for a zero value, which JSON then shows as null or leaves out.
func Optional[T comparable](v T) *T {
	var zero T
	if v == zero {
		return nil
	}
	return &v
}

// NewMessage describes m, which bot wrote in answer to asker.
func NewMessage(m chat.Message, bot, asker User) *Message {
	out := &Message{
		ID: m.ID, ChannelID: m.ChannelID, Content: m.Content, Author: bot,
		Embeds: []embed{}, Rows: numbered(m.Rows), Attachments: []attachment{},
		Timestamp: m.ID.Time().Format(time.RFC3339Nano),
	}
	if !m.Unprompted() {
		out.ApplicationID, out.WebhookID = bot.ID, bot.ID
		out.Metadata = &metadata{ID: m.Cause.InteractionID, Type: m.Cause.Type, Name: m.Cause.Command, User: asker}
	}
	if m.Cause.Command != "" {
		const commandReply = 20
		out.Type = commandReply
	}
	if m.Ephemeral {
		out.Flags |= chat.FlagEphemeral
	}
	if m.Loading {
		out.Flags |= chat.FlagLoading
	}
	address := func(a chat.Attachment) string {
		return fmt.Sprintf("https://cdn.invalid/attachments/%d/%d/%s", m.ChannelID, a.ID, a.Filename)
	}
	embedded := map[chat.ID]bool{} // Discord leaves these out of the attachments
	picture := func(image chat.EmbedImage) *chat.EmbedImage {
		if a, ok := m.File(image.URL); ok {
			image.URL, embedded[a.ID] = address(a), true
		}
		return Optional(image)
	}
	for _, e := range m.Embeds {
		out.Embeds = append(out.Embeds, embed{
			Type: "rich", Title: e.Title, Description: e.Description, Color: e.Color, Fields: e.Fields,
			Author: Optional(e.Author), Footer: Optional(e.Footer), Image: picture(e.Image), Thumbnail: picture(e.Thumbnail),
		})
	}
	for _, a := range m.Attachments {
		if !embedded[a.ID] {
			out.Attachments = append(out.Attachments, attachment{a, len(a.Data), address(a)})
		}
	}
	return out
}

func numbered(rows []chat.Row) []row {
	out := make([]row, len(rows))
	id := 0
	for i, r := range rows {
		id++
		out[i] = row{ID: id, Type: r.Type, Components: make([]component, len(r.Components))}
		for j := range r.Components {
			id++
			out[i].Components[j] = component{id, r.Components[j]}
		}
	}
	return out
}
