// Command bot is Pegmine, a Discord bot for Code Breaker and Minesweeper. With
// no arguments it runs the bot; --help lists the tools for looking after it.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"pegmine/internal/config"
	"pegmine/internal/discord"
)

// commandLine is the grammar. Each command has a method Run, which may ask for
// a context.Context and a *program.
type commandLine struct {
	Config      string           `short:"c" placeholder:"FILE" help:"Read settings from this file (default: PEGMINE_CONFIG, else config.yaml if there is one)."`
	VersionFlag kong.VersionFlag `name:"version" help:"Print the version."`

	Run     runCommand     `cmd:"" default:"1" help:"Run the bot. This is the default."`
	Demo    demoCommand    `cmd:"" help:"Play in a browser, with no token and no network."`
	Check   checkCommand   `cmd:"" help:"Test the settings, the database, the token and the commands, changing nothing; or try every screen in a --channel."`
	Backup  backupCommand  `cmd:"" help:"Save the database to a new file, while people play."`
	Restore restoreCommand `cmd:"" help:"Put a backup in the place of the SQLite database, which is kept beside it."`
	Copy    copyCommand    `cmd:"" help:"Copy a SQLite database or a backup into an empty PostgreSQL database."`
	Export  exportCommand  `cmd:"" help:"Save everything stored about one user to a file."`
	Erase   eraseCommand   `cmd:"" help:"Delete everything stored about one user."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

const description = `A Discord bot for Code Breaker and Minesweeper.

Set DISCORD_TOKEN, as a variable or in a file named .env, and run it with no arguments. config.example.yaml describes the other settings.`

// Exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
	// exitSettings (EX_CONFIG) tells a supervisor that a restart will not help.
	exitSettings = 78
)

// settingsError marks a failure that lasts until the operator changes a setting.
type settingsError struct{ error }

// program is what a command may use of the world.
type program struct {
	configFile     string
	stdout, stderr io.Writer
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	p := program{stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(p.execute(ctx, os.Args[1:]))
}

func (p *program) execute(ctx context.Context, args []string) (status int) {
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	var line commandLine
	parser := kong.Must(&line, kong.Name("pegmine"), kong.Description(description),
		kong.Writers(p.stdout, p.stderr), kong.Vars{"version": versionLine()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.BindTo(ctx, (*context.Context)(nil)))
	command, err := parser.Parse(args)
	if err != nil {
		p.fail(withoutSecrets(err.Error(), args) + "; see pegmine --help")
		return exitUsage
	}
	p.configFile = line.Config
	if err = command.Run(p); err == nil {
		return 0
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = errors.New("interrupted before it finished")
	}
	p.fail(err.Error())
	if _, ok := errors.AsType[settingsError](err); ok || discord.Lasting(err) {
		return exitSettings
	}
	return exitFailure
}

func (p *program) fail(message string) {
	fmt.Fprintln(p.stderr, "pegmine: "+strings.ReplaceAll(message, "\n", "; "))
}

// withoutSecrets is for the parser's messages, which quote a misplaced argument.
func withoutSecrets(message string, args []string) string {
	for _, arg := range args {
		_, value, _ := strings.Cut(arg, "=")
		for _, text := range []string{arg, value} {
			if config.LooksSecret(text) {
				message = strings.ReplaceAll(message, text, "(not shown, as it looks like a secret)")
			}
		}
	}
	return message
}

// settings reads the settings and makes the logger that they describe.
func (p *program) settings() (config.Config, *slog.Logger, error) {
	c, err := config.Load(p.configFile, os.Environ())
	if err != nil {
		return c, nil, settingsError{err}
	}
	options := &slog.HandlerOptions{Level: c.LogLevel}
	log := slog.New(slog.NewTextHandler(p.stderr, options))
	if c.LogFormat == config.LogJSON {
		log = slog.New(slog.NewJSONHandler(p.stderr, options))
	}
	if c.Dotenv {
		log.Info("some settings were read from .env in the working folder")
	}
	if len(c.Ignored) > 0 {
		log.Warn("ignoring variables that are not settings", "names", c.Ignored)
	}
	return c, log, nil
}
