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
// or refuses with ExportTooLarge. It is slow.
func (c *Core) Export(ctx context.Context, call *Call, limit int64) (export store.Export, data []byte, err error) {
	data, err = Work(ctx, c, call, Long, func(ctx context.Context) ([]byte, error) {
		long, err := view(ctx, c, call, func(tx tx) (bool, error) { return tx.PlayedMore(call.Player, maxExportedGames, maxExportedMoves) })
		if long || err != nil {
			return nil, cmp.Or[error](err, ExportTooLarge)
		}
		file := &cappedBuffer{limit: min(limit, maxExport)}
		// A history that is too long to pack in time is also too large to send.
		if export, err = c.store.WriteExport(ctx, file, call.Player, file.limit); errors.Is(err, context.DeadlineExceeded) {
			err = ExportTooLarge
		}
		return file.data, err
	})
	return export, data, err
}

type cappedBuffer struct {
	data  []byte
	limit int64
}

func (b *cappedBuffer) Write(data []byte) (int, error) {
	if int64(len(b.data)+len(data)) > b.limit {
		return 0, ExportTooLarge
	}
	b.data = append(b.data, data...)
	return len(data), nil
}
