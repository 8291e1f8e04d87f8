// Package firstday_test holds the bot to what Discord does on the day that they first meet.
package firstday_test

import (
	"context"
	"log/slog"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pegmine/internal/app"
	"pegmine/internal/config"
	"pegmine/internal/discord"
	"pegmine/internal/discord/invite"
	"pegmine/internal/e2e/process"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/rest"
	"pegmine/internal/standin/standintest"
)

// operator has an application, whose bot is not running yet.
type operator struct {
	*standin.Server
	t        *testing.T
	options  app.Options
	out, log process.Output
}

func newOperator(t *testing.T) *operator {
	t.Parallel()
	o := &operator{Server: standintest.Start(t, standin.Options{Pedantic: true}), t: t}
	c := config.Default()
	c.Token, c.APIURL, c.Database, c.NoTiles = o.Token(), o.URL(), filepath.Join(t.TempDir(), "pegmine.db"), true
	o.options = app.Options{Config: c, Out: &o.out, Log: slog.New(slog.NewTextHandler(&o.log, nil))}
	o.options.Dispatcher.Window = 30 * time.Second
	return o
}

// run calls while once the bot is ready, and then stops the bot. It returns the bot's error.
func (o *operator) run(while func()) error {
	ctx, stop := context.WithCancel(o.t.Context())
	defer stop()
	ready, ended := make(chan struct{}), make(chan error, 1)
	options := o.options
	options.Ready = func() { close(ready) }
	go func() { ended <- app.Run(ctx, options) }()
	select {
	case err := <-ended:
		return err
	case <-ready:
	}
	while()
	stop()
	return <-ended
}

func (o *operator) play() {
	player.New(o.t, o.Client(standin.User{}, standin.Place{})).Run("codebreaker").Shows()
}

func (o *operator) runs(while func()) {
	o.t.Helper()
	if err := o.run(while); err != nil {
		o.t.Fatal(err)
	}
}

// followLinks opens every link that the bot has printed.
func (o *operator) followLinks(guild chat.ID) (installs []chat.Install) {
	o.t.Helper()
	for _, link := range regexp.MustCompile(`https://discord.com/oauth2\S+`).FindAllString(o.out.String(), -1) {
		install, err := o.Authorize(link, guild)
		if err != nil {
			o.t.Fatal(err)
		}
		installs = append(installs, install)
	}
	return installs
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestOneLinkAddsTheBotToAServerAndOneToAnAccount(t *testing.T) {
	o := newOperator(t)
	const guild chat.ID = 77
	o.runs(o.play)
	if got := o.followLinks(guild); !slices.Equal(got, []chat.Install{chat.GuildInstall, chat.UserInstall}) {
		t.Errorf("the links install to %v:\n%s", got, &o.out)
	}
	granted := func(p chat.Permissions) bool {
		return slices.ContainsFunc(o.Roles(guild), func(r chat.Role) bool { return r.Managed && r.Permissions == p })
	}
	if !granted(chat.Posting | chat.ReadHistory) {
		t.Errorf("the roles are %+v", o.Roles(guild))
	}
	if _, err := o.Authorize(invite.Server(standin.AppID.String(), guild.String(), true), guild); err != nil || !granted(chat.Posting|chat.ReadHistory|chat.ManageRoles) {
		t.Errorf("got %v, and the roles are %+v", err, o.Roles(guild))
	}
}

func TestOnlyTheTickedInstallContextsAreUsed(t *testing.T) {
	for ticked, missing := range map[chat.Install]string{chat.GuildInstall: "User Install", chat.UserInstall: "Guild Install"} {
		t.Run(missing, func(t *testing.T) {
			o := newOperator(t)
			o.SetInstalls(ticked)
			o.runs(func() {})
			if got := o.followLinks(77); !slices.Equal(got, []chat.Install{ticked}) {
				t.Errorf("the links install to %v", got)
			}
			wantIn(t, o.out.String(), "tick "+missing)

			var findings strings.Builder
			checking := o.options
			checking.Out = &findings
			if err := app.Check(t.Context(), checking); err != nil {
				t.Error(err)
			}
			wantIn(t, findings.String(), "tick "+missing, "up to date")

			o.SetInstalls(chat.GuildInstall, chat.UserInstall)
			o.runs(o.play)
			if o.Client(standin.User{}, standin.Place{Kind: standin.GroupDM}).Commands() == nil || o.Overwrites() != 2 {
				t.Error("a restart did not take up the other context")
			}
		})
	}
}

func TestARestartWritesNoCommandsAndAnEntryPointIsKept(t *testing.T) {
	o := newOperator(t)
	o.EnableActivities()
	entry := o.Commands()[0]
	o.runs(o.play)
	o.runs(o.play)
	kept := slices.ContainsFunc(o.Commands(), func(c chat.Command) bool { return c.ID == entry.ID && c.Version == entry.Version })
	if !kept || o.Overwrites() != 1 {
		t.Errorf("kept %t, after %d overwrites", kept, o.Overwrites())
	}
}

// outdated leaves commands that work but differ from the bot's.
func (o *operator) outdated() {
	o.SetInstalls(chat.GuildInstall)
	o.runs(func() {})
	o.SetInstalls(chat.GuildInstall, chat.UserInstall)
}

func TestUsableCommandsOutliveAFailedRegistration(t *testing.T) {
	for name, outage := range map[string]rest.Outage{
		"a long rate limit": {Failure: rest.RateLimit, RetryAfter: 432 * time.Second, Method: "PUT"},
		"server errors":     {Failure: rest.ServerError, Method: "PUT"},
		"a refusal":         {Failure: rest.ServerError, Status: 400, Method: "PUT"},
		"no list":           {Failure: rest.RateLimit, RetryAfter: 432 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			o := newOperator(t)
			o.outdated()
			outage.Calls, outage.Path = -1, "/commands"
			o.FailREST(outage)
			o.runs(o.play)
			wantIn(t, o.log.String(), "level=WARN", "commands are not up to date")
		})
	}
}

func TestAFailedRegistrationIsRetriedInTheBackground(t *testing.T) {
	o := newOperator(t)
	o.outdated()
	const wait = 4 * time.Second
	o.options.RetryFor = 3 * time.Second
	o.FailREST(rest.Outage{Failure: rest.RateLimit, RetryAfter: wait, Method: "PUT", Calls: 1})
	began := time.Now()
	o.runs(func() {
		for o.Overwrites() < 2 && time.Since(began) < time.Minute {
			time.Sleep(10 * time.Millisecond)
		}
	})
	if o.Overwrites() != 2 || time.Since(began) < wait {
		t.Errorf("%d overwrites after %v", o.Overwrites(), time.Since(began))
	}
}

func TestWithNoUsableCommandsARefusalEndsTheStartForGood(t *testing.T) {
	for status, lasting := range map[int]bool{400: true, 502: false} {
		t.Run(strconv.Itoa(status), func(t *testing.T) {
			o := newOperator(t)
			o.options.RetryFor = 3 * time.Second
			o.EnableActivities()
			o.FailREST(rest.Outage{Failure: rest.ServerError, Status: status, Method: "PUT", Calls: -1})
			err := o.run(func() {})
			if err == nil || discord.Lasting(err) != lasting {
				t.Fatalf("got %v", err)
			}
			wantIn(t, err.Error(), "register the commands")
		})
	}
}

func TestAFirstStartWaitsOutALongRateLimit(t *testing.T) {
	for _, method := range []string{"GET", "PUT"} {
		t.Run(method, func(t *testing.T) {
			o := newOperator(t)
			o.options.RetryFor = 3 * time.Second
			o.FailREST(rest.Outage{Failure: rest.RateLimit, RetryAfter: o.options.RetryFor, Method: method, Calls: 1})
			o.runs(o.play)
			wantIn(t, o.log.String(), "must wait", "for=3s")
		})
	}
}
