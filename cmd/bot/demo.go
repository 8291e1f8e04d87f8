package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"pegmine/internal/app"
	"pegmine/internal/config"
	"pegmine/internal/demo"
	"pegmine/internal/playground"
	"pegmine/internal/standin"
)

// demoHistory bounds what a tab loads, pictures included.
const demoHistory = 100

type demoCommand struct {
	Port uint16 `placeholder:"N" help:"Serve the page on this port of 127.0.0.1 (default: any free one)."`
}

// Run never reads the operator's settings, so it cannot reach their token or their database.
func (d demoCommand) Run(ctx context.Context, p *program) (err error) {
	discord, err := standin.Start(standin.Options{History: demoHistory})
	if err != nil {
		return err
	}
	defer discord.Close()
	page, err := playground.Start(discord, int(d.Port), demo.Users()...)
	if err != nil {
		return fmt.Errorf("cannot serve the playground (%w): choose another --port, or leave it out", err)
	}
	defer page.Close()
	folder, err := os.MkdirTemp("", "pegmine-demo-")
	if err != nil {
		return fmt.Errorf("cannot make the demo's temporary database: %w", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()

	c := config.Default()
	c.Token, c.APIURL, c.Database = discord.Token(), discord.URL(), filepath.Join(folder, "demo.db")
	log := slog.New(slog.NewTextHandler(p.stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	if err := demo.PlayHistory(ctx, c.Database, discord.Clock().Now(), rand.Uint64()); err != nil {
		if errors.Is(ctx.Err(), context.Canceled) {
			return nil
		}
		return fmt.Errorf("cannot play the demo's history: %w", err)
	}
	parts, running := errgroup.WithContext(ctx)
	parts.Go(func() error {
		return app.Run(running, app.Options{Config: c, Version: version(), Log: log, Now: discord.Clock().Now})
	})
	if discord.WaitReady(running) == nil { // otherwise the bot has stopped, and says why
		fmt.Fprintf(p.stdout, "The playground is at %s\nPress Ctrl-C to stop it. Its games are not kept.\n", page.URL())
	}
	return parts.Wait()
}
