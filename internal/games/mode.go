package games

import "pegmine/store"

// Mode is what a way of playing allows. One that is missing from the table
// allows nothing, and counts nowhere.
type Mode struct {
	// Shared lets anybody move, each from a seat of their own. Nobody may stop its clock.
	Shared bool
	// Private shows the board to its player alone, whatever their settings.
	Private         bool
	Hints, TakeBack bool
	// ClockAtStart starts the clock when the board is shown, not at the first move.
	ClockAtStart bool
	// Class is where a result counts at best, or empty for nowhere.
	Class store.Class
	// Daily is played once a day, keeps a streak and earns points in the server's
	// table. Tournament earns them in its own, and keeps its secret until that is over.
	Daily, Tournament bool
	// Challenge has a host who invites, and HostPlays says whether they take part.
	Challenge, HostPlays bool
}

var modes = map[store.Mode]Mode{
	store.Solo:     {Class: store.Ranked, Hints: true},
	store.Coop:     {Class: store.Together, Shared: true},
	store.Daily:    {Class: store.Shared, Private: true, ClockAtStart: true, Daily: true},
	store.Race:     {Class: store.Shared, Private: true, ClockAtStart: true, Challenge: true, HostPlays: true},
	store.SetCode:  {Class: store.Shared, Private: true, ClockAtStart: true, Challenge: true},
	store.Contest:  {Class: store.Shared, Private: true, ClockAtStart: true, Tournament: true},
	store.Practice: {Private: true, Hints: true, TakeBack: true},
}

// Unranked says why a game is kept off the leaderboards, and is empty if it is not.
type Unranked string

// The reasons.
const (
	ByMode     Unranked = "mode"
	BySize     Unranked = "size"
	ByHint     Unranked = "hint"
	ByWalkover Unranked = "walkover"
)

// Unranked is the first reason that applies to the game as it stands.
func (g *Game) Unranked() Unranked {
	switch {
	case g.Rules.Class != store.Ranked:
		return ByMode
	case !g.Puzzle.Standard(g.Board):
		return BySize
	case g.HintedAt != store.NoHint:
		return ByHint
	case g.position.Outcome().Walkover:
		return ByWalkover
	}
	return ""
}

func (g *Game) class() store.Class {
	if g.Rules.Class == store.Ranked && g.Unranked() != "" {
		return store.Unranked
	}
	return g.Rules.Class
}
