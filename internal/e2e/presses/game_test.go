package presses

import (
	"testing"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
)

// tally adds up games.
type tally struct {
	// presses[act] is the number of cell actions.
	presses    [intents]int
	games, won int
}

func (t tally) total() (n int) {
	for _, presses := range t.presses {
		n += presses
	}
	return n
}

func (t tally) perAction(presses int) float64 { return float64(presses) / float64(t.presses[act]) }

// table is where the player plays games of one level, through the real bot.
type table struct {
	tally
	sight
	tb    testing.TB
	seat  *rig.Player
	level minesweeper.Level
}

func newTable(tb testing.TB, l minesweeper.Level) *table {
	// Other tests check these messages against Discord's limits, which is slow.
	r := rig.Start(tb, rig.Options{StandIn: standin.Options{Lean: true}})
	return &table{tb: tb, seat: r.Player("ann"), level: l}
}

// play plays a game to its end. It counts every press, from the first opening on.
func (t *table) play(h habit, seed int) {
	l, p := t.level, strategy{habit: h}
	t.seat.Run("minesweeper", "level", l.ID).Shows()
	t.view = minesweeper.New(l).View()
	t.showAll()
	t.look(false)
	middle := minesweeper.Cell{Column: (t.pad.First.Column + t.pad.Last.Column + 1) / 2, Row: (t.pad.First.Row + t.pad.Last.Row + 1) / 2}
	t.seat.Rig.Pin(uint64(seed))
	t.do(act, minesweeper.Move{Action: minesweeper.Open, Cell: middle})
	for limit := t.total() + 5*len(t.view.Faces); player.Status(t.seat.Message) == engine.Running; {
		if t.total() > limit {
			t.tb.Fatalf("seed %d: the game does not end:\n%s", seed, player.Describe(t.seat.Message))
		}
		t.do(p.next(t.sight))
	}
	t.games++
	if player.Status(t.seat.Message) == engine.Won {
		t.won++
	}
}

func (t *table) do(what intent, m minesweeper.Move) {
	before := t.seat.Actions
	switch what {
	case act:
		t.seat.Tap(m.Cell).Shows()
	case switchMode:
		t.seat.Press("mode").Shows()
	case tryEdge:
		t.seat.Press("edge").Shows()
	case travel:
		if arrow, ok := t.arrowTo(m.Cell); ok {
			t.seat.Press("move", arrow, "back").Shows()
		} else {
			t.seat.Reach(m.Cell)
		}
	}
	t.presses[what] += t.seat.Actions - before
	if player.Status(t.seat.Message) != engine.Running {
		return
	}
	t.look(what == act)
	if what == travel && !t.pad.Contains(m.Cell) {
		t.tb.Fatalf("Move did not lead to %v:\n%s", m.Cell, player.Describe(t.seat.Message))
	}
}

// showAll switches a wide board from its close-up to the picture, which lasts for the game.
func (t *table) showAll() {
	if t.seat.Minefield().Window != t.level.Area() {
		before := t.seat.Actions
		t.seat.Press("move", "zoom 0").Shows()
		t.presses[travel] += t.seat.Actions - before
	}
}

// look reads the message, which only a move may have changed.
func (t *table) look(moved bool) {
	m := t.seat.Message
	pad, ok := player.Pad(m)
	if !ok {
		t.tb.Fatalf("no pad in:\n%s", player.Describe(m))
	}
	t.pad, t.flagMode = pad, t.seat.Can("mode 0")
	for at, face := range t.seat.Minefield().Faces {
		if !moved && t.view.At(at) != face {
			t.tb.Fatalf("%v was remembered as %d:\n%s", at, t.view.At(at), player.Describe(m))
		}
		t.view.Faces[t.level.Index(at)] = face
	}
}
