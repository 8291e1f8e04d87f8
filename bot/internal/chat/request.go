// Package chat is the vocabulary of the bot's handlers: a request, a reply, a
// refusal, and the declarations of commands and routes.
package chat

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// Handler answers a request. It returns a *Refusal for what the player got wrong.
type Handler func(context.Context, *Request) (Reply, error)

// Services are what every handler may use.
type Services struct {
	Store *store.Store
	Log   *slog.Logger
	Pool  *Pool
}

// ErrUnknown reports an interaction that this release does not understand.
var ErrUnknown = errors.New("unknown interaction")

// Request is one interaction. Its Style is the player's own once Update or View
// has run, and Discord's language until then.
type Request struct {
	*Services
	render.Style
	Profile store.Profile

	ID, Player, Guild store.ID
	// Now is when Discord made the interaction: the only clock that the bot reads.
	Now  time.Time
	Name string
	// Manager says that the player may manage this server.
	Manager bool
	// OnMessage says that it came from a message, which a reply can update, and
	// OnPrivate that only the player sees that message.
	OnMessage, OnPrivate bool
	UploadLimit          int64

	// Game is the one that the request has turned to, if any, for the log.
	Game store.ID
	// Args are what a custom_id carried, followed by what was picked in a select.
	Args Args
	// Fields are a form's texts by name.
	Fields map[string]string

	locale     string
	options    []*discordgo.ApplicationCommandInteractionDataOption
	resolved   *discordgo.ApplicationCommandInteractionDataResolved
	hasProfile bool
}

// Update runs a change in one durable transaction. It can succeed only once for
// each request, and change may be run again, so it must set its results afresh.
func (r *Request) Update(ctx context.Context, change func(*store.Tx) error) error {
	return r.Store.Update(ctx, r.ID, r.Player, r.withProfile(change))
}

// View runs read on one snapshot.
func (r *Request) View(ctx context.Context, read func(*store.Tx) error) error {
	return r.Store.View(ctx, r.withProfile(read))
}

// LoadProfile reads the player's settings, unless that has been done.
func (r *Request) LoadProfile(ctx context.Context) error {
	if r.hasProfile {
		return nil
	}
	return r.View(ctx, func(*store.Tx) error { return nil })
}

func (r *Request) withProfile(next func(*store.Tx) error) func(*store.Tx) error {
	return func(tx *store.Tx) error {
		profile, err := tx.Profile(r.Player, r.Guild)
		if err != nil {
			return err
		}
		r.Adopt(profile)
		return next(tx)
	}
}

// Adopt makes a profile the one that replies are drawn for.
func (r *Request) Adopt(p store.Profile) {
	r.Profile, r.hasProfile = p, true
	r.Style = render.Style{
		Catalogue: locales.For(cmp.Or(p.Language, r.locale)),
		Pegs:      render.PegStyle(p.Pegs),
		Clues:     render.ClueStyle(p.Clues),
		Board:     render.BoardStyle(p.Board),
	}
}

// Played keeps the player's stored name up to date.
func (r *Request) Played(tx *store.Tx) error {
	if r.Profile.Name == r.Name {
		return nil
	}
	return tx.SaveName(r.Player, r.Guild, r.Name)
}

// Slash writes a command as the player's Discord shows it, which follows
// Discord's language rather than their setting.
func (r *Request) Slash(path string) string {
	names := locales.For(r.locale)
	text := names.Text(nameKey(path))
	if parent, _, nested := strings.Cut(path, " "); nested {
		text = names.Text(nameKey(parent)) + " " + text
	}
	return "`/" + text + "`"
}

// OptionName writes an option as Slash writes a command.
func (r *Request) OptionName(name string) string {
	return "`" + locales.For(r.locale).Text(optionKey(name)) + "`"
}

// Focused is the option that autocomplete is asked about.
func (r *Request) Focused() string {
	for _, o := range r.options {
		if o != nil && o.Focused {
			return o.Name
		}
	}
	return ""
}

func (r *Request) option(name string) any {
	for _, o := range r.options {
		if o != nil && o.Name == name {
			return o.Value
		}
	}
	return nil
}

// String is a command's text option, or empty.
func (r *Request) String(name string) string {
	value, _ := r.option(name).(string)
	return value
}

// Bool is a command's yes-or-no option, or otherwise.
func (r *Request) Bool(name string, otherwise bool) bool {
	if value, ok := r.option(name).(bool); ok {
		return value
	}
	return otherwise
}

// Int is a command's number option, or otherwise.
func (r *Request) Int(name string, otherwise int) int {
	value, ok := r.option(name).(float64)
	if !ok {
		return otherwise
	}
	// Far past every range, and safe to multiply.
	const limit = 1 << 15
	return int(min(max(value, -limit), limit))
}

// Has reports whether any of a command's options was given.
func (r *Request) Has(options ...Option) bool {
	for _, o := range options {
		if r.option(o.Name) != nil {
			return true
		}
	}
	return false
}

// User is a command's user option, or 0.
func (r *Request) User(name string) (id store.ID, bot bool) {
	text := r.String(name)
	if r.resolved != nil && r.resolved.Users[text] != nil {
		bot = r.resolved.Users[text].Bot
	}
	return Snowflake(text), bot
}

// Snowflake reads a decimal id, or returns 0.
func Snowflake(text string) store.ID {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil || id < 0 {
		return 0
	}
	return store.ID(id)
}
