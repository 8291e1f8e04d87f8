package standin

import (
	"reflect"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
)

// formKey is a form as one user's phone knows it.
type formKey struct {
	user     chat.ID
	customID string
}

// staleForm finds a form that a phone would show with the inputs that it first saw for its custom_id.
func (s *Server) staleForm(user chat.ID, body *check.Body) []check.Fault {
	if s.opts.Lean {
		return nil
	}
	key := formKey{user, body.CustomID}
	if first, seen := s.forms[key]; seen && !reflect.DeepEqual(first, body.Rows.Value) {
		return []check.Fault{{Kind: check.StaleForm, Path: "custom_id", Detail: "a phone would show the inputs that it first saw for " + body.CustomID}}
	}
	s.forms[key] = body.Rows.Value
	return nil
}

// sent returns what a client sends for an option's text: with [User.SendsNames], the
// name of the last suggestion that has this value.
func (c *Client) sent(text string) string {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	for _, choice := range c.suggested {
		if c.user.SendsNames && choice.Value.Text == text {
			return choice.Name
		}
	}
	return text
}
