package main

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"time"

	"pegmine/internal/app"
)

type runCommand struct{}

func (runCommand) Run(ctx context.Context, p *program) error {
	c, log, err := p.settings()
	if err != nil {
		return err
	}
	if c.Token, err = c.BotToken(); err != nil {
		return settingsError{err}
	}
	return app.Run(ctx, app.Options{Config: c, Version: version(), Log: log, Out: p.stdout})
}

// checkPatience is shorter than the bot's own, because somebody is waiting.
const checkPatience = 10 * time.Second

type checkCommand struct{}

func (checkCommand) Run(ctx context.Context, p *program) error {
	c, _, err := p.settings()
	if err != nil {
		return err
	}
	return app.Check(ctx, app.Options{Config: c, Version: version(), Out: p.stdout, RetryFor: checkPatience})
}

type versionCommand struct{}

func (versionCommand) Run(p *program) error {
	_, err := fmt.Fprintln(p.stdout, versionLine())
	return err
}

// release is stamped by packaging/release.sh.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}

func versionLine() string {
	return fmt.Sprintf("pegmine %s (%s, %s/%s)", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
