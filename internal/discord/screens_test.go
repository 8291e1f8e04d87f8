package discord_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"pegmine/internal/discord"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/rest"
)

// move has Ann update a message, and waits until she has seen it.
func (r *rig) move(board chat.Message) {
	r.t.Helper()
	r.on("move", always(text(updateMessage, "moved")))
	r.want(r.send(r.ann, standin.ForgePress(board, "move")), "moved")
}

func (r *rig) wantScreen(want ...string) {
	r.t.Helper()
	if got := r.screen(); !slices.Equal(got, want) {
		r.t.Errorf("Ann sees %q, want %q", got, want)
	}
}

var (
	hint  = then(text(deferredUpdate, ""), text(updateMessage, "hint"))
	quick = setup{dispatcher: discord.DispatcherOptions{Window: 6 * time.Second}}
)

func TestSlowWorkGivesWayOnlyToALaterUpdateOfItsMessage(t *testing.T) {
	for name, c := range map[string]struct {
		later discord.Response
		want  []string
	}{
		"an update":     {text(updateMessage, "later"), []string{"later"}},
		"quicker work":  {then(text(deferredUpdate, ""), text(updateMessage, "later")), []string{"later"}},
		"a new message": {text(newMessage, "later"), []string{"hint", "later"}},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, setup{}, func(_ *testing.T, r *rig, _ link) {
				board, slow := r.echo("board"), r.gate()
				r.on("hint", always(discord.Response{Type: deferredUpdate, Then: func(context.Context) discord.Response {
					<-slow.opened
					return text(updateMessage, "hint")
				}}))
				r.on("later", always(c.later))
				r.send(r.ann, standin.ForgePress(board, "hint"))
				r.untilHandling(2)
				r.want(r.send(r.ann, standin.ForgePress(board, "later")), "later")
				slow.open()
				r.wantScreen(c.want...)
			})
		})
	}
}

func TestARetryNeverCoversALaterMove(t *testing.T) {
	for name, c := range map[string]struct {
		response discord.Response
		path     string
		applied  bool
	}{
		"an edit":          {hint, "/messages/", false},
		"a first response": {text(updateMessage, "hint"), "/callback", false},
		// Only their answers are lost, so Ann can press on these new messages.
		"a deferred message":  {then(text(deferredMessage, ""), text(newMessage, "new")), "/messages/", true},
		"an edited message":   {then(text(newMessage, "draft"), text(updateMessage, "new")), "/messages/", true},
		"an edited follow-up": {then(text(deferredUpdate, ""), then(text(newMessage, "draft"), text(updateMessage, "new"))), "/messages/", true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, quick)
			r.connect()
			board, want := r.echo("board"), []string{"moved"}
			r.FailREST(rest.Outage{Failure: rest.RateLimit, RetryAfter: 2 * time.Second, Calls: 1, Path: c.path, Applied: c.applied})
			r.on("press", always(c.response))
			r.send(r.ann, standin.ForgePress(board, "press"))
			r.untilHandling(2)
			switch {
			case c.applied:
				r.until("the new message is there", func() bool {
					history := r.ann.History()
					board = history[len(history)-1]
					return board.Content == "new"
				})
				want = []string{"board", "moved"}
			case c.response.Then != nil:
				r.untilOutcome(discord.OutcomeAnswered, 2)
				time.Sleep(100 * time.Millisecond) // for the edit's first attempt
			}
			r.move(board)
			r.wantScreen(want...)
			r.untilOutcome(discord.OutcomeAnswered, 3) // the press that gave way is among them
		})
	}
}

func TestAnUpdateThatLandsLateIsCoveredAgain(t *testing.T) {
	for path, response := range map[string]discord.Response{"messages": hint, "callback": text(updateMessage, "hint")} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, quick)
			r.connect()
			board, left, lands := r.echo("board"), r.gate(), r.gate()
			r.FailREST(rest.Outage{Failure: rest.Slow, Calls: 1, Path: path, Wait: func() {
				left.open()
				<-lands.opened
			}})
			r.on("hint", always(response))
			r.send(r.ann, standin.ForgePress(board, "hint"))
			<-left.opened
			r.move(board)
			lands.open()
			r.wantScreen("moved")
		})
	}
}
