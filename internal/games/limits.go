package games

import (
	"errors"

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
	// MaxUnfinished is how many running games of one puzzle a player keeps, besides
	// their free game.
	MaxUnfinished = 50
	// MaxUnentered is how many challenges a host keeps that nobody has entered.
	MaxUnentered = 25
	// MaxSizes is how many unranked boards the statistics list, and MaxDescribed how
	// many results of one board they go through.
	MaxSizes     = 500
	MaxDescribed = 10_000
	// MaxOffered is how many of a player's wins a manager can choose among.
	MaxOffered = 500
)

// maxExport bounds the file that is held in memory, whatever could be uploaded.
// Sending it takes a copy, and the collector leaves room for as much again.
const maxExport = 10 << 20

// surplusAtOnce bounds the clearing that one call does for a player who is far
// past a limit, as the first release allowed.
const surplusAtOnce = 3

// makeRoom gives up the games that a new one would put past MaxUnfinished, the
// unplayed and the oldest first. Refusing the new one would leave its player
// hunting for old messages.
func (tx tx) makeRoom(kind engine.Kind) error {
	surplus, err := tx.SurplusGames(tx.call.Player, kind, MaxUnfinished-1, surplusAtOnce)
	for _, id := range surplus {
		g, err := tx.loadOrDiscard(id)
		if err == nil && g != nil && !g.Over() {
			g.giveUp()
			err = tx.save(g)
		}
		if err != nil && !errors.Is(err, Gone) {
			return err
		}
	}
	return err
}
