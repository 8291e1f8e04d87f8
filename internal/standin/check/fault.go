// Package check holds the rules by which the stand-in judges what a bot sends.
package check

import (
	"fmt"
	"unicode/utf16"

	"pegmine/internal/standin/chat"
)

// Kind names a rule.
type Kind string

// The rules of the protocol.
const (
	Unauthorized       Kind = "unauthorized"
	UserAgent          Kind = "user agent"
	UnknownRoute       Kind = "unknown route"
	UnknownInteraction Kind = "unknown interaction"
	UnknownMessage     Kind = "unknown message"
	IllegalCallback    Kind = "illegal callback"
	LateAnswer         Kind = "late answer"
	DoubleAnswer       Kind = "double answer"
	MissingAnswer      Kind = "missing answer"
	ExpiredToken       Kind = "expired token"
	FollowUpLimit      Kind = "follow-up limit"
	CreateLimit        Kind = "create limit"
	EntryPoint         Kind = "entry point"
	StaleForm          Kind = "stale form"
	Visibility         Kind = "visibility"
	Gateway            Kind = "gateway"
	IdentifyLimit      Kind = "identify limit"
	Endpoint           Kind = "endpoint"
	EmojiTaken         Kind = "emoji name taken"
	EmojiLimit         Kind = "emoji limit"
)

// The rules of bodies.
const (
	Malformed     Kind = "malformed"
	Schema        Kind = "schema"
	Length        Kind = "length"
	Count         Kind = "count"
	Range         Kind = "range"
	Duplicate     Kind = "duplicate"
	EmptyMessage  Kind = "empty message"
	Null          Kind = "null"
	Flags         Kind = "flags"
	Mentions      Kind = "mentions"
	RawMention    Kind = "raw mention"
	Component     Kind = "component"
	Emoji         Kind = "emoji"
	RawEmoji      Kind = "raw emoji"
	EmojiName     Kind = "emoji name"
	EmojiImage    Kind = "emoji image"
	EmojiSize     Kind = "emoji size"
	Attachment    Kind = "attachment"
	FileSize      Kind = "file size"
	Nodes         Kind = "nodes"
	WideLine      Kind = "wide line"
	FusedFlag     Kind = "fused flag"
	Timestamp     Kind = "timestamp"
	CommandName   Kind = "command name"
	CommandLocale Kind = "command locale"
	CommandShape  Kind = "command shape"
)

// Fault is one thing that Discord would refuse or fail to draw.
type Fault struct {
	Kind Kind
	// Path locates the field in the body, such as "embeds.0.title". It may be empty.
	Path   string
	Detail string
	// Interaction is the one that was being answered, or 0.
	Interaction chat.ID
}

// Faultf returns a fault that belongs to no field.
func Faultf(kind Kind, format string, args ...any) Fault {
	return Fault{Kind: kind, Detail: fmt.Sprintf(format, args...)}
}

// Error describes the fault in one line.
func (f Fault) Error() string {
	if f.Path == "" {
		return fmt.Sprintf("%s: %s", f.Kind, f.Detail)
	}
	return fmt.Sprintf("%s: %s: %s", f.Kind, f.Path, f.Detail)
}

// path is a dotted position in a body.
type path string

func (p path) at(field string, index int) path { return p.to(fmt.Sprintf("%s.%d", field, index)) }

func (p path) to(field string) path {
	if p == "" {
		return path(field)
	}
	return p + "." + path(field)
}

// report gathers the faults of one body.
type report []Fault

func (r *report) add(kind Kind, p path, format string, args ...any) {
	*r = append(*r, Fault{Kind: kind, Path: string(p), Detail: fmt.Sprintf(format, args...)})
}

// length counts UTF-16 units. Discord's staff say that it counts code points, of which there are never more.
func (r *report) length(p path, text string, least, most int) {
	if n := units(text); n < least || n > most {
		r.add(Length, p, "must be %d to %d characters long, not %d", least, most, n)
	}
}

func units(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

func (r *report) count(p path, n, least, most int) {
	if n < least || n > most {
		r.add(Count, p, "must have %d to %d items, not %d", least, most, n)
	}
}

func (r *report) within(p path, n *int, least, most int) {
	if n != nil && (*n < least || *n > most) {
		r.add(Range, p, "must be %d to %d, not %d", least, most, *n)
	}
}

func (r *report) unique(p path, seen map[string]bool, text string) {
	if seen[text] {
		r.add(Duplicate, p, "%q is used twice", text)
	}
	seen[text] = true
}
