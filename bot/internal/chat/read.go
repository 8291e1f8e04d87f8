package chat

import (
	"cmp"

	"github.com/bwmarrin/discordgo"

	"pegmine/locales"
	"pegmine/render"
)

// NewRequest reads who sent an interaction, and from where. It trusts no field
// to be there.
func NewRequest(s *Services, in *discordgo.Interaction, uploadLimit int64) *Request {
	r := &Request{
		Services:    s,
		Style:       render.Style{Catalogue: locales.For(string(in.Locale))},
		ID:          Snowflake(in.ID),
		Guild:       Snowflake(in.GuildID),
		OnMessage:   in.Message != nil,
		OnPrivate:   in.Message != nil && in.Message.Flags&discordgo.MessageFlagsEphemeral != 0,
		UploadLimit: uploadLimit,
		locale:      string(in.Locale),
	}
	r.Now = r.ID.Time()
	user := in.User
	if m := in.Member; m != nil {
		user, r.Name = m.User, m.Nick
		r.Manager = r.Guild != 0 && m.Permissions&(discordgo.PermissionManageServer|discordgo.PermissionAdministrator) != 0
	}
	if user != nil {
		r.Player, r.Name = Snowflake(user.ID), cmp.Or(render.Plain(r.Name), render.Plain(user.GlobalName), render.Plain(user.Username))
	}
	return r
}

// ReadCommand takes a command's options and returns its path, such as "admin strike".
func (r *Request) ReadCommand(data discordgo.ApplicationCommandInteractionData) string {
	r.options, r.resolved = data.Options, data.Resolved
	if len(data.Options) == 1 && data.Options[0] != nil && data.Options[0].Type == discordgo.ApplicationCommandOptionSubCommand {
		r.options = data.Options[0].Options
		return data.Name + " " + data.Options[0].Name
	}
	return data.Name
}

// ReadPress takes a component's arguments and returns its route.
func (r *Request) ReadPress(data discordgo.MessageComponentInteractionData) (route Route) {
	route, r.Args = parseID(data.CustomID)
	r.Args = append(r.Args, data.Values...)
	return route
}

// ReadForm takes a form's arguments and texts and returns its route.
func (r *Request) ReadForm(data discordgo.ModalSubmitInteractionData) (route Route) {
	route, r.Args = parseID(data.CustomID)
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
