package codec

import (
	"slices"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"
)

// decodeData returns nil unless raw is sound data for that kind of interaction.
func decodeData(kind discordgo.InteractionType, raw []byte) discordgo.InteractionData {
	switch kind {
	case discordgo.InteractionApplicationCommand, discordgo.InteractionApplicationCommandAutocomplete:
		return decodeCommand(raw)
	case discordgo.InteractionMessageComponent:
		return decodePress(raw)
	case discordgo.InteractionModalSubmit:
		return decodeModal(raw)
	default:
		return nil
	}
}

type option = discordgo.ApplicationCommandInteractionDataOption

func decodeCommand(raw []byte) discordgo.InteractionData {
	var d struct {
		ID       string                           `json:"id"`
		Name     string                           `json:"name"`
		Type     discordgo.ApplicationCommandType `json:"type"`
		TargetID string                           `json:"target_id"`
		Options  []*option                        `json:"options"`
		Resolved *resolved                        `json:"resolved"`
	}
	if json.Unmarshal(raw, &d) != nil || d.Name == "" || hasNil(d.Options) {
		return nil
	}
	return discordgo.ApplicationCommandInteractionData{
		ID: d.ID, Name: d.Name, CommandType: d.Type, TargetID: d.TargetID,
		Options: d.Options, Resolved: d.Resolved.convert(),
	}
}

func hasNil(options []*option) bool {
	return slices.ContainsFunc(options, func(o *option) bool { return o == nil || hasNil(o.Options) })
}

type resolved struct {
	Users    map[string]user   `json:"users"`
	Members  map[string]member `json:"members"`
	Roles    map[string]Role   `json:"roles"`
	Channels map[string]struct {
		Name string                `json:"name"`
		Type discordgo.ChannelType `json:"type"`
	} `json:"channels"`
}

func (r *resolved) convert() *discordgo.ApplicationCommandInteractionDataResolved {
	if r == nil {
		return nil
	}
	out := &discordgo.ApplicationCommandInteractionDataResolved{
		Users:    make(map[string]*discordgo.User, len(r.Users)),
		Members:  make(map[string]*discordgo.Member, len(r.Members)),
		Roles:    make(map[string]*discordgo.Role, len(r.Roles)),
		Channels: make(map[string]*discordgo.Channel, len(r.Channels)),
	}
	for id, u := range r.Users {
		out.Users[id] = u.convert()
	}
	for id, m := range r.Members {
		out.Members[id] = m.convert()
	}
	for id, role := range r.Roles {
		out.Roles[id] = &discordgo.Role{ID: id, Name: role.Name, Permissions: int64(role.Permissions), Managed: role.Managed}
	}
	for id, c := range r.Channels {
		out.Channels[id] = &discordgo.Channel{ID: id, Name: c.Name, Type: c.Type}
	}
	return out
}

func decodePress(raw []byte) discordgo.InteractionData {
	var d struct {
		CustomID string                  `json:"custom_id"`
		Type     discordgo.ComponentType `json:"component_type"`
		Values   []string                `json:"values"`
	}
	if json.Unmarshal(raw, &d) != nil || d.CustomID == "" {
		return nil
	}
	return discordgo.MessageComponentInteractionData{CustomID: d.CustomID, ComponentType: d.Type, Values: d.Values}
}

const labelComponent discordgo.ComponentType = 18

func decodeModal(raw []byte) discordgo.InteractionData {
	type input struct {
		Type     discordgo.ComponentType `json:"type"`
		CustomID string                  `json:"custom_id"`
		Value    string                  `json:"value"`
	}
	var d struct {
		CustomID string `json:"custom_id"`
		Rows     []struct {
			Type     discordgo.ComponentType `json:"type"`
			Inputs   []input                 `json:"components"`
			Labelled input                   `json:"component"`
		} `json:"components"`
	}
	if json.Unmarshal(raw, &d) != nil || d.CustomID == "" {
		return nil
	}
	out := discordgo.ModalSubmitInteractionData{CustomID: d.CustomID}
	for _, r := range d.Rows {
		// A Label, which Discord now prefers, is given as the action row that it replaces.
		if r.Type == labelComponent {
			r.Inputs = []input{r.Labelled}
		} else if r.Type != discordgo.ActionsRowComponent {
			return nil
		}
		row := &discordgo.ActionsRow{}
		for _, in := range r.Inputs {
			if in.Type != discordgo.TextInputComponent {
				return nil
			}
			row.Components = append(row.Components, &discordgo.TextInput{CustomID: in.CustomID, Value: in.Value})
		}
		out.Components = append(out.Components, row)
	}
	return out
}
