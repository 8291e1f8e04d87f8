package presses

import (
	"regexp"
	"strings"
	"testing"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// Where the buttons are: the pad's rows, and then the controls.
const (
	padColumns, padRows  = 5, 4
	modePlace, edgePlace = 0, 1
	movePlace            = 2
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
	tb   testing.TB
	seat *rig.Player
	eyes *eyes
}

func newTable(tb testing.TB, l minesweeper.Level) *table {
	// Other tests check these messages against Discord's limits, which is slow.
	r := rig.Start(tb, rig.Options{StandIn: standin.Options{Lean: true}})
	return &table{tb: tb, seat: r.Player("ann"), eyes: newEyes(tb, l)}
}

// play plays a game to its end. It counts every press, from the first opening on.
func (t *table) play(h habit, seed int) {
	l, p := t.eyes.level, player{habit: h}
	t.seat.Run("minesweeper", "level", l.ID).Shows()
	t.view, t.pad = hiddenBoard(l), padOf(t.tb, t.seat.Message)
	middle := minesweeper.Cell{Column: t.pad.First.Column + padColumns/2, Row: t.pad.First.Row + padRows/2}
	deal.with(seed, func() { t.do(act, minesweeper.Move{Action: minesweeper.Open, Cell: middle}) })
	for limit := t.total() + 5*len(t.view.Faces); rig.Status(t.seat.Message) == engine.Running; {
		if t.total() > limit {
			t.tb.Fatalf("seed %d: the game does not end:\n%s", seed, rig.Describe(t.seat.Message))
		}
		t.do(p.next(t.sight))
	}
	t.games++
	if rig.Status(t.seat.Message) == engine.Won {
		t.won++
	}
}

func (t *table) do(what intent, m minesweeper.Move) {
	before := t.seat.Actions
	switch what {
	case act:
		t.seat.PressAt(m.Cell.Row-t.pad.First.Row, m.Cell.Column-t.pad.First.Column).Shows()
	case switchMode:
		t.seat.PressAt(padRows, modePlace).Shows()
	case tryEdge:
		t.seat.PressAt(padRows, edgePlace).Shows()
	case travel:
		if arrow, ok := t.arrowTo(m.Cell); ok {
			t.seat.PressAt(padRows, movePlace).Shows()
			t.seat.Press(arrow).Shows()
		} else {
			t.seat.Reach(m.Cell)
		}
	}
	t.presses[what] += t.seat.Actions - before
	if rig.Status(t.seat.Message) != engine.Running {
		return
	}
	t.look(what == act, m.Cell)
	if what == travel && !t.pad.Contains(m.Cell) {
		t.tb.Fatalf("Move did not lead to %v:\n%s", m.Cell, rig.Describe(t.seat.Message))
	}
}

// look reads the message. It opens the picture only if a move on the cell may
// have changed something outside the emoji window.
func (t *table) look(moved bool, c minesweeper.Cell) {
	m, field, l := t.seat.Message, t.seat.Minefield(), t.view.Level
	t.pad, t.flagMode = padOf(t.tb, m), strings.Contains(m.Content, "\n-# 🚩")
	for at, face := range field.Faces {
		if !moved && t.view.At(at) != face {
			t.tb.Fatalf("%v was remembered as %d:\n%s", at, t.view.At(at), rig.Describe(m))
		}
		t.view.Faces[l.Index(at)] = face
	}
	around := l.Around(c)
	if inSight := field.Window.Contains(around.First) && field.Window.Contains(around.Last); !moved || inSight && !ranOn(t.view) {
		return
	}
	t.view = t.eyes.read(m.Attachments[0].Data)
	for at, face := range field.Faces {
		if t.view.At(at) != face {
			t.tb.Fatalf("the picture has %d at %v:\n%s", t.view.At(at), at, rig.Describe(m))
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

var lastCell = regexp.MustCompile(`[A-Z]+\d+$`)

// padOf goes by the cells that the corner buttons carry, since an open cell's button has no label.
func padOf(tb testing.TB, m chat.Message) minesweeper.Area {
	corner := func(row, place int) minesweeper.Cell {
		c, ok := minesweeper.ParseCell(lastCell.FindString(m.Rows[row].Components[place].CustomID))
		if !ok {
			tb.Fatalf("no pad in:\n%s", rig.Describe(m))
		}
		return c
	}
	return minesweeper.Area{First: corner(0, 0), Last: corner(padRows-1, padColumns-1)}
}
