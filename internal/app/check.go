package app

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"pegmine/bot"
	"pegmine/internal/config"
	"pegmine/internal/discord"
	"pegmine/store"
)

// Check tests the database, the token and what Discord has registered, and
// changes nothing. It writes a line for each to Out, and fails if any needs fixing.
func Check(ctx context.Context, options Options) error {
	o := options.withDefaults()
	var failed []string
	report := func(part, finding string, err error) {
		mark := "ok"
		if err != nil {
			mark, finding, failed = "FIX", err.Error(), append(failed, part)
		}
		fmt.Fprintf(o.Out, "%-4s%-10s%s\n", mark, part, finding)
	}

	variables := "the environment"
	if o.Config.Dotenv {
		variables += ", with .env in the working folder"
	}
	source := "read from " + variables + "; there is no config file"
	if o.Config.File != "" {
		source = "read from " + o.Config.File + " and " + variables
	}
	report("settings", source, nil)
	summary, err := store.Check(ctx, o.Config.Database)
	report("database", summary, err)
	o.checkDiscord(ctx, report)

	if failed != nil {
		return fmt.Errorf("the check failed: fix the %s as shown above", strings.Join(failed, " and the "))
	}
	return nil
}

func (o Options) checkDiscord(ctx context.Context, report func(part, finding string, err error)) {
	client, err := o.client()
	if err != nil {
		report("token", "", err)
		return
	}
	defer client.Close()
	application, err := client.Application(ctx)
	report("token", fmt.Sprintf("belongs to %q", application.Name), err)
	if err != nil {
		return
	}
	server, account := installs(application)
	report("server", "to add it: "+server, nil)
	report("account", "to add it: "+account, nil)

	finding, err := delivery(o.Config, application)
	report("delivery", finding, err)

	// Stale commands are no failure, so that a check before the first start or an upgrade can pass.
	commands := bot.Commands()
	differences, err := client.CompareCommands(ctx, application, commands)
	finding = fmt.Sprintf("all %d are registered and up to date", len(commands))
	if len(differences) > 0 {
		finding = "start the bot to bring them up to date: " + strings.Join(differences, "; ")
	}
	report("commands", finding, err)
}

// delivery says how interactions will arrive, or why they will not.
func delivery(c config.Config, application discord.Application) (string, error) {
	overHTTP := c.InteractionsAddress != ""
	switch {
	case !overHTTP && application.EndpointURL != "":
		return "", errors.New("the application has an Interactions Endpoint URL, so the gateway gets nothing: clear it in Discord's developer portal, or set interactions.address")
	case !overHTTP:
		return "through the gateway", nil
	case c.PublicKey != nil && !strings.EqualFold(hex.EncodeToString(c.PublicKey), application.VerifyKey):
		return "", errors.New("interactions.public_key is not this application's: remove it, and Discord will be asked for the key")
	case application.EndpointURL == "":
		return "", errors.New("the application has no Interactions Endpoint URL: start the bot, then save its public address in Discord's developer portal")
	}
	return "over HTTP, on " + c.InteractionsAddress, nil
}
