package app

import (
	"context"
	"encoding/hex"
	"errors"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot"
	"pegmine/internal/discord"
	"pegmine/internal/monitor"
)

// livePoll is how often a starting gateway is asked whether it is up.
const livePoll = 5 * time.Millisecond

func (a *app) serveGateway(ctx context.Context, d *discord.Dispatcher, application discord.Application, writable monitor.Check) error {
	options := a.Gateway
	options.ShardCount, options.ShardIDs = a.Config.ShardCount, a.Config.Shards
	options.OnReconnect = func(int) { a.monitor.Reconnect() }
	gateway, err := discord.NewGateway(d, options)
	if err != nil {
		return err
	}
	a.monitor.SetChecks(writable, monitor.Check{Name: "gateway", Probe: func(context.Context) error {
		if !gateway.Live() {
			return errors.New("a shard is not connected")
		}
		return nil
	}})

	var watcher sync.WaitGroup
	defer watcher.Wait()
	stopped := make(chan struct{})
	defer close(stopped)
	watcher.Go(func() {
		for !gateway.Live() {
			select {
			case <-stopped:
				return
			case <-time.After(livePoll):
			}
		}
		a.ready(application)
	})
	return gateway.Run(ctx)
}

func (a *app) serveEndpoint(ctx context.Context, d *discord.Dispatcher, application discord.Application, writable monitor.Check) error {
	key := application.VerifyKey
	if a.Config.PublicKey != nil {
		key = hex.EncodeToString(a.Config.PublicKey)
	}
	endpoint, err := discord.NewEndpoint(d, key)
	if err != nil {
		return err
	}
	l, err := a.listen(Interactions, a.Config.InteractionsAddress)
	if err != nil {
		return err
	}
	a.monitor.SetChecks(writable)
	a.ready(application)
	return endpoint.Serve(ctx, l)
}

// handler joins the bot to the wire, neither of which imports the other.
func handler(b *bot.Bot) discord.Handler {
	return discord.Handler{
		Handle: func(ctx context.Context, in discord.Interaction) discord.Response {
			return response(b.Handle(ctx, bot.Interaction(in)))
		},
		Crowded: func(in discord.Interaction) bool { return b.Crowded(bot.Interaction(in)) },
		Busy:    func(in discord.Interaction) discord.Response { return response(b.Busy(bot.Interaction(in))) },
		Broken:  func(in discord.Interaction) discord.Response { return response(b.Broken(bot.Interaction(in))) },
	}
}

func response(r bot.Response) discord.Response {
	out := discord.Response{Type: r.Type, Data: r.Data, AltText: r.AltText, Quick: r.Quick, Public: r.Public}
	if plain := r.Plain; plain != nil {
		out.Plain = func() discord.Response { return response(plain()) }
	}
	if then := r.Then; then != nil {
		out.Then = func(ctx context.Context) discord.Response { return response(then(ctx)) }
	}
	if after := r.After; after != nil {
		out.After = func(ctx context.Context, m discord.Message, wire discord.Messages) {
			after(ctx, bot.Message(m), messages{wire})
		}
	}
	return out
}

type messages struct{ discord.Messages }

func (m messages) Post(r bot.Response) bot.Message { return bot.Message(m.Messages.Post(response(r))) }

func (m messages) Edit(handle string, r bot.Response) bool {
	return m.Messages.Edit(handle, response(r))
}

func (a *app) count(kind discordgo.InteractionType, outcome discord.Outcome, latency time.Duration) {
	label := "other"
	switch kind {
	case discordgo.InteractionApplicationCommand:
		label = "command"
	case discordgo.InteractionMessageComponent:
		label = "component"
	case discordgo.InteractionApplicationCommandAutocomplete:
		label = "autocomplete"
	case discordgo.InteractionModalSubmit:
		label = "modal"
	}
	a.monitor.Interaction(label, string(outcome), latency)
}
