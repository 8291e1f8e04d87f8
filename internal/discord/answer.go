package discord

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/discord/internal/codec"
	"pegmine/internal/discord/internal/rest"
)

var errUnencodable = errors.New("the response cannot be encoded")

// shown is what an interaction's answers have put on the screen so far. It lets
// a response mean the same whether or not a deferral went out before it.
type shown struct {
	acknowledged bool   // the first response was accepted
	message      string // the id of the message that an update replaces
	promised     bool   // a deferred message (type 5) is yet to be filled in
	spinner      bool   // and the original message is its "thinking" placeholder
	ephemeral    bool   // and it was promised as ephemeral
}

// answer sends a response by the route that is still open. It returns the
// response and the outcome, changed if that did not go as meant.
func (j *job) answer(r Response, outcome Outcome) (Response, Outcome) {
	err := j.send(r)
	// Unlike a missing first response, a placeholder would look like work going on.
	if errors.Is(err, errUnencodable) || j.shown.spinner && rest.BodyRefused(err) {
		j.log(slog.LevelError, "answering busy instead", "error", err)
		r, outcome = j.busy(), OutcomeBroken
		err = j.send(r)
	}
	if err != nil {
		j.log(slog.LevelWarn, "could not answer an interaction", "response_type", int(r.Type), "error", err)
		return r, OutcomeFailed
	}
	return r, outcome
}

func (j *job) send(r Response) error {
	switch {
	case j.shown.acknowledged:
		return j.sendLater(r)
	case r.Type == 0:
		return nil
	default:
		// An inline reply brings no word of acceptance, which a Then needs.
		return j.sendFirst(r, r.Then == nil)
	}
}

// sendFirst sends the response that acknowledges the interaction.
func (j *job) sendFirst(r Response, mayInline bool) error {
	body, err := codec.EncodeCallback(r.Type, r.Data, r.AltText)
	if err != nil {
		return fmt.Errorf("%w: %w", errUnencodable, err)
	}
	// Discord is unreliable with files in an inline reply.
	if j.reply != nil && mayInline && body.ContentType == codec.JSONType {
		err = j.reply.write(body.Bytes)
		j.reply = nil
	} else {
		retry := rest.Retry{Deadline: j.created.Add(j.window), Timeout: j.window / 2, Pause: j.window / 60}
		err = j.client.api.Callback(j.wire, retry, j.in.Interaction, body)
		j.release(http.StatusAccepted)
	}
	if err == nil {
		promised := r.Type == deferredMessage
		j.shown = shown{acknowledged: true, message: rest.Original, promised: promised, spinner: promised, ephemeral: r.ephemeral()}
	}
	return err
}

// sendLater turns a response into an edit or a follow-up.
func (j *job) sendLater(r Response) error {
	s := &j.shown
	switch r.Type {
	case newMessage, updateMessage:
	case deferredMessage:
		s.promised, s.ephemeral = true, s.spinner && s.ephemeral || r.ephemeral()
		return nil
	case 0:
		return j.removeSpinner()
	case deferredUpdate, discordgo.InteractionApplicationCommandAutocompleteResult:
		return nil
	default:
		return fmt.Errorf("%w: type %d can only be a first response", errUnencodable, r.Type)
	}

	var data discordgo.InteractionResponseData
	if r.Data != nil {
		data = *r.Data
	}
	if s.promised && s.ephemeral {
		data.Flags |= discordgo.MessageFlagsEphemeral
	}
	// No edit can hide a public placeholder, so a private result replaces it.
	fillsSpinner := s.spinner && (s.ephemeral || !r.ephemeral())
	kind := newMessage
	if fillsSpinner || !s.promised && r.Type == updateMessage && s.message != "" {
		kind = updateMessage
	}
	body, err := codec.EncodeMessage(kind, &data, r.AltText)
	if err != nil {
		return fmt.Errorf("%w: %w", errUnencodable, err)
	}

	if kind == updateMessage {
		if err = j.client.api.Edit(j.wire, j.laterRetry(), j.in.Interaction, s.message, body); err == nil {
			s.promised, s.spinner = false, false
		}
		return err
	}
	// While the placeholder stands, Discord would put a follow-up in its place,
	// for all to see.
	if err := j.removeSpinner(); err != nil {
		return err
	}
	s.promised = false
	s.message, err = j.client.api.FollowUp(j.wire, j.laterRetry(), j.in.Interaction, body)
	return err
}

func (j *job) removeSpinner() error {
	if !j.shown.spinner {
		return nil
	}
	j.shown.spinner, j.shown.message = false, ""
	return j.client.api.DeleteOriginal(j.wire, j.laterRetry(), j.in.Interaction)
}

// laterRetry is more patient than a first response can be, as the token now
// lasts 15 minutes.
func (j *job) laterRetry() rest.Retry {
	return rest.Retry{Deadline: time.Now().Add(5 * j.window), Timeout: 2 * j.window, Pause: j.window / 30}
}
