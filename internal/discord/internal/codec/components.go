package codec

import (
	"fmt"

	"github.com/bwmarrin/discordgo"
)

type row struct {
	Type       discordgo.ComponentType `json:"type"`
	Components []component             `json:"components"`
}

// component is a button, a string select or a text input. One struct for all
// three lets a row be encoded with no interface to look through.
type component struct {
	Type     discordgo.ComponentType   `json:"type"`
	Style    uint                      `json:"style,omitempty"`
	CustomID string                    `json:"custom_id,omitempty"`
	Label    string                    `json:"label,omitempty"`
	Emoji    *discordgo.ComponentEmoji `json:"emoji,omitempty"`
	URL      string                    `json:"url,omitempty"`
	Disabled bool                      `json:"disabled,omitempty"`

	*field
}

// field is what only a select or a text input has. Most components are buttons, which it would double in size.
type field struct {
	Placeholder string         `json:"placeholder,omitempty"`
	Options     []selectOption `json:"options,omitempty"`
	MinValues   *int           `json:"min_values,omitempty"`
	MaxValues   int            `json:"max_values,omitempty"`
	Value       string         `json:"value,omitempty"`
	Required    *bool          `json:"required,omitempty"`
	MinLength   int            `json:"min_length,omitempty"`
	MaxLength   int            `json:"max_length,omitempty"`
}

type selectOption struct {
	Label       string                    `json:"label"`
	Value       string                    `json:"value"`
	Description string                    `json:"description,omitempty"`
	Emoji       *discordgo.ComponentEmoji `json:"emoji,omitempty"`
	Default     bool                      `json:"default,omitempty"`
}

func leanRows(from []discordgo.MessageComponent) ([]row, error) {
	rows := make([]row, len(from))
	for i, c := range from {
		r, ok := c.(discordgo.ActionsRow)
		if !ok {
			return nil, fmt.Errorf("row %d is a %T, not a discordgo.ActionsRow", i+1, c)
		}
		rows[i] = row{Type: discordgo.ActionsRowComponent, Components: make([]component, len(r.Components))}
		for j, c := range r.Components {
			if rows[i].Components[j], ok = leanComponent(c); !ok {
				return nil, fmt.Errorf("row %d holds a %T, not a Button, SelectMenu or TextInput", i+1, c)
			}
		}
	}
	return rows, nil
}

func leanComponent(from discordgo.MessageComponent) (component, bool) {
	switch c := from.(type) {
	case discordgo.Button:
		return component{
			Type: c.Type(), Style: uint(max(c.Style, discordgo.PrimaryButton)),
			CustomID: c.CustomID, Label: c.Label, Emoji: emoji(c.Emoji), URL: c.URL, Disabled: c.Disabled,
		}, true
	case discordgo.SelectMenu:
		menu := component{
			Type: c.Type(), CustomID: c.CustomID, Disabled: c.Disabled,
			field: &field{Placeholder: c.Placeholder, MinValues: c.MinValues, MaxValues: c.MaxValues},
		}
		for _, o := range c.Options {
			menu.Options = append(menu.Options, selectOption{o.Label, o.Value, o.Description, emoji(o.Emoji), o.Default})
		}
		return menu, true
	case discordgo.TextInput:
		return component{
			Type: c.Type(), Style: uint(max(c.Style, discordgo.TextInputShort)), CustomID: c.CustomID, Label: c.Label,
			field: &field{
				Placeholder: c.Placeholder, Value: c.Value, MinLength: c.MinLength, MaxLength: c.MaxLength,
				Required: new(c.Required), // Discord takes a missing one for true
			},
		}, true
	default:
		return component{}, false
	}
}

// emoji drops an empty emoji, for which Discord refuses the whole message.
func emoji(e *discordgo.ComponentEmoji) *discordgo.ComponentEmoji {
	if e == nil || e.Name == "" && e.ID == "" {
		return nil
	}
	return e
}
