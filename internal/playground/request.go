package playground

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// requestKind is what the person at a tab did.
type requestKind string

const (
	runCommand     requestKind = "run"
	askSuggestions requestKind = "suggest"
	pressButton    requestKind = "press"
	pickValues     requestKind = "pick"
	submitModal    requestKind = "submit"
	dismissMessage requestKind = "dismiss"
	skipHour       requestKind = "skip-hour"
	skipDay        requestKind = "skip-day"
)

// editPatience is how long a tab stays busy after a deferred update, which may be all that the bot
// has to say. A later edit is still drawn.
const editPatience = 3 * time.Second

// request is one frame from a tab. Its outcomes carry the same ticket.
type request struct {
	Ticket  int          `json:"ticket"`
	Kind    requestKind  `json:"kind"`
	Command string       `json:"command"`
	Args    standin.Args `json:"args"`
	Focused string       `json:"focused"`
	// Message and Version name what was on the screen, which may have been edited since.
	Message  chat.ID  `json:"message"`
	Version  int      `json:"version"`
	CustomID string   `json:"customId"`
	Values   []string `json:"values"`
}

// outcome is what came of a request, apart from changes to the channel.
type outcome struct {
	Ticket int `json:"ticket"`
	// Deferred promises another outcome.
	Deferred bool `json:"deferred,omitempty"`
	// Message is the one that the answer made or changed.
	Message chat.ID      `json:"message,omitzero"`
	Modal   *chat.Modal  `json:"modal,omitempty"`
	Choices []choiceView `json:"choices,omitempty"`
	Error   string       `json:"error,omitempty"`
	// Unsent says that the error is the user's, and the bot never heard of the request.
	Unsent bool `json:"unsent,omitempty"`
}

// act returns the outcome of a request that the bot has no part in. Others follow on s.outcomes.
func (s *session) act(ctx context.Context, r request) *outcome {
	call, err := s.send(r)
	switch {
	case err != nil:
		return &outcome{Ticket: r.Ticket, Error: err.Error(), Unsent: true}
	case call == nil:
		return &outcome{Ticket: r.Ticket}
	}
	s.tasks.Go(func() error {
		s.await(ctx, r.Ticket, call)
		return nil
	})
	return nil
}

func (s *session) send(r request) (*standin.Call, error) {
	switch r.Kind {
	case runCommand:
		return s.client.Send(standin.Run(r.Command, r.Args))
	case askSuggestions:
		return s.client.Send(standin.Autocomplete(r.Command, r.Focused, r.Args))
	case submitModal:
		return s.client.Send(standin.Submit(s.modal, r.Values...))
	case pressButton, pickValues, dismissMessage:
		return s.useMessage(r)
	case skipHour:
		s.discord.Clock().Advance(time.Hour)
		return nil, nil
	case skipDay:
		s.discord.Clock().Advance(24 * time.Hour)
		return nil, nil
	default:
		return nil, fmt.Errorf("there is no request of kind %q", r.Kind)
	}
}

func (s *session) useMessage(r request) (*standin.Call, error) {
	versions := s.sent[r.Message]
	i := slices.IndexFunc(versions, func(m chat.Message) bool { return m.Version == r.Version })
	if i < 0 {
		return nil, errors.New("that message is no longer on show")
	}
	m, control := versions[i], chat.Component{CustomID: r.CustomID}
	switch {
	case r.Kind == pressButton:
		return s.client.Send(standin.Press(m, control))
	case r.Kind == pickValues:
		return s.client.Send(standin.Pick(m, control, r.Values...))
	case m.Ephemeral:
		return nil, s.client.Delete(m)
	default:
		return nil, errors.New("only a private message can be dismissed")
	}
}

func (s *session) await(ctx context.Context, ticket int, call *standin.Call) {
	report := func(o outcome, err error) {
		if o.Ticket = ticket; err != nil {
			o.Error = err.Error()
		}
		select {
		case s.outcomes <- o:
		case <-ctx.Done():
		}
	}
	reply, err := call.Answer(ctx)
	if reply.Type.Deferred() {
		report(outcome{Deferred: true, Message: reply.Message.ID}, nil)
		reply, err = completion(ctx, call, reply)
	}
	o := outcome{Message: reply.Last().ID, Choices: viewChoices(reply.Choices, s.client.User().Locale)}
	if reply.Type == chat.OpenModal {
		o.Modal = &reply.Modal
	}
	report(o, err)
}

// completion waits for what follows a deferral.
func completion(ctx context.Context, call *standin.Call, deferral standin.Reply) (standin.Reply, error) {
	if deferral.Type == chat.DeferMessage {
		return call.Wait(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, editPatience)
	defer cancel()
	reply, err := call.Wait(ctx)
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, standin.ErrNoAnswer) {
		err = nil // a deferred update owes nothing more
	}
	return reply, err
}
