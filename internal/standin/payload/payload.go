// Package payload is the JSON that Discord sends to a bot, at its real size, unused fields included.
package payload

import (
	"github.com/goccy/go-json"

	"pegmine/internal/standin/chat"
)

// Interaction is the body of INTERACTION_CREATE and of an HTTP delivery.
type Interaction struct {
	Version             int                  `json:"version"`
	Type                chat.InteractionType `json:"type"`
	Token               string               `json:"token"`
	Message             *Message             `json:"message,omitempty"`
	Member              *Member              `json:"member,omitempty"`
	User                *User                `json:"user,omitempty"`
	Locale              string               `json:"locale,omitempty"`
	ID                  chat.ID              `json:"id"`
	GuildLocale         string               `json:"guild_locale,omitempty"`
	GuildID             chat.ID              `json:"guild_id,omitempty"`
	Guild               *Guild               `json:"guild,omitempty"`
	Entitlements        [0]chat.ID           `json:"entitlements"`
	Data                json.RawMessage      `json:"data,omitempty"`
	Context             chat.Context         `json:"context"`
	ChannelID           chat.ID              `json:"channel_id"`
	Channel             Channel              `json:"channel"`
	Owners              Owners               `json:"authorizing_integration_owners"`
	AttachmentSizeLimit int                  `json:"attachment_size_limit"`
	ApplicationID       chat.ID              `json:"application_id"`
	AppPermissions      string               `json:"app_permissions"`
}

// Owners says who installed the application.
type Owners struct {
	Guild string `json:"0,omitempty"`
	User  string `json:"1,omitempty"`
}

// User is an account.
type User struct {
	ID            chat.ID `json:"id"`
	Username      string  `json:"username"`
	GlobalName    *string `json:"global_name"`
	Discriminator string  `json:"discriminator"`
	Avatar        string  `json:"avatar"`
	Bot           bool    `json:"bot,omitempty"`
	PublicFlags   int     `json:"public_flags"`
	Decoration    *string `json:"avatar_decoration_data"`
	Collectibles  *string `json:"collectibles"`
	PrimaryGuild  *string `json:"primary_guild"`
}

// Member is a user in a server. A resolved member has no User.
type Member struct {
	User          *User      `json:"user,omitempty"`
	Nick          *string    `json:"nick"`
	Permissions   string     `json:"permissions"`
	Roles         [0]chat.ID `json:"roles"`
	JoinedAt      string     `json:"joined_at"`
	PremiumSince  *string    `json:"premium_since"`
	DisabledUntil *string    `json:"communication_disabled_until"`
	Avatar        *string    `json:"avatar"`
	Banner        *string    `json:"banner"`
	Flags         int        `json:"flags"`
	Pending       bool       `json:"pending"`
	Mute          bool       `json:"mute"`
	Deaf          bool       `json:"deaf"`
}

// Guild is the part of a server that comes with an interaction.
type Guild struct {
	ID       chat.ID   `json:"id"`
	Locale   string    `json:"locale"`
	Features [0]string `json:"features"`
}

// Channel is the part of a channel that comes with an interaction.
type Channel struct {
	ID            chat.ID          `json:"id"`
	Type          chat.ChannelType `json:"type"`
	GuildID       chat.ID          `json:"guild_id,omitempty"`
	Name          string           `json:"name,omitempty"`
	Permissions   string           `json:"permissions,omitempty"`
	LastMessageID *chat.ID         `json:"last_message_id"`
	Topic         *string          `json:"topic"`
	ParentID      *chat.ID         `json:"parent_id"`
	RateLimit     int              `json:"rate_limit_per_user"`
	Position      int              `json:"position"`
	NSFW          bool             `json:"nsfw"`
	Flags         int              `json:"flags"`
}

// CommandData is the data of a command or an autocomplete request.
type CommandData struct {
	ID       chat.ID          `json:"id"`
	Name     string           `json:"name"`
	Type     chat.CommandType `json:"type"`
	Options  []Option         `json:"options,omitempty"`
	Resolved *Resolved        `json:"resolved,omitempty"`
}

// Option is a value that a user gave, or a subcommand.
type Option struct {
	Name    string          `json:"name"`
	Type    chat.OptionType `json:"type"`
	Value   json.RawMessage `json:"value,omitempty"`
	Options []Option        `json:"options,omitempty"`
	Focused bool            `json:"focused,omitempty"`
}

// Resolved describes what options name.
type Resolved struct {
	Users    map[string]User      `json:"users,omitempty"`
	Members  map[string]Member    `json:"members,omitempty"`
	Channels map[string]Channel   `json:"channels,omitempty"`
	Roles    map[string]chat.Role `json:"roles,omitempty"`
}

// Resolve returns the data's Resolved, ready to be added to.
func (d *CommandData) Resolve() *Resolved {
	if d.Resolved == nil {
		d.Resolved = &Resolved{map[string]User{}, map[string]Member{}, map[string]Channel{}, map[string]chat.Role{}}
	}
	return d.Resolved
}

// ComponentData is the data of a press or a pick.
type ComponentData struct {
	CustomID string             `json:"custom_id"`
	Type     chat.ComponentType `json:"component_type"`
	Values   *[]string          `json:"values,omitempty"`
}

// ModalData is the data of a submitted modal.
type ModalData struct {
	CustomID string     `json:"custom_id"`
	Rows     []InputRow `json:"components"`
}

// InputRow is one row of a submitted modal.
type InputRow struct {
	Type   chat.ComponentType `json:"type"`
	Inputs []Input            `json:"components,omitempty"`
	// Input is that of a Label.
	Input *Input `json:"component,omitempty"`
}

// Input is what a user typed in one text input.
type Input struct {
	Type     chat.ComponentType `json:"type"`
	CustomID string             `json:"custom_id"`
	Value    string             `json:"value"`
}

// Application is the body of GET /applications/@me.
type Application struct {
	ID          chat.ID                   `json:"id"`
	Name        string                    `json:"name"`
	VerifyKey   string                    `json:"verify_key"`
	Public      bool                      `json:"bot_public"`
	Bot         User                      `json:"bot"`
	Owner       User                      `json:"owner"`
	EndpointURL *string                   `json:"interactions_endpoint_url"`
	Installs    map[chat.Install]struct{} `json:"integration_types_config"`
}

// CallbackResult is the body of a callback made with_response.
type CallbackResult struct {
	Interaction CallbackInteraction `json:"interaction"`
	Resource    struct {
		Type    chat.CallbackType `json:"type"`
		Message *Message          `json:"message,omitempty"`
	} `json:"resource"`
}

// CallbackInteraction says what became of an interaction.
type CallbackInteraction struct {
	ID        chat.ID              `json:"id"`
	Type      chat.InteractionType `json:"type"`
	MessageID chat.ID              `json:"response_message_id,omitempty"`
	Loading   bool                 `json:"response_message_loading"`
	Ephemeral bool                 `json:"response_message_ephemeral"`
}
