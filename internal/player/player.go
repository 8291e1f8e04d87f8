// Package player is the simulated player. It reads the bot's messages, presses and types,
// and plays by logic (Solve) or cheaply, by looking the secret up (Routine).
package player

import (
	"context"
	"slices"
	"strings"

	"pegmine/engine/minesweeper"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// Reporter is told what goes wrong, and its Fatalf must not return. A testing.TB is one.
type Reporter interface {
	Context() context.Context
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Player is one user in one channel, and belongs to its Reporter's goroutine.
// Use Client.Send to act at the same instant.
type Player struct {
	*standin.Client
	// Message is the one that Press and Pick act on: the last that the bot sent this
	// player, refusals aside. Set it to act on an older one, or on somebody else's.
	Message chat.Message
	// Form is the last one that opened.
	Form chat.Modal
	// Actions counts what the player has sent.
	Actions int
	// ReadPicture gives the faces in a PNG of a minefield. Without it the player needs emoji.
	ReadPicture func(png []byte, board minesweeper.Area) (map[minesweeper.Cell]minesweeper.Face, error)
	// Click, if set, presses buttons in Client's place, as in a browser, and returns what is then shown.
	Click func(button chat.Component) chat.Message
	// Think, if set, comes before whatever the player sends, to let a clock run.
	Think func()
	// Settle, if set, waits for what the bot does to other messages after an answer.
	Settle func()

	t Reporter
}

// New seats a player.
func New(t Reporter, client *standin.Client) *Player { return &Player{Client: client, t: t} }

// Act does anything, and waits for the answer.
func (p *Player) Act(action standin.Action) Reply {
	p.t.Helper()
	return p.AtOnce(action)[0]
}

// AtOnce sends all the actions before it waits for any answer. It waits for no edit
// after a deferred update but the last, as a later press's edit may take its place.
func (p *Player) AtOnce(actions ...standin.Action) []Reply {
	p.t.Helper()
	if p.Think != nil {
		p.Think()
	}
	calls := make([]*standin.Call, len(actions))
	for i, action := range actions {
		var err error
		if calls[i], err = p.Send(action); err != nil {
			p.t.Fatalf("%s: %v\n%s", p.User().Username, err, Describe(p.Message))
		}
		p.Actions++
	}
	replies := make([]Reply, len(calls))
	for i, call := range calls {
		if first, _ := call.Answer(p.t.Context()); first.Type == chat.DeferUpdate && i < len(calls)-1 {
			replies[i] = Reply{Reply: first, t: p.t}
		} else {
			replies[i] = p.Await(call)
		}
	}
	return replies
}

// Await waits for the answer to something that Client.Send sent.
func (p *Player) Await(call *standin.Call) Reply {
	p.t.Helper()
	answer, err := call.Wait(p.t.Context())
	if err != nil {
		p.t.Fatalf("%s: %v\n%s", p.User().Username, err, Describe(p.Message))
	}
	if p.Settle != nil {
		p.Settle()
	}
	reply := Reply{Reply: answer, t: p.t}
	if text := reply.String(); strings.Contains(text, "⟦") {
		p.t.Errorf("a text is missing from the catalogue:\n%s", text)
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
	p.t.Helper()
	if _, err := reply.Call.FollowUps(p.t.Context(), 1); err != nil {
		p.t.Fatalf("nothing followed: %v\n%s", err, reply)
	}
	return p.Await(reply.Call)
}

// Run uses a command, such as Run("dig", "cells", "C4"). Options come as name, value, name, value.
func (p *Player) Run(command string, options ...string) Reply {
	p.t.Helper()
	return p.Act(standin.Run(command, args(options)))
}

// Suggest returns what autocomplete offers while text is typed into an option.
func (p *Player) Suggest(command, option, text string, others ...string) []chat.Choice {
	p.t.Helper()
	return p.Act(standin.Autocomplete(command, option, args(append([]string{option, text}, others...)))).Choices
}

func args(pairs []string) standin.Args {
	all := standin.Args{}
	for pair := range slices.Chunk(pairs, 2) {
		all[pair[0]] = pair[1]
	}
	return all
}

// Can reports whether the message has a control that Find finds by this name.
func (p *Player) Can(name string) bool {
	_, ok := Find(p.Message, name)
	return ok
}

func (p *Player) button(name string) chat.Component {
	p.t.Helper()
	c, ok := Find(p.Message, name)
	if !ok {
		p.t.Fatalf("no button %q to press on:\n%s", name, Describe(p.Message))
	}
	return c.Component
}

// Pressing is the action of Press, to send in another way.
func (p *Player) Pressing(name string) standin.Action {
	p.t.Helper()
	return standin.Press(p.Message, p.button(name))
}

// Press presses the buttons that Find finds by these names, in turn. Only the last may be refused.
func (p *Player) Press(name string, more ...string) Reply {
	p.t.Helper()
	reply := p.press(p.button(name))
	for _, name := range more {
		reply.Shows()
		reply = p.press(p.button(name))
	}
	return reply
}

// PressAt presses a button by its row and its place in it, both from 0.
func (p *Player) PressAt(row, place int) Reply {
	p.t.Helper()
	if row >= len(p.Message.Rows) || place >= len(p.Message.Rows[row].Components) {
		p.t.Fatalf("no button %d in row %d of:\n%s", place, row, Describe(p.Message))
	}
	return p.press(p.Message.Rows[row].Components[place])
}

func (p *Player) press(button chat.Component) Reply {
	p.t.Helper()
	if p.Click == nil {
		return p.Act(standin.Press(p.Message, button))
	}
	p.Message = p.Click(button)
	p.Actions++
	return Reply{Reply: standin.Reply{Type: chat.Update, Message: p.Message}, t: p.t}
}

// Pick chooses the first entry with this label or value in any of the message's selects.
func (p *Player) Pick(entry string) Reply {
	p.t.Helper()
	for _, menu := range p.Message.Components() {
		for _, o := range menu.Options {
			if o.Label == entry || o.Value == entry {
				return p.Act(standin.Pick(p.Message, menu, o.Value))
			}
		}
	}
	p.t.Fatalf("no entry %q on:\n%s", entry, Describe(p.Message))
	return Reply{}
}

// Submit fills the form from the top and sends it.
func (p *Player) Submit(values ...string) Reply {
	p.t.Helper()
	return p.Act(standin.Submit(p.Form, values...))
}
