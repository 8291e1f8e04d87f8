package standin_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/standintest"
)

func TestRefusedAnswerShowsNothingAndCanBeMended(t *testing.T) {
	b := newBot(t, standin.Options{})
	game := b.exchange(b.ann, play, chat.NewMessage, controls).Message
	modal := b.exchange(b.ann, play, chat.OpenModal, form).Modal
	say := func(text string) string { return fmt.Sprintf(`{"content":%q,%s}`, text, quiet) }
	tooMany := say(strings.Repeat("⬜\n", 191))
	for _, c := range []struct {
		action standin.Action
		kind   chat.CallbackType
		data   string
		fault  check.Kind
		code   int
	}{
		{play, chat.Update, hello, check.IllegalCallback, 50035},
		{standin.Submit(modal, "a1"), chat.Update, hello, check.IllegalCallback, 50035},
		{standin.Submit(modal, "a1"), chat.OpenModal, form, check.IllegalCallback, 50035},
		{play, chat.NewMessage, "{", check.Malformed, 50035},
		{play, chat.NewMessage, say(" "), check.EmptyMessage, 50006},
		{play, chat.NewMessage, `{"content":"a"}`, check.Mentions, 50035},
		{play, chat.NewMessage, tooMany, check.Nodes, 50035},
		{press(game, "Go"), chat.Update, say(strings.Repeat("⬜", 11)), check.WideLine, 50035},
		{press(game, "Go"), chat.Update, secret, check.Visibility, 50035},
		{play, chat.DeferMessage, `{"flags":4}`, check.Flags, 50035},
		{play, chat.OpenModal, strings.Replace(form, `"form"`, `""`, 1), check.Length, 50035},
	} {
		before := b.ann.History()
		call := must(b.ann.Send(c.action))
		b.answer(call, c.kind, c.data).is(400, c.code)
		b.found(c.fault)
		equal(t, b.ann.History(), before)
		_, err := call.Wait(t.Context())
		fault, _ := errors.AsType[check.Fault](err)
		equal(t, fault.Interaction, call.ID())
		b.answer(call, chat.NewMessage, hello).is(204, 0)
		equal(t, must(call.Wait(t.Context())).Message.Content, "hello")
	}

	call := b.exchange(b.ann, play, chat.DeferMessage, "").Call
	edit := b.message("PATCH", call, "@original", tooMany).is(400, 50035)
	equal(t, strings.Contains(at(edit.body, "errors.content._errors"), "191"), true)
	b.followUp(call, tooMany).is(400, 50035)
	b.followUp(call, "{").is(400, 50035)
	b.found(check.Nodes, check.Nodes, check.Malformed)
}

func TestSuggestionsMustSuitTheFocusedOption(t *testing.T) {
	b := newBot(t, standin.Options{})
	call := must(b.ann.Send(standin.Autocomplete("play", "size", nil)))
	b.answer(call, chat.DeferMessage, "").is(400, 50035)
	b.answer(call, chat.Suggest, `{"choices":[{"name":"Five","value":"5"}]}`).is(400, 50035)
	b.found(check.IllegalCallback, check.CommandShape)
	b.answer(call, chat.Suggest, `{"choices":[{"name":"Five","value":5}]}`).is(204, 0)
	equal(t, must(call.Wait(t.Context())).Choices, []chat.Choice{{Name: "Five", Value: chat.Value{Text: "5", Number: true}}})
}

func TestEveryKindOfBodyMeetsItsSchema(t *testing.T) {
	if os.Getenv(standintest.OpenAPIVariable) == "" {
		t.Skipf("%s is not set: skipping the check of bodies against Discord's OpenAPI file", standintest.OpenAPIVariable)
	}
	b := newBot(t, standin.Options{})
	const bad = `{"embeds":[{"title":"a","timestamp":"noon"}],` + quiet + `}`
	b.answer(must(b.ann.Send(play)), chat.NewMessage, bad).is(400, 50035)
	call := b.exchange(b.ann, play, chat.NewMessage, hello).Call
	b.message("PATCH", call, "@original", bad).is(400, 50035)
	b.followUp(call, bad).is(400, 50035)
	b.request("PUT", commandsPath, `[{"name":"a","description":"b","dm_permission":5}]`).is(400, 50035)
	b.found(check.Schema, check.Schema, check.Schema, check.Schema)
}

func TestAnswerWindowThenFifteenMinutes(t *testing.T) {
	b := newBot(t, standin.Options{})
	b.Clock().Freeze()
	b.Clock().Set(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC))
	const window = 30 * time.Second // standintest's, in place of Discord's 3 s
	prompt, late := must(b.ann.Send(play)), must(b.ann.Send(play))
	b.Clock().Advance(window)
	b.answer(prompt, chat.NewMessage, controls).is(204, 0)
	b.Clock().Advance(time.Millisecond)
	b.answer(late, chat.NewMessage, hello).is(404, 10062)
	b.followUp(late, hello).is(404, 10015)
	b.found(check.LateAnswer, check.ExpiredToken)

	b.Clock().Advance(15*time.Minute - window - time.Millisecond)
	b.message("GET", prompt, "@original", "").is(200, 0)
	b.Clock().Advance(time.Millisecond)
	b.message("PATCH", prompt, "@original", hello).is(401, 50027)
	b.found(check.ExpiredToken)

	// A press brings a new token, so an old message can still change.
	b.exchange(b.ann, press(b.ann.History()[0], "Go"), chat.Update, hello)
	equal(t, texts(b.ann), []string{"hello"})
}

func TestOnlyANewMessagePings(t *testing.T) {
	b := newBot(t, standin.Options{})
	const ping = `{"content":"<@7>","allowed_mentions":{"users":["7"]}}`
	reply := b.exchange(b.ann, play, chat.NewMessage, ping)
	equal(t, reply.Message.Pinged, 7)
	b.message("PATCH", reply.Call, "@original", ping).is(400, 50035)
	b.found(check.Mentions)
}

func TestDefaultWindowIsDiscords(t *testing.T) {
	b := &bot{Server: must(standin.Start(standin.Options{})), t: t}
	call := must(b.Client(standin.User{}, standin.Place{}).Send(standin.Raw(standin.Interaction{Type: chat.CommandInteraction})))
	b.Clock().Advance(3*time.Second + time.Millisecond)
	b.answer(call, chat.NewMessage, hello).is(404, 10062)
	b.Close()
	_, err := b.Client(standin.User{}, standin.Place{}).Send(standin.Raw(standin.Interaction{}))
	is(t, err, standin.ErrClosed)
}

func TestSecondAnswerIsRefused(t *testing.T) {
	b := newBot(t, standin.Options{})
	call := b.exchange(b.ann, play, chat.DeferMessage, "").Call
	b.answer(call, chat.OpenModal, form).is(400, 40060)
	b.found(check.DoubleAnswer)
	equal(t, call.Attempts(), 2)
}

func TestSilenceIsAFaultOnlyOnceDelivered(t *testing.T) {
	b := newBot(t, standin.Options{AnswerWindow: 20 * time.Millisecond})
	_, err := b.ann.Do(t.Context(), play)
	is(t, err, standin.ErrNoAnswer)
	b.found()

	b.listen()
	reply, err := b.ann.Do(t.Context(), play)
	is(t, err, standin.ErrNoAnswer)
	b.answer(reply.Call, chat.NewMessage, hello).is(404, 10062)
	b.found(check.MissingAnswer, check.LateAnswer)
}

func TestDeferredMessageMustBeCompleted(t *testing.T) {
	b := newBot(t, standin.Options{Patience: 20 * time.Millisecond})
	b.listen()
	game := b.exchange(b.ann, play, chat.NewMessage, controls).Message
	_, err := b.exchange(b.ann, press(game, "Go"), chat.DeferUpdate, "").Call.Wait(t.Context())
	is(t, err, standin.ErrNoAnswer)
	b.found()
	_, err = b.exchange(b.ann, play, chat.DeferMessage, "").Call.Wait(t.Context())
	is(t, err, standin.ErrNoAnswer)
	b.found(check.MissingAnswer)
}

func TestVisibilityIsFixedAtTheDeferral(t *testing.T) {
	b := newBot(t, standin.Options{})
	bob := b.Client(standin.User{}, standin.Place{})
	public := b.exchange(b.ann, play, chat.DeferMessage, "")
	equal(t, public.Message.Loading, true)
	b.followUp(public.Call, secret).is(400, 50035)
	b.message("PATCH", public.Call, "@original", secret).is(400, 50035)
	b.found(check.Visibility, check.Visibility)
	b.followUp(public.Call, hello).is(200, 0)
	equal(t, must(public.Call.Wait(t.Context())).Message.ID, public.Message.ID)

	private := b.exchange(b.ann, play, chat.DeferMessage, `{"flags":64}`).Call
	b.message("PATCH", private, "@original", controls).is(200, 0)
	equal(t, texts(b.ann), []string{"hello", "game"})
	equal(t, texts(bob), []string{"hello"})
}

func TestFollowUpsCanBeEditedAndDeleted(t *testing.T) {
	b := newBot(t, standin.Options{})
	call := must(b.ann.Send(play))
	result := b.request("POST", callbackPath(call)+"?with_response=true", callback(chat.NewMessage, hello)).is(200, 0)
	equal(t, at(result.body, "resource.message.id"), fmt.Sprintf(`"%d"`, b.ann.History()[0].ID))
	b.followUp(call, hello).is(200, 0)
	id := must(call.FollowUps(t.Context(), 1)).Last().ID.String()
	b.message("PATCH", call, id, controls).is(200, 0)
	equal(t, texts(b.ann), []string{"hello", "game"})
	b.message("DELETE", call, "@original", "").is(204, 0)
	equal(t, texts(b.ann), []string{"game"})
	b.message("PATCH", call, "@original", hello).is(404, 10008)
	b.found(check.UnknownMessage)
}

func TestMessageThatAUserDeletedIsNobodysFault(t *testing.T) {
	b := newBot(t, standin.Options{})
	reply := b.exchange(b.ann, play, chat.NewMessage, controls)
	pressed := must(b.ann.Send(press(reply.Message, "Go")))
	ok(t, b.ann.Delete(reply.Message))
	b.answer(pressed, chat.Update, hello).is(404, 10008)
	b.message("GET", reply.Call, "@original", "").is(404, 10008)
}

func TestUserInstallAllowsFiveFollowUps(t *testing.T) {
	b := newBot(t, standin.Options{})
	for kind, limited := range map[standin.PlaceKind]bool{
		standin.Guild: false, standin.ForeignGuild: true, standin.BotDM: false, standin.GroupDM: true,
	} {
		call := b.exchange(b.Client(standin.User{}, standin.Place{Kind: kind}), play, chat.NewMessage, hello).Call
		for range 5 {
			b.followUp(call, hello).is(200, 0)
		}
		if sixth := b.followUp(call, hello); limited {
			sixth.is(400, 40094)
			b.found(check.FollowUpLimit)
		} else {
			sixth.is(200, 0)
		}
	}
}

func TestLeanKeepsTheProtocolAndForgetsOldCalls(t *testing.T) {
	b := newBot(t, standin.Options{Lean: true, Remember: 1})
	old := b.exchange(b.ann, play, chat.NewMessage, `{"content":"no allowed_mentions"}`).Call
	b.answer(old, chat.NewMessage, hello).is(400, 40060)
	b.exchange(b.ann, play, chat.NewMessage, hello)
	b.followUp(old, hello).is(401, 50027)
	b.message("DELETE", old, "@original", "").is(204, 0)
	b.Clock().Advance(16 * time.Minute)
	b.message("DELETE", old, "@original", "").is(401, 50027)
	b.found(check.DoubleAnswer, check.ExpiredToken, check.ExpiredToken)
	equal(t, texts(b.ann), nil)
}

func TestAFormsCustomIDCannotChangeItsInputs(t *testing.T) {
	b := newBot(t, standin.Options{})
	b.exchange(b.ann, play, chat.OpenModal, form)
	b.exchange(b.ann, play, chat.OpenModal, form)
	filled := strings.Replace(form, `"max_length"`, `"value":"c4","max_length"`, 1)
	b.answer(must(b.ann.Send(play)), chat.OpenModal, filled).is(400, 50035)
	b.found(check.StaleForm)
}
