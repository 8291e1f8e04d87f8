package ui

import (
	"strconv"
	"strings"

	"pegmine/engine"
	"pegmine/store"
)

// Route is the first part of a custom_id, and picks its handler. Old messages
// keep their buttons for ever, so a route and its arguments never change meaning.
type Route string

const separator = ":"

// ID builds a custom_id. No argument may hold a colon or a secret.
func (route Route) ID(args ...string) string {
	const longest = 100 // Discord's limit, so the buffer stays on the stack
	id := append(make([]byte, 0, longest), route...)
	for _, arg := range args {
		id = append(append(id, separator...), arg...)
	}
	return string(id)
}

// ParseID splits a custom_id.
func ParseID(id string) (Route, Args) {
	parts := strings.Split(id, separator)
	return Route(parts[0]), parts[1:]
}

// Args are a custom_id's arguments. One that is missing or damaged reads as a
// value that matches nothing.
type Args []string

// Text is an argument, or empty.
func (a Args) Text(i int) string {
	if i >= len(a) {
		return ""
	}
	return a[i]
}

// From is the arguments from the i-th on.
func (a Args) From(i int) Args { return a[min(i, len(a)):] }

// Int reads an argument written by strconv.Itoa, or returns -1.
func (a Args) Int(i int) int {
	n, err := strconv.ParseUint(a.Text(i), 10, 31)
	if err != nil {
		return -1
	}
	return int(n)
}

// IDArg writes an id in base 36, since a custom_id has only 100 characters.
func IDArg(id store.ID) string { return strconv.FormatInt(int64(id), 36) }

// ID reads an argument written by IDArg, or returns 0.
func (a Args) ID(i int) store.ID {
	id, err := strconv.ParseUint(a.Text(i), 36, 63)
	if err != nil {
		return 0
	}
	return store.ID(id)
}

// BoolArg writes a yes or a no.
func BoolArg(yes bool) string {
	if yes {
		return "1"
	}
	return "0"
}

// Bool reads an argument written by BoolArg.
func (a Args) Bool(i int) bool { return a.Text(i) == BoolArg(true) }

// BoardArg writes a board as one argument.
func BoardArg(b store.Board) string { return string(b.Kind) + "/" + b.Level + "/" + BoolArg(b.NoGuess) }

// Board reads an argument written by BoardArg. It may name no real board.
func (a Args) Board(i int) store.Board {
	parts := Args(strings.Split(a.Text(i), "/"))
	return store.Board{Kind: engine.Kind(parts.Text(0)), Level: parts.Text(1), NoGuess: parts.Bool(2)}
}
