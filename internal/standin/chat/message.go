package chat

import (
	"slices"
	"strings"
)

// Message is one version of a message from the bot. An edit makes a new value with the same ID.
type Message struct {
	ID        ID `json:"id"`
	ChannelID ID `json:"channel_id"`
	// Version counts the edits before this snapshot.
	Version     int          `json:"version"`
	Content     string       `json:"content"`
	Embeds      []Embed      `json:"embeds"`
	Rows        []Row        `json:"components"`
	Attachments []Attachment `json:"attachments"`
	// Ephemeral messages are seen only by Cause.UserID.
	Ephemeral bool `json:"ephemeral"`
	// Loading marks the "thinking" placeholder of a deferred message.
	Loading bool  `json:"loading"`
	Cause   Cause `json:"cause"`
	// Pinged is the user who was notified when it was posted, or 0.
	Pinged ID `json:"-"`
}

// Unprompted reports whether the bot posted the message with its own token.
func (m Message) Unprompted() bool { return m.Cause == Cause{} }

// Cause is the interaction that made a message, or zero if none did.
type Cause struct {
	InteractionID ID              `json:"id"`
	Type          InteractionType `json:"type"`
	UserID        ID              `json:"user_id"`
	// Command is the command's full name, or empty for a component or a modal.
	Command string `json:"command,omitempty"`
}

// Embed is a card in a message.
type Embed struct {
	Type        string       `json:"type,omitempty"`
	Title       string       `json:"title,omitempty"`
	Description string       `json:"description,omitempty"`
	URL         string       `json:"url,omitempty"`
	Timestamp   string       `json:"timestamp,omitempty"`
	Color       int          `json:"color,omitempty"`
	Author      EmbedAuthor  `json:"author,omitzero"`
	Footer      EmbedFooter  `json:"footer,omitzero"`
	Image       EmbedImage   `json:"image,omitzero"`
	Thumbnail   EmbedImage   `json:"thumbnail,omitzero"`
	Fields      []EmbedField `json:"fields,omitempty"`
}

// EmbedAuthor is the plain line above an embed's title.
type EmbedAuthor struct {
	Name    string `json:"name"`
	IconURL string `json:"icon_url,omitempty"`
}

// EmbedFooter is the plain line at the foot of an embed.
type EmbedFooter struct {
	Text    string `json:"text"`
	IconURL string `json:"icon_url,omitempty"`
}

// EmbedImage points at a picture. [Message.File] resolves an attachment:// address.
type EmbedImage struct {
	URL string `json:"url"`
}

// EmbedField is a titled paragraph of an embed.
type EmbedField struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Inline bool   `json:"inline,omitempty"`
}

// Attachment is an uploaded file.
type Attachment struct {
	ID       ID     `json:"id"`
	Filename string `json:"filename"`
	// Description is the alt text.
	Description string `json:"description,omitempty"`
	ContentType string `json:"content_type,omitempty"`
	Data        []byte `json:"-"`
}

// AttachmentScheme starts an address that names one of the message's own files.
const AttachmentScheme = "attachment://"

// File returns the attachment that an attachment:// address names.
func (m Message) File(url string) (Attachment, bool) {
	if name, ok := strings.CutPrefix(url, AttachmentScheme); ok {
		for _, a := range m.Attachments {
			if a.Filename == name {
				return a, true
			}
		}
	}
	return Attachment{}, false
}

// Text returns the content and the words of every embed, top to bottom, one part per line.
// Labels are left to [Message.Components].
func (m Message) Text() string {
	parts := []string{m.Content}
	for _, e := range m.Embeds {
		parts = append(parts, e.Author.Name, e.Title, e.Description)
		for _, f := range e.Fields {
			parts = append(parts, f.Name, f.Value)
		}
		parts = append(parts, e.Footer.Text)
	}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), "\n")
}

// Components returns every button and select in reading order.
func (m Message) Components() []Component { return flatten(m.Rows) }

// Find returns the first button or select that match accepts.
func (m Message) Find(match func(Component) bool) (Component, bool) {
	for _, row := range m.Rows {
		if i := slices.IndexFunc(row.Components, match); i >= 0 {
			return row.Components[i], true
		}
	}
	return Component{}, false
}

// Button returns the first button whose label or emoji is exactly face.
func (m Message) Button(face string) (Component, bool) {
	return m.Find(func(c Component) bool {
		return c.Type == Button && face != "" && (c.Label == face || c.EmojiName() == face)
	})
}
