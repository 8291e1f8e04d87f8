package games

import (
	"pegmine/engine"
)

// The limits on what one player can make grow. Each is far above real play.
const (
	// MaxMoves is where a game takes no more of the moves that could go on for
	// ever. A marathon has at most 3,200 useful ones.
	MaxMoves = 20_000
	// MaxReviewed is the longest game that is reviewed. It leaves room to finish
	// the largest board from MaxMoves, so only a game of the first release is longer.
	MaxReviewed = 40_000
	// MaxReplayed is how far into a game practice can begin.
	MaxReplayed = 5000
	// MaxUnfinished is how many running games of one puzzle a player keeps, besides
	// their free game.
	MaxUnfinished = 50
	// MaxUnentered is how many challenges a host keeps that nobody has entered.
	MaxUnentered = 25
	// MaxSizes is how many unranked boards the statistics list, and MaxDescribed how
	// many results of one board they go through.
	MaxSizes     = 500
	MaxDescribed = 1000
	// MaxOffered is how many of a player's wins a manager can choose among.
	MaxOffered = 500
)

// A longer history would take many seconds to pack, only to prove too large to send.
const maxExportedGames, maxExportedMoves = 20_000, 500_000

// maxExport bounds the file that is held in memory, whatever could be uploaded.
// Sending it takes a copy, and the collector leaves room for as much again.
const maxExport = 10 << 20

// makeRoom gives up a game if a new one would pass MaxUnfinished: an unplayed one,
// or else the one touched longest ago. Refusing the new one would leave its player
// hunting for old messages.
func (tx tx) makeRoom(kind engine.Kind) error {
	id, err := tx.SurplusGame(tx.call.Player, kind, MaxUnfinished-1)
	if err != nil || id == 0 {
		return err
	}
	g, err := tx.loadOrDiscard(id)
	if err != nil || g == nil || g.Over() {
		return err
	}
	g.giveUp()
	return tx.save(g)
}
