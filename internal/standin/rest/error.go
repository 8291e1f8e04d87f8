package rest

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"pegmine/internal/standin/check"
)

// Error is a refusal in Discord's form.
type Error struct {
	Status  int    `json:"-"`
	Code    int    `json:"code"`
	Message string `json:"message"`
	Errors  Tree   `json:"errors,omitempty"`
}

// Tree mirrors a body down to its bad fields, each of which has a list under "_errors".
type Tree map[string]any

type fieldError struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

var refusals = map[check.Kind]Error{
	check.Unauthorized:       {Status: http.StatusUnauthorized, Message: "401: Unauthorized"},
	check.UserAgent:          {Status: http.StatusForbidden, Code: 40333, Message: "internal network error"},
	check.UnknownRoute:       {Status: http.StatusNotFound, Message: "404: Not Found"},
	check.UnknownInteraction: {Status: http.StatusNotFound, Code: 10062, Message: "Unknown interaction"},
	check.LateAnswer:         {Status: http.StatusNotFound, Code: 10062, Message: "Unknown interaction"},
	check.UnknownMessage:     {Status: http.StatusNotFound, Code: 10008, Message: "Unknown Message"},
	check.DoubleAnswer:       {Status: http.StatusBadRequest, Code: 40060, Message: "Interaction has already been acknowledged."},
	check.ExpiredToken:       {Status: http.StatusUnauthorized, Code: 50027, Message: "Invalid Webhook Token"},
	check.FollowUpLimit:      {Status: http.StatusBadRequest, Code: 40094, Message: "This interaction has hit the maximum number of follow up messages"},
	check.CreateLimit:        {Status: http.StatusBadRequest, Code: 30034, Message: "Max number of daily application command creates has been reached (200)"},
	check.EntryPoint:         {Status: http.StatusBadRequest, Code: 50240, Message: "You cannot remove this app's Entry Point command in a bulk update operation."},
	check.EmojiLimit:         {Status: http.StatusBadRequest, Code: 30008, Message: "Maximum number of emojis reached (2000)"},
	check.EmojiSize:          {Status: http.StatusBadRequest, Message: "400: Bad Request"},
	check.EmptyMessage:       {Status: http.StatusBadRequest, Code: 50006, Message: "Cannot send an empty message"},
	check.FileSize:           {Status: http.StatusRequestEntityTooLarge, Code: 40005, Message: "Request entity too large"},
}

// The refusals that a bot cannot foresee, so that they are no fault of its own.
var (
	UnknownChannel     = &Error{Status: http.StatusNotFound, Code: 10003, Message: "Unknown Channel"}
	UnknownGuild       = &Error{Status: http.StatusNotFound, Code: 10004, Message: "Unknown Guild"}
	UnknownMember      = &Error{Status: http.StatusNotFound, Code: 10007, Message: "Unknown Member"}
	UnknownRole        = &Error{Status: http.StatusNotFound, Code: 10011, Message: "Unknown Role"}
	MissingAccess      = &Error{Status: http.StatusForbidden, Code: 50001, Message: "Missing Access"}
	NotTextChannel     = &Error{Status: http.StatusBadRequest, Code: 50008, Message: "Cannot send messages in a non-text channel"}
	MissingPermissions = &Error{Status: http.StatusForbidden, Code: 50013, Message: "Missing Permissions"}
	ArchivedThread     = &Error{Status: http.StatusBadRequest, Code: 50083, Message: "Thread is archived"}
	Blocked            = &Error{Status: http.StatusBadRequest, Code: 200000, Message: "Message was blocked by automatic moderation"}
)

// BadField is the refusal of a field, such as "embeds.0.image.url".
func BadField(path string) *Error {
	return Refusal(check.Fault{Kind: check.Malformed, Path: path, Detail: "Invalid value"})
}

// Limited answers 429.
func Limited(w http.ResponseWriter, wait time.Duration, global bool) {
	h := w.Header()
	h.Set("Retry-After", fmt.Sprint(int((wait+time.Second-1)/time.Second)))
	if global {
		h.Set("X-RateLimit-Scope", "global")
		h.Set("X-RateLimit-Global", "true")
	} else {
		h.Set("X-RateLimit-Scope", "user")
		h.Set("X-RateLimit-Remaining", "0")
		h.Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", wait.Seconds()))
	}
	Write(w, http.StatusTooManyRequests, struct {
		Message    string  `json:"message"`
		RetryAfter float64 `json:"retry_after"`
		Global     bool    `json:"global"`
	}{"You are being rate limited.", wait.Seconds(), global})
}

// UnknownWebhook is the error for a token that serves no webhook.
func UnknownWebhook() *Error {
	return &Error{Status: http.StatusNotFound, Code: 10015, Message: "Unknown Webhook"}
}

// Refusal returns Discord's error for one or more faults.
func Refusal(faults ...check.Fault) *Error {
	if e, ok := refusals[faults[0].Kind]; ok {
		return &e
	}
	e := &Error{Status: http.StatusBadRequest, Code: 50035, Message: "Invalid Form Body", Errors: Tree{}}
	for _, f := range faults {
		node := e.Errors
		for step := range strings.FieldsFuncSeq(f.Path, func(r rune) bool { return r == '.' }) {
			child, ok := node[step].(Tree)
			if !ok {
				child = Tree{}
				node[step] = child
			}
			node = child
		}
		list, _ := node["_errors"].([]fieldError)
		node["_errors"] = append(list, fieldError{Code: fieldCode(f.Kind), Message: f.Detail})
	}
	return e
}

func fieldCode(kind check.Kind) string {
	switch kind {
	case check.Emoji:
		return "BUTTON_COMPONENT_INVALID_EMOJI"
	case check.EmojiTaken:
		return "APPLICATION_EMOJI_NAME_ALREADY_TAKEN"
	case check.Length, check.Count:
		return "BASE_TYPE_BAD_LENGTH"
	default:
		return strings.ToUpper(strings.ReplaceAll(string(kind), " ", "_"))
	}
}
