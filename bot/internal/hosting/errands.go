package hosting

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/errgroup"

	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/internal/terms"
	"pegmine/locales"
	"pegmine/store"
)

// Discord is what the bot does as a member of a server. A Problem will not pass by
// itself, and an error may. Post and Edit send plain if Discord refuses m. If it refuses
// that too they skip the message, which is no Problem, as the next one may be taken.
type Discord interface {
	// Post posts one message for a nonce, as long as Discord remembers that.
	Post(ctx context.Context, channel store.ID, nonce string, m, plain *discordgo.InteractionResponseData) (terms.Problem, error)
	// Try is a Post that finds out just what is missing.
	Try(ctx context.Context, guild, channel store.ID, nonce string, m *discordgo.InteractionResponseData) (terms.Problem, error)
	// Posted reports whether a recent post has a button. It is false where the bot may not look.
	Posted(ctx context.Context, channel store.ID, customID string) (bool, error)
	Edit(ctx context.Context, channel, message store.ID, m, plain *discordgo.InteractionResponseData) (terms.Problem, error)
	// GiveRole refuses a role that grants any permission.
	GiveRole(ctx context.Context, guild, player, role store.ID) (terms.Problem, error)
	TakeRole(ctx context.Context, guild, player, role store.ID) (terms.Problem, error)
}

func message(s ui.Screen) *discordgo.InteractionResponseData {
	m := &discordgo.InteractionResponseData{Content: s.Content, Embeds: []*discordgo.MessageEmbed{s.Embed}}
	for _, row := range ui.Wrap(s.Rows) {
		m.Components = append(m.Components, discordgo.ActionsRow{Components: row.Stamped(time.Time{})})
	}
	return m
}

// plainer is the message of a screen that has lost its names, which AutoMod may object to.
func plainer(language string, s ui.Screen) *discordgo.InteractionResponseData {
	s.Content = "-# " + locales.For(language).Text("note.plainer")
	return message(s)
}

func namelessTotals(totals []store.Total) []store.Total {
	totals = slices.Clone(totals)
	for i := range totals {
		totals[i].Name = ""
	}
	return totals
}

func namelessBulletin(b games.Bulletin) games.Bulletin {
	b.Podium, b.Week, b.Champion, b.Tournaments = namelessTotals(b.Podium), namelessTotals(b.Week), nil, nil
	return b
}

func namelessTournament(t games.Tournament) *games.Tournament {
	t.Name, t.Totals = locales.For(t.Locale).Text("mode.tournament"), namelessTotals(t.Totals)
	return &t
}

// atOnce is how many errands are under way together, which covers Discord's delay at its global limit.
const atOnce = 32

// inDatabase is how many of them use the database together. All at once would leave no connection for a press.
const inDatabase = 2

// runner does errands.
type runner struct {
	Host
	log   *slog.Logger
	now   func() time.Time
	slots chan struct{}
}

// inTurn needs no context, as the uses that it waits for have theirs.
func (h runner) inTurn(use func() error) error {
	h.slots <- struct{}{}
	defer func() { <-h.slots }()
	return use()
}

// RunErrands does what is due until ctx ends. It looks for more at each tick.
func (h Host) RunErrands(ctx context.Context, log *slog.Logger, now func() time.Time, ticks <-chan time.Time) {
	r := runner{h, log, now, make(chan struct{}, inDatabase)}
	var workers errgroup.Group
	workers.SetLimit(atOnce)
	defer func() { _ = workers.Wait() }() // they return no error
	for ctx.Err() == nil {
		tasks, err := h.Core.TakeTasks(ctx, now(), atOnce)
		if err != nil && ctx.Err() == nil {
			log.Warn("the posts that are due could not be read, and will be tried again", "error", err)
		}
		// A task must be over before another replica may take it, even one that has waited for a worker.
		deadline := time.Now().Add(games.Lease * 3 / 4) //nolint:forbidigo // a context runs on the host's clock
		for _, task := range tasks {
			workers.Go(func() error {
				leased, cancel := context.WithDeadline(ctx, deadline)
				defer cancel()
				if err := r.run(leased, task); err != nil && ctx.Err() == nil {
					log.Warn("unprompted work failed, and will be tried again", "server", task.Guild, "chore", task.Chore, "error", err)
				}
				return nil
			})
		}
		if len(tasks) < atOnce {
			select {
			case <-ticks:
			case <-ctx.Done():
			}
		}
	}
}

func (h runner) run(ctx context.Context, task store.Task) error {
	var e games.Errand
	err := h.inTurn(func() (err error) {
		e, err = h.Core.Errand(ctx, h.now(), task)
		return err
	})
	if err != nil {
		return err
	}
	var o games.Outcome
	switch {
	case e.Bulletin != nil:
		plain := plainer(e.Language, h.bulletin(e.Language, namelessBulletin(*e.Bulletin)))
		o.Problem, err = h.postOnce(ctx, e, e.Channel, int64(e.Bulletin.Day), h.bulletin(e.Language, *e.Bulletin), plain)
	case e.Tournament != nil:
		o.Problem, err = h.report(ctx, e)
	case e.Crown != nil:
		o, err = h.crown(ctx, e)
	}
	if err != nil {
		return err
	}
	if o.Problem != "" {
		h.log.Info("unprompted work has stopped in a server", "server", task.Guild, "chore", task.Chore, "cause", o.Problem)
	}
	// What has been done is recorded even while the bot stops.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), finishTimeout)
	defer cancel()
	return h.inTurn(func() error { return h.Core.Finish(ctx, h.now(), e, o) })
}

const finishTimeout = 5 * time.Second

// postOnce looks for an earlier try's post, which Discord's nonce covers for a few minutes only. That
// post is known by its first button, and number tells it from the channel's other posts.
func (h Host) postOnce(ctx context.Context, e games.Errand, channel store.ID, number int64, s ui.Screen, plain *discordgo.InteractionResponseData) (terms.Problem, error) {
	if e.Tries > 1 {
		first, _ := s.Rows[0][0].(discordgo.Button)
		if posted, err := h.Discord.Posted(ctx, channel, first.CustomID); posted || err != nil {
			return "", err
		}
	}
	// A nonce has 25 characters at most.
	return h.Discord.Post(ctx, channel, ui.IDArg(channel)+ui.IDArg(store.ID(number)%nonceRange), message(s), plain)
}

// nonceRange keeps a number within the 12 digits that a channel's 13 leave.
const nonceRange = 1 << 62

// report brings a tournament's card up to date, and posts its podium at the end.
func (h Host) report(ctx context.Context, e games.Errand) (problem terms.Problem, err error) {
	t, nameless := e.Tournament, namelessTournament(*e.Tournament)
	if t.Message != 0 {
		problem, err = h.Discord.Edit(ctx, t.Channel, t.Message, message(h.card(t)), plainer(t.Locale, h.card(nameless)))
	}
	if err != nil || e.Chore != terms.PodiumPost || t.Stage != games.Ended || t.Players == 0 {
		return problem, err
	}
	return h.postOnce(ctx, e, t.Channel, int64(t.ID), h.podium(t), plainer(t.Locale, h.podium(nameless)))
}

func (h runner) crown(ctx context.Context, e games.Errand) (o games.Outcome, err error) {
	guild := e.Guild
	// An earlier try may have given it already.
	held := e.Champion == *e.Crown && e.Given == e.Role
	if e.Champion != 0 && !held {
		// A role that is no longer the champion's must not stop the new one.
		if o.Problem, err = h.Discord.TakeRole(ctx, guild, e.Champion, e.Given); err != nil || o.Problem != "" && e.Given == e.Role {
			return games.Outcome{Problem: o.Problem, Holder: e.Champion}, err
		}
	}
	if *e.Crown == 0 {
		return games.Outcome{}, nil
	}
	if err := h.inTurn(func() error { return h.Core.Entrust(ctx, e) }); err != nil {
		return o, err
	}
	switch o.Problem, err = h.Discord.GiveRole(ctx, guild, *e.Crown, e.Role); o.Problem {
	case "":
		o.Holder = *e.Crown
	case terms.MemberGone:
		o.Problem = ""
	default:
		if held {
			o.Holder = e.Champion
		}
	}
	return o, err
}
