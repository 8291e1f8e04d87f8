package standin

import (
	"slices"
	"unicode/utf8"

	"github.com/goccy/go-json"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/payload"
)

// Action is something a user does: [Run], [Autocomplete], [Press], [Pick], [Submit] or [Raw].
type Action func(*Client) (Interaction, error)

// Interaction is the part of a payload that depends on the action.
type Interaction struct {
	Type chat.InteractionType
	// Data is the payload's "data" as JSON. Nil leaves it out.
	Data []byte
	// Message is the one acted on. An ID of 0 leaves it out.
	Message chat.Message

	command string
	focused chat.OptionType
}

// Raw sends an interaction unchecked: any type, and any data that is JSON.
func Raw(in Interaction) Action {
	return func(*Client) (Interaction, error) {
		if in.Data != nil && !json.Valid(in.Data) {
			return in, impossible("the data is not JSON")
		}
		return in, nil
	}
}

// Press clicks a button on any version of a message.
func Press(m chat.Message, button chat.Component) Action {
	return func(c *Client) (Interaction, error) {
		if _, err := c.usable(m, button.CustomID, chat.Button); err != nil {
			return Interaction{}, err
		}
		return ForgePress(m, button.CustomID)(c)
	}
}

// ForgePress sends a button press with any custom_id, whether or not the message has such a button.
func ForgePress(m chat.Message, customID string) Action {
	return func(*Client) (Interaction, error) {
		return encode(Interaction{Type: chat.ComponentInteraction, Message: m},
			payload.ComponentData{Type: chat.Button, CustomID: customID})
	}
}

// Pick chooses values from a select on any version of a message.
func Pick(m chat.Message, menu chat.Component, values ...string) Action {
	return func(c *Client) (Interaction, error) {
		menu, err := c.usable(m, menu.CustomID, chat.StringSelect)
		if err != nil {
			return Interaction{}, err
		}
		if least, most := valueOr(menu.MinValues, 1), valueOr(menu.MaxValues, 1); len(values) < least || len(values) > most {
			return Interaction{}, impossible("the select takes %d to %d values", least, most)
		}
		for i, v := range values {
			if slices.Index(values, v) < i || !slices.ContainsFunc(menu.Options, func(o chat.SelectOption) bool { return o.Value == v }) {
				return Interaction{}, impossible("%q is not in the select, or is picked twice", v)
			}
		}
		return encode(Interaction{Type: chat.ComponentInteraction, Message: m},
			payload.ComponentData{Type: chat.StringSelect, CustomID: menu.CustomID, Values: new(append([]string{}, values...))})
	}
}

// Submit fills a modal's inputs from the top and sends it. Inputs left over keep their preset value.
func Submit(modal chat.Modal, values ...string) Action {
	return func(c *Client) (Interaction, error) {
		inputs := modal.Inputs()
		if len(inputs) == 0 || len(values) > len(inputs) {
			return Interaction{}, impossible("%d values for a modal with %d inputs", len(values), len(inputs))
		}
		data := payload.ModalData{CustomID: modal.CustomID}
		for i, input := range inputs {
			if i < len(values) {
				input.Value = values[i]
			}
			n := utf8.RuneCountInString(input.Value)
			least, most := max(1, valueOr(input.MinLength, 0)), valueOr(input.MaxLength, 4000)
			if skipped := n == 0 && !valueOr(input.Required, true); !skipped && (n < least || n > most) {
				return Interaction{}, impossible("%q takes %d to %d characters, not %d", input.Label, least, most, n)
			}
			typed := payload.Input{Type: chat.TextInput, CustomID: input.CustomID, Value: input.Value}
			row := payload.InputRow{Type: chat.ActionRow, Inputs: []payload.Input{typed}}
			if c.user.SendsLabels {
				row = payload.InputRow{Type: chat.Label, Input: &typed}
			}
			data.Rows = append(data.Rows, row)
		}
		return encode(Interaction{Type: chat.ModalInteraction, Message: modal.Origin}, data)
	}
}

func (c *Client) usable(m chat.Message, customID string, kind chat.ComponentType) (chat.Component, error) {
	found, ok := m.Find(func(x chat.Component) bool { return x.Type == kind && x.CustomID == customID })
	switch {
	case !c.sees(m):
		return found, impossible("%s cannot see message %d here", c.user.Username, m.ID)
	case !ok || customID == "":
		return found, impossible("the message has no such component (custom_id %q)", customID)
	case found.Disabled:
		return found, impossible("component %q is disabled", customID)
	}
	return found, nil
}

func encode[T any](in Interaction, data T) (_ Interaction, err error) {
	in.Data, err = json.Marshal(data)
	return in, err
}

func valueOr[T any](p *T, otherwise T) T {
	if p == nil {
		return otherwise
	}
	return *p
}
