// Package discord is the wire between Discord and a function that turns one
// interaction into one response.
//
// A [Client] makes the REST calls. Interactions come in through a [Gateway] or
// an [Endpoint], and both hand them to a [Dispatcher], which calls the
// [Handler] and gets its answer back to Discord in time. To stop, end the
// context of [Gateway.Run] or [Endpoint.Serve], wait for it to return, and call
// [Dispatcher.Shutdown] and then [Client.Close].
package discord

import (
	"context"

	"github.com/bwmarrin/discordgo"
)

// Interaction is a command, a press or a submitted modal.
//
// Only these fields are filled: ID, AppID, Type, Token, GuildID, ChannelID,
// Locale, AppPermissions, Member (User, Nick, Permissions), User (ID, Username, GlobalName,
// Bot), Message (ID, Flags) and Data. Data is nil if the interaction is damaged
// or of an unknown kind, and then any field but ID and Token may be missing.
type Interaction struct {
	*discordgo.Interaction
	// UploadLimit is the size in bytes of the largest file that a reply may carry.
	UploadLimit int64
	// BotDM is the user's direct messages with the bot, and ForcedPrivate a place
	// where Discord shows every reply to the user alone.
	BotDM, ForcedPrivate bool
	// ParentID is a thread's channel, or a channel's category. It may be empty.
	ParentID string
}

// userID returns the id of who acted, or "" if that is unknown.
func (in Interaction) userID() string {
	switch {
	case in.Member != nil && in.Member.User != nil:
		return in.Member.User.ID
	case in.User != nil:
		return in.User.ID
	default:
		return ""
	}
}

// messageID returns the id of the message that was acted on, or "" if there is none.
func (in Interaction) messageID() string {
	if in.Message == nil {
		return ""
	}
	return in.Message.ID
}

// Response is the answer to an interaction. A message is always sent whole, so
// an update removes whatever it does not repeat. Only a new one can ping, and
// only the Users of its AllowedMentions.
type Response struct {
	// Type 0 says nothing, for when another process has taken the interaction.
	Type discordgo.InteractionResponseType
	// Data is read for Content, Embeds, Components, Flags, Files, Choices,
	// CustomID and Title. Components are ActionsRow values that hold Button,
	// SelectMenu and TextInput values. There is at most one file, read from a
	// *bytes.Reader.
	Data *discordgo.InteractionResponseData
	// AltText describes the file.
	AltText string
	// Then, if set, does slow work once Discord has accepted this response. Its
	// result fills in a deferred message (type 5). After any other response it
	// edits the message if it is an update (type 7), and otherwise follows up.
	// An update is dropped if a later interaction has updated the message first.
	Then func(context.Context) Response
	// Quick says that Then does no slow work, so it is never turned away.
	Quick bool
	// Plain, if set, stands in when Discord refuses this response's body, as it
	// may for AutoMod. It must be quick. Its result goes by the same route: it
	// keeps this response's type, its privacy and, unless it has one, its Then.
	// It may have a Plain of its own.
	Plain func() Response
	// Public says that a new message is of no use unless everybody sees it, so it
	// takes the place of a private deferral.
	Public bool
	// After, if set, runs when the interaction has been answered in full, to change
	// other messages. It is given this response's message, which is zero if that
	// was not sent. When the bot is too busy it is left out.
	After func(context.Context, Message, Messages)
}

// Short names for the types of response.
const (
	newMessage      = discordgo.InteractionResponseChannelMessageWithSource
	deferredMessage = discordgo.InteractionResponseDeferredChannelMessageWithSource
	deferredUpdate  = discordgo.InteractionResponseDeferredMessageUpdate
	updateMessage   = discordgo.InteractionResponseUpdateMessage
)

func (r Response) ephemeral() bool {
	return r.Data != nil && r.Data.Flags&discordgo.MessageFlagsEphemeral != 0
}

func (r Response) hasFile() bool { return r.Data != nil && len(r.Data.Files) > 0 }

// Handler is the bot. Its functions are called from many goroutines.
type Handler struct {
	// Handle answers an interaction. Calls for one user or one message come one at a
	// time, in the order of arrival. It should start no change once its context has ended.
	Handle func(context.Context, Interaction) Response
	// Crowded, if set, picks the presses that need no turn on their message, because each
	// user gets an answer of their own. It must be quick.
	Crowded func(Interaction) bool
	// Busy answers instead when there is no room or time to call Handle, so it
	// may say that nothing has changed. It must be quick.
	Busy func(Interaction) Response
	// Broken answers when Handle was called and may have changed something, but
	// the proper answer cannot be given: the bot's code panicked, Discord refused
	// the response and every Plain, or there is no room for a Then. It must be quick.
	Broken func(Interaction) Response
}

// Outcome says what became of an interaction. The values suit a metric's label.
type Outcome string

// The outcomes. Each interaction has exactly one.
const (
	OutcomeAnswered  Outcome = "answered"  // Handle's response went out in time
	OutcomeDeferred  Outcome = "deferred"  // Handle was slow, and its response followed a deferral
	OutcomeBusy      Outcome = "busy"      // Busy answered, for want of room or time
	OutcomeBroken    Outcome = "broken"    // Broken answered, as Handle panicked or its response could not be sent
	OutcomeSilent    Outcome = "silent"    // Handle chose to say nothing
	OutcomeFailed    Outcome = "failed"    // Discord did not accept the answer
	OutcomeDuplicate Outcome = "duplicate" // it had been delivered before
	OutcomeExpired   Outcome = "expired"   // it arrived too late to answer
	OutcomeDropped   Outcome = "dropped"   // it arrived during shutdown, or with no room even for Busy
)
