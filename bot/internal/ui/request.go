// Package ui is the vocabulary of the bot's handlers: a request, a reply, a
// refusal, and the declarations of commands and routes.
package ui

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/games"
	"pegmine/internal/tile"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// Handler answers a request. It returns a refusal for what the player got wrong.
type Handler func(context.Context, *Request) (Reply, error)

// ErrUnknown reports an interaction that this release does not understand.
var ErrUnknown = errors.New("unknown interaction")

// Request is what an interaction says.
type Request struct {
	// Call has the interaction's id for its key, and for its time that at which
	// Discord made the id.
	*games.Call
	Origin      Origin
	UploadLimit int64
	// Tiles are those that had been uploaded when it came.
	Tiles *tile.Set
	// BotDM and ForcedPrivate are places where nobody else would see an answer.
	BotDM, ForcedPrivate bool
	// AppID is the application's id.
	AppID string
	// AppPermissions are the application's in this channel. They do not show that the bot user is in the server.
	AppPermissions int64
	// MayManageRoles says that the player has Manage Roles in this server.
	MayManageRoles bool
	// Args are what a custom_id carried, followed by what was picked in a select.
	Args Args
	// Fields are a form's texts by name.
	Fields map[string]string

	options  []*discordgo.ApplicationCommandInteractionDataOption
	resolved *discordgo.ApplicationCommandInteractionDataResolved
}

// NewRequest reads who sent an interaction, and from where. It trusts no field
// to be there.
func NewRequest(in *discordgo.Interaction, uploadLimit int64) *Request {
	id := Snowflake(in.ID)
	r := &Request{
		Call:        &games.Call{Key: id, Now: id.Time(), Guild: Snowflake(in.GuildID), Language: locales.For(string(in.Locale)).Tag},
		UploadLimit: uploadLimit, AppID: in.AppID, AppPermissions: in.AppPermissions,
	}
	r.Channel = Snowflake(in.ChannelID)
	if in.Message != nil {
		if r.Origin = PublicMessage; in.Message.Flags&discordgo.MessageFlagsEphemeral != 0 {
			r.Origin = PrivateMessage
		}
	}
	user := in.User
	if m := in.Member; m != nil {
		user, r.Name = m.User, m.Nick
		r.Manager = r.Guild != 0 && m.Permissions&(discordgo.PermissionManageServer|discordgo.PermissionAdministrator) != 0
		r.MayManageRoles = r.Guild != 0 && m.Permissions&(discordgo.PermissionManageRoles|discordgo.PermissionAdministrator) != 0
	}
	if user != nil {
		r.Player, r.Name = Snowflake(user.ID), displayName(r.Name, user)
	}
	if in.Message != nil && in.Token != "" {
		r.Pressed = r.Shown(in.Message.ID, in.Token+"/@original", r.Origin == PrivateMessage)
	}
	return r
}

func displayName(nick string, user *discordgo.User) string {
	return cmp.Or(render.Plain(nick), render.Plain(user.GlobalName), render.Plain(user.Username))
}

// readCommand takes a command's options and returns its path, such as "admin strike".
func (r *Request) readCommand(data discordgo.ApplicationCommandInteractionData) string {
	r.options, r.resolved = data.Options, data.Resolved
	if len(data.Options) == 1 && data.Options[0] != nil && data.Options[0].Type == discordgo.ApplicationCommandOptionSubCommand {
		r.options = data.Options[0].Options
		return data.Name + " " + data.Options[0].Name
	}
	return data.Name
}

// readPress takes a component's arguments and returns its route. hasty says that
// it is a Careful button that nobody could have meant.
func (r *Request) readPress(data discordgo.MessageComponentInteractionData) (route Route, hasty bool) {
	id, hasty := unstamp(data.CustomID, r.Now)
	route, r.Args = ParseID(id)
	r.Args = append(r.Args, data.Values...)
	return route, hasty
}

// readForm takes a form's arguments and texts and returns its route.
func (r *Request) readForm(data discordgo.ModalSubmitInteractionData) (route Route) {
	route, r.Args = ParseID(data.CustomID)
	r.Fields = map[string]string{}
	for _, component := range data.Components {
		row, _ := component.(*discordgo.ActionsRow)
		if row == nil || len(row.Components) == 0 {
			continue
		}
		if input, _ := row.Components[0].(*discordgo.TextInput); input != nil {
			r.Fields[input.CustomID] = input.Value
		}
	}
	return route
}

// Snowflake reads a decimal id, or returns 0.
func Snowflake(text string) store.ID {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil || id < 0 {
		return 0
	}
	return store.ID(id)
}
