package ui

import (
	"context"
	"unicode/utf16"

	"github.com/bwmarrin/discordgo"

	"pegmine/store"
)

// File is an upload.
type File struct {
	Name, Type, AltText string
	Data                []byte
}

// PNG is a picture to upload.
func PNG(data []byte, altText string) *File {
	return &File{Name: "board.png", Type: "image/png", AltText: altText, Data: data}
}

// Screen is the whole of a message.
type Screen struct {
	Content string
	// Board comes before Embed. Either may be nil.
	Board, Embed *discordgo.MessageEmbed
	Rows         []Row
	// Grid keeps the rows as they are, since their shape is the board's.
	Grid bool
	File *File
	// Plain draws the screen again without tiles, and is nil if it has none.
	Plain func() Screen

	// reduced marks what Plainer has made, whose Plain is its only way on.
	reduced bool
}

// Reply is the answer to a request.
type Reply struct {
	Type discordgo.InteractionResponseType
	Screen
	Private bool
	// FormID and Title belong to a form, and Choices to autocomplete.
	FormID, Title string
	Choices       []Suggestion
	// Then runs once the reply has been accepted. Its own reply completes a
	// deferred one, and otherwise follows it as a new message.
	Then Work
	// Quick says that Then has only to hand over what is ready.
	Quick bool
	// Public says that a new message must be seen by everybody, and Ping is the one
	// user whom it notifies, or 0.
	Public bool
	Ping   store.ID
	After  After
}

// Work is the slow part of an answer.
type Work func(context.Context) (Reply, error)

// Post answers with a new message.
func Post(s Screen, private bool) Reply {
	return Reply{Type: discordgo.InteractionResponseChannelMessageWithSource, Screen: s, Private: private}
}

// Origin is the message that a request came from, which its answer can update.
type Origin int

// The origins. An answer that is shown at NoMessage is a new message.
const (
	NoMessage Origin = iota
	PublicMessage
	PrivateMessage
)

// Show redraws the message, or posts one if there is none. What is private never
// goes onto a public message.
func (o Origin) Show(s Screen, private bool) Reply {
	if o == NoMessage || private && o == PublicMessage {
		return Post(s, private)
	}
	return Reply{Type: discordgo.InteractionResponseUpdateMessage, Screen: s}
}

// Later defers the answer to slow work, which ends in Show.
func (o Origin) Later(private bool, work Work) Reply {
	if o == NoMessage {
		return Reply{Type: discordgo.InteractionResponseDeferredChannelMessageWithSource, Private: private, Then: work}
	}
	return Reply{Type: discordgo.InteractionResponseDeferredMessageUpdate, Then: work}
}

// FormLabelLength is the most that a form's title or a field's label holds.
const FormLabelLength = 45

// Form answers with a form.
func Form(id, title string, inputs ...discordgo.TextInput) Reply {
	reply := Reply{Type: discordgo.InteractionResponseModal, FormID: id, Title: Cut(title, FormLabelLength)}
	for _, input := range inputs {
		reply.Rows = append(reply.Rows, Row{input})
	}
	return reply
}

// MaxChoices is how many choices autocomplete or a select can offer, and
// ChoiceLength how long their names and values can be.
const (
	MaxChoices   = 25
	ChoiceLength = 100
)

// Suggestion is one choice of autocomplete.
type Suggestion = *discordgo.ApplicationCommandOptionChoice

// Offer makes a suggestion, whose name is cut to fit.
func Offer(name, value string) Suggestion {
	return &discordgo.ApplicationCommandOptionChoice{Name: Cut(name, ChoiceLength), Value: value}
}

// Suggest answers autocomplete.
func Suggest(choices ...Suggestion) Reply {
	return Reply{Type: discordgo.InteractionApplicationCommandAutocompleteResult, Choices: choices}
}

// Length counts UTF-16 units. Discord is said to count code points, of which there are never more.
func Length(text string) (units int) {
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// Cut shortens text to a Length.
func Cut(text string, length int) string {
	if Length(text) <= length {
		return text
	}
	for i, r := range text {
		if length -= utf16.RuneLen(r); length < 1 {
			return text[:i] + "…"
		}
	}
	return text
}
