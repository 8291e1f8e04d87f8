//go:build linux

package faults

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"pegmine/engine"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/rest"
)

var lateFaults = []fault{
	{"an edit lands after a later move", func(o *ordeal) { o.delayHint(false) }},
	{"an edit is retried after a later move", func(o *ordeal) { o.delayHint(true) }},
	{"a follow-up times out", (*ordeal).hangFollowUp},
}

func newest(client *standin.Client) chat.Message {
	history := client.History()
	return history[len(history)-1]
}

// delayHint holds a hint's edit until its player has moved again. The edit then
// lands or, if it is lost, is due for a retry.
func (o *ordeal) delayHint(lost bool) {
	o.crowd.rest() // so that the outage and the newest message are this player's
	client := o.discord.Client(standin.User{}, standin.Place{})
	p := player.NewRoutine(client, player.Habit{Kind: engine.CodeBreaker, Level: "hard"}, o.db, o.random.Uint64())
	alone := &crowd{harness: o.harness}
	alone.ctx, alone.cancel = context.WithCancelCause(o.deadline())
	defer alone.cancel(nil)
	for moves := 0; moves == 0; { // there is no hint before the first move
		o.must(errors.Join(alone.step(p), alone.ctx.Err()))
		o.must(o.db.QueryRow("SELECT COALESCE(MAX(moves), 0) FROM games WHERE id = $1", int64(p.Game())).Scan(&moves))
	}

	left, released := make(chan struct{}), make(chan struct{})
	release := sync.OnceFunc(func() { close(released) })
	defer release()
	o.discord.FailREST(rest.Outage{Failure: rest.Slow, Calls: 1, Path: "/messages/", Wait: func() {
		close(left)
		if <-released; lost {
			panic(http.ErrAbortHandler)
		}
	}})
	hint, err := client.Send(player.Forge(newest(client), "hint", "where"))
	o.must(err)
	select {
	case <-left:
	case <-o.deadline().Done():
		o.t.Fatal("the hint made no edit")
	}
	o.must(alone.step(p))
	want := player.Describe(newest(client))
	release()

	if lost {
		time.Sleep(time.Second) // several times the pause before a retry
	} else {
		_, err = hint.Wait(o.deadline())
		o.must(err)
	}
	alone.until("the newer board was on top", func() bool { return player.Describe(newest(client)) == want })
	o.crowd = o.play()
}

// followUpRetry is when the bot, having heard nothing, would post a follow-up again.
const followUpRetry = 6500 * time.Millisecond

// hangFollowUp posts a race's board, and keeps the bot from learning that.
func (o *ordeal) hangFollowUp() {
	o.crowd.rest()
	host := player.New(o.t, o.discord.Client(standin.User{}, standin.Place{}))
	host.Run("challenge race", "game", "codebreaker")
	o.discord.FailREST(rest.Outage{Failure: rest.Hang, Applied: true, Calls: 1, Path: "/webhooks/"})
	joined := host.Press("Play")
	host.AwaitFollowUp(joined)
	time.Sleep(followUpRetry)
	o.crowd = o.play()
	reply, err := joined.Call.Wait(o.deadline())
	if o.must(err); len(reply.FollowUps) != 1 {
		o.t.Fatalf("the board was posted %d times", len(reply.FollowUps))
	}
}
