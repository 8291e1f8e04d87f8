package check

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pegmine/internal/standin/chat"
)

var (
	commandName = regexp.MustCompile(`^[-_\p{L}\p{N}\p{Devanagari}\p{Thai}]+$`)
	locales     = strings.Fields(`ar bg cs da de el en-GB en-US es-419 es-ES fi fr he hi hr hu id it ja ko
		lt nl no pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW`)
)

// Commands checks a bulk overwrite. Every command's Type must be filled in.
func Commands(commands []chat.Command) []Fault {
	var r report
	names := map[chat.CommandType]map[string]bool{chat.SlashCommand: {}, chat.UserCommand: {}, chat.MessageCommand: {}, chat.EntryPoint: {}}
	for i, c := range commands {
		p := path(strconv.Itoa(i))
		if names[c.Type] == nil {
			r.add(CommandShape, p.to("type"), "%d is not a command type", c.Type)
			continue
		}
		r.unique(p.to("name"), names[c.Type], c.Name)
		choiceOf(&r, p.to("contexts"), c.Contexts, chat.InPrivateChannel)
		choiceOf(&r, p.to("integration_types"), c.IntegrationTypes, chat.UserInstall)
		if c.Type == chat.EntryPoint {
			r.within(p.to("handler"), &c.Handler, 1, 2)
		} else if c.Type != chat.SlashCommand {
			r.localized(p.to("name"), c.Name, c.NameLocalizations, func(p path, s string) { r.length(p, s, 1, 32) })
			if c.Description != "" || len(c.Options) > 0 {
				r.add(CommandShape, p, "a context-menu command has no description or options")
			}
			continue
		}
		size := r.localized(p.to("name"), c.Name, c.NameLocalizations, r.name) +
			r.localized(p.to("description"), c.Description, c.DescriptionLocalizations, r.phrase) +
			r.options(p, c.Options, 0)
		if size > 8000 {
			r.add(Length, p, "holds %d characters in all; the limit is 8000", size)
		}
	}
	r.count("", len(names[chat.SlashCommand]), 0, 100)
	r.count("", len(names[chat.UserCommand]), 0, 15)
	r.count("", len(names[chat.MessageCommand]), 0, 15)
	r.count("", len(names[chat.EntryPoint]), 0, 1)
	return r
}

// Overwrite checks a bulk overwrite against the application: its install contexts, and the commands that it has.
func Overwrite(commands, old []chat.Command, installs []chat.Install) []Fault {
	var r report
	isEntry := func(c chat.Command) bool { return c.Type == chat.EntryPoint }
	if slices.ContainsFunc(old, isEntry) && !slices.ContainsFunc(commands, isEntry) {
		r.add(EntryPoint, "", "the Entry Point command is left out")
	}
	for i, c := range commands {
		for _, install := range c.IntegrationTypes {
			if !slices.Contains(installs, install) {
				r.add(CommandShape, path(strconv.Itoa(i)).to("integration_types"), "the application does not support %d", install)
			}
		}
	}
	return r
}

// lists are the members of a command or an option that are optional but not nullable.
type lists struct {
	Options      Field[[]lists]            `json:"options"`
	Choices      Field[[]chat.Choice]      `json:"choices"`
	ChannelTypes Field[[]chat.ChannelType] `json:"channel_types"`
}

// NullLists finds them sent as null in a bulk overwrite that is otherwise sound.
func NullLists(body []byte) []Fault {
	var r report
	var walk func(path, lists)
	walk = func(p path, l lists) {
		r.notNull(p.to("options"), l.Options.Null)
		r.notNull(p.to("choices"), l.Choices.Null)
		r.notNull(p.to("channel_types"), l.ChannelTypes.Null)
		for i, option := range l.Options.Value {
			walk(p.at("options", i), option)
		}
	}
	var commands []lists
	_ = Decode(body, &commands) // the caller has decoded it before
	for i, c := range commands {
		walk(path(strconv.Itoa(i)), c)
	}
	return r
}

// choiceOf checks a list of distinct values from 0 to most, which may be left out but not empty.
func choiceOf[T ~int](r *report, p path, list []T, most T) {
	if list != nil {
		r.count(p, len(list), 1, int(most)+1)
	}
	seen := map[string]bool{}
	for _, v := range list {
		r.within(p, new(int(v)), 0, int(most))
		r.unique(p, seen, strconv.Itoa(int(v)))
	}
}

func (r *report) name(p path, name string) {
	if !commandName.MatchString(name) || units(name) > 32 || name != strings.ToLower(name) {
		r.add(CommandName, p, "%q must be 1 to 32 lower-case letters, digits, - or _", name)
	}
}

func (r *report) phrase(p path, text string) { r.length(p, strings.TrimSpace(text), 1, 100) }

// localized checks a text in every locale and returns the length of its longest form.
func (r *report) localized(p path, text string, others chat.Localizations, rule func(path, string)) int {
	rule(p, text)
	longest := units(text)
	for locale, other := range others {
		p := (p + "_localizations").to(locale)
		if !slices.Contains(locales, locale) {
			r.add(CommandLocale, p, "%q is not one of Discord's locales", locale)
		}
		rule(p, other)
		longest = max(longest, units(other))
	}
	return longest
}

// options checks the children of parent, which is 0 for the command itself, and returns their size.
func (r *report) options(owner path, options []chat.Option, parent chat.OptionType) (size int) {
	r.count(owner.to("options"), len(options), 0, 25)
	names := map[string]bool{}
	for i, o := range options {
		p := owner.at("options", i)
		r.unique(p.to("name"), names, o.Name)
		r.localNames(p, options, i)
		if !fits(o, parent) || o.Nests() != options[0].Nests() {
			r.add(CommandShape, p.to("type"), "type %d cannot stand here; nesting is command, group, subcommand, values", o.Type)
		}
		if i > 0 && o.Required && !options[i-1].Required {
			r.add(CommandShape, p.to("required"), "required options must come first")
		}
		if o.Autocomplete && len(o.Choices) > 0 {
			r.add(CommandShape, p.to("autocomplete"), "cannot be combined with choices")
		}
		if o.Autocomplete && o.Type != chat.StringOption && o.Type != chat.IntegerOption && o.Type != chat.NumberOption {
			r.add(CommandShape, p.to("autocomplete"), "is only for strings and numbers")
		}
		if len(o.ChannelTypes) > 0 && o.Type != chat.ChannelOption {
			r.add(CommandShape, p.to("channel_types"), "is only for channels")
		}
		r.within(p.to("min_length"), o.MinLength, 0, 6000)
		r.within(p.to("max_length"), o.MaxLength, 1, 6000)
		size += r.localized(p.to("name"), o.Name, o.NameLocalizations, r.name) +
			r.localized(p.to("description"), o.Description, o.DescriptionLocalizations, r.phrase) +
			r.choices(p, o.Choices, o.Type) + r.options(p, o.Options, o.Type)
	}
	return size
}

func fits(o chat.Option, parent chat.OptionType) bool {
	known := o.Type >= chat.Subcommand && o.Type <= chat.AttachmentOption
	return known && (parent == 0 ||
		parent == chat.SubcommandGroup && o.Type == chat.Subcommand ||
		parent == chat.Subcommand && !o.Nests())
}

func (r *report) localNames(p path, options []chat.Option, i int) {
	for locale, name := range options[i].NameLocalizations {
		for j, other := range options {
			if j != i && (name == other.Name || j < i && name == other.NameLocalizations[locale]) {
				r.add(Duplicate, p.to("name_localizations").to(locale), "%q also names option %q", name, other.Name)
			}
		}
	}
}

// choices checks the values of an option, whose type is 0 if unknown, and returns their size.
func (r *report) choices(owner path, choices []chat.Choice, of chat.OptionType) (size int) {
	r.count(owner.to("choices"), len(choices), 0, 25)
	for i, c := range choices {
		p := owner.at("choices", i)
		size += r.localized(p.to("name"), c.Name, c.NameLocalizations, r.phrase) + units(c.Value.Text)
		r.plain(p.to("name"), c.Name)
		r.length(p.to("value"), c.Value.Text, 0, 100)
		_, notWhole := strconv.ParseInt(c.Value.Text, 10, 64)
		suits := of == 0 || of == chat.StringOption && !c.Value.Number ||
			c.Value.Number && (of == chat.NumberOption || of == chat.IntegerOption && notWhole == nil)
		if !suits {
			r.add(CommandShape, p.to("value"), "%q does not suit an option of type %d", c.Value.Text, of)
		}
	}
	return size
}

// Suggestions checks the data of callback type 8 for an option, whose type is 0 if unknown.
func Suggestions(b *Body, of chat.OptionType) []Fault {
	var r report
	r.notNull("choices", !b.Choices.Set)
	r.choices("", b.Choices.Value, of)
	return r
}
