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
