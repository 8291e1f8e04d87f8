package ui

import (
	"context"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/games"
	"pegmine/locales"
)

// Feature is one part of the bot.
type Feature struct {
	Commands []Command
	Routes   map[Route]Handler
	// Crowded are the routes that a whole server may press on one message, each for an answer of their own.
	Crowded []Route
}

// Command declares a slash command. Registration, routing and help all come
// from it. Its texts are cmd.NAME.name and cmd.NAME.about.
type Command struct {
	Name        string
	Options     []Option
	Subcommands []Command
	// Managers hides the command from those who cannot manage the server.
	Managers bool
	Run      Handler
}

func (c Command) completer(option string) Handler {
	if i := slices.IndexFunc(c.Options, func(o Option) bool { return o.Name == option }); i >= 0 {
		return c.Options[i].Suggest
	}
	return nil
}

// Option declares an option. Its name in each language is option.NAME.
type Option struct {
	Name     string
	About    locales.Key
	Type     discordgo.ApplicationCommandOptionType
	Required bool
	// Suggest, if set, answers autocomplete.
	Suggest   Handler
	MaxLength int
	Choices   []Choice
	// ChannelTypes are those that a channel option takes.
	ChannelTypes []discordgo.ChannelType
}

// Choice is one value of an option.
type Choice struct {
	Value string
	Name  Text
}

// Text is a text in any language.
type Text func(*locales.Catalogue) string

// Message is the Text of a key.
func Message(key locales.Key) Text {
	return func(c *locales.Catalogue) string { return c.Text(key) }
}

// OneOf declares an option with fixed choices.
func OneOf(name string, about locales.Key, choices []Choice) Option {
	return Option{Name: name, About: about, Type: discordgo.ApplicationCommandOptionString, Choices: choices}
}

// Choices names each value by the message prefix.VALUE.
func Choices[T ~string](prefix locales.Key, values ...T) []Choice {
	choices := make([]Choice, len(values))
	for i, value := range values {
		choices[i] = Choice{string(value), Message(prefix + "." + locales.Key(value))}
	}
	return choices
}

// Switch declares a yes-or-no option.
func Switch(name string, about locales.Key) Option {
	return Option{Name: name, About: about, Type: discordgo.ApplicationCommandOptionBoolean}
}

// Number declares a whole-number option. The handler checks its range, which
// may depend on the other options.
func Number(name string, about locales.Key) Option {
	return Option{Name: name, About: about, Type: discordgo.ApplicationCommandOptionInteger}
}

// Player declares an option that names a user.
func Player(about locales.Key) Option {
	return Option{Name: "player", About: about, Type: discordgo.ApplicationCommandOptionUser}
}

func commandKey(path string) locales.Key {
	return locales.Key("cmd." + strings.ReplaceAll(path, " ", "."))
}

func nameKey(path string) locales.Key { return commandKey(path) + ".name" }

func optionKey(name string) locales.Key { return "option." + locales.Key(name) }

// AboutKey names the description of a command, given as a path such as "admin strike".
func AboutKey(path string) locales.Key { return commandKey(path) + ".about" }

// Register turns declarations into what Discord is sent, in every language.
func Register(commands []Command) []*discordgo.ApplicationCommand {
	t := translations{}
	all := make([]*discordgo.ApplicationCommand, len(commands))
	for i, c := range commands {
		names, abouts := t.of(nameKey(c.Name)), t.of(AboutKey(c.Name))
		all[i] = &discordgo.ApplicationCommand{
			Type: discordgo.ChatApplicationCommand,
			Name: c.Name, NameLocalizations: &names,
			Description: english(AboutKey(c.Name)), DescriptionLocalizations: &abouts,
			Options: t.options(c.Name, c),
		}
		if c.Managers {
			all[i].DefaultMemberPermissions = new(int64(discordgo.PermissionManageServer))
		}
	}
	t.fill()
	return all
}

func english(key locales.Key) string { return locales.For(locales.English).Text(key) }

// translations collects the maps to be filled, so that each catalogue is read
// once and then let go.
type translations []translation

type translation struct {
	text Text
	into map[discordgo.Locale]string
}

func (t *translations) add(text Text) map[discordgo.Locale]string {
	*t = append(*t, translation{text, map[discordgo.Locale]string{}})
	return (*t)[len(*t)-1].into
}

func (t *translations) of(key locales.Key) map[discordgo.Locale]string { return t.add(Message(key)) }

func (t *translations) fill() {
	for catalogue := range locales.All() {
		for _, pending := range *t {
			for _, locale := range catalogue.Locales {
				pending.into[discordgo.Locale(locale)] = pending.text(catalogue)
			}
		}
	}
}

func (t *translations) options(path string, c Command) []*discordgo.ApplicationCommandOption {
	var all []*discordgo.ApplicationCommandOption
	for _, sub := range c.Subcommands {
		subPath := path + " " + sub.Name
		all = append(all, &discordgo.ApplicationCommandOption{
			Type: discordgo.ApplicationCommandOptionSubCommand,
			Name: sub.Name, NameLocalizations: t.of(nameKey(subPath)),
			Description: english(AboutKey(subPath)), DescriptionLocalizations: t.of(AboutKey(subPath)),
			Options: t.options(subPath, sub),
		})
	}
	for _, o := range c.Options {
		option := &discordgo.ApplicationCommandOption{
			Type: o.Type, Required: o.Required, Autocomplete: o.Suggest != nil, MaxLength: o.MaxLength, ChannelTypes: o.ChannelTypes,
			Name: o.Name, NameLocalizations: t.of(optionKey(o.Name)),
			Description: english(o.About), DescriptionLocalizations: t.of(o.About),
		}
		for _, choice := range o.Choices {
			option.Choices = append(option.Choices, &discordgo.ApplicationCommandOptionChoice{
				Value: choice.Value, Name: choice.Name(locales.For(locales.English)), NameLocalizations: t.add(choice.Name),
			})
		}
		all = append(all, option)
	}
	return all
}

// Managing keeps a server's lists from those who could not act on them. Discord's
// own check is not enough, since a server can override it.
func Managing(next Handler) Handler {
	return func(ctx context.Context, r *Request) (Reply, error) {
		if !r.Manager {
			return Reply{}, games.NotManager
		}
		return next(ctx, r)
	}
}
