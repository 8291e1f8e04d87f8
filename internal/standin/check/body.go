package check

import (
	"slices"
	"strings"

	"github.com/goccy/go-json/jsontext"
	"github.com/goccy/go-json/v2"

	"pegmine/internal/standin/chat"
)

// Field is a JSON member for which absent, null and empty mean different things.
type Field[T any] struct {
	Value     T
	Set, Null bool
}

// UnmarshalJSON notes that the member was there.
func (f *Field[T]) UnmarshalJSON(data []byte) error {
	if f.Null = string(data) == "null"; f.Null {
		return nil
	}
	f.Set = true
	return Decode(data, &f.Value)
}

// Decode reads JSON as Discord does: it must be UTF-8, and a key in the wrong case is an unknown key.
func Decode[T any](data []byte, into *T) error {
	return json.Unmarshal(data, into, jsontext.AllowDuplicateNames(true))
}

// Body is what a bot sends as a callback's data, an edit or a follow-up.
type Body struct {
	Content         Field[string]          `json:"content"`
	Embeds          Field[[]chat.Embed]    `json:"embeds"`
	Rows            Field[[]chat.Row]      `json:"components"`
	Attachments     Field[[]AttachmentRef] `json:"attachments"`
	AllowedMentions *AllowedMentions       `json:"allowed_mentions"`
	Flags           Field[chat.Flags]      `json:"flags"`
	Choices         Field[[]chat.Choice]   `json:"choices"`
	CustomID        string                 `json:"custom_id"`
	Title           string                 `json:"title"`
	Nonce           chat.Value             `json:"nonce"`
	EnforceNonce    bool                   `json:"enforce_nonce"`
	// Files are the parts of a multipart request. Each ID is the n of files[n].
	Files []chat.Attachment `json:"-"`
}

// AttachmentRef lists a new upload by its index, or keeps an old one by its snowflake.
type AttachmentRef struct {
	ID          chat.Value `json:"id"`
	Filename    string     `json:"filename"`
	Description string     `json:"description"`
}

// AllowedMentions says whom a message may ping.
type AllowedMentions struct {
	Parse Field[[]string] `json:"parse"`
	Users []chat.ID       `json:"users"`
	Roles []chat.ID       `json:"roles"`
}

// Ephemeral reports whether the body asks for a private message.
func (b *Body) Ephemeral() bool { return b.Flags.Value&chat.FlagEphemeral != 0 }

// pinged is the user whom the content mentions and the body allows to be pinged, or 0.
func (b *Body) pinged() chat.ID {
	if b.AllowedMentions != nil {
		for _, id := range b.AllowedMentions.Users {
			if strings.Contains(b.Content.Value, "<@"+id.String()+">") {
				return id
			}
		}
	}
	return 0
}

// Apply returns m as the body leaves it, and the faults that only show in the result.
// A new message is an m with no ID yet.
func (b *Body) Apply(m chat.Message, newID func() chat.ID) (chat.Message, []Fault) {
	var r report
	if b.Content.Set || b.Content.Null {
		m.Content = strings.TrimSpace(b.Content.Value)
	}
	if pinged := b.pinged(); m.ID == 0 {
		m.Pinged = pinged
	} else if pinged != 0 {
		r.add(Mentions, "allowed_mentions.users", "an edit notifies nobody")
	}
	if b.Embeds.Set {
		m.Embeds = b.Embeds.Value
	}
	if b.Rows.Set {
		m.Rows = b.Rows.Value
	}
	if !b.Attachments.Set && len(m.Attachments)+len(b.Files) > 0 {
		r.add(Attachment, "attachments", "must be sent whenever the message has or gets files")
	} else {
		m.Attachments = r.attach(b, m, newID)
	}
	for i, e := range m.Embeds {
		for _, url := range []string{e.Image.URL, e.Thumbnail.URL, e.Author.IconURL, e.Footer.IconURL} {
			r.picture(i, url, m)
		}
	}
	if m.Content == "" && len(m.Embeds)+len(m.Rows)+len(m.Attachments) == 0 {
		r.add(EmptyMessage, "", "cannot send an empty message")
	}
	m.Loading = false
	return m, r
}

func (r *report) attach(b *Body, old chat.Message, newID func() chat.ID) []chat.Attachment {
	var kept []chat.Attachment
	listed, names := map[string]bool{}, map[string]bool{}
	for i, ref := range b.Attachments.Value {
		p := path("").at("attachments", i)
		r.unique(p.to("id"), listed, ref.ID.Text)
		named := func(a chat.Attachment) bool { return a.ID.String() == ref.ID.Text }
		var file chat.Attachment
		if n := slices.IndexFunc(b.Files, named); n >= 0 {
			file = b.Files[n]
			file.ID = newID()
		} else if n := slices.IndexFunc(old.Attachments, named); n >= 0 {
			file = old.Attachments[n]
		} else {
			r.add(Attachment, p.to("id"), "%q is neither an upload nor a file of this message", ref.ID.Text)
			continue
		}
		if ref.Filename != "" {
			file.Filename = ref.Filename
		}
		if ref.Description != "" {
			file.Description = ref.Description
		}
		r.unique(p.to("filename"), names, file.Filename) // an embed names its picture by filename
		kept = append(kept, file)
	}
	for _, file := range b.Files {
		if !listed[file.ID.String()] {
			r.add(Attachment, "attachments", "does not list files[%d]", file.ID)
		}
	}
	return kept
}

func (r *report) picture(embed int, url string, m chat.Message) {
	if url == "" || strings.HasPrefix(url, "https://") || strings.HasPrefix(url, "http://") {
		return
	}
	p := path("").at("embeds", embed)
	extension := url[strings.LastIndexByte(url, '.')+1:]
	if file, ok := m.File(url); !ok {
		r.add(Attachment, p, "%q names no file of this message", url)
	} else if !slices.Contains([]string{"png", "jpg", "jpeg", "webp", "gif"}, extension) {
		r.add(Attachment, p, "an embed cannot show %q", url)
	} else if !strings.HasPrefix(file.ContentType, "image/") {
		r.add(Attachment, p, "%q holds %s, not a picture", url, file.ContentType)
	}
}

// Legal reports whether an interaction may be answered with a callback type.
// onMessage says that the interaction carried a message.
func Legal(interaction chat.InteractionType, onMessage bool, callback chat.CallbackType) bool {
	fromUser := interaction == chat.CommandInteraction || interaction == chat.ComponentInteraction || interaction == chat.ModalInteraction
	unknown := interaction < chat.PingInteraction || interaction > chat.ModalInteraction
	switch callback {
	case chat.Pong:
		return interaction == chat.PingInteraction
	case chat.NewMessage, chat.DeferMessage:
		return fromUser || unknown // nobody knows what a future type allows, so it may get a message
	case chat.DeferUpdate, chat.Update:
		return onMessage && (interaction == chat.ComponentInteraction || interaction == chat.ModalInteraction)
	case chat.Suggest:
		return interaction == chat.AutocompleteInteraction
	case chat.OpenModal:
		return fromUser && interaction != chat.ModalInteraction
	}
	return false
}
