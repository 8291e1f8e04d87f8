package chat

// ChannelType tells the kinds of channel apart.
type ChannelType int

// The channel types.
const (
	TextChannel    ChannelType = 0
	DMChannel      ChannelType = 1
	VoiceChannel   ChannelType = 2
	GroupDMChannel ChannelType = 3
	ThreadChannel  ChannelType = 11
	ForumChannel   ChannelType = 15
)

// Channel is a channel of a server.
type Channel struct {
	ID      ID          `json:"id"`
	GuildID ID          `json:"guild_id"`
	Name    string      `json:"name"`
	Type    ChannelType `json:"type"`
}

// Role is a role of a server. That of @everyone has the server's id.
type Role struct {
	ID          ID          `json:"id"`
	Name        string      `json:"name"`
	Permissions Permissions `json:"permissions"`
	Position    int         `json:"position"`
	// Managed roles belong to a bot or an integration, and cannot be given.
	Managed bool `json:"managed"`
}
