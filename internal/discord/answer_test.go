package discord_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/discord"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/rest"
)

func then(first, next discord.Response) discord.Response {
	first.Then = func(context.Context) discord.Response { return next }
	return first
}

// screen is what Ann sees once the bot has done everything.
func (r *rig) screen() []string {
	r.t.Helper()
	if err := r.dispatcher.Shutdown(r.ctx); err != nil {
		r.t.Fatal(err)
	}
	var lines []string
	for _, m := range r.ann.History() {
		switch {
		case m.Loading:
			lines = append(lines, "thinking")
		case m.Ephemeral:
			lines = append(lines, "private "+m.Content)
		default:
			lines = append(lines, m.Content)
		}
	}
	return lines
}

func TestThenEditsOrFollowsUp(t *testing.T) {
	thinking, result, update := text(deferredMessage, ""), text(newMessage, "result"), text(updateMessage, "result")
	secret := private(text(newMessage, "result"))
	for name, c := range map[string]struct {
		response discord.Response
		want     []string
	}{
		"fills a deferred message":        {then(thinking, result), []string{"board", "result"}},
		"fills it with an update too":     {then(thinking, update), []string{"board", "result"}},
		"stays private":                   {then(private(text(deferredMessage, "")), result), []string{"board", "private result"}},
		"private after a public defer":    {then(thinking, secret), []string{"board", "private result"}},
		"nothing removes the spinner":     {then(thinking, discord.Response{}), []string{"board"}},
		"edits after a deferred update":   {then(text(deferredUpdate, ""), update), []string{"result"}},
		"refuses after a deferred update": {then(text(deferredUpdate, ""), secret), []string{"board", "private result"}},
		"follows an update":               {then(text(updateMessage, "moved"), result), []string{"moved", "result"}},
		"follows a message":               {then(text(newMessage, "first"), secret), []string{"board", "first", "private result"}},
		"edits its own follow-up":         {then(text(updateMessage, "moved"), then(text(newMessage, "draft"), update)), []string{"moved", "result"}},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, setup{}, func(t *testing.T, r *rig, _ link) {
				r.on("press", always(c.response))
				r.send(r.ann, standin.ForgePress(r.echo("board"), "press"))
				r.untilHandling(2)
				if got := r.screen(); !slices.Equal(got, c.want) {
					t.Errorf("Ann sees %q, want %q", got, c.want)
				}
			})
		})
	}
}

func withPicture(t *testing.T, r discord.Response, side int) (discord.Response, []byte) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))); err != nil {
		t.Fatal(err)
	}
	r.AltText = "the board"
	r.Data.Files = []*discordgo.File{{Name: "board.png", ContentType: "image/png", Reader: bytes.NewReader(file.Bytes())}}
	r.Data.Embeds = []*discordgo.MessageEmbed{{Image: &discordgo.MessageEmbedImage{URL: "attachment://board.png"}}}
	return r, file.Bytes()
}

// Over HTTP the stand-in takes a file only by the callback route, with a 202.
func TestPicturesAreSentReplacedAndRemoved(t *testing.T) {
	bothWays(t, setup{}, func(t *testing.T, r *rig, _ link) {
		action := command("draw")
		for side, kind := range []discordgo.InteractionResponseType{newMessage, updateMessage, deferredUpdate} {
			response, file := withPicture(t, text(kind, "board"), side+1)
			if kind == deferredUpdate {
				response.Type = updateMessage
				response = then(text(deferredUpdate, ""), response)
			}
			r.on("draw", always(response))
			m := r.want(r.send(r.ann, action), "board").Message
			if len(m.Attachments) != 1 || !bytes.Equal(m.Attachments[0].Data, file) || m.Attachments[0].Description != "the board" {
				t.Fatalf("type %d left the files %+v", kind, m.Attachments)
			}
			action = standin.ForgePress(m, "draw")
		}
		r.on("draw", always(text(updateMessage, "plain")))
		if m := r.want(r.send(r.ann, action), "plain").Message; len(m.Attachments)+len(m.Embeds) != 0 {
			t.Errorf("the picture stayed: %+v", m)
		}
	})
}

var failures = map[string]rest.Outage{
	"429":     {Failure: rest.RateLimit},
	"500":     {Failure: rest.ServerError, Status: 500},
	"503":     {Failure: rest.ServerError, Status: 503},
	"rubbish": {Failure: rest.Rubbish},
	"reset":   {Failure: rest.Reset},
}

func TestAnswersOutliveAFailedRequest(t *testing.T) {
	for name, outage := range failures {
		for _, applied := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, applied %t", name, applied), func(t *testing.T) {
				t.Parallel()
				r := newRig(t, setup{dispatcher: discord.DispatcherOptions{Window: 6 * time.Second}})
				r.connect()
				r.on("slow", always(then(text(deferredMessage, ""), text(newMessage, "result"))))
				r.on("secret", always(then(text(deferredMessage, ""), private(text(newMessage, "result")))))
				for _, c := range []struct{ command, path string }{{"slow", "/callback"}, {"slow", "/messages/"}, {"secret", "/messages/"}} {
					outage := outage
					outage.Calls, outage.Applied, outage.Path = 1, applied, c.path
					r.FailREST(outage)
					r.want(r.send(r.ann, command(c.command)), "result")
				}
				if got, want := r.screen(), []string{"result", "result", "private result"}; !slices.Equal(got, want) {
					t.Errorf("Ann sees %q, want %q", got, want)
				}
			})
		}
	}
}

func TestAnAnswerThatGetsNoReplyIsSentAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{dispatcher: discord.DispatcherOptions{Window: 4 * time.Second}})
	r.connect()
	r.FailREST(rest.Outage{Failure: rest.Hang, Calls: 1})
	r.echo("move")
	r.wantHandled("move")
}

func TestAnswersGiveUpWithTheirWindow(t *testing.T) {
	for name, outage := range map[string]rest.Outage{
		"a long rate limit": {Failure: rest.RateLimit, RetryAfter: time.Hour},
		"server errors":     {Failure: rest.ServerError},
		"nothing":           {Failure: rest.Hang},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, setup{dispatcher: discord.DispatcherOptions{Window: 2 * time.Second}})
			r.connect()
			outage.Calls, outage.Path = -1, "/callback"
			r.FailREST(outage)
			r.on("lost", always(discord.Response{Type: deferredMessage, Then: func(context.Context) discord.Response {
				t.Error("slow work ran for an interaction that Discord never heard back about")
				return discord.Response{}
			}}))
			r.send(r.ann, command("lost"))
			r.untilOutcome(discord.OutcomeFailed, 1)
			r.FailREST(rest.Outage{})
			r.echo("after")
		})
	}
}

func TestARefusedAnswerIsLoggedAndNotRepeated(t *testing.T) {
	r := newRig(t, setup{})
	r.connect()
	r.on("long", always(text(newMessage, strings.Repeat("a", 2001))))
	r.send(r.ann, command("long"))
	r.untilOutcome(discord.OutcomeBroken, 1)
	got, faults := r.screen(), r.TakeFaults(check.Length)
	if len(faults) != 1 || !slices.Equal(got, []string{"private broken"}) || !strings.Contains(r.logged(), "code 50035") {
		t.Errorf("Ann sees %q, with the faults %v", got, faults)
	}
}

func TestARefusedResultLeavesNoSpinner(t *testing.T) {
	r := newRig(t, setup{})
	r.connect()
	r.on("long", always(then(text(deferredMessage, ""), text(newMessage, strings.Repeat("a", 2001)))))
	r.send(r.ann, command("long"))
	r.untilHandling(1)
	if got, faults := r.screen(), r.TakeFaults(check.Length); len(faults) != 1 || !slices.Equal(got, []string{"private broken"}) {
		t.Errorf("Ann sees %q, with the faults %v", got, faults)
	}
}

func orPlain(r, plain discord.Response) discord.Response {
	r.Plain = func() discord.Response { return plain }
	return r
}

func TestARefusedBodyIsSentPlainByTheSameRoute(t *testing.T) {
	fancy := func(kind discordgo.InteractionResponseType) discord.Response {
		return orPlain(text(kind, "fancy"), orPlain(text(newMessage, "plain"), text(newMessage, "plainest")))
	}
	moved := text(updateMessage, "moved")
	for name, c := range map[string]struct {
		response discord.Response
		path     string
		refusals int
		want     []string
	}{
		"an update":           {fancy(updateMessage), "/callback", 1, []string{"plain"}},
		"a private message":   {private(fancy(newMessage)), "/callback", 2, []string{"board", "private plainest"}},
		"with its Then":       {then(fancy(updateMessage), text(newMessage, "next")), "/callback", 1, []string{"plain", "next"}},
		"an edit":             {then(moved, fancy(updateMessage)), "/webhooks", 2, []string{"plainest"}},
		"a deferred message":  {then(text(deferredMessage, ""), fancy(newMessage)), "/webhooks", 1, []string{"board", "plain"}},
		"a private follow-up": {then(moved, private(fancy(newMessage))), "/webhooks", 1, []string{"moved", "private plain"}},
		"a promised follow-up": {
			then(moved, then(private(text(deferredMessage, "")), fancy(updateMessage))), "/webhooks", 1, []string{"moved", "private plain"},
		},
		"nothing plainer": {fancy(updateMessage), "/callback", 3, []string{"board", "private broken"}},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, setup{}, func(t *testing.T, r *rig, _ link) {
				board := r.echo("board")
				r.on("press", always(c.response))
				r.FailREST(rest.Outage{Failure: rest.InvalidEmoji, Calls: c.refusals, Path: c.path})
				r.send(r.ann, standin.ForgePress(board, "press"))
				r.untilHandling(2)
				if got := r.screen(); !slices.Equal(got, c.want) {
					t.Errorf("Ann sees %q, want %q", got, c.want)
				}
				if n := strings.Count(r.logged(), "field=components.0.components.0.emoji.id"); n != c.refusals {
					t.Errorf("the field was logged %d times, want %d", n, c.refusals)
				}
			})
		})
	}
}

func TestAFollowUpIsRepeatedOnlyIfItWasCertainlyNotPosted(t *testing.T) {
	for name, outage := range map[string]rest.Outage{
		"429":     {Failure: rest.RateLimit},
		"502":     {Failure: rest.ServerError, Applied: true},
		"reset":   {Failure: rest.Reset, Applied: true},
		"timeout": {Failure: rest.Hang, Applied: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, setup{dispatcher: discord.DispatcherOptions{Window: 2 * time.Second}})
			r.connect()
			outage.Calls, outage.Path = 1, "/webhooks"
			r.FailREST(outage)
			r.on("share", always(then(text(newMessage, "first"), text(newMessage, "result"))))
			r.send(r.ann, command("share"))
			r.untilHandling(1)
			if got, want := r.screen(), []string{"first", "result"}; !slices.Equal(got, want) {
				t.Errorf("Ann sees %q, want %q", got, want)
			}
		})
	}
}

func TestAPictureOutlivesAFailedRequestAndIsShownOnce(t *testing.T) {
	for name, outage := range failures {
		for _, applied := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, applied %t", name, applied), func(t *testing.T) {
				t.Parallel()
				r := newRig(t, setup{})
				r.connect()
				response, _ := withPicture(t, private(text(newMessage, "board")), 1)
				r.on("draw", always(then(response, text(newMessage, "next"))))
				outage := outage
				outage.Calls, outage.Applied = 1, applied
				r.FailREST(outage)
				r.send(r.ann, command("draw"))
				r.untilHandling(1)
				if got, want := r.screen(), []string{"private board", "next"}; !slices.Equal(got, want) || len(r.ann.History()[0].Attachments) != 1 {
					t.Errorf("Ann sees %q, want %q with a picture", got, want)
				}
			})
		}
	}
}

func TestAPictureThatNeverArrivesGivesWayAndStaysPrivate(t *testing.T) {
	for name, fail := range map[string]func(*rig){
		"forbidden": func(r *rig) {
			r.Filter(func(m chat.Message) *rest.Error {
				if len(m.Attachments) > 0 {
					return &rest.Error{Status: 403, Code: 400001}
				}
				return nil
			})
		},
		"lost": func(r *rig) { r.FailREST(rest.Outage{Failure: rest.Reset, Calls: 1, Path: "/webhooks"}) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, setup{})
			r.connect()
			picture, _ := withPicture(t, text(newMessage, "picture"), 1)
			another, _ := withPicture(t, text(newMessage, "another"), 1)
			result := orPlain(picture, orPlain(another, text(newMessage, "plain")))
			r.on("draw", always(then(text(newMessage, "first"), then(private(text(deferredMessage, "")), result))))
			fail(r)
			r.send(r.ann, command("draw"))
			r.untilHandling(1)
			if got, want := r.screen(), []string{"first", "private plain"}; !slices.Equal(got, want) {
				t.Errorf("Ann sees %q, want %q", got, want)
			}
		})
	}
}
