// Package bot turns one Discord interaction into one response. It knows nothing
// of how either travels, and keeps no game in memory.
package bot

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/account"
	"pegmine/bot/internal/guide"
	"pegmine/bot/internal/hosting"
	"pegmine/bot/internal/mines"
	"pegmine/bot/internal/pegs"
	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/records"
	"pegmine/bot/internal/rounds"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/internal/games/rules"
	"pegmine/internal/tile"
	"pegmine/locales"
	"pegmine/store"
)

// Options say how a bot runs. Only Store is required.
type Options struct {
	Store *store.Store
	Log   *slog.Logger
	// ClicksPerSecond is each player's limit, with bursts of twice as many. 0 is no
	// limit, and no guard against double taps.
	ClicksPerSecond float64
	// PrivacyURL is the operator's published policy, which /privacy links to.
	PrivacyURL string
	// Random is for games that must replay from a seed. Without it, secrets come
	// from a generator that nobody can predict.
	Random Random
	// Discord lets the bot act as a member of a server. Without it, no channel can be set.
	Discord hosting.Discord
}

// Random gives each secret its generator. It is an interface, not a function,
// so that Options stay comparable.
type Random interface{ Next() *rand.Rand }

// Interaction is a command, a press, a submitted form or a request for suggestions.
type Interaction struct {
	*discordgo.Interaction
	// UploadLimit is the size in bytes of the largest file that a reply may carry.
	UploadLimit int64
	// BotDM is the user's direct messages with the bot, and ForcedPrivate a place
	// where Discord shows every reply to the user alone.
	BotDM, ForcedPrivate bool
	// ParentID is a thread's channel, or a channel's category. It may be empty.
	ParentID string
}

// Bot answers interactions. It is safe for concurrent use.
type Bot struct {
	core  *games.Core
	host  hosting.Host
	log   *slog.Logger
	limit *limiter
	// replicated says that another process may have had the same interaction, so
	// that no failure here is certain.
	replicated bool
	tiles      atomic.Pointer[tile.Set]
	// held has a channel for each game or round whose messages are being changed.
	held   sync.Map
	router ui.Router
}

func newHost(core *games.Core, o Options) hosting.Host {
	h := play.Handlers{Core: core, Puzzles: puzzle.List{pegs.Puzzle, mines.Puzzle}}
	h.Finished = rounds.Report(h)
	return hosting.Host{Handlers: h, Discord: o.Discord}
}

func features(host hosting.Host, privacyURL string) []ui.Feature {
	h := host.Handlers
	all := []ui.Feature{
		h.Feature(), rounds.Daily(h), rounds.Challenge(h), records.Stats(h), records.History(h), records.Leaderboard(h),
		account.Feature(h.Core, privacyURL), host.Feature(), records.Admin(h, host.SetupCommand()),
	}
	return append(all, guide.Feature(h, declarations(all)))
}

func declarations(features []ui.Feature) []ui.Command {
	var commands []ui.Command
	for _, f := range features {
		commands = append(commands, f.Commands...)
	}
	return commands
}

// Commands are the slash commands to register, in every language.
func Commands() []*discordgo.ApplicationCommand {
	return ui.Register(declarations(features(newHost(nil, Options{}), "")))
}

// New makes a bot.
func New(o Options) *Bot {
	log := cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	var random rules.Random
	if o.Random != nil {
		random = o.Random.Next
	}
	core := games.New(o.Store, log, random)
	host := newHost(core, o)
	return &Bot{
		core: core, host: host, log: log, replicated: o.Store.Replicable(), limit: newLimiter(o.ClicksPerSecond),
		router: ui.NewRouter(features(host, o.PrivacyURL)),
	}
}

// UseTiles gives the bot the ids of its uploaded emoji, by name. Until it has all
// of a game's, it draws that game in Unicode.
func (b *Bot) UseTiles(ids map[string]string) { b.tiles.Store(tile.NewSet(ids)) }

// RunErrands does the unprompted work that is due, such as the daily posts, until ctx
// ends. It looks for more at each tick, and needs Options.Discord.
func (b *Bot) RunErrands(ctx context.Context, now func() time.Time, ticks <-chan time.Time) {
	b.host.RunErrands(ctx, b.log, now, ticks)
}

// Handle answers an interaction, however damaged. A change is durable by the
// time it returns, and is made once however often the interaction is delivered.
func (b *Bot) Handle(ctx context.Context, in Interaction) Response {
	r := ui.NewRequest(in.Interaction, in.UploadLimit)
	r.Tiles = b.tiles.Load()
	r.BotDM, r.ForcedPrivate, r.Parent = in.BotDM, in.ForcedPrivate, ui.Snowflake(in.ParentID)
	if in.Type == discordgo.InteractionApplicationCommandAutocomplete {
		reply, err := attempt(ctx, b.router.Route(r, in.Interaction))
		if err != nil {
			reply = ui.Suggest()
			b.explain(r, err)
		}
		return b.response(r, reply)
	}
	if !b.limit.allow(r.Player, r.Now) {
		return b.fail(ctx, r, ui.Refuse("refuse.fast", nil))
	}
	return b.run(ctx, r, b.router.Route(r, in.Interaction))
}

// Crowded reports whether a press may be handled alongside other people's on the same
// message, as on a tournament's card. Presses on any other must take turns.
func (b *Bot) Crowded(in Interaction) bool { return b.router.Crowded(in.Interaction) }

// Busy is the answer to an interaction that will not be handled. It does not
// touch the database, so it is in the language of the player's Discord.
func (b *Bot) Busy(in Interaction) Response { return b.apologise(in, b.busy()) }

// Broken is Busy for an interaction that was handled, but whose answer cannot be given.
func (b *Bot) Broken(in Interaction) Response { return b.apologise(in, "error.broken") }

func (b *Bot) apologise(in Interaction, text locales.Key) Response {
	r := ui.NewRequest(in.Interaction, in.UploadLimit)
	if in.Type == discordgo.InteractionApplicationCommandAutocomplete {
		return b.response(r, ui.Suggest())
	}
	return b.response(r, notice(ui.WordsFor(r).Text(text)))
}

func (b *Bot) run(ctx context.Context, r *ui.Request, work ui.Work) Response {
	reply, err := attempt(ctx, work)
	if err != nil {
		return b.fail(ctx, r, err)
	}
	return b.response(r, reply)
}

// attempt does work, so that a panic costs only this move.
func attempt(ctx context.Context, work ui.Work) (reply ui.Reply, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", errPanic, cause, debug.Stack())
		}
	}()
	return work(ctx)
}
