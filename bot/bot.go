// Package bot turns one Discord interaction into one response. It knows nothing
// of how either travels, and keeps no game in memory.
package bot

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"runtime/debug"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/account"
	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/guide"
	"pegmine/bot/internal/mines"
	"pegmine/bot/internal/pegs"
	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/records"
	"pegmine/bot/internal/together"
	"pegmine/store"
)

// Options say how a bot runs. Only Store is required.
type Options struct {
	Store *store.Store
	Log   *slog.Logger
	// ClicksPerSecond is each player's limit, with bursts of twice as many. 0 is no limit.
	ClicksPerSecond float64
	// PrivacyURL is the operator's published policy, which /privacy links to.
	PrivacyURL string
	// Random returns the generator for one secret. Leave it nil, unless games must
	// replay from a seed: the default is one that nobody can predict.
	Random func() *rand.Rand
}

// Interaction is a command, a press, a submitted form or a request for suggestions.
type Interaction struct {
	*discordgo.Interaction
	// UploadLimit is the size in bytes of the largest file that a reply may carry.
	UploadLimit int64
}

// Bot answers interactions. It is safe for concurrent use.
type Bot struct {
	services chat.Services
	limit    *limiter
	commands map[string]chat.Command
	routes   map[chat.Route]chat.Handler
}

func features(o Options) []chat.Feature {
	if o.Random == nil {
		o.Random = puzzle.Random
	}
	puzzles := puzzle.List{pegs.Puzzle(o.Random), mines.Puzzle(o.Random)}
	path := play.Path{Puzzles: puzzles}
	all := []chat.Feature{
		path.Feature(), together.Daily(path), together.Challenge(path),
		records.Stats(puzzles), records.Leaderboard(puzzles), account.Settings(), account.Privacy(o.PrivacyURL), records.Admin(puzzles),
	}
	return append(all, guide.Feature(puzzles, declarations(all)))
}

func declarations(features []chat.Feature) []chat.Command {
	var commands []chat.Command
	for _, f := range features {
		commands = append(commands, f.Commands...)
	}
	return commands
}

// Commands are the slash commands to register, in every language.
func Commands() []*discordgo.ApplicationCommand {
	return chat.Register(declarations(features(Options{})))
}

// New makes a bot.
func New(o Options) *Bot {
	b := &Bot{
		services: chat.Services{Store: o.Store, Log: cmp.Or(o.Log, slog.New(slog.DiscardHandler)), Pool: chat.NewPool()},
		limit:    newLimiter(o.ClicksPerSecond),
		commands: map[string]chat.Command{},
		routes:   map[chat.Route]chat.Handler{},
	}
	for _, f := range features(o) {
		maps.Copy(b.routes, f.Routes)
		for _, c := range f.Commands {
			b.commands[c.Name] = c
			for _, sub := range c.Subcommands {
				b.commands[c.Name+" "+sub.Name] = sub
			}
		}
	}
	return b
}

// Handle answers an interaction, however damaged. A change is durable by the
// time it returns, and is made once however often the interaction is delivered.
func (b *Bot) Handle(ctx context.Context, in Interaction) Response {
	r := chat.NewRequest(&b.services, in.Interaction, in.UploadLimit)
	if in.Type == discordgo.InteractionApplicationCommandAutocomplete {
		reply, err := attempt(ctx, r, b.route(r, in))
		if err != nil {
			reply = chat.Suggest()
			explain(r, err)
		}
		return b.response(r, reply)
	}
	if !b.limit.allow(r.Player, r.Now) {
		return b.fail(ctx, r, chat.Refuse("refuse.fast", nil))
	}
	return b.run(ctx, r, b.route(r, in))
}

// Busy is the answer to an interaction that will not be handled. It does not
// touch the database, so it is in the language of the player's Discord.
func (b *Bot) Busy(in Interaction) Response {
	r := chat.NewRequest(&b.services, in.Interaction, in.UploadLimit)
	if in.Type == discordgo.InteractionApplicationCommandAutocomplete {
		return b.response(r, chat.Suggest())
	}
	return b.response(r, notice(explain(r, store.ErrBusy)))
}

// route reads an interaction's data into the request and finds its handler, or nil.
func (b *Bot) route(r *chat.Request, in Interaction) chat.Handler {
	if r.ID == 0 || r.Player == 0 {
		return nil
	}
	switch data := in.Data.(type) {
	case discordgo.ApplicationCommandInteractionData:
		command := b.commands[r.ReadCommand(data)]
		if in.Type == discordgo.InteractionApplicationCommandAutocomplete {
			return command.Complete
		}
		return command.Run
	case discordgo.MessageComponentInteractionData:
		return b.routes[r.ReadPress(data)]
	case discordgo.ModalSubmitInteractionData:
		return b.routes[r.ReadForm(data)]
	}
	return nil
}

func (b *Bot) run(ctx context.Context, r *chat.Request, handler chat.Handler) Response {
	reply, err := attempt(ctx, r, handler)
	if err != nil {
		return b.fail(ctx, r, err)
	}
	return b.response(r, reply)
}

// attempt calls a handler, so that a panic costs only this move.
func attempt(ctx context.Context, r *chat.Request, handler chat.Handler) (reply chat.Reply, err error) {
	if handler == nil {
		return reply, chat.ErrUnknown
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", errPanic, cause, debug.Stack())
		}
	}()
	return handler(ctx, r)
}
