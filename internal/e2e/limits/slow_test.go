package limits

import (
	"sync"
	"sync/atomic"
	"testing"

	"pegmine/engine"
	"pegmine/internal/app"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
)

// stall keeps a worker for as long as a test likes, by holding up the draw of a no-guess board.
type stall struct {
	armed           atomic.Bool
	begun, released chan struct{}
	release         func()
}

func startWithStall(t *testing.T, maxThens int) (*rig.Rig, *stall) {
	s := &stall{begun: make(chan struct{}), released: make(chan struct{})}
	s.release = sync.OnceFunc(func() { close(s.released) })
	r := rig.Start(t, rig.Options{Adjust: func(o *app.Options) {
		o.Dispatcher.MaxThens = maxThens
		rig.Stall(o, func() {
			if s.armed.Swap(false) {
				close(s.begun)
				<-s.released
			}
		})
	}})
	t.Cleanup(s.release)
	return r, s
}

// begin gives a player a slow job that lasts until release.
func (s *stall) begin(t *testing.T, p *rig.Player) *standin.Call {
	p.Run("minesweeper", "columns", "12", "rows", "12", "no-guess", "true").Shows()
	s.armed.Store(true)
	call := send(t, p, standin.Run("dig", standin.Args{"cells": "A1"}))
	<-s.begun
	return call
}

// send waits for the first answer only.
func send(t *testing.T, p *rig.Player, action standin.Action) *standin.Call {
	t.Helper()
	call, err := p.Send(action)
	if err == nil {
		_, err = call.Answer(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return call
}

func TestOnePlayersSlowWorkHoldsUpNobodyElses(t *testing.T) {
	t.Parallel()
	r, slow := startWithStall(t, 0)
	ann, bob := r.Player("ann"), r.Player("bob")
	ann.Run("codebreaker", "level", "easy")
	ann.Win()
	review := ann.Pressing("review")
	ann.Run("privacy")
	export := ann.Pressing("export")
	running := slow.begin(t, ann)

	// Whichever reaches the queue first waits there, and all the others are refused at once.
	const asked = 10
	answers := make(chan *standin.Call, asked)
	for i := range asked {
		call := send(t, ann, []standin.Action{review, export}[i%2])
		go func() {
			_, _ = call.Wait(t.Context()) // Await reports a failure
			answers <- call
		}()
	}
	for range asked - 1 {
		ann.Await(<-answers).Refused("still working")
	}

	bob.Run("codebreaker", "level", "hard")
	bob.Run("guess", "pegs", "1 1 1 2 2")
	bob.Act(player.Forge(bob.Message, "hint", "where")).Shows("Look again")
	bob.Win()
	bob.Press("review").Shows()
	if len(answers) > 0 {
		t.Error("a player had two jobs running")
	}
	slow.release()
	ann.Await(running).Shows()
	if waited := ann.Await(<-answers); len(waited.Last().Attachments) == 0 {
		waited.Shows()
	}
}

func TestARacesBoardArrivesWhenThereIsNoRoomForSlowWork(t *testing.T) {
	t.Parallel()
	r, slow := startWithStall(t, 1)
	ann, bob := r.Player("ann"), r.Player("bob")
	running := slow.begin(t, ann)
	bob.Run("privacy")
	bob.Press("export").Refused("went wrong")

	bob.Run("challenge race", "game", "minesweeper")
	bob.AwaitFollowUp(bob.Press("join")).Ends(engine.Running).Private()
	slow.release()
	ann.Await(running).Shows()
}
