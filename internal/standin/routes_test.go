package standin_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"mime/multipart"
	"strings"
	"testing"
	"time"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/rest"
)

func TestBadHeaders(t *testing.T) {
	b := newBot(t, standin.Options{})
	for _, c := range []struct {
		header, value string
		status, code  int
		fault         check.Kind
	}{
		{"Authorization", b.Token(), 401, 0, check.Unauthorized},
		{"Authorization", "Bot wrong", 401, 0, check.Unauthorized},
		{"User-Agent", "Go-http-client/1.1", 403, 40333, check.UserAgent},
		{"Content-Type", "text/plain", 400, 50035, check.Malformed},
	} {
		req := b.newRequest("PUT", commandsPath, "[]")
		req.Header.Set(c.header, c.value)
		must(b.try(req)).is(c.status, c.code)
		b.found(c.fault)
	}
	equal(t, len(b.Commands()), 2)
}

func TestBadPathsAreFaultsThatHoldNoToken(t *testing.T) {
	b := newBot(t, standin.Options{})
	call := must(b.ann.Send(play))
	b.request("GET", "/applications/5/commands", "").is(404, 0)
	b.request("GET", callbackPath(call), "").is(404, 0)
	b.request("POST", "/interactions/5/"+call.Token()+"/callback", "{}").is(404, 10062)
	b.request("POST", fmt.Sprintf("/interactions/%d/wrong/callback", call.ID()), "{}").is(404, 10062)
	equal(t, strings.Contains(fmt.Sprint(b.Faults()), call.Token()), false)
	equal(t, len(b.TakeFaults(check.UnknownRoute)), 2)
	b.found(check.UnknownInteraction, check.UnknownInteraction)
}

func TestOverwriteKeepsIDsAndIsAllOrNothing(t *testing.T) {
	b := newBot(t, standin.Options{})
	before := b.Commands()
	b.request("PUT", commandsPath, strings.Replace(commands, "грати", "Грати", 1)).is(400, 50035)
	b.found(check.CommandName)
	equal(t, b.Commands(), before)

	b.request("PUT", commandsPath, strings.Replace(commands, `"Play"`, `"Start"`, 1)).is(200, 0)
	after := b.Commands()
	equal(t, after[0].ID, before[0].ID)
	equal(t, after[0].Version > before[0].Version, true)
	equal(t, after[1], before[1])
	equal(t, b.Overwrites(), 2)

	equal(t, strings.Contains(b.request("GET", commandsPath, "").body, "localizations"), false)
	equal(t, strings.Contains(b.request("GET", commandsPath+"?with_localizations=true", "").body, "Легко"), true)
}

func TestTwoHundredNewCommandsADay(t *testing.T) {
	b := newBot(t, standin.Options{Lean: true})
	put := func(prefix string, n int) response {
		list := make([]chat.Command, n)
		for i := range list {
			list[i] = chat.Command{Name: fmt.Sprint(prefix, i), Description: "d"}
		}
		return b.request("PUT", commandsPath, string(must(json.Marshal(list))))
	}
	put("a", 100).is(200, 0)
	put("b", 98).is(200, 0) // with newBot's two, that is 200
	put("b", 98).is(200, 0)
	put("b", 99).is(400, 30034)
	b.found(check.CreateLimit)
	b.Clock().Advance(24 * time.Hour)
	put("b", 99).is(200, 0)
}

func TestMultipartUploads(t *testing.T) {
	b := newBot(t, standin.Options{AttachmentLimit: len(png)})
	const pictured = `{"embeds":[{"image":{"url":"attachment://a.png"}}],"attachments":[{"id":"0","description":"A board"}],` + quiet + `}`
	call := must(b.ann.Send(play))
	upload := func(part, filename, data string) response {
		var body bytes.Buffer
		w := multipart.NewWriter(&body)
		ok(t, w.WriteField("payload_json", callback(chat.NewMessage, pictured)))
		fmt.Fprint(must(w.CreateFormFile(part, filename)), data)
		ok(t, w.Close())
		req := b.newRequest("POST", callbackPath(call), body.String())
		req.Header.Set("Content-Type", w.FormDataContentType())
		return must(b.try(req))
	}
	upload("file", "a.png", png).is(400, 50035)
	upload("files[0]", "", png).is(400, 50035)
	upload("files[0]", "a.png", png+"!").is(413, 40005)
	upload("files[0]", "a.png", "words").is(400, 50035)
	b.found(check.Malformed, check.Malformed, check.FileSize, check.Attachment)
	upload("files[0]", "a.png", png).is(204, 0)
	file, _ := b.ann.History()[0].File("attachment://a.png")
	equal(t, []string{string(file.Data), file.Description}, []string{png, "A board"})
	equal(t, at(b.message("GET", call, "@original", "").body, "attachments"), "[]")
}

func TestOutagesSpoilOnlyTheirCalls(t *testing.T) {
	b := newBot(t, standin.Options{})
	for failure, verify := range map[rest.Failure]func(response, error){
		rest.RateLimit: func(r response, err error) {
			ok(t, err)
			equal(t, []string{at(r.is(429, 0).body, "retry_after"), r.header.Get("Retry-After")}, []string{"1.5", "2"})
		},
		rest.ServerError: func(r response, err error) {
			ok(t, err)
			equal(t, r.is(503, 0).header.Get("Content-Type"), "text/html")
		},
		rest.Rubbish: func(r response, err error) {
			ok(t, err)
			equal(t, r.header.Get("Content-Type"), "application/json")
			equal(t, json.Valid([]byte(r.body)), false)
		},
		rest.AutoMod: func(r response, err error) { must(r, err).is(400, 200000) },
		rest.Reset:   func(_ response, err error) { equal(t, err != nil, true) },
	} {
		b.FailREST(rest.Outage{Failure: failure, Calls: 2, Path: "/callback", Status: 503, RetryAfter: 1500 * time.Millisecond})
		b.request("GET", "/gateway/bot", "").is(200, 0)
		call := must(b.ann.Send(play))
		for range 2 {
			verify(b.try(b.newRequest("POST", callbackPath(call), callback(chat.NewMessage, hello))))
		}
		b.answer(call, chat.NewMessage, hello).is(204, 0)
	}
}

func TestHangSaysNothingThoughTheAnswerMayHaveLanded(t *testing.T) {
	b := newBot(t, standin.Options{})
	b.FailREST(rest.Outage{Failure: rest.Hang, Calls: -1, Applied: true})
	call := must(b.ann.Send(play))
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	done := make(chan error, 1)
	go func() {
		_, err := b.try(b.newRequest("POST", callbackPath(call), callback(chat.NewMessage, hello)).WithContext(ctx))
		done <- err
	}()
	equal(t, must(call.Wait(t.Context())).Message.Content, "hello")
	time.AfterFunc(50*time.Millisecond, giveUp)
	is(t, <-done, context.Canceled)

	b.FailREST(rest.Outage{})
	b.answer(call, chat.NewMessage, hello).is(400, 40060)
	b.found() // the bot could not know that its first answer had landed
}

func TestAnOverwriteMustSuitTheApplication(t *testing.T) {
	b := newBot(t, standin.Options{Pedantic: true})
	b.request("PUT", commandsPath, strings.Replace(commands, `"max_length":3`, `"choices":null`, 1)).is(400, 50035)
	b.found(check.Null)
	b.SetInstalls(chat.GuildInstall)
	b.request("PUT", commandsPath, commands).is(400, 50035)
	b.found(check.CommandShape)
	b.EnableActivities()
	b.request("PUT", commandsPath, "[]").is(400, 50240)
	b.found(check.EntryPoint)
}

func TestRateLimitsEndWithTimeOrAMovedClock(t *testing.T) {
	b := newBot(t, standin.Options{GlobalLimit: 7, BucketWindow: time.Hour})
	path := fmt.Sprintf("/channels/%d/messages", b.ann.Place().ChannelID)
	b.Clock().Advance(time.Minute)
	for left := 4; left >= 0; left-- {
		equal(t, b.request("POST", path, hello).is(200, 0).header.Get("X-RateLimit-Remaining"), fmt.Sprint(left))
	}
	equal(t, b.request("POST", path, hello).is(429, 0).header.Get("X-RateLimit-Scope"), "user")
	for at(b.request("GET", "/users/@me", "").body, "global") != "true" {
		ok(t, t.Context().Err())
	}
	b.exchange(b.ann, play, chat.NewMessage, hello)
	equal(t, b.Invalid(), standin.Invalid{RateLimited: 2})
	b.Clock().Advance(time.Hour)
	b.request("POST", path, hello).is(200, 0)
	b.request("POST", path, secret).is(400, 50035)
	b.found(check.Flags)
}
