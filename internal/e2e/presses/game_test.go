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
	t.look(false, minesweeper.Cell{})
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
			t.seat.Press("move", arrow).Shows()
		} else {
			t.seat.Reach(m.Cell)
		}
	}
	t.presses[what] += t.seat.Actions - before
	if player.Status(t.seat.Message) != engine.Running {
		return
	}
	t.look(what == act, m.Cell)
	if what == travel && !t.pad.Contains(m.Cell) {
		t.tb.Fatalf("Move did not lead to %v:\n%s", m.Cell, player.Describe(t.seat.Message))
	}
}

// look reads the message. It opens the picture only if a move on the cell may
// have changed something outside the emoji window.
func (t *table) look(moved bool, c minesweeper.Cell) {
	m, field, l := t.seat.Message, t.seat.Minefield(), t.view.Level
	pad, ok := player.Pad(m)
	if !ok {
		t.tb.Fatalf("no pad in:\n%s", player.Describe(m))
	}
	t.pad, t.flagMode = pad, t.seat.Can("mode 0")
	for at, face := range field.Faces {
		if !moved && t.view.At(at) != face {
			t.tb.Fatalf("%v was remembered as %d:\n%s", at, t.view.At(at), player.Describe(m))
		}
		t.view.Faces[l.Index(at)] = face
	}
	around := l.Around(c)
	if inSight := field.Window.Contains(around.First) && field.Window.Contains(around.Last); !moved || inSight && !ranOn(t.view) {
		return
	}
	for at, face := range t.seat.Picture().Faces {
		t.view.Faces[l.Index(at)] = face
	}
	for at, face := range field.Faces {
		if t.view.At(at) != face {
			t.tb.Fatalf("the picture has %d at %v:\n%s", t.view.At(at), at, player.Describe(m))
		}
	}
}

// ranOn reports whether a cascade has gone further than the view knows.
func ranOn(v minesweeper.View) bool {
	for c := range v.Level.Area().Cells() {
		if v.At(c) == 0 && v.Beside(c, minesweeper.Hidden) > 0 {
			return true
		}
	}
	return false
}
