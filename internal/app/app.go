// Package app wires the bot's parts together, runs them, and stops them in
// order. The command, the demo and the end-to-end tests all run this wiring.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/errgroup"

	"pegmine/bot"
	"pegmine/internal/config"
	"pegmine/internal/discord"
	"pegmine/internal/monitor"
	"pegmine/store"
)

// stopTimeout is longer than any move may take, and shorter than the ten
// seconds after which Docker kills.
const stopTimeout = 8 * time.Second

// Options say what to run. Only Config is required.
type Options struct {
	// Config comes from config.Load, or from config.Default and a token.
	Config config.Config
	// Version is the program's.
	Version string
	// Log receives every part's records.
	Log *slog.Logger
	// Out receives what is meant for a person: the invite links, or Check's findings.
	Out io.Writer
	// Listening is told the address of each port that Run opens, before Ready.
	Listening func(service Service, address string)
	// Ready is called once, when interactions can first be taken.
	Ready func()
	// Tiles is told the ids of the emoji by name, whenever the bot begins to use a game's tiles.
	Tiles func(ids map[string]string)

	// Gateway, Dispatcher and RetryFor change the wire's timings, for tests. The
	// shards come from Config, and the callbacks are replaced.
	Gateway    discord.GatewayOptions
	Dispatcher discord.DispatcherOptions
	RetryFor   time.Duration
	// Random is bot.Options.Random, for tests that replay from a seed. No setting leads to it.
	Random bot.Random
	// Commands stands in for bot.Commands, which reads every catalogue, in tests that start many bots.
	Commands []*discordgo.ApplicationCommand
	// Now and ErrandTick are the clock of the unprompted work, for the demo and the tests.
	Now        func() time.Time
	ErrandTick time.Duration
}

// Service is what a port is for. Its value is its section of the settings.
type Service string

// The services.
const (
	Monitoring   Service = "monitoring"
	Interactions Service = "interactions"
)

func (o Options) withDefaults() Options {
	o.Version = cmp.Or(o.Version, "dev")
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	if o.Out == nil {
		o.Out = io.Discard
	}
	if o.Listening == nil {
		o.Listening = func(Service, string) {}
	}
	if o.Ready == nil {
		o.Ready = func() {}
	}
	if o.Tiles == nil {
		o.Tiles = func(map[string]string) {}
	}
	return o
}

func (o Options) client() (*discord.Client, error) {
	token, err := o.Config.BotToken()
	if err != nil {
		return nil, err
	}
	return discord.NewClient(discord.ClientOptions{
		Token: token, APIURL: o.Config.APIURL, Version: o.Version, Logger: o.Log, RetryFor: o.RetryFor,
	})
}

func (o Options) listen(service Service, address string) (net.Listener, error) {
	l, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot open the %s port (%w): stop what is using it, or change %s.address", service, err, service)
	}
	o.Log.Info("listening", "for", service, "address", l.Addr().String())
	o.Listening(service, l.Addr().String())
	return l, nil
}

type app struct {
	Options
	discord *discord.Client
	monitor *monitor.Monitor
}

// Run runs the bot until ctx ends, and then stops taking interactions, lets the
// accepted ones finish, closes the database and returns nil. It returns an
// error if the bot cannot start or cannot go on.
func Run(ctx context.Context, options Options) (err error) {
	a := app{Options: options.withDefaults()}
	a.monitor = monitor.New(a.Version)
	a.Log = a.monitor.CountErrors(a.Log)
	if a.discord, err = a.client(); err != nil {
		return err
	}
	defer a.discord.Close()

	// Monitoring starts first and stops last, so that a long migration or a slow
	// stop does not look like a dead process.
	parts, running := errgroup.WithContext(ctx)
	monitoring, stopMonitoring := context.WithCancel(context.WithoutCancel(ctx))
	defer stopMonitoring()
	if address := a.Config.MonitoringAddress; address != "" {
		l, err := a.listen(Monitoring, address)
		if err != nil {
			return err
		}
		parts.Go(func() error { return a.monitor.Serve(monitoring, l, a.Log) })
	}
	parts.Go(func() error {
		defer stopMonitoring()
		return a.run(running)
	})
	return parts.Wait()
}

func (a *app) run(ctx context.Context) (err error) {
	db, err := store.Open(ctx, store.Options{Database: a.Config.Database, Log: a.Log})
	if err != nil {
		return unlessStopped(ctx, err)
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	var application discord.Application
	err = a.discord.WaitOutLimits(ctx, func() (err error) {
		application, err = a.discord.Application(ctx)
		return err
	})
	if err != nil {
		return unlessStopped(ctx, err)
	}
	stopRegistering, err := a.registerCommands(ctx, application)
	if err != nil {
		return unlessStopped(ctx, err)
	}
	defer stopRegistering()

	game := bot.New(bot.Options{
		Store: db, Log: a.Log, ClicksPerSecond: a.Config.ClicksPerSecond, PrivacyURL: a.Config.PrivacyPolicyURL,
		Random: a.Random, Discord: member{a.discord, a.Log},
	})
	stopErrands := a.runErrands(ctx, game)
	defer stopErrands()
	a.Dispatcher.OnAnswer = a.count
	dispatcher := discord.NewDispatcher(a.discord, handler(game), a.Dispatcher)
	defer func() {
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
		defer cancel()
		err = errors.Join(err, dispatcher.Shutdown(grace))
	}()

	stopUploading := a.uploadTiles(ctx, application, func(ids map[string]string) {
		game.UseTiles(ids)
		a.Tiles(ids)
	})
	defer stopUploading()

	defer a.monitor.SetChecks()
	writable := monitor.Check{Name: "database", Probe: db.Writable}
	if a.Config.InteractionsAddress != "" {
		err = a.serveEndpoint(ctx, dispatcher, application, writable)
	} else {
		err = a.serveGateway(ctx, dispatcher, application, writable)
	}
	if err == nil {
		a.Log.Info("stopping")
	}
	return err
}

// unlessStopped drops the error of a start that was told to stop.
func unlessStopped(ctx context.Context, err error) error {
	select {
	case <-ctx.Done():
		return nil
	default:
		return err
	}
}

// ready tells the operator that the start has succeeded.
func (a *app) ready(application discord.Application) {
	// Only a warning: between the gateway and an endpoint, the portal is switched
	// once the new process is up.
	if _, err := delivery(a.Config, application); err != nil {
		a.Log.Warn("no interactions will arrive", "cause", err)
	}
	server, account := installs(application)
	fmt.Fprintf(a.Out, "To add %[1]s to a server: %[2]s\nTo add %[1]s to your account: %[3]s\n", application.Name, server, account)
	a.Log.Info("ready", "version", a.Version)
	a.Ready()
}
