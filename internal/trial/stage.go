package trial

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot"
	"pegmine/internal/standin/chat"
	"pegmine/locales"
	"pegmine/store"
)

// screen is a message to try.
type screen struct {
	name, language string
	// command is the slash command that it answers, if any.
	command string
	look    look
	bot.Response
}

// look tells the two drawings of one screen apart.
type look string

const (
	inTiles   look = "tiles"
	inUnicode look = "Unicode"
)

func (s screen) String() string { return fmt.Sprintf("%s (%s, %s)", s.name, s.language, s.look) }

func (s screen) encoded() []byte {
	data, _ := json.Marshal(s.Data) // the wire reports what cannot be encoded
	return data
}

// isNotice reports whether it is bare text, as a refusal is.
func (s screen) isNotice() bool {
	return len(s.Data.Embeds)+len(s.Data.Components)+len(s.Data.Files) == 0
}

// customEmoji matches one in an encoded text, or on a control.
var customEmoji = regexp.MustCompile(`\\u003c:\w+:\d+|"emoji":\{[^}]*"id"`)

// actor is a made-up user who is reading in some language.
type actor struct{ id, name, language string }

// control is a button or a select that an actor has been shown.
type control struct {
	actor
	customID string
	values   []string
	message  discordgo.MessageFlags
}

// route is a custom_id's first part, or the verb of a board's own button.
func (c control) route() string {
	parts := strings.Split(c.customID, ":")
	if c.onBoard() {
		return parts[2]
	}
	return parts[0]
}

func (c control) onBoard() bool { return strings.HasPrefix(c.customID, "p:") }

// These ids are as long as ids get, and Discord will not give them out for decades.
const (
	serverID  = "9000000000000000100"
	channelID = "9000000000000000101"
	roleID    = "9000000000000000102"
)

// stage is a real bot on a temporary database, which made-up interactions drive.
// After its first failure it does nothing, and err says why.
type stage struct {
	ctx      context.Context
	bot      *bot.Bot
	commands []*discordgo.ApplicationCommand
	folder   string
	store    *store.Store
	// secrets reads the same database, so that games can be won and lost at will.
	secrets *sql.DB
	faults  strings.Builder
	posts   chan *discordgo.InteractionResponseData
	err     error

	now time.Time
	actor
	// last is the latest answer, controls are its own, and pressed led to it.
	last     screen
	controls []control
	pressed  string
	// offered has the latest control of each route, and shown the routes whose answer was kept.
	offered map[string]control
	shown   map[string]bool
	screens []screen
}

// fixedSecrets makes every trial the same, so that a refusal can be seen again.
type fixedSecrets struct{ drawn uint64 }

func (f *fixedSecrets) Next() *rand.Rand {
	f.drawn++
	return rand.New(rand.NewPCG(f.drawn, 0))
}

func newStage(ctx context.Context) (_ *stage, err error) {
	s := &stage{
		ctx: ctx, commands: bot.Commands(), now: time.Date(2026, time.January, 5, 12, 0, 0, 0, time.UTC),
		posts: make(chan *discordgo.InteractionResponseData, 1), offered: map[string]control{}, shown: map[string]bool{},
	}
	if s.folder, err = os.MkdirTemp("", "pegmine-check-"); err != nil {
		return nil, err
	}
	file := filepath.Join(s.folder, "check.db")
	if s.store, err = store.Open(ctx, store.Options{Database: file}); err != nil {
		return nil, errors.Join(err, os.RemoveAll(s.folder))
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/"), RawQuery: "mode=ro"}
	if s.secrets, err = sql.Open("sqlite3", address.String()); err != nil {
		return nil, errors.Join(err, s.store.Close(), os.RemoveAll(s.folder))
	}
	s.bot = bot.New(bot.Options{
		Store: s.store, Random: &fixedSecrets{}, Discord: noticeboard(s.posts), PrivacyURL: "https://example.com/privacy",
		Log: slog.New(slog.NewTextHandler(&s.faults, &slog.HandlerOptions{Level: slog.LevelError})),
	})
	return s, nil
}

func (s *stage) close() error {
	return errors.Join(s.secrets.Close(), s.store.Close(), os.RemoveAll(s.folder))
}

func (s *stage) fail(err error) {
	if s.err == nil && err != nil {
		s.err = cmp.Or(s.ctx.Err(), fmt.Errorf("cannot draw the screen after %q: %w", s.last.name, err))
	}
}

// take returns the screens that have been kept since it was last called.
func (s *stage) take() ([]screen, error) {
	screens := s.screens
	s.screens = nil
	return screens, s.err
}

func (s *stage) send(kind discordgo.InteractionType, data discordgo.InteractionData, from *discordgo.Message) *stage {
	if s.fail(s.ctx.Err()); s.err != nil {
		return s
	}
	s.now = s.now.Add(3 * time.Second)
	r := s.bot.Handle(s.ctx, bot.Interaction{UploadLimit: 10 << 20, Interaction: &discordgo.Interaction{
		ID: strconv.FormatInt((s.now.UnixMilli()-chat.Epoch)<<22, 10), Type: kind, Data: data, Message: from,
		GuildID: serverID, ChannelID: channelID, Locale: discordgo.Locale(locales.For(s.language).Locales[0]), AppPermissions: discordgo.PermissionAdministrator,
		Member: &discordgo.Member{User: &discordgo.User{ID: s.id, Username: s.name}, Permissions: discordgo.PermissionAdministrator},
	}})
	for r.Then != nil {
		r = r.Then(s.ctx)
	}
	if s.faults.Len() > 0 {
		s.fail(errors.New(strings.TrimSpace(s.faults.String())))
	}
	if r.Type == discordgo.InteractionResponseUpdateMessage && from != nil {
		r.Data.Flags = from.Flags
	}
	return s.see(r)
}

// see makes a response the latest.
func (s *stage) see(r bot.Response) *stage {
	r.Data = cmp.Or(r.Data, &discordgo.InteractionResponseData{})
	s.last.Response, s.last.language, s.controls = r, s.language, nil
	for _, row := range r.Data.Components {
		for _, component := range row.(discordgo.ActionsRow).Components {
			c := control{actor: s.actor, message: r.Data.Flags}
			switch component := component.(type) {
			case discordgo.Button:
				if !component.Disabled {
					c.customID = component.CustomID
				}
			case discordgo.SelectMenu:
				c.customID, c.values = component.CustomID, []string{component.Options[0].Value}
			}
			if c.customID != "" {
				s.controls, s.offered[c.route()] = append(s.controls, c), c
			}
		}
	}
	return s
}

// run uses a command, such as run("dig", "cells", "C4"). Options come as name, value, name, value.
func (s *stage) run(path string, pairs ...string) *stage {
	name, sub, nested := strings.Cut(path, " ")
	declared := options(s.commands)[path]
	data := discordgo.ApplicationCommandInteractionData{Name: name, Resolved: &discordgo.ApplicationCommandInteractionDataResolved{
		Roles: map[string]*discordgo.Role{roleID: {ID: roleID}},
	}}
	for pair := range slices.Chunk(pairs, 2) {
		i := slices.IndexFunc(declared, func(o *discordgo.ApplicationCommandOption) bool { return o.Name == pair[0] })
		if i < 0 {
			s.fail(fmt.Errorf("/%s has no option %s", path, pair[0]))
			return s
		}
		option := &discordgo.ApplicationCommandInteractionDataOption{Name: pair[0], Type: declared[i].Type, Value: pair[1]}
		if option.Type == discordgo.ApplicationCommandOptionInteger || option.Type == discordgo.ApplicationCommandOptionBoolean {
			s.fail(json.Unmarshal([]byte(pair[1]), &option.Value))
		}
		data.Options = append(data.Options, option)
	}
	if nested {
		data.Options = []*discordgo.ApplicationCommandInteractionDataOption{{Name: sub, Type: discordgo.ApplicationCommandOptionSubCommand, Options: data.Options}}
	}
	s.last.command, s.pressed = path, ""
	return s.send(discordgo.InteractionApplicationCommand, data, nil)
}

// options has every command's options, by a path such as "admin strike".
func options(commands []*discordgo.ApplicationCommand) map[string][]*discordgo.ApplicationCommandOption {
	all := map[string][]*discordgo.ApplicationCommandOption{}
	for _, c := range commands {
		if len(c.Options) == 0 || c.Options[0].Type != discordgo.ApplicationCommandOptionSubCommand {
			all[c.Name] = c.Options
			continue
		}
		for _, sub := range c.Options {
			all[c.Name+" "+sub.Name] = sub.Options
		}
	}
	return all
}

// find finds a control of the latest answer by its route and any of its arguments, such as "hint move".
func (s *stage) find(name string) control {
	words := strings.Fields(name)
	for _, c := range s.controls {
		missing := func(word string) bool { return !slices.Contains(strings.Split(c.customID, ":"), word) }
		if c.route() == words[0] && !slices.ContainsFunc(words[1:], missing) {
			return c
		}
	}
	s.fail(fmt.Errorf("no control %q is on %s", name, s.last.encoded()))
	return control{}
}

// press uses a control of the latest answer. A select takes values, or else its first entry.
func (s *stage) press(name string, values ...string) *stage {
	c := s.find(name)
	if values != nil {
		c.values = values
	}
	return s.use(c)
}

func (s *stage) use(c control) *stage {
	s.last.command, s.pressed = "", c.route()
	data := discordgo.MessageComponentInteractionData{CustomID: c.customID, Values: c.values}
	return s.send(discordgo.InteractionMessageComponent, data, &discordgo.Message{Flags: c.message})
}

// submit types into the first field of the form that has just opened.
func (s *stage) submit(text string) *stage {
	if s.last.Type != discordgo.InteractionResponseModal {
		s.fail(fmt.Errorf("no form has opened, but %s", s.last.encoded()))
		return s
	}
	field := s.last.Data.Components[0].(discordgo.ActionsRow).Components[0].(discordgo.TextInput)
	field.Value = text
	return s.send(discordgo.InteractionModalSubmit, discordgo.ModalSubmitInteractionData{
		CustomID: s.last.Data.CustomID, Components: []discordgo.MessageComponent{&discordgo.ActionsRow{Components: []discordgo.MessageComponent{&field}}},
	}, nil)
}

// as changes who acts, but not the language.
func (s *stage) as(a actor) *stage {
	s.id, s.name = a.id, a.name
	return s
}

// keep adds the latest answer to the trial, and its Unicode twin if it has tiles.
func (s *stage) keep(name string) *stage {
	if s.err != nil {
		return s
	}
	s.last.name, s.shown[s.pressed] = name, true
	kept := s.last
	if customEmoji.Match(kept.encoded()) {
		kept.look = inTiles
		s.screens = append(s.screens, kept)
		kept.Response = kept.Plain()
	}
	kept.look = inUnicode
	s.screens = append(s.screens, kept)
	return s
}
