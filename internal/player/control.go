package player

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"pegmine/engine/minesweeper"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// Control is a button or a select, read by its custom_id, which outlasts any change of its face.
type Control struct {
	chat.Component
	// Name is the route, or for a board's own button, p:GAME:VERB:ARGS, the verb.
	Name string

	onBoard       bool
	subject, args string
	// stamp is the guard against double taps.
	stamp string
}

// ControlOf reads a custom_id.
func ControlOf(c chat.Component) Control {
	control := Control{Component: c}
	id, stamp, _ := strings.Cut(c.CustomID, ":@")
	control.stamp = stamp
	control.Name, control.args, _ = strings.Cut(id, ":")
	subject, rest, _ := strings.Cut(control.args, ":")
	if control.subject, control.onBoard = subject, control.Name == "p"; control.onBoard {
		control.Name, control.args, _ = strings.Cut(rest, ":")
	}
	return control
}

// Subject is the game or the challenge that the control is for.
func (c Control) Subject() chat.ID {
	id, _ := strconv.ParseInt(c.subject, 36, 64) // 0 for no id
	return chat.ID(id)
}

// Guarded reports whether the control has a guard against double taps that dates from after a time.
func (c Control) Guarded(since time.Time) bool {
	drawn, _ := strconv.ParseInt(c.stamp, 36, 64) // 0 for no guard
	return time.UnixMilli(drawn).After(since)
}

// Cell is the cell that a minefield's button plays, or the first of the place that it leads to.
func (c Control) Cell() minesweeper.Cell {
	name, _, _ := strings.Cut(c.args, ":")
	cell, _ := minesweeper.ParseCell(name)
	return cell
}

func (c Control) hidesCell() bool {
	return c.Name == "first" || c.Name == "open" || c.Name == "flag" || c.Name == "tap" && c.Cell().String() == c.args
}

func (c Control) isCell() bool {
	return c.hidesCell() || c.Name == "unflag" || c.Name == "flagged" || c.Name == "chord" || c.Name == "around"
}

// Controls lists those of a message that match, in reading order.
func Controls(m chat.Message, match func(Control) bool) []Control {
	return appendControls(nil, m, match)
}

func appendControls(all []Control, m chat.Message, match func(Control) bool) []Control {
	for _, row := range m.Rows {
		for _, component := range row.Components {
			if c := ControlOf(component); match(c) {
				all = append(all, c)
			}
		}
	}
	return all
}

// Find finds the first enabled control that a name stands for. The name is one of:
//
//   - a route or a verb, and any of its arguments: "menu", "hint move", "mode 1"
//   - a hidden cell: "C4"
//   - a colour of the palette, however that is drawn: "🔴"
//   - a label or an emoji, where that is what matters: "Play in private"
func Find(m chat.Message, name string) (Control, bool) {
	match := func(c Control) bool { return c.Type == chat.Button && (c.Label == name || c.EmojiName() == name) }
	if name[0] >= 'a' && name[0] <= 'z' {
		words := strings.Fields(name)
		match = func(c Control) bool {
			missing := func(word string) bool { return !slices.Contains(strings.Split(c.args, ":"), word) }
			return c.Name == words[0] && !slices.ContainsFunc(words[1:], missing)
		}
	} else if cell, ok := minesweeper.ParseCell(name); ok {
		match = func(c Control) bool { return c.hidesCell() && c.Cell() == cell }
	} else if peg := slices.Index(colourSigns, name); peg > 0 {
		match = func(c Control) bool { return c.Name == "peg" && strings.HasSuffix(c.args, ":"+strconv.Itoa(peg)) }
	}
	c, ok := m.Find(func(c chat.Component) bool { return !c.Disabled && match(ControlOf(c)) })
	return ControlOf(c), ok
}

// Subject is the game or the challenge that a message's first control is for.
func Subject(m chat.Message) chat.ID { return ControlOf(m.Rows[0].Components[0]).Subject() }

// GameOf is the game whose running board a message shows, or 0.
func GameOf(m chat.Message) chat.ID {
	if len(m.Rows) == 0 || !ControlOf(m.Rows[0].Components[0]).onBoard {
		return 0
	}
	return Subject(m)
}

// Pad is the part of a minefield that a message's buttons stand for.
func Pad(m chat.Message) (pad minesweeper.Area, ok bool) {
	cells := Controls(m, Control.isCell)
	if cells == nil {
		return pad, false
	}
	return minesweeper.Area{First: cells[0].Cell(), Last: cells[len(cells)-1].Cell()}, true
}

// Places are the buttons of a Move pane, but for its arrows.
func Places(m chat.Message) []Control {
	return Controls(m, func(c Control) bool { return c.onBoard && strings.HasSuffix(c.args, ":map") })
}

// Forge presses a button that the message need not show, for the message's game or challenge.
func Forge(m chat.Message, route string, args ...string) standin.Action {
	return standin.ForgePress(m, strings.Join(append([]string{route, strconv.FormatInt(int64(Subject(m)), 36)}, args...), ":"))
}
