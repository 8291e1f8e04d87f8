// Package invite makes the links that install an application.
package invite

import (
	"net/url"
	"strconv"

	"github.com/bwmarrin/discordgo"
)

// Posting is what the bot user needs in order to post. Reading the history lets
// it find a post that went out just before a crash.
const Posting = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages | discordgo.PermissionEmbedLinks |
	discordgo.PermissionAttachFiles | discordgo.PermissionReadMessageHistory

const authorize = "https://discord.com/oauth2/authorize?"

// Server returns the link that adds the commands and the bot user to a server,
// with Posting and, if asked, Manage Roles. guildID may be empty.
func Server(appID, guildID string, manageRoles bool) string {
	permissions := int64(Posting)
	if manageRoles {
		permissions |= discordgo.PermissionManageRoles
	}
	query := url.Values{
		"client_id": {appID}, "integration_type": {"0"}, "scope": {"bot applications.commands"},
		"permissions": {strconv.FormatInt(permissions, 10)},
	}
	if guildID != "" {
		query.Set("guild_id", guildID)
	}
	return authorize + query.Encode()
}

// Account returns the link that adds the commands to the visitor's account.
func Account(appID string) string {
	return authorize + url.Values{"client_id": {appID}, "integration_type": {"1"}, "scope": {"applications.commands"}}.Encode()
}
