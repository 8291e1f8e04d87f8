package rig

import (
	"slices"
	"strings"
	"testing"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// Player is one user in one channel. Whatever goes wrong fails the test, so a
// Player belongs to that test's goroutine. Use Client.Send to act at the same instant.
type Player struct {
	*standin.Client
	// Message is the one that Press and Pick act on: the last that the bot sent this
	// player, refusals aside. Set it to act on an older one, or on somebody else's.
	Message chat.Message
	// Form is the last one that opened.
	Form chat.Modal
	// Actions counts what the player has sent.
	Actions int

	tb testing.TB
}

// Player seats a new member in the default server.
func (r *Rig) Player(name string) *Player {
	return r.Seat(standin.User{Username: name}, standin.Place{})
}

// Seat seats any user in any place.
func (r *Rig) Seat(u standin.User, p standin.Place) *Player {
	return &Player{Client: r.Discord.Client(u, p), tb: r.tb}
}

// In returns a copy of the player whose mishaps fail a subtest.
func (p *Player) In(tb testing.TB) *Player {
	other := *p
	other.tb = tb
	return &other
}

// On turns the player to a message.
func (p *Player) On(m chat.Message) *Player {
	p.Message = m
	return p
}

// Act does anything, and waits for the answer.
func (p *Player) Act(action standin.Action) Reply {
	p.tb.Helper()
	return p.AtOnce(action)[0]
}

// AtOnce sends all the actions before it waits for any answer.
func (p *Player) AtOnce(actions ...standin.Action) []Reply {
	p.tb.Helper()
	calls := make([]*standin.Call, len(actions))
	for i, action := range actions {
		var err error
		if calls[i], err = p.Send(action); err != nil {
			p.tb.Fatalf("%s: %v\n%s", p.User().Username, err, Describe(p.Message))
		}
		p.Actions++
	}
	replies := make([]Reply, len(calls))
	for i, call := range calls {
		replies[i] = p.Await(call)
	}
	return replies
}

// Await waits for the answer to something that Client.Send sent.
func (p *Player) Await(call *standin.Call) Reply {
	p.tb.Helper()
	answer, err := call.Wait(p.tb.Context())
	if err != nil {
		p.tb.Fatalf("%s: %v\n%s", p.User().Username, err, Describe(p.Message))
	}
	reply := Reply{Reply: answer, tb: p.tb}
	if text := reply.String(); strings.Contains(text, "⟦") {
		p.tb.Errorf("a text is missing from the catalogue:\n%s", text)
	}
	switch {
	case reply.Type == chat.OpenModal:
		p.Form = reply.Modal
	case reply.Last().ID != 0 && !reply.IsRefusal():
		p.Message = reply.Last()
	}
	return reply
}

// AwaitFollowUp waits for the message that follows an answer, such as a challenge's board.
func (p *Player) AwaitFollowUp(reply Reply) Reply {
	p.tb.Helper()
	if _, err := reply.Call.FollowUps(p.tb.Context(), 1); err != nil {
		p.tb.Fatalf("nothing followed: %v\n%s", err, reply)
	}
	return p.Await(reply.Call)
}

// Run uses a command, such as Run("dig", "cells", "C4"). Options come as name, value, name, value.
func (p *Player) Run(command string, options ...string) Reply {
	p.tb.Helper()
	return p.Act(standin.Run(command, args(options)))
}

// Suggest returns what autocomplete offers while text is typed into an option.
func (p *Player) Suggest(command, option, text string, others ...string) []chat.Choice {
	p.tb.Helper()
	return p.Act(standin.Autocomplete(command, option, args(append([]string{option, text}, others...)))).Choices
}

func args(pairs []string) standin.Args {
	all := standin.Args{}
	for pair := range slices.Chunk(pairs, 2) {
		all[pair[0]] = pair[1]
	}
	return all
}

// Can reports whether the message has an enabled button with this label or emoji.
func (p *Player) Can(face string) bool { return enabled(p.Message, face) }

func enabled(m chat.Message, face string) bool {
	b, ok := Button(m, face)
	return ok && !b.Disabled
}

// Pressing is the action of Press, to send in another way.
func (p *Player) Pressing(face string) standin.Action {
	p.tb.Helper()
	b, ok := Button(p.Message, face)
	if !ok {
		p.tb.Fatalf("no button %q on:\n%s", face, Describe(p.Message))
	}
	return standin.Press(p.Message, b)
}

// Press presses the first button with this label or emoji.
func (p *Player) Press(face string) Reply {
	p.tb.Helper()
	return p.Act(p.Pressing(face))
}

// PressAt presses a button by its row and its place in it, both from 0.
func (p *Player) PressAt(row, place int) Reply {
	p.tb.Helper()
	if row >= len(p.Message.Rows) || place >= len(p.Message.Rows[row].Components) {
		p.tb.Fatalf("no button %d in row %d of:\n%s", place, row, Describe(p.Message))
	}
	return p.press(p.Message.Rows[row].Components[place])
}

func (p *Player) press(button chat.Component) Reply {
	p.tb.Helper()
	return p.Act(standin.Press(p.Message, button))
}

// Pick chooses the first entry with this label or value in any of the message's selects.
func (p *Player) Pick(entry string) Reply {
	p.tb.Helper()
	for _, menu := range p.Message.Components() {
		for _, o := range menu.Options {
			if o.Label == entry || o.Value == entry {
				return p.Act(standin.Pick(p.Message, menu, o.Value))
			}
		}
	}
	p.tb.Fatalf("no entry %q on:\n%s", entry, Describe(p.Message))
	return Reply{}
}

// Submit fills the form from the top and sends it.
func (p *Player) Submit(values ...string) Reply {
	p.tb.Helper()
	return p.Act(standin.Submit(p.Form, values...))
}
