package games

import (
	"cmp"
	"context"
	"errors"

	"pegmine/store"
)

// ChangeSettings saves a change to the player's settings, and puts it in the call's Profile.
func (c *Core) ChangeSettings(ctx context.Context, call *Call, change func(*store.Settings) error) error {
	settings, err := update(ctx, c, call, func(tx tx) (store.Settings, error) {
		settings := call.Profile.Settings
		if err := change(&settings); err != nil {
			return settings, err
		}
		return settings, tx.SaveSettings(call.Player, settings)
	})
	if err == nil {
		call.Profile.Settings = settings
	}
	return err
}

// Erase deletes everything about the player.
func (c *Core) Erase(ctx context.Context, call *Call) error {
	_, err := update(ctx, c, call, func(tx tx) (struct{}, error) { return struct{}{}, tx.Tx.Erase(call.Player) })
	return err
}

// Strike takes a result off the server's leaderboards, or the player if game is
// 0. With struck false, it puts them back.
func (c *Core) Strike(ctx context.Context, call *Call, player, game store.ID, struck bool) (store.Strike, error) {
	if !call.Manager {
		return store.Strike{}, NotManager
	}
	s, err := update(ctx, c, call, func(tx tx) (s store.Strike, err error) {
		if game == 0 {
			err = tx.StrikePlayer(call.Guild, player, struck)
		} else if err = tx.StrikeResult(call.Guild, player, game, struck); err == nil {
			s.Result, err = tx.Result(player, game)
		}
		if err != nil {
			return s, err
		}
		profile, err := tx.Profile(player, call.Guild)
		s.Member = store.Member{Player: player, Name: profile.Name}
		return s, err
	})
	if errors.Is(err, store.ErrNotFound) {
		err = Erased
	}
	return s, err
}

// StartSeason starts the season with that number if it is the next, so asking
// twice changes nothing. It returns the number of the season that is running.
func (c *Core) StartSeason(ctx context.Context, call *Call, number int) (int, error) {
	if !call.Manager {
		return 0, NotManager
	}
	return update(ctx, c, call, func(tx tx) (int, error) {
		season, err := tx.Season(call.Guild)
		if err != nil || number != season.Number+1 {
			return season.Number, err
		}
		return number, tx.Tx.StartSeason(call.Guild, number, call.Now)
	})
}

// Export packs everything about the player into a file of at most limit bytes,
// or returns store.ErrExportTooLarge. It is slow.
func (c *Core) Export(ctx context.Context, call *Call, limit int64) (export store.Export, data []byte, err error) {
	data, err = Work(ctx, c, call, Long, func(ctx context.Context) (data []byte, err error) {
		long, err := view(ctx, c, call, func(tx tx) (bool, error) { return tx.PlayedMore(call.Player, maxExportedGames, maxExportedMoves) })
		if long || err != nil {
			return nil, cmp.Or(err, store.ErrExportTooLarge)
		}
		// A history that is too long to pack in time is also too large to send.
		if export, data, err = c.store.ExportUpTo(ctx, call.Player, min(limit, maxExport)); errors.Is(err, context.DeadlineExceeded) {
			err = store.ErrExportTooLarge
		}
		return data, err
	})
	return export, data, err
}
