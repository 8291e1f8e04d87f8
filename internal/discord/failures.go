package discord

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"pegmine/internal/discord/internal/rest"
)

// Code is one of Discord's error codes.
type Code int

// The usual causes of a [LostAccessError].
const (
	UnknownChannel     Code = 10003
	UnknownGuild       Code = 10004 // the bot user is not in the server
	UnknownMember      Code = 10007
	UnknownMessage     Code = 10008
	UnknownRole        Code = 10011
	SlowMode           Code = rest.CodeSlowMode
	ForumChannel       Code = 40058
	MissingAccess      Code = 50001 // the bot user is not in the server, or cannot view the channel
	NotTextChannel     Code = 50008
	MissingPermissions Code = 50013 // or the role is not below the bot's own
	ArchivedThread     Code = 50083
)

// codeBlocked is about the request's User-Agent or address, not about any channel.
const codeBlocked = 40333

// LostAccessError says that something is gone or forbidden. Trying again is of
// no use until somebody changes the server, and counts towards a ban.
type LostAccessError struct {
	Code Code
	error
}

// RefusedBodyError says that Discord would not take a message, but may take another.
type RefusedBodyError struct {
	// Field is a path such as embeds.0.title, or empty if Discord named none.
	Field string
	// Code is 200000 for AutoMod, 50035 for a bad field, and 0 if the message could not be encoded.
	Code Code
	error
}

// ErrMayBePosted is in the chain of a failed [Client.Post] of which some attempt may have got through.
var ErrMayBePosted = errors.New("the message may have been posted")

// classify gives the failure of an unprompted call its type.
func classify(what string, err error) error {
	if err == nil {
		return nil
	}
	err = fmt.Errorf("%s: %w", what, err)
	refusal, ok := errors.AsType[*rest.Error](err)
	if !ok {
		refusal = &rest.Error{}
	}
	switch code := Code(refusal.Code); {
	case refusal.Status == http.StatusUnauthorized:
		return ErrTokenRejected
	case code == SlowMode, code == ForumChannel, code == NotTextChannel, code == ArchivedThread,
		code != 0 && code != codeBlocked && (refusal.Status == http.StatusForbidden || refusal.Status == http.StatusNotFound):
		return &LostAccessError{code, err}
	case refused(err):
		return &RefusedBodyError{refusal.Field, code, err}
	}
	return err
}

// lost reports whether err is lost access with one of the codes.
func lost(err error, codes ...Code) bool {
	e, ok := errors.AsType[*LostAccessError](err)
	return ok && slices.Contains(codes, e.Code)
}
