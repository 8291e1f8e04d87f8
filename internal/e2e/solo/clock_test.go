package solo_test

import (
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin/clock"
)

// frozen gives a test a clock that only it moves.
func frozen(t *testing.T, o rig.Options) (*clock.Clock, *rig.Player) {
	r, p := alone(t, o)
	r.Discord.Clock().Freeze()
	return r.Discord.Clock(), p
}

// games has a way to start each game, and a first move that cannot end it.
var games = map[string]struct{ start, move []string }{
	"codebreaker": {[]string{"level", "medium"}, []string{"guess", "pegs", "1 1 2 2"}},
	"minesweeper": {[]string{"level", "medium", "no-guess", "true"}, []string{"dig", "cells", "H5"}},
}

func firstMove(p *rig.Player, game string) player.Reply {
	move := games[game].move
	return p.Run(move[0], move[1:]...).Ends(engine.Running)
}

// begin starts a game and makes its first move.
func begin(p *rig.Player, game string) player.Reply {
	p.Run(game, games[game].start...).Shows()
	return firstMove(p, game)
}

func hasBoard(reply player.Reply) bool {
	m := reply.Last()
	return len(m.Attachments) > 0 || player.ReadRow(m.Text()) != nil || len(player.ReadMinefield(m).Faces) > 0
}

func TestTheClockRunsFromTheFirstMoveToTheEnd(t *testing.T) {
	clock, p := frozen(t, rig.Options{})
	for game := range rig.InOrder(games) {
		p.Run(game, games[game].start...)
		clock.Advance(time.Minute)
		p.Press("menu").Lacks("⏱️")
		p.Press("resume").Lacks("⏱️")
		firstMove(p, game).Shows("⏱️\u00a00:00")
		clock.Advance(59 * time.Second)
		p.Run(game).Shows("⏱️\u00a00:59")
		late := p.Pressing("menu")
		clock.Advance(3666 * time.Second)
		p.Win().Shows("1:02:05").Lacks("⏸️")
		clock.Advance(time.Minute)
		p.Act(late).Ends(engine.Won).Shows("1:02:05")
	}
}

func TestAStoppedClockHidesTheBoard(t *testing.T) {
	clock, p := frozen(t, rig.Options{})
	for game := range rig.InOrder(games) {
		begin(p, game)
		stale := p.Message
		clock.Advance(10 * time.Second)
		stopped := func(reply player.Reply, text string) {
			t.Helper()
			if hasBoard(reply.Shows("⏱️\u00a00:10", text)) {
				t.Errorf("the board shows while the clock is stopped:\n%s", reply)
			}
			clock.Advance(time.Hour)
		}
		stopped(p.Press("menu"), "The clock is stopped")
		stopped(p.Act(player.Forge(p.Message, "hint", "warn")), "A hint ends your streak")
		stopped(p.On(stale).Press("menu"), "New game")
		stopped(p.Press("quit"), "Give up?")
		p.Press("resume")
		stopped(p.Act(player.Forge(p.Message, "pause")), "Paused")
		stopped(p.On(stale).PressAt(len(stale.Rows)-1, 1), "Paused")
		stopped(p.Run(game), "Paused")

		if reply := p.Press("resume").Shows("⏱️\u00a00:10"); !hasBoard(reply) {
			t.Errorf("the board has not come back:\n%s", reply)
		}
		clock.Advance(5 * time.Second)
		p.Win().Shows("0:15", "⏸️ 7:00:15 with pauses").Lacks("Minute sweep", "Unranked")
	}
}

func TestATypedMoveEndsAPause(t *testing.T) {
	clock, p := frozen(t, rig.Options{})
	begin(p, "codebreaker")
	p.Press("menu").Shows("Paused")
	clock.Advance(time.Hour)
	p.Run("guess", "pegs", "1 2").Refused("Pegs needed")
	clock.Advance(time.Hour)
	p.Run("guess", "pegs", "3 3 4 4").Shows("Row 3 of 8 · ⏱️\u00a00:00")
	clock.Advance(7 * time.Second)
	p.Press("🔴").Shows("⏱️\u00a00:07")
}

// Whether a number can be chorded tells of the board, so asking starts the clock.
func TestNothingOfTheBoardIsToldDuringAPause(t *testing.T) {
	clock, p := frozen(t, rig.Options{})
	number, _, _ := chordable(t, p, 2)
	p.Press("menu")
	p.Run("dig", "cells", "Z99").Refused("not on the board")
	clock.Advance(time.Hour)
	if got := suggestion(t, p, "dig", "cells", number.String()); got != "⛏️"+number.String() {
		t.Errorf("autocomplete tells %q", got)
	}
	wantNote(t, p.Run("dig", "cells", number.String()), "shows 2", "⏱️\u00a00:00")
	clock.Advance(7 * time.Second)
	p.Press("edge").Shows("⏱️\u00a00:07")
}

func TestAQuickLossIsNoBestTime(t *testing.T) {
	clock, p := frozen(t, rig.Options{})
	begin(p, "minesweeper")
	clock.Advance(2 * time.Second)
	p.Lose().Shows("⏱️ 0:02").Lacks("personal best", "in this server")
	p.Run("stats").Shows("Played: 1 · Won: 0").Lacks("0:02")

	begin(p, "minesweeper")
	clock.Advance(90 * time.Second)
	p.Win().Shows("personal best")
	p.Run("stats").Shows("1:30").Lacks("0:02")
}

func TestPressingTooFastIsRefusedPolitely(t *testing.T) {
	r, p := alone(t, rig.Options{ClicksPerSecond: 2})
	r.Discord.Clock().Freeze()
	p.Run("codebreaker", "level", "hard")
	p.Press("🔴", "🟡", "🔵").Shows()
	p.Press("🏀").Refused("too quick")
	r.Player("bob").Run("codebreaker").Shows("Row 1")
	if len(p.Suggest("guess", "pegs", "1 2")) != 1 {
		t.Error("typing is held to the limit of presses")
	}
	r.Discord.Clock().Advance(time.Second)
	p.Press("🟣")
	wantDraft(t, p, "1 2 3 5 _")
}
