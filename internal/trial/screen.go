package trial

import (
	"strconv"
	"strings"

	"pegmine/internal/standin/chat"
	"pegmine/store"
)

// control is a button of a running board, whose custom_id is p:GAME:VERB:ARG.
type control struct {
	chat.Component
	verb, arg string
}

// controls reads a message's board. The game is 0 if it shows no running one.
func controls(m chat.Message) (game store.ID, all []control) {
	var id string
	for _, c := range m.Components() {
		rest, ok := strings.CutPrefix(c.CustomID, "p:")
		if !ok || c.Disabled {
			continue
		}
		id, rest, _ = strings.Cut(rest, ":")
		verb, arg, _ := strings.Cut(rest, ":")
		all = append(all, control{c, verb, arg})
	}
	n, _ := strconv.ParseInt(id, 36, 64) // 0 for no id
	return store.ID(n), all
}

// GameOf is the running game that a message shows, or 0.
func GameOf(m chat.Message) store.ID {
	game, _ := controls(m)
	return game
}

// Routed finds the first button or select whose custom_id starts with a prefix.
func Routed(m chat.Message, prefix string) (chat.Component, bool) {
	return m.Find(func(c chat.Component) bool { return strings.HasPrefix(c.CustomID, prefix) })
}
