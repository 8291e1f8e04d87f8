package app

import (
	"context"

	"pegmine/internal/discord"
	"pegmine/internal/tile"
	"pegmine/internal/trial"
)

// CheckChannel posts one of every kind of screen to a channel, and writes to Out
// what Discord refused. It does not touch Config's database.
func CheckChannel(ctx context.Context, options Options, channel trial.Channel, keep bool, progress func(step string, done, total int64)) error {
	o := options.withDefaults()
	client, err := o.client()
	if err != nil {
		return err
	}
	defer client.Close()
	application, err := client.Application(ctx)
	if err != nil {
		return err
	}
	t := trial.Options{Client: client, AppID: application.ID, Channel: channel, Keep: keep, Out: o.Out, Progress: progress}
	if !o.Config.NoTiles {
		t.Tiles = tileSets()
	}
	return trial.Run(ctx, t)
}

// tileSets has each game's tiles, as emoji to upload.
func tileSets() (sets [][]discord.Emoji) {
	for _, game := range tile.Games() {
		set := make([]discord.Emoji, len(game))
		for i, t := range game {
			set[i] = discord.Emoji{Name: string(t.Name), PNG: t.PNG}
		}
		sets = append(sets, set)
	}
	return sets
}
