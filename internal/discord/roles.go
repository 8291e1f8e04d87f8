package discord

import (
	"context"
	"net/http"
	"net/url"

	"pegmine/internal/discord/internal/codec"
	"pegmine/internal/discord/internal/rest"
)

// Role is a role of a server.
type Role = codec.Role

func inGuild(method, guildID, path string) rest.Job {
	return rest.Job{Method: method, Owner: "guilds/" + url.PathEscape(guildID), Rest: path}
}

func memberRole(userID, roleID string) string {
	return "/members/" + url.PathEscape(userID) + "/roles/" + url.PathEscape(roleID)
}

// Roles lists a server's roles. It needs no permission, so it also shows whether the bot user is a member.
func (c *Client) Roles(ctx context.Context, guildID string) (roles []Role, err error) {
	err = c.do(ctx, "list a server's roles", inGuild(http.MethodGet, guildID, "/roles"), &roles)
	return roles, err
}

// GiveRole gives a member a role, which they may already have.
func (c *Client) GiveRole(ctx context.Context, guildID, userID, roleID string) error {
	return c.do(ctx, "give a role", inGuild(http.MethodPut, guildID, memberRole(userID, roleID)), nil)
}

// TakeRole takes a role from a member. It is no error if they lack it, have left, or the role is gone.
func (c *Client) TakeRole(ctx context.Context, guildID, userID, roleID string) error {
	err := c.do(ctx, "take a role", inGuild(http.MethodDelete, guildID, memberRole(userID, roleID)), nil)
	if lost(err, UnknownMember, UnknownRole) {
		return nil
	}
	return err
}
