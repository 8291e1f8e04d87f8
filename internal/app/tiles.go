package app

import (
	"context"

	"pegmine/internal/discord"
	"pegmine/internal/tile"
)

// uploadTiles works in the background until stop is called. ready gets the ids
// by name whenever a game's tiles are all there.
func (a *app) uploadTiles(ctx context.Context, application discord.Application, ready func(ids map[string]string)) (stop func()) {
	if a.Config.NoTiles {
		return func() {}
	}
	return background(ctx, func(ctx context.Context) {
		err := a.discord.UploadEmoji(ctx, application.ID, tileSets(), func(ids map[string]string) {
			ready(ids)
			have := tile.NewSet(ids)
			a.Log.Info("tiles are ready", "codebreaker", have.HasPegs(), "minesweeper", have.HasCells())
		})
		if unlessStopped(ctx, err) != nil {
			a.Log.Info("tiles are not available, so boards that lack them are drawn in Unicode", "cause", err)
		}
	})
}
