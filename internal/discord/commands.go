package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// Where a command can be installed, and where it can be used.
const (
	installToServer = 0
	installToUser   = 1

	inServer  = 0
	inBotDM   = 1
	inOtherDM = 2
)

// command adds the fields that discordgo's type lacks.
type command struct {
	discordgo.ApplicationCommand
	IntegrationTypes []int `json:"integration_types"`
	Contexts         []int `json:"contexts"`
}

func withPlaces(commands []*discordgo.ApplicationCommand) []command {
	out := make([]command, len(commands))
	for i, c := range commands {
		out[i] = command{*c, []int{installToServer, installToUser}, []int{inServer, inBotDM, inOtherDM}}
		if c.DefaultMemberPermissions != nil {
			out[i].Contexts = []int{inServer} // elsewhere nobody has permissions to check
		}
	}
	return out
}

func isList(commands []command) bool { return commands != nil }

// RegisterCommands replaces the application's global commands. They work in
// servers, DMs and user installs, except that one with
// DefaultMemberPermissions works only in servers.
func (c *Client) RegisterCommands(ctx context.Context, appID string, commands []*discordgo.ApplicationCommand) error {
	_, err := call(ctx, c, "register the commands", http.MethodPut,
		discordgo.EndpointApplicationGlobalCommands(appID), withPlaces(commands), isList)
	return err
}

// CompareCommands changes nothing. It returns a line for each command that
// [Client.RegisterCommands] would add, change or remove.
func (c *Client) CompareCommands(ctx context.Context, appID string, wanted []*discordgo.ApplicationCommand) ([]string, error) {
	registered, err := call(ctx, c, "list the registered commands", http.MethodGet,
		discordgo.EndpointApplicationGlobalCommands(appID)+"?with_localizations=true", nil, isList)
	if err != nil {
		return nil, err
	}
	have, err := normalised(registered)
	if err != nil {
		return nil, err
	}
	want, err := normalised(withPlaces(wanted))
	if err != nil {
		return nil, err
	}

	var lines []string
	for _, name := range differingKeys(have, want) {
		switch {
		case have[name] == nil:
			lines = append(lines, name+" is not registered")
		case want[name] == nil:
			lines = append(lines, name+" is registered but no longer exists")
		default:
			lines = append(lines, name+" differs in "+strings.Join(differingKeys(have[name], want[name]), ", "))
		}
	}
	return lines, nil
}

// object is a decoded JSON object.
type object = map[string]any

// normalised returns each command by name, without the fields that Discord
// assigns and those that are at their default.
func normalised(commands []command) (map[string]object, error) {
	out := make(map[string]object, len(commands))
	for _, c := range commands {
		c.ID, c.ApplicationID, c.Version, c.DMPermission, c.DefaultPermission = "", "", "", nil, nil
		slices.Sort(c.IntegrationTypes)
		slices.Sort(c.Contexts)
		name := c.Name
		if c.Type <= discordgo.ChatApplicationCommand {
			c.Type, name = discordgo.ChatApplicationCommand, "/"+name
		}
		var fields object
		raw, err := json.Marshal(c)
		if err == nil {
			err = json.Unmarshal(raw, &fields)
		}
		if err != nil {
			return nil, fmt.Errorf("compare %s: %w", name, err)
		}
		prune(fields)
		out[name] = fields
	}
	return out, nil
}

// prune removes the fields that are null, false or empty from a JSON value, and
// reports whether it is so itself.
func prune(value any) (empty bool) {
	switch v := value.(type) {
	case object:
		maps.DeleteFunc(v, func(_ string, field any) bool { return prune(field) })
		return len(v) == 0
	case []any:
		for _, item := range v {
			prune(item)
		}
		return len(v) == 0
	case bool:
		return !v
	default:
		return v == nil
	}
}

func differingKeys[V any](a, b map[string]V) []string {
	all := maps.Clone(a)
	maps.Copy(all, b)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(k string) bool { return reflect.DeepEqual(a[k], b[k]) })
}
