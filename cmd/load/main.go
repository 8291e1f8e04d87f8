// Command load benchmarks the bot, as its own process, against the stand-in. It
// needs Linux, and is run from the checkout: go run ./cmd/load --help.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"pegmine/internal/e2e/process"
)

// options are the command line.
type options struct {
	Scenarios []string      `arg:"" optional:"" enum:"${scenarios}" help:"What to measure: ${scenarios}. The default is everything."`
	Postgres  string        `placeholder:"URL" help:"Keep the games on this PostgreSQL server, in schemas that are dropped afterwards, and not in SQLite."`
	Delay     time.Duration `help:"Add at least this to each of the bot's round trips to PostgreSQL."`
	Folder    string        `type:"existingdir" help:"Keep SQLite files here and not in the temporary folder. It should be on a real disk."`
	Bot       string        `type:"existingfile" help:"Measure this binary, and not one built from the checkout."`
	Rate      int           `default:"1000" help:"Presses a second."`
	Length    time.Duration `default:"30s" help:"How long each figure is measured for."`
	Players   int           `default:"2000" help:"How many people play."`
	Level     []string      `placeholder:"ID" help:"Measure only these levels, for levels."`
	Running   int           `default:"10000" help:"Running games, for memory."`
	Presses   int           `default:"1000000" help:"Presses, for memory."`
	Stored    int           `default:"1000000" help:"Stored games, for history, which compares them with a tenth as many."`
	Flags     int           `default:"20000" help:"Flags that the hog sets and removes in one game."`
	Hoard     int           `default:"50000" help:"Stored games of the hog."`
}

// Validate is called by the parser.
func (o options) Validate() error {
	if min(o.Rate, o.Players, o.Running, o.Presses, o.Stored, o.Flags, o.Hoard) < 1 || o.Length <= 0 {
		return errors.New("every number must be above 0")
	}
	if o.Delay < 0 || o.Delay > 0 && o.Postgres == "" {
		return errors.New("--delay needs --postgres, and cannot be below 0")
	}
	for _, id := range o.Level {
		if len(defaultViews([]string{id})) == 0 {
			return fmt.Errorf("--level: no standard level has the id %q", id)
		}
	}
	return nil
}

type scenario struct {
	name, about string
	run         func(*bench, context.Context) error
}

var scenarios = []scenario{
	{"cost", "the bot on tile boards and on picture boards, in turns with the floor", (*bench).cost},
	{"levels", "each level's default view, in turns with the floor", (*bench).levels},
	{"capacity", "the highest rate that is held", (*bench).capacity},
	{"replicas", "the highest rate that one, two and three bots hold on one PostgreSQL database", (*bench).replicas},
	{"overload", "more presses than the bot can take, and then the usual rate", (*bench).overload},
	{"marathon", "the first and the last presses of a marathon", (*bench).marathon},
	{"history", "a database and one with ten times the games, in turns", (*bench).history},
	{"memory", "many running games, and many presses", (*bench).memory},
	{"hog", "ordinary players beside one who is flat out inside the default limit on presses", (*bench).hog},
	{"posts", "five servers for each player, whose day turns together while people press", (*bench).posts},
	{"tournament", "one tournament, with five entrants for every two players", (*bench).tournament},
}

func parser(o *options) *kong.Kong {
	var names []string
	for _, s := range scenarios {
		names = append(names, s.name)
	}
	return kong.Must(o, kong.Name("load"), kong.Vars{"scenarios": strings.Join(names, ",")},
		kong.Description("Benchmark the bot against a stand-in for Discord, beside a plain discordgo bot with no game."))
}

func main() {
	var o options
	line := parser(&o)
	_, err := line.Parse(os.Args[1:])
	line.FatalIfErrorf(err)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	debug.SetGCPercent(400) // the players share the bot's cores
	line.FatalIfErrorf(run(ctx, o, os.Stdout))
}

func run(ctx context.Context, o options, out io.Writer) (err error) {
	b := &bench{options: o, out: out}
	if b.Folder, err = os.MkdirTemp(o.Folder, "pegmine-load"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.Folder)) }()
	if b.Folder, err = filepath.Abs(b.Folder); err != nil {
		return err
	}
	if b.Bot == "" {
		if b.Bot, err = process.Build(ctx, process.BotPackage, b.Folder); err != nil {
			return err
		}
	}
	database := "SQLite"
	if o.Postgres != "" {
		database = "PostgreSQL, whose own CPU and memory are not counted"
	}
	if o.Delay > 0 {
		database += fmt.Sprintf(", at least %v away", o.Delay)
	}
	fmt.Fprintf(out, "%s, %s/%s, %d cores shared with the players; %s\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), database)
	for _, s := range scenarios {
		if len(o.Scenarios) > 0 && !slices.Contains(o.Scenarios, s.name) {
			continue
		}
		fmt.Fprintf(out, "\n%s: %s\n", s.name, s.about)
		began := time.Now()
		if err := errors.Join(s.run(b, ctx), b.clear()); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		fmt.Fprintf(out, "  (took %v)\n", time.Since(began).Round(time.Second))
	}
	return nil
}
