package games

import (
	"cmp"
	"context"
	"errors"

	"pegmine/store"
)

// Struck is a strike that has been made or undone.
type Struck struct {
	store.Strike
	// OnShow says that what was put back is on the server's tables again.
	OnShow bool
}

// Strike takes a result off the server's leaderboards, or the player if game is 0. With
// struck false, it puts them back. A player who has deleted their data is player 0, with
// their mark for the game.
func (c *Core) Strike(ctx context.Context, call *Call, player, game store.ID, struck bool) (Struck, error) {
	if !call.Manager {
		return Struck{}, NotManager
	}
	s, err := update(ctx, c, call, func(tx tx) (s Struck, err error) {
		changed := struck
		switch {
		case !struck:
			changed, s.OnShow, err = tx.Unstrike(call.Guild, player, game)
		case game == 0:
			err = tx.StrikePlayer(call.Guild, player, true)
		default:
			err = tx.StrikeResult(call.Guild, player, game, true)
		}
		if err == nil && player != 0 && game != 0 {
			s.Result, err = tx.Result(player, game)
		}
		if err != nil || !changed {
			return s, cmp.Or[error](err, NotStruck)
		}
		profile, err := tx.Profile(player, call.Guild)
		s.Member = store.Member{Player: player, Name: profile.Name}
		// One who has deleted their data has nothing to show.
		s.OnShow = s.OnShow && profile.Name != ""
		return s, err
	})
	if errors.Is(err, store.ErrNotFound) {
		err = Erased
	}
	return s, err
}

// SeasonEnd is the season that is running, and how the one before it ended.
type SeasonEnd struct {
	Running int
	// Ended says that this call ended it.
	Ended  bool
	Podium store.PointsPage
	// Language is that of the server's posts, if it has one.
	Language string
}

// StartSeason starts the season with that number if it is the next, so asking
// twice changes nothing.
func (c *Core) StartSeason(ctx context.Context, call *Call, number int) (SeasonEnd, error) {
	if !call.Manager {
		return SeasonEnd{}, NotManager
	}
	return update(ctx, c, call, func(tx tx) (end SeasonEnd, _ error) {
		// The lock keeps two managers from both ending it.
		server, err := tx.Server(call.Guild)
		if end.Language = server.Language; err != nil {
			return end, err
		}
		season, err := tx.Season(call.Guild)
		if end.Running = season.Number; err != nil || number != season.Number+1 {
			return end, err
		}
		end.Running, end.Ended = number, true
		end.Podium, err = tx.Points(store.SeasonTable(call.Guild, season.Number), 0, 0)
		return end, errors.Join(err, tx.Tx.StartSeason(call.Guild, number, call.Now))
	})
}
