package standin

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-json"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/payload"
)

// Args holds options by their default names, as text: "7", "true", a choice's value, or the id
// of a user, a channel or a role.
type Args map[string]string

// Run uses a slash command. Its name includes any subcommand, as in "admin stats".
func Run(command string, args Args) Action {
	return func(c *Client) (Interaction, error) {
		return c.slash(Interaction{Type: chat.CommandInteraction, command: command}, args, "")
	}
}

// Autocomplete asks for suggestions for the option focused, in which args holds what is typed so far.
func Autocomplete(command, focused string, args Args) Action {
	return func(c *Client) (Interaction, error) {
		return c.slash(Interaction{Type: chat.AutocompleteInteraction, command: command}, args, focused)
	}
}

func optionNamed(options []chat.Option, name string) (chat.Option, bool) {
	i := slices.IndexFunc(options, func(o chat.Option) bool { return o.Name == name })
	if i < 0 {
		return chat.Option{}, false
	}
	return options[i], true
}

func (c *Client) slash(in Interaction, args Args, focused string) (Interaction, error) {
	words := strings.Split(in.command, " ")
	commands := c.Commands()
	i := slices.IndexFunc(commands, func(cmd chat.Command) bool { return cmd.Type == chat.SlashCommand && cmd.Name == words[0] })
	if i < 0 {
		return in, impossible("/%s is not offered to %s here", words[0], c.user.Username)
	}
	data := payload.CommandData{ID: commands[i].ID, Name: words[0], Type: chat.SlashCommand}
	declared, given := commands[i].Options, &data.Options
	for _, word := range words[1:] {
		sub, ok := optionNamed(declared, word)
		if !ok || !sub.Nests() {
			return in, impossible("/%s has no subcommand %q", words[0], word)
		}
		*given = []payload.Option{{Name: word, Type: sub.Type}}
		declared, given = sub.Options, &(*given)[0].Options
	}
	if slices.ContainsFunc(declared, chat.Option.Nests) {
		return in, impossible("/%s needs a subcommand", in.command)
	}
	for name := range args {
		if _, ok := optionNamed(declared, name); !ok {
			return in, impossible("/%s has no option %q", in.command, name)
		}
	}
	if in.Type == chat.AutocompleteInteraction {
		o, _ := optionNamed(declared, focused)
		if !o.Autocomplete {
			return in, impossible("/%s has no option %q with autocomplete", in.command, focused)
		}
		in.focused = o.Type
	}
	for _, o := range declared {
		text, ok := args[o.Name]
		option := payload.Option{Name: o.Name, Type: o.Type, Focused: o.Name == focused}
		var err error
		switch {
		case option.Focused:
			option.Value, err = json.Marshal(text)
		case ok:
			option.Value, err = c.optionValue(o, strings.TrimSpace(c.sent(text)), &data)
		case o.Required && focused == "":
			err = impossible("/%s needs option %q", in.command, o.Name)
		default:
			continue
		}
		if err != nil {
			return in, err
		}
		*given = append(*given, option)
	}
	return encode(in, data)
}

func (c *Client) optionValue(o chat.Option, text string, data *payload.CommandData) ([]byte, error) {
	if len(o.Choices) > 0 && !slices.ContainsFunc(o.Choices, func(ch chat.Choice) bool { return ch.Value.Text == text }) {
		return nil, impossible("%q is not a choice of %q", text, o.Name)
	}
	switch o.Type {
	case chat.StringOption:
		least, most := max(1, valueOr(o.MinLength, 0)), valueOr(o.MaxLength, 6000)
		if n := utf8.RuneCountInString(text); n < least || n > most {
			return nil, impossible("%q takes %d to %d characters, not %d", o.Name, least, most, n)
		}
		return json.Marshal(text)
	case chat.IntegerOption, chat.NumberOption:
		n, err := strconv.ParseFloat(text, 64)
		least, most := valueOr(o.MinValue, -(1<<53)), valueOr(o.MaxValue, 1<<53)
		if err != nil || math.IsNaN(n) || n < least || n > most || o.Type == chat.IntegerOption && n != math.Trunc(n) {
			return nil, impossible("%q takes a number of its type from %.16g to %.16g, not %q", o.Name, least, most, text)
		}
		return strconv.AppendFloat(nil, n, 'f', -1, 64), nil
	case chat.BooleanOption:
		b, err := strconv.ParseBool(text)
		if err != nil {
			return nil, impossible("%q takes true or false, not %q", o.Name, text)
		}
		return json.Marshal(b)
	case chat.UserOption:
		id, _ := strconv.ParseUint(text, 10, 64) // nobody has id 0
		u, ok := c.server.user(chat.ID(id))
		if !ok {
			return nil, impossible("%q takes the id of a known user, not %q", o.Name, text)
		}
		data.Resolve().Users[u.ID.String()] = u.payload()
		if m := c.member(u); m != nil {
			data.Resolve().Members[u.ID.String()] = *m
		}
		return json.Marshal(u.ID)
	case chat.ChannelOption:
		for _, ch := range c.server.Channels(c.place.GuildID) {
			if c.place.inGuild() && ch.ID.String() == text && (len(o.ChannelTypes) == 0 || slices.Contains(o.ChannelTypes, ch.Type)) {
				data.Resolve().Channels[text] = payload.Channel{
					ID: ch.ID, Type: ch.Type, GuildID: ch.GuildID, Name: ch.Name, Permissions: c.member(c.user).Permissions,
				}
				return json.Marshal(text)
			}
		}
		return nil, impossible("%q takes the id of one of this server's channels of its types, not %q", o.Name, text)
	case chat.RoleOption:
		for _, role := range c.server.Roles(c.place.GuildID) {
			if c.place.inGuild() && role.ID.String() == text {
				data.Resolve().Roles[text] = role
				return json.Marshal(text)
			}
		}
		return nil, impossible("%q takes the id of one of this server's roles, not %q", o.Name, text)
	default:
		return nil, impossible("the stand-in has no options of type %d", o.Type)
	}
}

func (s *Server) user(id chat.ID) (User, bool) {
	if id == AppID {
		return botUser, true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	u, ok := s.users[id]
	return u, ok
}
