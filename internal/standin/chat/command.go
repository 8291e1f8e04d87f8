package chat

import (
	"strconv"

	"github.com/goccy/go-json"
)

// CommandType tells slash commands from context-menu commands.
type CommandType int

// The command types.
const (
	SlashCommand   CommandType = 1
	UserCommand    CommandType = 2
	MessageCommand CommandType = 3
	EntryPoint     CommandType = 4
)

// OptionType is the type of a command option.
type OptionType int

// The option types.
const (
	Subcommand       OptionType = 1
	SubcommandGroup  OptionType = 2
	StringOption     OptionType = 3
	IntegerOption    OptionType = 4
	BooleanOption    OptionType = 5
	UserOption       OptionType = 6
	ChannelOption    OptionType = 7
	RoleOption       OptionType = 8
	NumberOption     OptionType = 10
	AttachmentOption OptionType = 11
)

// Context is a kind of channel in which a command is offered.
type Context int

// The contexts.
const (
	InGuild          Context = 0
	InBotDM          Context = 1
	InPrivateChannel Context = 2
)

// Install is a way in which an application can be installed.
type Install int

// The integration types.
const (
	GuildInstall Install = 0
	UserInstall  Install = 1
)

// Localizations maps Discord's locales to a text.
type Localizations map[string]string

// In returns the text that a client in locale shows, following Discord's fallbacks.
func (l Localizations) In(locale, otherwise string) string {
	fallback := map[string]string{"en-US": "en-GB", "en-GB": "en-US", "es-419": "es-ES"}
	for _, tag := range []string{locale, fallback[locale]} {
		if text, ok := l[tag]; ok {
			return text
		}
	}
	return otherwise
}

// Command is a registered application command.
type Command struct {
	ID                       ID            `json:"id,omitempty"`
	ApplicationID            ID            `json:"application_id,omitempty"`
	Version                  ID            `json:"version,omitempty"`
	Type                     CommandType   `json:"type"`
	Name                     string        `json:"name"`
	NameLocalizations        Localizations `json:"name_localizations,omitempty"`
	Description              string        `json:"description"`
	DescriptionLocalizations Localizations `json:"description_localizations,omitempty"`
	Options                  []Option      `json:"options,omitempty"`
	DefaultMemberPermissions *Permissions  `json:"default_member_permissions"`
	Contexts                 []Context     `json:"contexts"`
	IntegrationTypes         []Install     `json:"integration_types"`
	Handler                  int           `json:"handler,omitempty"`
	NSFW                     bool          `json:"nsfw"`
}

// Option is a parameter of a command, a subcommand or a group of subcommands.
type Option struct {
	Type                     OptionType    `json:"type"`
	Name                     string        `json:"name"`
	NameLocalizations        Localizations `json:"name_localizations,omitempty"`
	Description              string        `json:"description"`
	DescriptionLocalizations Localizations `json:"description_localizations,omitempty"`
	Required                 bool          `json:"required,omitempty"`
	Autocomplete             bool          `json:"autocomplete,omitempty"`
	Choices                  []Choice      `json:"choices,omitempty"`
	Options                  []Option      `json:"options,omitempty"`
	ChannelTypes             []ChannelType `json:"channel_types,omitempty"`
	MinValue                 *float64      `json:"min_value,omitempty"`
	MaxValue                 *float64      `json:"max_value,omitempty"`
	MinLength                *int          `json:"min_length,omitempty"`
	MaxLength                *int          `json:"max_length,omitempty"`
}

// Nests reports whether the option is a subcommand or a group.
func (o Option) Nests() bool { return o.Type == Subcommand || o.Type == SubcommandGroup }

// Choice is a fixed or suggested value of an option.
type Choice struct {
	Name              string        `json:"name"`
	NameLocalizations Localizations `json:"name_localizations,omitempty"`
	Value             Value         `json:"value"`
}

// Value is a JSON string or number.
type Value struct {
	Text   string
	Number bool
}

// MarshalJSON encodes the value as it came.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.Number {
		return []byte(v.Text), nil
	}
	return json.Marshal(v.Text)
}

// UnmarshalJSON accepts a string or a number.
func (v *Value) UnmarshalJSON(data []byte) error {
	if _, err := strconv.ParseFloat(string(data), 64); err == nil {
		*v = Value{Text: string(data), Number: true}
		return nil
	}
	return json.Unmarshal(data, &v.Text)
}

// Permissions is a member's bit field. In JSON it is a decimal string.
type Permissions uint64

// The permissions that matter to an application.
const (
	Administrator   Permissions = 1 << 3
	ManageGuild     Permissions = 1 << 5
	ViewChannel     Permissions = 1 << 10
	SendMessages    Permissions = 1 << 11
	EmbedLinks      Permissions = 1 << 14
	AttachFiles     Permissions = 1 << 15
	ReadHistory     Permissions = 1 << 16
	MentionEveryone Permissions = 1 << 17
	ExternalEmoji   Permissions = 1 << 18
	ManageRoles     Permissions = 1 << 28
	UseCommands     Permissions = 1 << 31
	UseExternalApps Permissions = 1 << 50

	// Posting is what it takes to post any message.
	Posting = ViewChannel | SendMessages | EmbedLinks | AttachFiles
	// Member is what an ordinary member of a server may do.
	Member = Posting | ExternalEmoji | UseCommands | UseExternalApps
)

// Has reports whether p grants all of want. An administrator has everything.
func (p Permissions) Has(want Permissions) bool { return p&Administrator != 0 || p&want == want }

// MarshalJSON encodes a decimal string.
func (p Permissions) MarshalJSON() ([]byte, error) {
	return strconv.AppendQuote(nil, strconv.FormatUint(uint64(p), 10)), nil
}

// UnmarshalJSON accepts a decimal string or a number, as Discord does.
func (p *Permissions) UnmarshalJSON(data []byte) error {
	var v Value
	if err := v.UnmarshalJSON(data); err != nil {
		return err
	}
	n, err := strconv.ParseUint(v.Text, 10, 64)
	*p = Permissions(n)
	return err
}
