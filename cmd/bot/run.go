package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"pegmine/internal/app"
	"pegmine/internal/trial"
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

// checkPatience is shorter than the bot's own, because somebody is waiting. A channel's uploads need more.
const checkPatience = 10 * time.Second

type checkCommand struct {
	Channel trial.Channel `placeholder:"ID" help:"Instead, post one of every kind of screen to this channel (an id or a link), and report what Discord refuses."`
	Keep    bool          `help:"With --channel, leave the messages there."`
}

func (check checkCommand) Validate() error {
	if check.Keep && check.Channel == "" {
		return errors.New("--keep needs --channel")
	}
	return nil
}

func (check checkCommand) Run(ctx context.Context, p *program) error {
	c, _, err := p.settings()
	if err != nil {
		return err
	}
	options := app.Options{Config: c, Version: version(), Out: p.stdout}
	if check.Channel != "" {
		return app.CheckChannel(ctx, options, check.Channel, check.Keep, progress(p.stderr))
	}
	options.RetryFor = checkPatience
	return app.Check(ctx, options)
}

type versionCommand struct{}

func (versionCommand) Run(p *program) error {
	_, err := fmt.Fprintln(p.stdout, versionLine())
	return err
}

// release is stamped by packaging/release.sh.
var release string

func version() string {
	info, _ := debug.ReadBuildInfo()
	return cmp.Or(release, builtVersion(info))
}

// builtVersion is what go build recorded of the checkout, and always names its commit.
func builtVersion(info *debug.BuildInfo) string {
	name := "dev"
	if info == nil {
		return name
	}
	if info.Main.Version != "" && info.Main.Version != "(devel)" {
		name = info.Main.Version
	}
	for _, s := range info.Settings {
		// An untagged commit is in the version already.
		if commit := fmt.Sprintf("%.12s", s.Value); s.Key == "vcs.revision" && !strings.Contains(name, commit) {
			name += " " + commit
		}
	}
	return name
}

func versionLine() string {
	return fmt.Sprintf("pegmine %s (%s, %s/%s)", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
