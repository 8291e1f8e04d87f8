package playground

import (
	"bytes"
	"image"
	_ "image/gif" // the formats whose size the page is told
	_ "image/jpeg"
	_ "image/png"
	"slices"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/markdown"
)

// MessageView is a message as a client draws it. Its files travel with it, so that a picture
// can never be older or newer than the text beside it.
type MessageView struct {
	chat.Message
	Files []fileView `json:"attachments"`
}

// fileView has a format and a size if the file is a picture.
type fileView struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Data        []byte `json:"data,omitempty"`
	Format      string `json:"format,omitempty"`
	Width       int    `json:"width"`
	Height      int    `json:"height"`
}

// ViewMessage prepares a message for the page.
func ViewMessage(m chat.Message) MessageView {
	drawn := func(text *string) { *text = markdown.Cut(*text, markdown.ClientNodes) }
	drawn(&m.Content)
	m.Embeds = slices.Clone(m.Embeds)
	for i := range m.Embeds {
		e := &m.Embeds[i]
		drawn(&e.Title)
		drawn(&e.Description)
		e.Fields = slices.Clone(e.Fields)
		for j := range e.Fields {
			drawn(&e.Fields[j].Name)
			drawn(&e.Fields[j].Value)
		}
	}
	view := MessageView{Message: m}
	for _, a := range m.Attachments {
		file := fileView{Name: a.Filename, Description: a.Description, Data: a.Data}
		if size, format, err := image.DecodeConfig(bytes.NewReader(a.Data)); err == nil {
			file.Format, file.Width, file.Height = format, size.Width, size.Height
		}
		view.Files = append(view.Files, file)
	}
	return view
}

// guildView is what a server has for options and mentions to name.
type guildView struct {
	Channels []chat.Channel `json:"channels"`
	Roles    []roleView     `json:"roles"`
}

type roleView struct {
	chat.Role
	Holders []chat.ID `json:"holders,omitempty"`
}

// viewGuild is empty outside a server.
func viewGuild(discord *standin.Server, id chat.ID) *guildView {
	view := &guildView{Channels: []chat.Channel{}, Roles: []roleView{}}
	if id == 0 {
		return view
	}
	view.Channels = append(view.Channels, discord.Channels(id)...)
	for _, role := range discord.Roles(id) {
		view.Roles = append(view.Roles, roleView{role, discord.Holders(id, role.ID)})
	}
	return view
}

// label is how a command or an option is known: Name to the bot, and Shown in the tab's locale.
type label struct {
	Name        string `json:"name"`
	Shown       string `json:"shown"`
	Description string `json:"description"`
}

// commandView is something that can be run. A subcommand's names include its parents'.
type commandView struct {
	label
	Options []optionView `json:"options"`
}

type optionView struct {
	label
	Type         chat.OptionType    `json:"type"`
	Required     bool               `json:"required"`
	Autocomplete bool               `json:"autocomplete"`
	Choices      []choiceView       `json:"choices"`
	ChannelTypes []chat.ChannelType `json:"channelTypes,omitempty"`
	Min          *float64           `json:"min,omitempty"`
	Max          *float64           `json:"max,omitempty"`
}

type choiceView struct {
	Shown string `json:"shown"`
	Value string `json:"value"`
}

func viewCommands(commands []chat.Command, locale string) []commandView {
	views := []commandView{}
	for _, c := range commands {
		if c.Type == chat.SlashCommand {
			root := label{c.Name, c.NameLocalizations.In(locale, c.Name), c.DescriptionLocalizations.In(locale, c.Description)}
			views = append(views, runnable(root, c.Options, locale)...)
		}
	}
	return views
}

func runnable(parent label, options []chat.Option, locale string) []commandView {
	var nested []commandView
	command := commandView{label: parent, Options: []optionView{}}
	for _, o := range options {
		own := label{o.Name, o.NameLocalizations.In(locale, o.Name), o.DescriptionLocalizations.In(locale, o.Description)}
		if o.Nests() {
			own.Name, own.Shown = parent.Name+" "+own.Name, parent.Shown+" "+own.Shown
			nested = append(nested, runnable(own, o.Options, locale)...)
			continue
		}
		command.Options = append(command.Options, optionView{
			label: own, Type: o.Type, Required: o.Required, Autocomplete: o.Autocomplete,
			Choices: viewChoices(o.Choices, locale), ChannelTypes: o.ChannelTypes, Min: o.MinValue, Max: o.MaxValue,
		})
	}
	if nested != nil {
		return nested
	}
	return []commandView{command}
}

func viewChoices(choices []chat.Choice, locale string) []choiceView {
	views := make([]choiceView, len(choices))
	for i, c := range choices {
		views[i] = choiceView{Shown: c.NameLocalizations.In(locale, c.Name), Value: c.Value.Text}
	}
	return views
}
