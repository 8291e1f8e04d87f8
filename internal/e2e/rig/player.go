package rig

import (
	"testing"

	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// Player is a player at a rig, whose mishaps fail a test.
type Player struct {
	*player.Player
	Rig *Rig

	tb testing.TB
}

// Player seats a new member in the default server.
func (r *Rig) Player(name string) *Player {
	return r.Seat(standin.User{Username: name}, standin.Place{})
}

// Seat seats any user in any place.
func (r *Rig) Seat(u standin.User, p standin.Place) *Player {
	return r.seat(r.tb, r.Discord.Client(u, p))
}

func (r *Rig) seat(tb testing.TB, client *standin.Client) *Player {
	p := &Player{Player: player.New(tb, client), Rig: r, tb: tb}
	p.ReadPicture, p.Settle = readPicture, r.settle
	return p
}

// In seats the player afresh for a subtest.
func (p *Player) In(tb testing.TB) *Player { return p.Rig.seat(tb, p.Client) }

// Peek reads the game that the player looks at from the database.
func (p *Player) Peek() player.Stored {
	p.tb.Helper()
	g, err := player.Peek(p.tb.Context(), p.Rig.DB(), player.Subject(p.Message))
	if err != nil {
		p.tb.Fatalf("%v for:\n%s", err, player.Describe(p.Message))
	}
	return g
}

// PeekField does the same for a minefield that has had its first opening.
func (p *Player) PeekField() player.Field {
	p.tb.Helper()
	f, err := player.PeekField(p.tb.Context(), p.Rig.DB(), player.Subject(p.Message))
	if err != nil {
		p.tb.Fatalf("%v for:\n%s", err, player.Describe(p.Message))
	}
	return f
}

// On turns the player to a message.
func (p *Player) On(m chat.Message) *Player {
	p.Message = m
	return p
}
