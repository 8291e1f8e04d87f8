package codec

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/textproto"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"
)

// JSONType is the content type of a body without a file.
const JSONType = "application/json"

// newMessageFlags are the flags that a new message takes. An edit cannot change
// who sees a message or whom it notified, and a deferral takes only ephemeral.
const (
	newMessageFlags = discordgo.MessageFlagsEphemeral | editFlags | discordgo.MessageFlagsSuppressNotifications
	editFlags       = discordgo.MessageFlagsSuppressEmbeds
)

// Body is an encoded request.
type Body struct {
	ContentType string
	Bytes       []byte
}

// message always states everything, with empty arrays and never null: Discord
// keeps whatever an update leaves out, and pings unless told not to.
type message struct {
	Content         string                    `json:"content"`
	Embeds          []*discordgo.MessageEmbed `json:"embeds"`
	Components      []row                     `json:"components"`
	Attachments     []attachment              `json:"attachments"`
	AllowedMentions struct {
		Parse [0]string `json:"parse"`
		Users []string  `json:"users,omitempty"`
	} `json:"allowed_mentions"`
	Flags        discordgo.MessageFlags `json:"flags,omitempty"`
	Nonce        string                 `json:"nonce,omitempty"`
	EnforceNonce bool                   `json:"enforce_nonce,omitempty"`
}

type attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

type deferral struct {
	Flags discordgo.MessageFlags `json:"flags,omitempty"`
}

type suggestions struct {
	Choices []*discordgo.ApplicationCommandOptionChoice `json:"choices"`
}

type modal struct {
	CustomID   string `json:"custom_id"`
	Title      string `json:"title"`
	Components []row  `json:"components"`
}

type callback[T any] struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data *T                                `json:"data,omitempty"`
}

// EncodeCallback writes the first response to an interaction. Fields of data
// that this kind of response does not take are left out, and data may be nil.
func EncodeCallback(kind discordgo.InteractionResponseType, data *discordgo.InteractionResponseData, altText string) (Body, error) {
	if data == nil {
		data = &discordgo.InteractionResponseData{}
	}
	switch kind {
	case discordgo.InteractionResponseChannelMessageWithSource, discordgo.InteractionResponseUpdateMessage:
		m, err := leanMessage(kind, data, altText)
		if err != nil {
			return Body{}, err
		}
		return encode(&callback[message]{kind, m}, data.Files)
	case discordgo.InteractionResponseDeferredChannelMessageWithSource:
		return encode(&callback[deferral]{kind, &deferral{data.Flags & discordgo.MessageFlagsEphemeral}}, nil)
	case discordgo.InteractionResponsePong, discordgo.InteractionResponseDeferredMessageUpdate:
		return encode(&callback[deferral]{Type: kind}, nil)
	case discordgo.InteractionApplicationCommandAutocompleteResult:
		return encode(&callback[suggestions]{kind, &suggestions{orEmpty(data.Choices)}}, nil)
	case discordgo.InteractionResponseModal:
		rows, err := leanRows(data.Components)
		if err != nil {
			return Body{}, err
		}
		return encode(&callback[modal]{kind, &modal{data.CustomID, data.Title, rows}}, nil)
	default:
		return Body{}, fmt.Errorf("unknown response type %d", kind)
	}
}

// EncodeMessage writes an edit if kind is an update, and otherwise a follow-up.
func EncodeMessage(kind discordgo.InteractionResponseType, data *discordgo.InteractionResponseData, altText string) (Body, error) {
	m, err := leanMessage(kind, data, altText)
	if err != nil {
		return Body{}, err
	}
	return encode(m, data.Files)
}

// EncodePost writes a message that the bot user sends, which cannot be ephemeral.
func EncodePost(data *discordgo.InteractionResponseData, altText, nonce string) (Body, error) {
	m, err := leanMessage(discordgo.InteractionResponseChannelMessageWithSource, data, altText)
	if err != nil {
		return Body{}, err
	}
	m.Flags &^= discordgo.MessageFlagsEphemeral
	m.Nonce, m.EnforceNonce = nonce, true
	return encode(m, data.Files)
}

func leanMessage(kind discordgo.InteractionResponseType, data *discordgo.InteractionResponseData, altText string) (*message, error) {
	rows, err := leanRows(data.Components)
	if err != nil {
		return nil, err
	}
	m := &message{
		Content: data.Content, Embeds: orEmpty(data.Embeds), Components: rows,
		Attachments: []attachment{}, Flags: data.Flags & newMessageFlags,
	}
	if kind == discordgo.InteractionResponseUpdateMessage {
		m.Flags &= editFlags
	} else if data.AllowedMentions != nil {
		m.AllowedMentions.Users = data.AllowedMentions.Users
	}
	if len(data.Files) > 1 {
		return nil, fmt.Errorf("a response takes one file, not %d", len(data.Files))
	}
	for _, f := range data.Files {
		if f == nil || f.Name == "" || f.Reader == nil {
			return nil, errors.New("the file has no name or no reader")
		}
		m.Attachments = append(m.Attachments, attachment{ID: "0", Filename: f.Name, Description: altText})
	}
	return m, nil
}

func orEmpty[T any](s []T) []T {
	if s == nil {
		return []T{}
	}
	return s
}

func encode[T any](payload *T, files []*discordgo.File) (Body, error) {
	text, err := json.MarshalWithOption(payload, json.DisableHTMLEscape())
	if err != nil || len(files) == 0 {
		return Body{JSONType, text}, err
	}
	return withFile(text, files[0])
}

// withFile makes a multipart body. discordgo's function for it would encode the
// JSON again and grow its buffer in steps, which adds a tenth to a press.
func withFile(payload []byte, file *discordgo.File) (Body, error) {
	const framing = 512
	content, size := file.Reader, 0
	if r, ok := content.(*bytes.Reader); ok {
		// Reading a copy leaves the caller's file fit to be sent again.
		whole := *r
		_, _ = whole.Seek(0, io.SeekStart) // cannot fail
		content, size = &whole, whole.Len()
	}
	body := bytes.NewBuffer(make([]byte, 0, framing+len(payload)+size))
	form := multipart.NewWriter(body)
	add := func(disposition, contentType string, content io.Reader) error {
		part, err := form.CreatePart(textproto.MIMEHeader{"Content-Disposition": {disposition}, "Content-Type": {contentType}})
		if err == nil {
			_, err = io.Copy(part, content)
		}
		return err
	}
	err := errors.Join(
		add(`form-data; name="payload_json"`, JSONType, bytes.NewReader(payload)),
		add(multipart.FileContentDisposition("files[0]", file.Name), cmp.Or(file.ContentType, "application/octet-stream"), content),
		form.Close(),
	)
	return Body{form.FormDataContentType(), body.Bytes()}, err
}
