package solo_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// tapGap parts the halves of a double tap, and readingGap any other two presses.
const (
	tapGap     = 150 * time.Millisecond
	readingGap = 300 * time.Millisecond
)

// guarded starts a bot that guards against double taps, on a clock that only the test moves.
func guarded(t *testing.T) *rig.Rig {
	r := rig.Start(t, rig.Options{ClicksPerSecond: 1000})
	r.Discord.Clock().Freeze()
	return r
}

// attentive has a player read each screen before acting on it.
func attentive(p *rig.Player) *rig.Player {
	p.Think = func() { p.Rig.Discord.Clock().Advance(readingGap) }
	return p
}

// hastily presses a button with no time for reading. The reply is zero if the bot ignored the press.
func hastily(t *testing.T, p *rig.Player, on chat.Message, button chat.Component) player.Reply {
	t.Helper()
	call, err := p.Send(standin.Press(on, button))
	if err != nil {
		t.Fatal(err)
	}
	first, err := call.Answer(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	// Only a button that was drawn within the last moment is ignored, and nothing follows that answer.
	if first.Type == chat.DeferUpdate && player.ControlOf(button).Guarded(p.Rig.Discord.Clock().Now().Add(-readingGap)) {
		return player.Reply{}
	}
	return p.Await(call)
}

// current is a message as it now stands.
func current(p *rig.Player, m chat.Message) chat.Message {
	history := p.History()
	if i := slices.IndexFunc(history, func(shown chat.Message) bool { return shown.ID == m.ID }); i >= 0 {
		return history[i]
	}
	return chat.Message{}
}

// second says where the second half of a double tap lands.
type second int

const (
	// onOld is the same button, since the answer has not been drawn yet.
	onOld second = iota
	// onNew is the button that has taken its place.
	onNew
)

// under is the button in the place of another, if there is one to press. A message
// that changes its height keeps either its top or its bottom still.
func under(before chat.Message, button chat.Component, now chat.Message, fromBottom bool) (chat.Component, bool) {
	for row := range before.Rows {
		place := slices.IndexFunc(before.Rows[row].Components, func(c chat.Component) bool { return c.CustomID == button.CustomID })
		if place < 0 {
			continue
		}
		if fromBottom {
			row += len(now.Rows) - len(before.Rows)
		}
		if row >= 0 && row < len(now.Rows) && place < len(now.Rows[row].Components) {
			c := now.Rows[row].Components[place]
			return c, c.Type == chat.Button && !c.Disabled && c.Style != chat.Link
		}
	}
	return chat.Component{}, false
}

// doubleTap taps a button twice, wants no complaint, and leaves the player on its message.
func doubleTap(t *testing.T, p *rig.Player, name string, lands second) {
	t.Helper()
	on := p.Message
	control, _ := player.Find(on, name)
	button, now := control.Component, p.Press(name).Shows().Message
	p.Rig.Discord.Clock().Advance(tapGap)
	if lands == onNew {
		var ok bool
		if button, ok = under(on, button, now, false); !ok {
			t.Fatalf("nothing has taken the place of %s:\n%s", name, player.Describe(now))
		}
		on = now
	}
	if reply := hastily(t, p, on, button); reply.IsRefusal() || strings.Contains(reply.Last().Content, "⚠️") && !strings.Contains(now.Content, "⚠️") {
		t.Fatalf("the second tap on %s gets a complaint:\n%s", name, reply)
	}
	p.On(current(p, on))
}

// progress is all that cannot be taken back.
type progress struct{ moves, results, hints, closed, players int }

func progressOf(t *testing.T, r *rig.Rig) (s progress) {
	t.Helper()
	err := r.DB().QueryRow(`SELECT (SELECT count(*) FROM moves), (SELECT count(*) FROM results), (SELECT count(*) FROM games WHERE hinted_at >= 0),
		(SELECT count(*) FROM rounds WHERE closed_at > 0), (SELECT count(*) FROM players)`).Scan(&s.moves, &s.results, &s.hints, &s.closed, &s.players)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// wantNoMoveByAnyCell taps every cell on the player's message, a moment after the press that drew it.
func wantNoMoveByAnyCell(t *testing.T, p *rig.Player) {
	t.Helper()
	before, m, pad := progressOf(t, p.Rig), p.Message, padOf(t, p)
	p.Rig.Discord.Clock().Advance(tapGap)
	for c := range pad.Cells() {
		if b := p.On(m).CellButton(c); !b.Disabled {
			hastily(t, p, m, b)
		}
	}
	if progressOf(t, p.Rig) != before {
		t.Fatalf("a second tap made a move on:\n%s", player.Describe(m))
	}
}

// coop starts a shared board, plays a move on it, and seats a second player there.
func coop(t *testing.T, p *rig.Player, game, move string) *rig.Player {
	p.Run("coop", "game", game, "level", "medium")
	p.Press("type")
	p.Submit(move).Ends(engine.Running)
	return attentive(p.Rig.Seat(standin.User{Username: "bob"}, p.Place()).In(t)).On(p.Message)
}

func TestDoubleTaps(t *testing.T) {
	t.Parallel()
	scenes := map[string]scene{
		"whatever brings new cells under the finger digs none of them": func(t *testing.T, p *rig.Player) {
			p.Run("minesweeper", "level", "medium", "no-guess", "true")
			p.Press("first")
			wantNoMoveByAnyCell(t, p)
			for _, presses := range [][]string{{"move", "12"}, {"move", "back"}, {"menu", "resume"}, {"menu", "quit", "resume"}, {"menu", "hint"}} {
				p.Press(presses[0], presses[1:]...)
				wantNoMoveByAnyCell(t, p)
			}
		},
		"a board that a press posts is not started by its second half": func(t *testing.T, p *rig.Player) {
			begin(p, "minesweeper")
			p.Press("menu", "quit", "resign").Ends(engine.Lost)
			p.Press("again")
			wantNoMoveByAnyCell(t, p)
		},
		"a press after a moment counts": func(t *testing.T, p *rig.Player) {
			safe := apart(midgame(t, p))[0]
			p.Reach(safe)
			p.Tap(safe)
			wantOpen(t, p, safe)
		},
		"the old button of an area, of Resume or of the first cell digs nothing more": func(t *testing.T, p *rig.Player) {
			before := progressOf(t, p.Rig)
			p.Run("minesweeper", "level", "medium", "no-guess", "true")
			doubleTap(t, p, "first", onOld)
			p.Press("move")
			doubleTap(t, p, "12", onOld)
			p.Press("menu")
			doubleTap(t, p, "resume", onOld)
			if moves := progressOf(t, p.Rig).moves - before.moves; moves != 1 {
				t.Errorf("%d moves were made", moves)
			}
		},
		"Hint only says where to look": func(t *testing.T, p *rig.Player) {
			begin(p, "codebreaker")
			p.Press("menu")
			if doubleTap(t, p, "hint", onOld); !p.Can("hint move") {
				t.Errorf("the move was given away:\n%s", player.Describe(p.Message))
			}
		},
		"a cell that has just opened does not chord": func(t *testing.T, p *rig.Player) {
			safe := apart(midgame(t, p))[0]
			p.Reach(safe)
			doubleTap(t, p, safe.String(), onNew)
		},
		"quick presses on colours and Confirm all count": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "medium")
			p.Think = func() { p.Rig.Discord.Clock().Advance(tapGap) }
			p.Press("🔴", "🔴", "🟡", "🔵", "confirm", "🟢", "confirm")
			wantRows(t, p, "1 1 2 3", "6 _ _ _")
		},
		"quick presses on cells that stayed put all count": func(t *testing.T, p *rig.Player) {
			p.Run("minesweeper", "columns", "9", "rows", "9", "mines", "70")
			p.Run("dig", "cells", "A1").Ends(engine.Running)
			p.Reach(minesweeper.Cell{})
			p.Press("mode 1")
			p.Think = func() { p.Rig.Discord.Clock().Advance(tapGap) }
			p.Press("C1", "C2", "C3").Shows("Mines left: 67")
		},
		"an arrow moves the pad each time": func(t *testing.T, p *rig.Player) {
			for _, lands := range []second{onOld, onNew} {
				p.Run("minesweeper", "level", "expert")
				p.Reach(minesweeper.Cell{})
				p.Press("move")
				doubleTap(t, p, "➡️", lands)
				p.Press("➡️", "back").Offers("J1", "N4")
			}
		},
		"a mistake made three times is one note on the board": func(t *testing.T, p *rig.Player) {
			number, _, _ := chordable(t, p, 2)
			p.CellButton(number)
			field := p.Message
			p.Run("codebreaker")
			rows, messages := p.Message, len(p.History())
			for range 3 {
				wantNote(t, p.On(rows).Press("confirm"), "The row is empty")
				wantNote(t, p.On(field).Tap(number), "shows 2")
			}
			if got := len(p.History()); got != messages {
				t.Errorf("%d messages have become %d", messages, got)
			}
			p.On(current(p, rows)).Press("🔴").Lacks("⚠️")
		},
	}
	for name, lands := range map[string]second{"old": onOld, "new": onNew} {
		scenes["Confirm plays one row, on the "+name+" message"] = func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "medium")
			p.Press("🔴")
			doubleTap(t, p, "confirm", lands)
			wantRows(t, p, "1 _ _ _")
			coop(t, p, "codebreaker", "1 1 2 2")
			p.Press("🔵")
			doubleTap(t, p, "confirm", lands)
			wantRows(t, p, "1 1 2 2", "3 _ _ _")
		}
		scenes["a shared board's Give up still asks, on the "+name+" message"] = func(t *testing.T, p *rig.Player) {
			coop(t, p, "codebreaker", "1 1 2 2")
			doubleTap(t, p, "quit", lands)
			p.Press("resign").Ends(engine.Lost)
		}
		scenes["the mode switches once, on the "+name+" message"] = func(t *testing.T, p *rig.Player) {
			begin(p, "minesweeper")
			if doubleTap(t, p, "mode", lands); !p.Can("mode 0") {
				t.Errorf("not in flag mode:\n%s", player.Describe(p.Message))
			}
		}
		scenes["flag mode on a shared board is one player's, on the "+name+" message"] = func(t *testing.T, p *rig.Player) {
			bob := coop(t, p, "minesweeper", "H5")
			doubleTap(t, bob, "own", lands)
			field := p.On(bob.Message).PeekField()
			bob.Tap(field.Mines[0]).Shows("In flag mode: bob")
			wantFace(t, bob, minesweeper.Flagged, field.Mines[0])
			p.On(bob.Message).Tap(field.Safe[0])
			wantOpen(t, p, field.Safe[0])
		}
	}
	for name, play := range scenes {
		scenes[name] = func(t *testing.T, p *rig.Player) { play(t, attentive(p)) }
	}
	performOn(t, guarded(t), scenes)
}

func TestWithNoLimitOfClicksThereIsNoGuard(t *testing.T) {
	_, p := frozen(t, rig.Options{})
	safe := apart(midgame(t, p))[0]
	p.Reach(safe)
	p.Tap(safe)
	wantOpen(t, p, safe)
	p.Press("menu", "quit", "resign").Ends(engine.Lost)
}
