package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/discord/internal/backoff"
	"pegmine/internal/discord/internal/rest"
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

// entryPoint is the type of the command that Discord adds for Activities. An overwrite must keep it.
const entryPoint = 4

// withPlaces offers commands wherever the application can be installed, except that
// one with DefaultMemberPermissions works only in servers.
func withPlaces(commands []*discordgo.ApplicationCommand, installs Installs) []command {
	types, contexts := []int{installToServer, installToUser}, []int{inServer, inBotDM, inOtherDM}
	if installs.NoUser {
		types, contexts = []int{installToServer}, []int{inServer, inBotDM}
	} else if installs.NoServer {
		types = []int{installToUser}
	}
	out := make([]command, len(commands))
	for i, c := range commands {
		out[i] = command{*c, types, contexts}
		if c.DefaultMemberPermissions != nil {
			out[i].Contexts = []int{inServer} // elsewhere nobody has permissions to check
		}
	}
	return out
}

// object is a decoded JSON object.
type object = map[string]any

// registration is the commands that Discord has and those that it should have, each by name.
type registration struct {
	have, want map[string]object
	// kept is the Entry Point command, if there is one, as Discord gave it but for its empty fields.
	kept []object
}

func commandsPath(app Application) string { return "applications/" + app.ID + "/commands" }

// registration knows what is wanted even if it fails to list what there is.
func (c *Client) registration(ctx context.Context, app Application, wanted []*discordgo.ApplicationCommand) (r registration, err error) {
	if r.want, err = normalised(withPlaces(wanted, app.Installs)); err != nil {
		return r, err
	}
	listed, err := call(ctx, c, "list the registered commands", http.MethodGet, commandsPath(app)+"?with_localizations=true", nil, isList)
	if err != nil {
		return r, err
	}
	var registered []command
	for _, fields := range listed {
		if fields["type"] == float64(entryPoint) {
			prune(fields)
			r.kept = append(r.kept, fields)
			continue
		}
		var known command
		if convert(fields, &known) != nil {
			known = command{} // with its name alone, it differs from any that is wanted
			known.Name, _ = fields["name"].(string)
		}
		registered = append(registered, known)
	}
	r.have, err = normalised(registered)
	return r, err
}

func isList(commands []object) bool { return commands != nil }

// SyncCommands replaces the application's global commands, if they differ or cannot be listed.
// With an error, usable says that the bot may be of use meanwhile: some of its commands are
// registered, or it is not known that none is. It then makes only one attempt to write.
func (c *Client) SyncCommands(ctx context.Context, app Application, wanted []*discordgo.ApplicationCommand) (usable bool, err error) {
	r, err := c.registration(ctx, app, wanted)
	switch {
	case r.want == nil, errors.Is(err, ErrTokenRejected):
		return false, err
	case ctx.Err() != nil:
		return false, ctx.Err()
	case err != nil:
		// Discord refuses a write that would drop an Entry Point command, so this one can do no harm.
		c.log.Warn("writing the commands without comparing them", "error", err)
		usable = true
	case reflect.DeepEqual(r.have, r.want):
		return true, nil
	}
	var all []object
	for _, command := range wanted {
		name := nameOf(*command)
		all, usable = append(all, r.want[name]), usable || r.have[name] != nil
	}
	const what = "register the commands"
	retry := c.retry(what)
	retry.Single = usable
	_, err = rest.Call(ctx, c.sender, retry, http.MethodPut, commandsPath(app), append(all, r.kept...), isList)
	if err = explain(ctx, what, err); rest.Final(err) {
		err = refusedCommandsError{err}
	}
	return usable && !errors.Is(err, ErrTokenRejected), err
}

// refusedCommandsError says that Discord would refuse the same commands again.
type refusedCommandsError struct{ error }

// RetryCommands follows a failed [Client.SyncCommands] with others, at ever longer
// intervals, until one succeeds, the token is rejected or ctx ends.
func (c *Client) RetryCommands(ctx context.Context, wanted []*discordgo.ApplicationCommand, err error) {
	for n := 0; err != nil; n++ {
		if ctx.Err() != nil || errors.Is(err, ErrTokenRejected) {
			return
		}
		pause := max(rest.RetryAfter(err), backoff.Delay(n, c.retryFor, time.Hour))
		c.log.Warn("the commands are not up to date; carrying on with any that are registered", "error", err, "retry_in", pause.Round(time.Second))
		if backoff.Sleep(ctx, pause) != nil {
			return
		}
		var app Application
		if app, err = c.Application(ctx); err == nil { // its settings may have been the cause
			_, err = c.SyncCommands(ctx, app, wanted)
		}
	}
	c.log.Info("the commands are up to date")
}

// CompareCommands changes nothing. It returns a line for each command that
// [Client.SyncCommands] would add, change or remove.
func (c *Client) CompareCommands(ctx context.Context, app Application, wanted []*discordgo.ApplicationCommand) ([]string, error) {
	r, err := c.registration(ctx, app, wanted)
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, name := range differingKeys(r.have, r.want) {
		switch {
		case r.have[name] == nil:
			lines = append(lines, name+" is not registered")
		case r.want[name] == nil:
			lines = append(lines, name+" is registered but no longer exists")
		default:
			lines = append(lines, name+" differs in "+strings.Join(differingKeys(r.have[name], r.want[name]), ", "))
		}
	}
	return lines, nil
}

func nameOf(c discordgo.ApplicationCommand) string {
	if c.Type <= discordgo.ChatApplicationCommand {
		return "/" + c.Name
	}
	return c.Name
}

// normalised returns each command by name, without the fields that Discord assigns
// and those that are at their default. So it has no null where only a list may be.
func normalised(commands []command) (map[string]object, error) {
	out := make(map[string]object, len(commands))
	for _, c := range commands {
		c.ID, c.ApplicationID, c.Version, c.DMPermission, c.DefaultPermission = "", "", "", nil, nil
		c.Type = max(c.Type, discordgo.ChatApplicationCommand)
		slices.Sort(c.IntegrationTypes)
		slices.Sort(c.Contexts)
		var fields object
		if err := convert(c, &fields); err != nil {
			return nil, fmt.Errorf("encode the command %s: %w", c.Name, err)
		}
		prune(fields)
		out[nameOf(c.ApplicationCommand)] = fields
	}
	return out, nil
}

// convert changes a command's form by way of JSON.
func convert[From, To command | object](from From, to *To) error {
	raw, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(raw, to)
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
