package discord_test

import (
	"context"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/discord"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/rest"
)

func TestUnknownAndDamagedInteractionsAreAnswered(t *testing.T) {
	bothWays(t, setup{}, func(_ *testing.T, r *rig, _ link) {
		m := r.echo("board")
		for _, in := range []standin.Interaction{
			{Type: chat.CommandInteraction},
			{Type: chat.CommandInteraction, Data: []byte(`[1,2]`)},
			{Type: chat.CommandInteraction, Data: []byte(`{"name":"x","options":[null]}`)},
			{Type: chat.ComponentInteraction, Data: []byte(`{"custom_id":7}`), Message: m},
			{Type: chat.ModalInteraction, Data: []byte(`{"custom_id":"x","components":[{"type":18}]}`)},
			{Type: 99, Data: []byte(`{"name":"x"}`)},
		} {
			r.want(r.send(r.ann, standin.Raw(in)), "damaged")
		}
	})
}

func TestBrokenCodeCostsOneInteraction(t *testing.T) {
	bothWays(t, setup{}, func(t *testing.T, r *rig, _ link) {
		r.on("panic", func(_ context.Context, in discord.Interaction) discord.Response { panic("oops " + in.Token) })
		r.on("unencodable", always(discord.Response{Type: 77}))
		r.on("panic later", always(discord.Response{Type: deferredMessage, Then: func(context.Context) discord.Response { panic("oops") }}))
		for _, name := range []string{"panic", "unencodable", "panic later"} {
			r.want(r.send(r.ann, command(name)), "broken")
			r.echo("next")
		}
		r.untilOutcome(discord.OutcomeBroken, 2)
		if log := r.logged(); !strings.Contains(log, "oops [token]") || !strings.Contains(log, "dispatcher_test.go") {
			t.Error("the log lacks the panic or its stack")
		}
	})
}

func TestSlowHandlersAreDeferred(t *testing.T) {
	bothWays(t, setup{dispatcher: discord.DispatcherOptions{Window: 6 * time.Second}}, func(t *testing.T, r *rig, _ link) {
		press := func(id string) standin.Action { return standin.ForgePress(r.echo("board"), id) }
		modal := discord.Response{Type: discordgo.InteractionResponseModal, Data: &discordgo.InteractionResponseData{CustomID: "m", Title: "Type"}}
		public := text(newMessage, "late")
		public.Public = true
		cases := []struct {
			name      string
			action    standin.Action
			response  discord.Response
			first     chat.CallbackType
			content   string
			ephemeral bool
			call      *standin.Call
		}{
			{name: "command", action: command("command"), response: text(newMessage, "late"), first: chat.DeferMessage, content: "late", ephemeral: true},
			{name: "public", action: command("public"), response: public, first: chat.DeferMessage, content: "late"},
			{name: "move", action: press("move"), response: text(updateMessage, "late"), first: chat.DeferUpdate, content: "late"},
			{name: "refusal", action: press("refusal"), response: private(text(newMessage, "no")), first: chat.DeferUpdate, content: "no", ephemeral: true},
			{name: "modal", action: press("modal"), response: modal, first: chat.DeferUpdate, content: "broken", ephemeral: true},
			{name: "then", action: press("then"), response: then(private(text(deferredMessage, "")), text(newMessage, "hint")), first: chat.DeferUpdate, content: "hint", ephemeral: true},
			{
				name: "suggest", action: standin.Raw(standin.Interaction{Type: chat.AutocompleteInteraction, Data: []byte(`{"name":"suggest"}`)}),
				response: discord.Response{Type: discordgo.InteractionApplicationCommandAutocompleteResult}, first: chat.Suggest,
			},
		}
		slow := r.gate()
		r.on("stuck", slow.before(text(newMessage, "stuck")))
		r.on("heeds", func(ctx context.Context, _ discord.Interaction) discord.Response {
			<-ctx.Done()
			return text(newMessage, "gave up")
		})
		before := len(r.handledNames())
		stuck := r.send(r.ann, command("stuck"))
		r.untilHandling(before + 1)
		behind, heeds := r.send(r.ann, command("behind")), r.send(r.user(), command("heeds"))
		for i := range cases {
			c := &cases[i]
			r.on(c.name, slow.before(c.response))
			c.call = r.send(r.user(), c.action)
		}

		r.want(behind, "busy")
		r.want(heeds, "gave up")
		for _, c := range cases {
			if reply, err := c.call.Answer(r.ctx); err != nil || reply.Type != c.first {
				t.Errorf("%s: first answered with type %d, %v; want %d", c.name, reply.Type, err, c.first)
			}
		}
		slow.open()
		r.want(stuck, "stuck")
		for _, c := range cases {
			if m := r.want(c.call, c.content).Last(); m.Ephemeral != c.ephemeral {
				t.Errorf("%s: ephemeral is %t", c.name, m.Ephemeral)
			}
		}
		if strings.Contains(strings.Join(r.handledNames(), " "), "behind") {
			t.Error("the interaction that was told busy was handled")
		}
	})
}

func TestOneUsersPressesKeepTheirOrderAndHoldUpNobodyElse(t *testing.T) {
	r := newRig(t, setup{})
	r.connect()
	board, slow := r.echo("board"), r.gate()
	want := []string{"board", "0", "other"}
	var calls []*standin.Call
	for i := range 50 {
		name := strconv.Itoa(i)
		r.on(name, slow.before(text(updateMessage, name)))
		calls = append(calls, r.send(r.ann, standin.ForgePress(board, name)))
		if i > 0 {
			want = append(want, name)
		}
	}
	r.untilHandling(2)
	r.want(r.send(r.user(), command("other")), "other")
	// The first update has to be sent again, and still nothing overtakes it.
	r.FailREST(rest.Outage{Failure: rest.ServerError, Calls: 1, Path: calls[0].Token()})
	slow.open()
	for i, call := range calls {
		if m := r.want(call, strconv.Itoa(i)).Message; m.Version != i+1 {
			t.Fatalf("press %d made version %d of the message", i, m.Version)
		}
	}
	r.wantHandled(want...)
}

func TestManyUsersUpdatesOfOneMessageKeepTheirOrder(t *testing.T) {
	r := newRig(t, setup{})
	r.connect()
	board, slow := r.echo("board"), r.gate()
	var calls []*standin.Call
	for i := range 20 {
		name := strconv.Itoa(i)
		r.on(name, slow.before(text(updateMessage, name)))
		calls = append(calls, r.send(r.user(), standin.ForgePress(board, name)))
	}
	r.untilHandling(2)
	r.FailREST(rest.Outage{Failure: rest.ServerError, Calls: 1, Path: calls[0].Token()})
	slow.open()
	for i, call := range calls {
		if m := r.want(call, strconv.Itoa(i)).Message; m.Version != i+1 {
			t.Fatalf("press %d made version %d of the message", i, m.Version)
		}
	}
}

func TestPastItsCapacityTheBotSaysBusyAndRecovers(t *testing.T) {
	bothWays(t, setup{dispatcher: discord.DispatcherOptions{MaxInFlight: 3}}, func(_ *testing.T, r *rig, _ link) {
		slow := r.gate()
		r.on("slow", slow.before(text(newMessage, "done")))
		var accepted []*standin.Call
		for range 3 {
			accepted = append(accepted, r.send(r.user(), command("slow")))
		}
		r.untilHandling(3)
		for range 20 {
			r.want(r.send(r.user(), command("excess")), "busy")
		}
		slow.open()
		for _, call := range accepted {
			r.want(call, "done")
		}
		r.untilOutcome(discord.OutcomeAnswered, 3)
		r.echo("after")
		r.wantHandled("slow", "slow", "slow", "after")
	})
}

func TestAQueueThatIsTooSlowEndsInBusyBeforeAnythingIsDone(t *testing.T) {
	r := newRig(t, setup{dispatcher: discord.DispatcherOptions{MaxHandling: 1, Window: 9 * time.Second}})
	r.connect()
	slow := r.gate()
	r.on("slow", slow.before(text(newMessage, "done")))
	first := r.send(r.user(), command("slow"))
	r.untilHandling(1)
	r.want(r.send(r.user(), command("late")), "busy")
	queued := r.send(r.user(), command("queued"))
	slow.open()
	r.want(first, "done")
	r.want(queued, "queued")
	r.wantHandled("slow", "queued")
}

func TestSlowWorkIsBoundedAndTakesNoRoomFromMoves(t *testing.T) {
	r := newRig(t, setup{dispatcher: discord.DispatcherOptions{MaxInFlight: 1, MaxThens: 1}})
	r.connect()
	slow := r.gate()
	r.on("slow", always(discord.Response{Type: deferredMessage, Then: func(context.Context) discord.Response {
		<-slow.opened
		return text(newMessage, "done")
	}}))
	first := r.send(r.ann, command("slow"))
	r.untilOutcome(discord.OutcomeAnswered, 1)
	r.echo("move")
	r.untilOutcome(discord.OutcomeAnswered, 2)
	r.want(r.send(r.ann, command("slow")), "broken") // Handle has run
	slow.open()
	r.want(first, "done")
}

func TestAnInteractionDeliveredTwiceIsHandledOnce(t *testing.T) {
	bothWays(t, setup{}, func(_ *testing.T, r *rig, _ link) {
		r.DeliverTwice(true)
		call := r.send(r.ann, command("once"))
		r.want(call, "once")
		call.Redeliver()
		r.untilOutcome(discord.OutcomeDuplicate, 3)
		r.wantHandled("once")
	})
}

// sendAged delivers a command that Discord made some time ago.
func (r *rig) sendAged(name string, age time.Duration) *standin.Call {
	r.Hold()
	defer r.Release()
	r.Clock().Advance(-age)
	defer r.Clock().Advance(age)
	return r.send(r.ann, command(name))
}

func TestAgeIsJudgedByDiscordsClock(t *testing.T) {
	const window = time.Hour // so that a slow machine changes no verdict
	for _, skew := range []time.Duration{0, -100 * time.Hour, 100 * time.Hour} {
		for way, start := range map[string]func(*rig) link{"gateway": (*rig).connect, "http": (*rig).serve} {
			t.Run(way+" "+skew.String(), func(t *testing.T) {
				t.Parallel()
				r := newRig(t, setup{standin: standin.Options{AnswerWindow: window}, dispatcher: discord.DispatcherOptions{Window: window}})
				r.Clock().Advance(skew)
				start(r)
				old := r.sendAged("expired", window*11/10) // the very first, as after a restart
				r.untilOutcome(discord.OutcomeExpired, 1)
				r.echo("fresh")
				r.want(r.sendAged("delayed", window/2), "delayed")
				r.want(r.sendAged("no time to handle", window*7/10), "busy")
				r.want(r.sendAged("no time to defer", window*9/10), "busy")
				r.wantHandled("fresh", "delayed")
				if old.Attempts() != 0 {
					t.Error("the expired interaction was answered")
				}
			})
		}
	}
}

func TestTheWireFollowsAStepOfTheClock(t *testing.T) {
	bothWays(t, setup{}, func(_ *testing.T, r *rig, _ link) {
		for i, step := range []time.Duration{0, time.Hour, -5 * time.Hour, time.Minute} {
			r.Clock().Advance(step)
			r.echo("after " + step.String())
			r.untilOutcome(discord.OutcomeAnswered, i+1)
		}
		// One within the window passes for a delay, and is put right afterwards.
		r.Clock().Advance(-patience * 7 / 10)
		r.want(r.send(r.ann, command("delayed")), "busy")
		r.until("moves are taken again", func() bool {
			time.Sleep(20 * time.Millisecond)
			reply, _ := r.ann.Do(r.ctx, command("corrected"))
			return reply.Message.Content == "corrected"
		})
	})
}

func TestShutdownLetsAcceptedMovesFinish(t *testing.T) {
	bothWays(t, setup{}, func(t *testing.T, r *rig, l link) {
		slow := r.gate()
		r.on("move", func(_ context.Context, _ discord.Interaction) discord.Response {
			<-slow.opened
			return discord.Response{Type: deferredMessage, Then: func(later context.Context) discord.Response {
				if later.Err() != nil {
					return text(newMessage, "cancelled")
				}
				return text(newMessage, "done")
			}}
		})
		move := r.send(r.ann, command("move"))
		r.untilHandling(1)
		l.cancel()
		stopped := make(chan error, 1)
		go func() {
			if err := l.wait(); err != nil {
				t.Error(err)
			}
			stopped <- r.dispatcher.Shutdown(r.ctx)
		}()
		select {
		case err := <-stopped:
			t.Fatalf("it stopped before the move was done: %v", err)
		case <-time.After(50 * time.Millisecond):
		}
		slow.open()
		if err := <-stopped; err != nil {
			t.Error(err)
		}
		r.Close() // whatever was not sent by now never arrives
		r.want(move, "done")
	})
}

func TestShutdownOutOfPatienceStillTellsThePlayer(t *testing.T) {
	r := newRig(t, setup{})
	r.connect()
	r.on("endless", always(discord.Response{Type: deferredMessage, Then: func(ctx context.Context) discord.Response {
		<-ctx.Done()
		return text(newMessage, "cut short")
	}}))
	call := r.send(r.ann, command("endless"))
	r.untilOutcome(discord.OutcomeAnswered, 1)
	expired, cancel := context.WithCancel(r.ctx)
	cancel()
	r.wantLine(r.dispatcher.Shutdown(expired), "still being answered")
	r.want(call, "cut short")

	r.send(r.ann, command("too late"))
	r.untilOutcome(discord.OutcomeDropped, 1)
	r.wantHandled("endless")
}
