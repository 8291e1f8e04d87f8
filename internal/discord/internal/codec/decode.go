// Package codec reads interactions and writes responses. It uses discordgo's
// types but not their JSON methods, which parse and print every nested
// component several times over and leave out fields that Discord needs.
package codec

import (
	"bytes"
	"errors"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"
)

// defaultUploadLimit is Discord's limit for a file when it states none.
const defaultUploadLimit = 10 << 20

// ErrUnanswerable means that a payload lacks the id or the token, without
// which no answer can be addressed.
var ErrUnanswerable = errors.New("not an interaction with an id and a token")

// Interaction is the part of an interaction that the bot reads. It shares no
// memory with the bytes it was decoded from.
type Interaction struct {
	*discordgo.Interaction
	UploadLimit          int64
	BotDM, ForcedPrivate bool
	ParentID             string
}

type interaction struct {
	ID          string                    `json:"id"`
	AppID       string                    `json:"application_id"`
	Type        discordgo.InteractionType `json:"type"`
	Token       string                    `json:"token"`
	GuildID     string                    `json:"guild_id"`
	ChannelID   string                    `json:"channel_id"`
	Channel     channelRef                `json:"channel"`
	Locale      discordgo.Locale          `json:"locale"`
	Member      *member                   `json:"member"`
	User        *user                     `json:"user"`
	Message     *messageRef               `json:"message"`
	UploadLimit int64                     `json:"attachment_size_limit"`
	Permissions Permissions               `json:"app_permissions"`
	Context     int                       `json:"context"`
	Owners      owners                    `json:"authorizing_integration_owners"`
	// Data's shape depends on Type, which may come after it.
	Data json.RawMessage `json:"data"`
}

// owners says whose install of the application is in use.
type owners struct {
	Guild string `json:"0"`
	User  string `json:"1"`
}

const (
	botDMContext    = 1
	useExternalApps = 1 << 50
	maySend         = discordgo.PermissionSendMessages | discordgo.PermissionSendMessagesInThreads
)

// forcedPrivate reports that Discord will show every reply to the user alone.
func (in *interaction) forcedPrivate() bool {
	m := in.Member
	return m != nil && in.Owners.Guild == "" && in.Owners.User != "" && (m.Permissions&useExternalApps == 0 || m.Permissions&maySend == 0)
}

type user struct {
	ID         string `json:"id"`
	Username   string `json:"username"`
	GlobalName string `json:"global_name"`
	Bot        bool   `json:"bot"`
}

type member struct {
	User        *user       `json:"user"`
	Nick        string      `json:"nick"`
	Permissions Permissions `json:"permissions"`
}

type channelRef struct {
	ParentID string `json:"parent_id"`
}

type messageRef struct {
	ID    string                 `json:"id"`
	Flags discordgo.MessageFlags `json:"flags"`
}

// DecodeInteraction reads one interaction. If it is damaged or of an unknown
// kind, the result has whatever fields could be read, and nil Data. A ping is
// returned even without an id and a token, as it is answered in place.
func DecodeInteraction(body []byte) (Interaction, error) {
	var in interaction
	// The decoder goes on past a value that it cannot read.
	if json.Unmarshal(body, &in) != nil {
		in.Data = nil
	}
	if !in.answerable() && in.Type != discordgo.InteractionPing {
		return Interaction{}, ErrUnanswerable
	}
	return in.convert(), nil
}

func (in *interaction) answerable() bool { return in.ID != "" && in.Token != "" }

func (in *interaction) convert() Interaction {
	out := Interaction{
		Interaction: &discordgo.Interaction{
			ID: in.ID, AppID: in.AppID, Type: in.Type, Token: in.Token,
			GuildID: in.GuildID, ChannelID: in.ChannelID, Locale: in.Locale,
			AppPermissions: int64(in.Permissions), Member: in.Member.convert(), User: in.User.convert(),
			Data: decodeData(in.Type, in.Data),
		},
		UploadLimit: in.UploadLimit, BotDM: in.Context == botDMContext, ForcedPrivate: in.forcedPrivate(), ParentID: in.Channel.ParentID,
	}
	if out.UploadLimit <= 0 {
		out.UploadLimit = defaultUploadLimit
	}
	if in.Message != nil {
		out.Message = &discordgo.Message{ID: in.Message.ID, Flags: in.Message.Flags}
	}
	return out
}

func (u *user) convert() *discordgo.User {
	if u == nil {
		return nil
	}
	return &discordgo.User{ID: u.ID, Username: u.Username, GlobalName: u.GlobalName, Bot: u.Bot}
}

func (m *member) convert() *discordgo.Member {
	if m == nil {
		return nil
	}
	return &discordgo.Member{User: m.User.convert(), Nick: m.Nick, Permissions: int64(m.Permissions)}
}

const interactionEvent = "INTERACTION_CREATE"

// Frame is one message from the gateway.
type Frame struct {
	Op    int
	Seq   int64
	Event string
	// Interaction is set if the frame carries one that can be answered.
	Interaction Interaction
	// Data is the payload of any other frame.
	Data []byte
}

type envelope[T any] struct {
	Op    int    `json:"op"`
	Seq   int64  `json:"s"`
	Event string `json:"t"`
	Data  T      `json:"d"`
}

// DecodeFrame reads a gateway message. The result shares no memory with b.
func DecodeFrame(b []byte) (Frame, error) {
	// Nearly every frame is a sound interaction, and most of it is a copy of the
	// pressed message. Assuming so gets past that bulk in a single pass.
	var usual envelope[interaction]
	if json.Unmarshal(b, &usual) == nil && usual.Event == interactionEvent && usual.Data.answerable() {
		return Frame{Op: usual.Op, Seq: usual.Seq, Event: usual.Event, Interaction: usual.Data.convert()}, nil
	}

	var other envelope[json.RawMessage]
	if json.Unmarshal(b, &other) != nil {
		// The parser's own error quotes its input, which may hold a token.
		return Frame{}, errors.New("not a gateway message")
	}
	f := Frame{Op: other.Op, Seq: other.Seq, Event: other.Event}
	if f.Event != interactionEvent {
		f.Data = bytes.Clone(other.Data)
		return f, nil
	}
	// The interaction is damaged, and the first pass has read what can be read of it.
	in := usual.Data
	in.Data = nil
	if !in.answerable() {
		return f, ErrUnanswerable
	}
	f.Interaction = in.convert()
	return f, nil
}
