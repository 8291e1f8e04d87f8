package ui

import (
	"context"

	"pegmine/internal/games"
	"pegmine/store"
)

// After runs once a request has been answered, so it costs the move nothing. It
// is given the reply's message, whose ID is 0 if that was not sent.
type After func(context.Context, games.Shown, Messages) error

// Messages changes messages other than a reply's own.
type Messages interface {
	// Announce posts one for everybody.
	Announce(Screen) games.Shown
	// Edit redraws the live message of a game or a challenge. If it cannot, it
	// forgets the message and reports false.
	Edit(ctx context.Context, subject store.ID, m store.Message, s Screen) (bool, error)
	// Delete does nothing with the zero Message.
	Delete(store.Message)
	// Hold keeps this process's other requests off a game's or a challenge's
	// messages until it is released, so that none edits what another has just removed.
	Hold(subject store.ID) (release func())
}

// MaxRedraws bounds how often an After redraws what others keep changing. Their
// own answers go on from there.
const MaxRedraws = 3

// Announce answers with a new message that everybody must see.
func Announce(s Screen) Reply {
	reply := Post(s, false)
	reply.Public = true
	return reply
}

// Follow adds a second message to a reply, which is never turned away.
func Follow(reply Reply, second func() Reply) Reply {
	reply.Quick, reply.Then = true, func(context.Context) (Reply, error) { return second(), nil }
	return reply
}

// Shown describes a message that the request's token can change.
func (r *Request) Shown(id, handle string, private bool) games.Shown {
	return games.Shown{Message: store.Message{ID: Snowflake(id), Interaction: r.Key, Actor: r.Player, Language: r.Language, Handle: handle}, Private: private}
}

// NeedCompany refuses a place where nobody else could join a game. It needs the Profile.
func (r *Request) NeedCompany() error {
	switch {
	case r.BotDM:
		return Refuse("refuse.alone.dm", nil)
	case r.ForcedPrivate:
		return Refuse("refuse.alone.private", nil)
	case r.Confined():
		return games.ElsewhereError{Channel: r.Profile.Venue}
	}
	return nil
}
