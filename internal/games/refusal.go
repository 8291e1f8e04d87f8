package games

import (
	"pegmine/engine"
	"pegmine/store"
)

// Refusal is an error that the player can do something about. It changes nothing.
type Refusal string

func (r Refusal) Error() string { return "refused: " + string(r) }

// The refusals.
const (
	// Impossible is a request that no screen offers.
	Impossible Refusal = "impossible"
	// Gone is a game or a round that is no longer stored.
	Gone Refusal = "gone"
	// NotHost is ending, for everybody, what somebody else began.
	NotHost    Refusal = "not the host"
	NotManager Refusal = "not a manager"
	// Erased is a player or a result that a manager can no longer find.
	Erased Refusal = "erased"

	// Occupied is slow work for a player who is still waiting for some.
	Occupied Refusal = "occupied"
	// TooManyMoves is a flag past MaxMoves, and TooLong a review past MaxReviewed.
	TooManyMoves Refusal = "too many moves"
	TooLong      Refusal = "too long"
	// ExportTooLarge is an export that exceeds its limit even when compressed.
	ExportTooLarge Refusal = "export too large"

	OwnGuest  Refusal = "own guest"
	OwnCode   Refusal = "own code"
	Closed    Refusal = "closed"
	Full      Refusal = "full"
	Uninvited Refusal = "uninvited"
	NotGuest  Refusal = "not the guest"
	NotSetter Refusal = "not the setter"

	// Tried is a second try after a deletion. StillCounts is a secret that the player could
	// yet play for, and Sealed one whose tournament goes on.
	Tried       Refusal = "tried"
	StillCounts Refusal = "still counts"
	Sealed      Refusal = "sealed"
	// Walkover is practice of a board that its first opening wins.
	Walkover Refusal = "walkover"
	// Hidden is a look at the results of a player who hides.
	Hidden Refusal = "hidden"
	// NotStruck is putting back what has not been taken off.
	NotStruck Refusal = "not struck"
	// NoChannel is keeping games to a channel when none is set.
	NoChannel Refusal = "no channel"

	BadPuzzles         Refusal = "bad number of puzzles"
	BadLength          Refusal = "bad length"
	BadStart           Refusal = "bad start"
	TooManyTournaments Refusal = "too many tournaments"
	NotRunning         Refusal = "not running"
	AllPlayed          Refusal = "all played"
)

// NotOwnerError refuses a move on somebody else's game.
type NotOwnerError struct{ Kind engine.Kind }

func (NotOwnerError) Error() string { return "refused: somebody else's game" }

// NoGameError refuses a typed move from a player with no game to take it.
type NoGameError struct{ Kind engine.Kind }

func (NoGameError) Error() string { return "refused: no game is running" }

// ElsewhereError refuses a public game outside the channel that the server keeps them in.
type ElsewhereError struct{ Channel store.ID }

func (ElsewhereError) Error() string { return "refused: games are public in another channel" }
