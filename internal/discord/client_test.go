package discord_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/discord"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/rest"
)

func TestTheApplicationIsRead(t *testing.T) {
	r := newRig(t, setup{})
	want := discord.Application{ID: standin.AppID.String(), Name: standin.AppName, VerifyKey: r.PublicKey()}
	if got, err := r.newClient(r.Token(), r.URL()+"/", 0).Application(r.ctx); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestARejectedTokenIsTriedOnce(t *testing.T) {
	r := newRig(t, setup{})
	_, err := r.newClient(r.Token()+"x", r.URL(), 0).Application(r.ctx)
	r.wantLine(err, "Reset Token", "DISCORD_TOKEN")
	if faults := r.TakeFaults(check.Unauthorized); !errors.Is(err, discord.ErrTokenRejected) || len(faults) != 1 {
		t.Errorf("got %v after %d requests", err, len(faults))
	}
}

func TestBadClientOptionsAreRefusedUnquoted(t *testing.T) {
	r := newRig(t, setup{})
	for _, c := range []struct{ token, url, want string }{
		{r.Token(), "localhost/api", "http or https"},
		{r.Token(), "http://bot:" + r.Token() + "@localhost/api", "http or https"},
	} {
		_, err := discord.NewClient(discord.ClientOptions{Token: c.token, APIURL: c.url})
		r.wantLine(err, c.want)
	}
}

func TestCallsOutliveAFailedRequest(t *testing.T) {
	r := newRig(t, setup{retryFor: 6 * time.Second})
	try := func(name string, outage rest.Outage) {
		outage.Calls = 1
		r.FailREST(outage)
		before := strings.Count(r.logged(), "trying again")
		if app, err := r.client.Application(r.ctx); err != nil || app.Name != standin.AppName {
			t.Errorf("%s: got %+v, %v", name, app, err)
		}
		// Go's transport repeats a GET by itself when a kept connection is reset.
		if outage.Failure != rest.Reset && strings.Count(r.logged(), "trying again") == before {
			t.Errorf("%s: the operator was not told", name)
		}
	}
	for name, outage := range failures {
		try(name, outage)
	}
	try("rubbish as a success", rest.Outage{Failure: rest.Rubbish, Status: http.StatusOK})
}

func TestCallsWaitAsLongAsARateLimitAsks(t *testing.T) {
	const wait = 200 * time.Millisecond
	r := newRig(t, setup{retryFor: 6 * time.Second})
	r.FailREST(rest.Outage{Failure: rest.RateLimit, Calls: 1, RetryAfter: wait})
	start := time.Now()
	if _, err := r.client.Application(r.ctx); err != nil || time.Since(start) < wait {
		t.Errorf("got %v after %v", err, time.Since(start))
	}
}

func TestCallsThatKeepFailingSayWhatToDo(t *testing.T) {
	r := newRig(t, setup{})
	r.FailREST(rest.Outage{Failure: rest.RateLimit, Calls: -1, RetryAfter: time.Hour})
	_, err := r.client.Application(r.ctx)
	r.wantLine(err, "429", "try again in 1h")

	r.FailREST(rest.Outage{Failure: rest.Hang, Calls: -1})
	_, err = r.newClient(r.Token(), r.URL(), 300*time.Millisecond).Application(r.ctx)
	r.wantLine(err, "no answer within", "check the network")

	ctx, cancel := context.WithTimeout(r.ctx, 10*time.Millisecond)
	defer cancel()
	if _, err = r.client.Application(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestAProxyThatEchoesRequestsLeaksNoToken(t *testing.T) {
	var r *rig
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if req.URL.Path == "/v10/gateway/bot" {
			rest.Write(w, http.StatusOK, r.Gateway().Info())
			return
		}
		w.WriteHeader(http.StatusForbidden)
		fmt.Fprintf(w, `{"message":"no %s\nfor %s"}`, req.URL, req.Header.Get("Authorization"))
	}))
	defer proxy.Close()
	r = newRig(t, setup{apiURL: proxy.URL})
	_, err := r.client.Application(r.ctx)
	r.wantLine(err, "403", "for Bot [token]")

	r.connect()
	r.send(r.ann, command("move"))
	r.untilOutcome(discord.OutcomeFailed, 1)
	if !strings.Contains(r.logged(), "/[token]/callback") {
		t.Error("the refusal is not in the log")
	}
}

var application = discord.Application{ID: standin.AppID.String()}

func someCommands() []*discordgo.ApplicationCommand {
	return []*discordgo.ApplicationCommand{
		{
			Name: "play", Description: "Start a game",
			NameLocalizations: &map[discordgo.Locale]string{discordgo.French: "jouer"},
			Options: []*discordgo.ApplicationCommandOption{
				{Type: discordgo.ApplicationCommandOptionString, Name: "level", Description: "How hard", Choices: []*discordgo.ApplicationCommandOptionChoice{
					{Name: "Easy", Value: "easy", NameLocalizations: map[discordgo.Locale]string{discordgo.French: "Facile"}},
				}},
				{Type: discordgo.ApplicationCommandOptionInteger, Name: "mines", Description: "How many", MinValue: new(0.0), MaxValue: 99},
				{Type: discordgo.ApplicationCommandOptionString, Name: "cells", Description: "Where", MinLength: new(1), MaxLength: 20, Autocomplete: true},
			},
		},
		{Name: "admin", Description: "Look after the server", DefaultMemberPermissions: new(int64(discordgo.PermissionManageServer))},
	}
}

func TestRegisteredCommandsAreOfferedInTheRightPlaces(t *testing.T) {
	r := newRig(t, setup{})
	if _, err := r.client.SyncCommands(r.ctx, application, someCommands()); err != nil {
		t.Fatal(err)
	}
	for place, want := range map[standin.PlaceKind][]string{
		standin.Guild: {"play", "admin"}, standin.ForeignGuild: {"play", "admin"}, standin.BotDM: {"play"}, standin.GroupDM: {"play"},
	} {
		var got []string
		for _, c := range r.Client(standin.User{Permissions: chat.Administrator}, standin.Place{Kind: place}).Commands() {
			got = append(got, c.Name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("place %d offers %q, want %q", place, got, want)
		}
	}
}

func TestARefusedCommandIsNamed(t *testing.T) {
	r := newRig(t, setup{})
	commands := someCommands()
	commands[1].Name = "Two Words"
	_, err := r.client.SyncCommands(r.ctx, application, commands)
	r.wantLine(err, "register the commands", "50035", "name")
	if faults := r.TakeFaults(check.CommandName); len(faults) != 1 {
		t.Errorf("want one request with one fault, got %v", faults)
	}
}

func TestCommandsThatCannotBeReadAreWritten(t *testing.T) {
	for _, list := range []string{`[{"name":"play","type":1,"options":7}]`, `"rubbish"`} {
		var writes atomic.Int64
		api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
			if req.Method == http.MethodPut {
				writes.Add(1)
				fmt.Fprint(w, "[]")
				return
			}
			fmt.Fprint(w, list)
		}))
		r := newRig(t, setup{apiURL: api.URL, retryFor: 3 * time.Second})
		if _, err := r.client.SyncCommands(r.ctx, application, someCommands()); err != nil || writes.Load() != 1 {
			t.Errorf("the list %s led to %d writes and %v", list, writes.Load(), err)
		}
		api.Close()
	}
}

func TestCompareCommandsFindsEachDifferenceAndChangesNothing(t *testing.T) {
	r := newRig(t, setup{})
	compare := func(commands []*discordgo.ApplicationCommand, want ...string) {
		t.Helper()
		if got, err := r.client.CompareCommands(r.ctx, application, commands); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	compare(someCommands(), "/admin is not registered", "/play is not registered")
	if _, err := r.client.SyncCommands(r.ctx, application, someCommands()); err != nil {
		t.Fatal(err)
	}
	compare(someCommands())
	compare(someCommands()[:1], "/admin is registered but no longer exists")

	changed := someCommands()
	changed[0].Options[0].Choices[0].NameLocalizations[discordgo.French] = "Simple"
	changed[0].Description, changed[1].DefaultMemberPermissions = "Play", nil
	compare(changed, "/admin differs in contexts, default_member_permissions", "/play differs in description, options")
	if n := r.Overwrites(); n != 1 {
		t.Errorf("the commands were overwritten %d times", n)
	}
}

func TestAnErrorOfAnySizeKeepsItsCodeAndFitsALine(t *testing.T) {
	r := newRig(t, setup{})
	faults := make([]check.Fault, 2000)
	for i := range faults {
		faults[i] = check.Fault{Kind: check.Length, Path: fmt.Sprint("embeds.", i), Detail: r.Token()}
	}
	r.Filter(func(chat.Message) *rest.Error { return rest.Refusal(faults...) })
	_, err := r.client.Post(r.ctx, r.channel(), "a", card("refused"))
	r.wantLine(err, "code 50035", "embeds")
	if len(err.Error()) > 1000 || strings.Contains(err.Error(), r.Token()[:8]) {
		t.Errorf("the error is %d bytes: %.2000s", len(err.Error()), err)
	}
}
