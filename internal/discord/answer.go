package discord

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/discord/internal/codec"
	"pegmine/internal/discord/internal/rest"
)

// maxPlains ends a chain of Plain functions that would go on for ever.
const maxPlains = 6

var errUnencodable = errors.New("the response cannot be encoded")

// shown is what an interaction's answers have put on the screen so far. It lets
// a response mean the same whether or not a deferral went out before it.
type shown struct {
	acknowledged bool   // the first response was accepted
	message      string // the id of the message that an update replaces
	promised     bool   // a deferred message (type 5) is yet to be filled in
	spinner      bool   // and the original message is its "thinking" placeholder
	ephemeral    bool   // and it was promised as ephemeral
	// last is the message that was posted or updated last.
	last Message
}

// answer sends a response by the route that is still open. It returns the
// response and the outcome, changed if that did not go as meant.
func (j *job) answer(r Response, outcome Outcome) (Response, Outcome) {
	sent := j.putOff(r.After)
	err := j.send(r)
	for n := 0; r.givesWay(err) && r.Plain != nil && n < maxPlains; n++ {
		j.log(slog.LevelWarn, "a response was refused; sending a plainer one", "field", rest.RefusedField(err), "error", err)
		plain, ok := j.guard(func() Response { return r.plain(err) })
		if !ok {
			break
		}
		if r = plain; !j.shown.acknowledged && time.Since(j.created) > j.window/2 {
			err = j.sendDeferred(r) // more refusals may follow than the window has room for
		} else {
			err = j.send(r)
		}
	}
	if err == nil {
		*sent = j.shown.last
	}
	if r.givesWay(err) && outcome != OutcomeBusy && outcome != OutcomeBroken {
		j.log(slog.LevelError, "a response was refused; saying that something broke", "field", rest.RefusedField(err), "error", err)
		r, outcome = j.broken(), OutcomeBroken
		err = j.send(r)
	}
	if err != nil {
		j.log(slog.LevelWarn, "could not answer an interaction", "response_type", int(r.Type), "error", err)
		return r, OutcomeFailed
	}
	return r, outcome
}

// refused reports whether a response was certainly not shown, and another may be.
func refused(err error) bool { return errors.Is(err, errUnencodable) || rest.BodyRefused(err) }

// givesWay reports whether another response should take the place of r, which failed with err.
// Files fail in ways of their own: a server may forbid them, and they may be too slow to arrive.
func (r Response) givesWay(err error) bool {
	return refused(err) || err != nil && r.hasFile() && !rest.Closed(err)
}

// orPlainer sends r and, for as long as they give way, its plainer forms.
func (r Response) orPlainer(log *slog.Logger, send func(Response) error) error {
	err := send(r)
	for n := 0; r.givesWay(err) && r.Plain != nil && n < maxPlains; n++ {
		log.Warn("a message was refused; sending a plainer one", "field", rest.RefusedField(err), "error", err)
		r = r.plain(err)
		err = send(r)
	}
	return err
}

// asEdit encodes r to replace a message.
func (r Response) asEdit() (codec.Body, error) {
	body, err := codec.EncodeMessage(updateMessage, cmp.Or(r.Data, &discordgo.InteractionResponseData{}), r.AltText)
	if err != nil {
		return body, fmt.Errorf("%w: %w", errUnencodable, err)
	}
	return body, nil
}

// plain returns what follows r after err, made to go by the same route.
func (r Response) plain(err error) Response {
	plain := r.Plain()
	// Unless it was the body that was refused, another file would fare no better.
	for n := 0; !refused(err) && plain.hasFile() && plain.Plain != nil && n < maxPlains; n++ {
		plain = plain.Plain()
	}
	plain.Type, plain.Public = r.Type, r.Public
	plain.After = r.After // so that it learns of its message
	if plain.Then == nil {
		plain.Then = r.Then
	}
	if r.ephemeral() && plain.Data != nil {
		data := *plain.Data
		data.Flags |= discordgo.MessageFlagsEphemeral
		plain.Data = &data
	}
	return plain
}

func (j *job) send(r Response) error {
	switch {
	case j.shown.acknowledged:
		return j.sendLater(r)
	case r.Type == 0:
		return nil
	case r.hasFile():
		return j.upload(r)
	default:
		// An inline reply brings no word of acceptance, which a Then, a Plain and an After need.
		return j.sendFirst(r, r.Then == nil && r.Plain == nil && r.After == nil)
	}
}

// upload sends a first response with a file, which Discord is unreliable with inline. No speed
// is promised, so it gets all the time there is to spare, and failing that follows a deferral.
func (j *job) upload(r Response) error {
	if time.Since(j.created) >= j.deferAfter() {
		return j.sendDeferred(r)
	}
	err := j.sendFirst(r, false)
	if err == nil || refused(err) || rest.Final(err) {
		return err
	}
	if err = j.sendDeferred(r); !rest.Acknowledged(err) {
		return err
	}
	// The file got through, and only the word of that was lost.
	if j.shown = (shown{acknowledged: true, message: rest.Original}); r.Type == updateMessage {
		j.shown.last = j.pressed()
	}
	return nil
}

// sendDeferred sends a message after a deferral that is as private as it is.
func (j *job) sendDeferred(r Response) error {
	deferral := Response{Type: deferredUpdate, Data: &discordgo.InteractionResponseData{}}
	if r.Type == newMessage {
		deferral.Type = deferredMessage
	}
	if r.ephemeral() {
		deferral.Data.Flags = discordgo.MessageFlagsEphemeral
	}
	if err := j.sendFirst(deferral, false); err != nil {
		return err
	}
	return j.sendLater(r)
}

// sendFirst sends the response that acknowledges the interaction.
func (j *job) sendFirst(r Response, mayInline bool) error {
	body, err := codec.EncodeCallback(r.Type, r.Data, r.AltText)
	if err != nil {
		return fmt.Errorf("%w: %w", errUnencodable, err)
	}
	retry := rest.Retry{Deadline: j.created.Add(j.window), Timeout: j.window / 2, Pause: j.window / 60}
	if r.hasFile() {
		retry = rest.Retry{Deadline: j.created.Add(j.deferAfter()), Single: true}
	}
	if r.Type == updateMessage {
		retry = j.inOrder(retry, &update{j.arrival, j.in, rest.Original, r})
	}
	last := j.pressed()
	switch {
	case j.reply != nil && mayInline:
		err = retry.Once(func() error {
			defer func() { j.reply = nil }()
			return j.reply.write(body.Bytes)
		})
	case r.Type == deferredMessage || r.Type == newMessage && (r.Then != nil || r.After != nil):
		var made rest.Made
		if made, err = j.client.api.CallbackForID(j.wire, retry, j.in.Interaction, body); err == nil {
			j.turnTo(made.ID)
			last = Message{made.ID, handle(j.in.Token, rest.Original), made.Ephemeral}
		}
	default:
		err = j.client.api.Callback(j.wire, retry, j.in.Interaction, body)
	}
	if errors.Is(err, errOvertaken) {
		// The press still needs an answer, unless an earlier attempt got through.
		if err = j.sendFirst(Response{Type: deferredUpdate}, mayInline); rest.Acknowledged(err) {
			err = nil
		}
	}
	j.release(http.StatusAccepted)
	if err == nil {
		promised := r.Type == deferredMessage
		j.shown = shown{acknowledged: true, message: rest.Original, promised: promised, spinner: promised, ephemeral: r.ephemeral(), last: last}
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
	if s.promised && s.ephemeral && !r.Public {
		data.Flags |= discordgo.MessageFlagsEphemeral
	}
	// No edit can hide a public placeholder, so a private result replaces it. Nor can
	// one show a private placeholder, or ping.
	fillsSpinner := s.spinner && !r.Public && (s.ephemeral || !r.ephemeral())
	if fillsSpinner || !s.promised && r.Type == updateMessage && s.message != "" {
		err := j.edit(&update{j.arrival, j.in, s.message, r})
		if err == nil {
			s.promised, s.spinner = false, false
		}
		return err
	}

	body, err := codec.EncodeMessage(newMessage, &data, r.AltText)
	if err != nil {
		return fmt.Errorf("%w: %w", errUnencodable, err)
	}
	// While the placeholder stands, Discord would put a follow-up in its place,
	// for all to see.
	if err := j.removeSpinner(); err != nil {
		return err
	}
	made, err := j.client.api.FollowUp(j.wire, j.laterRetry(r), j.in.Interaction, body)
	if !r.givesWay(err) {
		s.promised, s.message, s.last = false, made.ID, Message{made.ID, handle(j.in.Token, made.ID), made.Ephemeral}
		j.turnTo(made.ID)
	}
	return err
}

// edit replaces a message, unless a later interaction has done so.
func (j *job) edit(u *update) error {
	body, err := u.response.asEdit()
	if err != nil {
		return err
	}
	j.bePatient()
	err = j.client.api.Edit(j.wire, j.inOrder(j.laterRetry(u.response), u), u.in.Interaction, u.message, body)
	if errors.Is(err, errOvertaken) {
		return nil
	}
	return err
}

// inOrder makes each attempt to send an update give way to newer ones.
func (j *job) inOrder(retry rest.Retry, u *update) rest.Retry {
	retry.Gate = func(send func() error) error { return j.screen.try(u, j.patience, send) }
	return retry
}

// uncover sends the message's newest update again if an older one may have covered it.
func (j *job) uncover() {
	for u := j.screen.covered(); u != nil; u = j.screen.covered() {
		if err := j.edit(u); err != nil {
			j.log(slog.LevelWarn, "could not send the newest board again", "error", err)
		}
	}
}

// turnTo makes a message that the job has just posted the one that it updates.
func (j *job) turnTo(id string) {
	j.screens.close(j.screen)
	j.screen = j.screens.open(id)
}

func (j *job) removeSpinner() error {
	if !j.shown.spinner {
		return nil
	}
	j.shown.spinner, j.shown.message = false, ""
	return j.client.api.Delete(j.wire, j.laterRetry(Response{}), j.in.Interaction, rest.Original)
}

// laterRetry is more patient than a first response can be, as the token now
// lasts 15 minutes.
func (j *job) laterRetry(r Response) rest.Retry {
	retry := rest.Retry{Deadline: time.Now().Add(5 * j.window), Timeout: 2 * j.window, Pause: j.window / 30}
	if r.hasFile() {
		retry.Timeout = 10 * j.window
	}
	return retry
}
