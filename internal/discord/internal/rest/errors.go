package rest

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"
)

const (
	codeTooManyFollowUps = 40094
	// CodeSlowMode comes with a 429 from a channel in slow mode.
	CodeSlowMode = 20016
)

// Error is a response whose status is not a success.
type Error struct {
	Status int
	// Code is Discord's own error code, or 0.
	Code int
	// Detail is Discord's explanation, on one line.
	Detail string
	// Field is the path of a field that Discord refused, such as embeds.0.title.
	Field string
	// RetryAfter is how long Discord asked to be left alone.
	RetryAfter time.Duration
	// Global says that RetryAfter is for every route.
	Global bool
	// Empty is how long the request's bucket will take no more.
	Empty time.Duration
}

func (e *Error) Error() string {
	s := fmt.Sprintf("HTTP %d %s", e.Status, http.StatusText(e.Status))
	if e.Code != 0 {
		s += fmt.Sprintf(", code %d", e.Code)
	}
	if e.Detail != "" {
		s += fmt.Sprintf(": %.500s", e.Detail) // it lists every bad field
	}
	return s
}

// Transient reports whether the same request may succeed later. Discord bans
// addresses that keep repeating refused requests.
func (e *Error) Transient() bool {
	return e.Status == http.StatusTooManyRequests || e.Status >= http.StatusInternalServerError
}

// BodyRefused reports whether err says that another body might have been accepted.
func BodyRefused(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && (e.Status == http.StatusBadRequest || e.Status == http.StatusRequestEntityTooLarge) &&
		!Acknowledged(err) && e.Code != codeTooManyFollowUps
}

// Final reports whether err is a refusal that the same request would meet again.
func Final(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && !e.Transient()
}

// Closed reports whether err says that no message can go this way: the token, the
// interaction or the message is gone or used up.
func Closed(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && (e.Status == http.StatusUnauthorized || e.Status == http.StatusNotFound || Acknowledged(err) || e.Code == codeTooManyFollowUps)
}

// RefusedField returns the field that err names, if it names one.
func RefusedField(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Field
	}
	return ""
}

// Acknowledged reports whether err says that the interaction already has its first response.
func Acknowledged(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Code == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged
}

// RetryAfter returns how long err asks to be left alone, or 0.
func RetryAfter(err error) time.Duration {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.RetryAfter
	}
	return 0
}

// unapplied reports whether a request certainly had no effect. A server error
// does not show that: a proxy sends one when it loses Discord's answer.
func unapplied(err error) bool {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Status < http.StatusInternalServerError
	}
	e, ok := errors.AsType[*net.OpError](err)
	return ok && (e.Op == "dial" || e.Op == "proxyconnect")
}

// firstField follows Discord's tree of errors, which mirrors the body, to a bad field.
func firstField(tree json.RawMessage) []string {
	var children map[string]json.RawMessage
	if json.Unmarshal(tree, &children) != nil || len(children) == 0 || children["_errors"] != nil {
		return nil
	}
	first := slices.Min(slices.Collect(maps.Keys(children)))
	return append([]string{first}, firstField(children[first])...)
}

// readError keeps only the fields of Discord's error object. Any other body is
// some proxy's page, and those tend to quote the URL with its token.
func readError(resp *http.Response) *Error {
	var body struct {
		Code       int             `json:"code"`
		Message    string          `json:"message"`
		Errors     json.RawMessage `json:"errors"`
		RetryAfter float64         `json:"retry_after"`
		Global     bool            `json:"global"`
	}
	raw, _ := io.ReadAll(io.LimitReader(resp.Body, maxResponse))
	_ = json.Unmarshal(raw, &body) // the status is enough to go on

	// The header is the same figure rounded up to whole seconds.
	seconds := body.RetryAfter
	if seconds <= 0 {
		seconds, _ = strconv.ParseFloat(resp.Header.Get("Retry-After"), 64)
	}
	return &Error{
		Status: resp.StatusCode, Code: body.Code, Field: strings.Join(firstField(body.Errors), "."),
		Detail:     strings.Join(strings.Fields(body.Message+" "+string(body.Errors)), " "),
		RetryAfter: duration(seconds), Global: body.Global, Empty: emptyFor(resp.Header),
	}
}

// emptyFor reads from a response how long its bucket will take no more requests.
func emptyFor(h http.Header) time.Duration {
	if h.Get("X-RateLimit-Remaining") != "0" {
		return 0
	}
	seconds, _ := strconv.ParseFloat(h.Get("X-RateLimit-Reset-After"), 64) // without it, the next 429 tells
	return duration(seconds)
}

func duration(seconds float64) time.Duration {
	const day = 24 * 60 * 60 // keeps the conversion from overflowing
	if seconds > 0 {
		return time.Duration(min(seconds, day) * float64(time.Second))
	}
	return 0
}

// scrub returns err without the request's URL and without the token, which a
// server may also have echoed.
func scrub(err error, token string) error {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	if refusal, ok := errors.AsType[*Error](err); ok {
		refusal.Detail = strings.ReplaceAll(refusal.Detail, token, "[token]")
		refusal.Field = strings.ReplaceAll(refusal.Field, token, "[token]")
		return refusal
	}
	if err == nil || !strings.Contains(err.Error(), token) {
		return err
	}
	return errors.New(strings.ReplaceAll(err.Error(), token, "[token]"))
}
