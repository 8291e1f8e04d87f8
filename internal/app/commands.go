package app

import (
	"context"
	"sync"

	"pegmine/bot"
	"pegmine/internal/discord"
	"pegmine/internal/discord/invite"
)

// registerCommands brings the commands up to date. If that fails while the old
// ones may still serve, it keeps trying in the background until stop is called.
func (a *app) registerCommands(ctx context.Context, application discord.Application) (stop func(), err error) {
	commands := a.Commands
	if commands == nil {
		commands = bot.Commands()
	}
	var failure error
	err = a.discord.WaitOutLimits(ctx, func() error {
		var usable bool
		if usable, failure = a.discord.SyncCommands(ctx, application, commands); usable {
			return ctx.Err()
		}
		return failure
	})
	if err != nil || failure == nil {
		return func() {}, err
	}
	return background(ctx, func(ctx context.Context) { a.discord.RetryCommands(ctx, commands, failure) }), nil
}

// background starts work, and returns what cancels it and waits for it.
func background(ctx context.Context, work func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var working sync.WaitGroup
	working.Go(func() { work(ctx) })
	return func() {
		cancel()
		working.Wait()
	}
}

// installs gives a link for a server and one for an account, or says what to tick to get it.
func installs(application discord.Application) (server, account string) {
	tick := func(box string) string {
		return "tick " + box + " at https://discord.com/developers/applications/" + application.ID + "/installation and restart the bot"
	}
	server, account = invite.Server(application.ID, "", false), invite.Account(application.ID)
	if application.Installs.NoServer {
		server = tick("Guild Install")
	}
	if application.Installs.NoUser {
		account = tick("User Install")
	}
	return server, account
}
