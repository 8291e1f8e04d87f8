package standin

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/rest"
)

const (
	tokenLifetime        = 15 * time.Minute
	userInstallFollowUps = 5
	original             = "@original"
)

// refuse records faults, tells the call's waiters, and returns Discord's error for them.
func (s *Server) refuse(c *Call, faults ...check.Fault) *rest.Error {
	errs := make([]error, len(faults))
	for i := range faults {
		faults[i].Interaction = c.id
		errs[i] = faults[i]
	}
	s.report(faults...)
	if faults[0].Kind != check.DoubleAnswer {
		c.fail(errors.Join(errs...))
	}
	return rest.Refusal(faults...)
}

// inspectCallback does the checks that need no lock, which are the slow ones.
func (s *Server) inspectCallback(c *Call, req rest.Request) (chat.CallbackType, *check.Body, []check.Fault) {
	var cb struct {
		Type chat.CallbackType `json:"type"`
		Data check.Body        `json:"data"`
	}
	if err := errors.Join(req.Err, check.Decode(req.JSON, &cb)); err != nil {
		return 0, nil, []check.Fault{check.Faultf(check.Malformed, "%v", err)}
	}
	if !check.Legal(c.in.Type, c.in.Message.ID != 0, cb.Type) {
		return 0, nil, []check.Fault{{Kind: check.IllegalCallback, Path: "type",
			Detail: fmt.Sprintf("type %d cannot answer this interaction of type %d", cb.Type, c.in.Type)}}
	}
	body := &cb.Data
	body.Files = req.Files
	if s.opts.Lean {
		return cb.Type, body, nil
	}
	var faults []check.Fault
	switch cb.Type {
	case chat.NewMessage, chat.Update:
		faults = check.Message(body, s.opts.AttachmentLimit)
	case chat.DeferMessage:
		faults = check.Deferral(body)
	case chat.Suggest:
		faults = check.Suggestions(body, c.in.focused)
	case chat.OpenModal:
		faults = check.Modal(body)
	case chat.Pong, chat.DeferUpdate:
	}
	if faults != nil {
		return 0, nil, inData(faults)
	}
	return cb.Type, body, s.spec.Check(check.CallbackShape(cb.Type), req.JSON)
}

func inData(faults []check.Fault) []check.Fault {
	for i := range faults {
		faults[i].Path = strings.TrimSuffix("data."+faults[i].Path, ".")
	}
	return faults
}

// callback takes the first answer to an interaction.
func (s *Server) callback(c *Call, req rest.Request) (Reply, *rest.Error) {
	// Arrival is what counts: the time that the checks take is not the bot's.
	s.mu.Lock()
	latency, late := time.Since(c.sent), s.late(c)
	c.attempts++
	c.inspecting++
	s.mu.Unlock()
	kind, body, faults := s.inspectCallback(c, req)
	s.mu.Lock()
	defer s.mu.Unlock()
	c.inspecting--
	switch {
	case c.reply.Type != 0:
		c.repeats++
		fault := check.Faultf(check.DoubleAnswer, "the interaction was already answered")
		if c.disturbed || c.repeats < int(c.deliveries.Load()) { // replicas cannot know of each other's answers
			return Reply{}, rest.Refusal(fault)
		}
		return Reply{}, s.refuse(c, fault)
	case late:
		c.expired = true
		s.retire(c)
		return Reply{}, s.refuse(c, check.Faultf(check.LateAnswer, "answered after %v", max(latency, s.age(c)).Round(time.Millisecond)))
	case faults != nil:
		return Reply{}, s.refuse(c, faults...)
	}
	var err *rest.Error
	switch kind {
	case chat.NewMessage:
		c.reply.Message, err = s.write(c, c.blank(body), body, inData)
	case chat.DeferMessage:
		m := c.blank(body)
		m.ID, m.Loading = s.clock.NewID(), true
		s.store(m)
		c.reply.Message = m
	case chat.DeferUpdate:
		c.reply.Message, _ = s.latest(c.in.Message) // a later edit finds out if it is gone
	case chat.Update:
		c.reply.Message, err = s.write(c, c.in.Message, body, inData)
	case chat.Suggest:
		c.reply.Choices, c.client.suggested = body.Choices.Value, body.Choices.Value
	case chat.OpenModal:
		if stale := s.staleForm(c.client.user.ID, body); stale != nil {
			return Reply{}, s.refuse(c, inData(stale)...)
		}
		c.reply.Modal = chat.Modal{CustomID: body.CustomID, Title: body.Title, Rows: body.Rows.Value, Origin: c.in.Message}
	case chat.Pong:
	}
	if err != nil {
		return Reply{}, err
	}
	c.reply.Type, c.reply.Latency = kind, latency
	deferred := kind.Deferred()
	if deferred {
		c.timer.Reset(s.opts.Patience)
	}
	s.progress(c, !deferred)
	return c.reply, nil
}

// blank returns the message that body is about to fill.
func (c *Call) blank(body *check.Body) chat.Message {
	return chat.Message{
		ChannelID: c.client.place.ChannelID,
		Ephemeral: body.Ephemeral() || c.client.forcedEphemeral(),
		Cause:     chat.Cause{InteractionID: c.id, Type: c.in.Type, UserID: c.client.user.ID, Command: c.in.command},
	}
}

type (
	// locator gives faults their place in the request.
	locator func([]check.Fault) []check.Fault
	// refuser records faults, and returns Discord's error for them.
	refuser func(...check.Fault) *rest.Error
)

// write applies body to the newest version of m, or to a blank one, and stores the result.
func (s *Server) write(c *Call, m chat.Message, body *check.Body, locate locator) (chat.Message, *rest.Error) {
	if m.ID != 0 {
		var exists bool
		if m, exists = s.latest(m); !exists {
			return chat.Message{}, c.gone()
		}
		m.Version++
	}
	refuse := func(faults ...check.Fault) *rest.Error { return s.refuse(c, faults...) }
	forced := m.Ephemeral && c.client.forcedEphemeral()
	if body.Flags.Set && body.Ephemeral() != m.Ephemeral && !forced {
		return chat.Message{}, refuse(locate([]check.Fault{{Kind: check.Visibility, Path: "flags", Detail: "a message's visibility cannot change"}})...)
	}
	return s.apply(m, body, locate, refuse)
}

// apply stores m as body leaves it. An m with no ID is a new message.
func (s *Server) apply(m chat.Message, body *check.Body, locate locator, refuse refuser) (chat.Message, *rest.Error) {
	if err := s.admitEmoji(body, locate, refuse); err != nil {
		return chat.Message{}, err
	}
	m, faults := body.Apply(m, s.clock.NewID)
	if faults != nil {
		return chat.Message{}, refuse(locate(faults)...)
	}
	if s.filter != nil {
		if err := s.filter(m); err != nil {
			return chat.Message{}, err
		}
	}
	if m.ID == 0 {
		m.ID = s.clock.NewID()
	}
	s.store(m)
	return m, nil
}

func atTop(faults []check.Fault) []check.Fault { return faults }

// gone refuses a request for a message that a user deleted, which the bot could not know.
func (c *Call) gone() *rest.Error {
	fault := check.Faultf(check.UnknownMessage, "a user deleted the message")
	c.disturbed = true
	if c.reply.Type == 0 {
		c.fail(fault)
	}
	return rest.Refusal(fault)
}

func (s *Server) inspectMessage(shape check.Shape, req rest.Request) (*check.Body, []check.Fault) {
	body := &check.Body{Files: req.Files}
	if err := errors.Join(req.Err, check.Decode(req.JSON, body)); err != nil {
		return nil, []check.Fault{check.Faultf(check.Malformed, "%v", err)}
	}
	if s.opts.Lean {
		return body, nil
	}
	if faults := check.Message(body, s.opts.AttachmentLimit); faults != nil {
		return nil, faults
	}
	return body, s.spec.Check(shape, req.JSON)
}

// admit refuses a webhook request whose token is not in force or whose body had faults.
func (s *Server) admit(c *Call, faults []check.Fault) *rest.Error {
	switch {
	case c.reply.Type == 0:
		fault := check.Faultf(check.ExpiredToken, "the token serves no webhook until the interaction is answered")
		if !c.disturbed {
			s.refuse(c, fault)
		}
		return rest.UnknownWebhook()
	case s.age(c) > tokenLifetime:
		return s.refuse(c, check.Faultf(check.ExpiredToken, "the token is %v old", s.age(c).Round(time.Second)))
	case faults != nil:
		return s.refuse(c, faults...)
	}
	return nil
}

// target finds the original response or a follow-up in the call's reply.
func (s *Server) target(c *Call, name string, faults []check.Fault) (*chat.Message, *rest.Error) {
	if err := s.admit(c, faults); err != nil {
		return nil, err
	}
	if m := &c.reply.Message; m.ID != 0 && (name == original || name == m.ID.String()) {
		return m, nil
	}
	if i := slices.IndexFunc(c.reply.FollowUps, func(m chat.Message) bool { return m.ID.String() == name }); i >= 0 {
		return &c.reply.FollowUps[i], nil
	}
	fault := check.Faultf(check.UnknownMessage, "the interaction has no message %s", name)
	if c.disturbed {
		return nil, rest.Refusal(fault)
	}
	return nil, s.refuse(c, fault)
}

func (s *Server) edit(c *Call, name string, req rest.Request) (chat.Message, *rest.Error) {
	body, faults := s.inspectMessage(check.EditShape, req)
	s.mu.Lock()
	defer s.mu.Unlock()
	target, err := s.target(c, name, faults)
	if err != nil {
		return chat.Message{}, err
	}
	return s.rewrite(c, target, body)
}

func (s *Server) rewrite(c *Call, target *chat.Message, body *check.Body) (chat.Message, *rest.Error) {
	m, err := s.write(c, *target, body, atTop)
	if err == nil {
		*target = m
		s.progress(c, true)
	}
	return m, err
}

// fetch returns a message of the interaction, and deletes it if asked.
func (s *Server) fetch(c *Call, name string, remove bool) (chat.Message, *rest.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	target, err := s.target(c, name, nil)
	if err != nil {
		return chat.Message{}, err
	}
	m, exists := s.latest(*target)
	if !exists {
		return m, c.gone()
	}
	if remove {
		s.remove(m)
		*target = chat.Message{}
		c.reply.FollowUps = slices.DeleteFunc(c.reply.FollowUps, func(m chat.Message) bool { return m.ID == 0 })
	}
	return m, nil
}

func (s *Server) followUp(c *Call, req rest.Request) (chat.Message, *rest.Error) {
	body, faults := s.inspectMessage(check.FollowUpShape, req)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.admit(c, faults); err != nil {
		return chat.Message{}, err
	}
	if _, exists := s.latest(c.reply.Message); exists && c.reply.Message.Loading {
		// Discord turns this follow-up into an edit of the placeholder, whose visibility is fixed.
		body.Flags.Set = true
		return s.rewrite(c, &c.reply.Message, body)
	}
	if c.client.place.userInstalled() && c.followUps == userInstallFollowUps {
		return chat.Message{}, s.refuse(c, check.Faultf(check.FollowUpLimit, "a user install allows %d follow-ups", userInstallFollowUps))
	}
	m, err := s.write(c, c.blank(body), body, atTop)
	if err == nil {
		c.followUps++
		c.reply.FollowUps = append(c.reply.FollowUps, m)
		s.progress(c, true)
	}
	return m, err
}
