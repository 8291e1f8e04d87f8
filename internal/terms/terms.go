// Package terms holds the names and figures that the store shares with its callers.
// Exported from the store, each would be a promise.
package terms

import "time"

// Chore is a kind of unprompted work. The values are stored.
type Chore string

// The chores. The last two have a tournament for their subject.
const (
	DayPost    Chore = "day"
	MoveRole   Chore = "role"
	EditCard   Chore = "card"
	PodiumPost Chore = "podium"
)

// Problem says why the bot has stopped posting, or giving a role. It is empty while all is well.
type Problem string

// The problems. The values are stored.
const (
	NotMember   Problem = "not-member"
	ChannelGone Problem = "channel-gone"
	CannotView  Problem = "no-view"
	// CannotPost is CannotSend or CannotEmbed, which Discord does not tell apart.
	CannotPost  Problem = "no-post"
	CannotSend  Problem = "no-send"
	CannotEmbed Problem = "no-embed"
	// PostRefused is any other refusal, such as slow mode's, or AutoMod's of a channel's first post.
	PostRefused Problem = "refused"
	RoleGone    Problem = "role-gone"
	RoleGrants  Problem = "role-grants"
	CannotCrown Problem = "no-role"
	// MemberGone is a champion who has left, which stops nothing.
	MemberGone Problem = "member-gone"
)

const (
	// CardPause is the least time between two unprompted edits of a tournament's card.
	CardPause = 10 * time.Second
	// MessageLife is how long a stored message or draft lasts. Discord gives a token 15
	// minutes, and the last one is left for using it and for deleting it.
	MessageLife = 14 * time.Minute
	// LastPlace is how far the end of a game counts places, so that a crowded server costs no more.
	LastPlace = 500
)
