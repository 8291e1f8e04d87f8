package store

import (
	"time"

	"pegmine/engine"
)

// latestLookedAt is how far back a channel's boards, and a player's challenges
// and results, are searched.
const latestLookedAt = 25

// SharedBoard is a co-op game as one player stands with it.
type SharedBoard struct {
	ID ID
	Board
	Status engine.Status
	// TouchedBy is the player's last interaction with it, or 0.
	TouchedBy ID
}

// SharedBoards lists a channel's latest co-op games of a kind, newest first.
func (tx *Tx) SharedBoards(channel ID, kind engine.Kind, player ID) ([]SharedBoard, error) {
	return list(tx, `SELECT id, kind, level, no_guess, status,
		(SELECT s.touched_by FROM seats s WHERE s.game_id = g.id AND s.player_id = $3 AND `+kept("$3", "s.game_id")+`)
		FROM games g WHERE channel_id = $1 AND channel_id <> 0 AND kind = $2 AND mode = $4 AND (`+ownerKept+` OR `+shared+`)
		ORDER BY id DESC LIMIT $5`, []any{channel, kind, player, Coop, latestLookedAt},
		func(b *SharedBoard) []any {
			return []any{&b.ID, &b.Kind, &b.Level, &b.NoGuess, &b.Status, &b.TouchedBy}
		})
}

// ChannelRounds lists those of a player's latest challenges, given or got, that
// are in a channel and have not been closed, newest first.
func (tx *Tx) ChannelRounds(channel, player ID) ([]ID, error) {
	latest := func(role string) string {
		return `SELECT id FROM (SELECT id, channel_id, state FROM rounds WHERE ` + role + ` = $2 ORDER BY id DESC LIMIT $3) newest
			WHERE channel_id = $1 AND channel_id <> 0 AND state = 'open' AND ` + kept("$2", "id")
	}
	return tx.listIDs(latest("host_id")+` UNION ALL `+latest("invited_id")+` ORDER BY 1 DESC`, channel, player, latestLookedAt)
}

// LastFinish is when a player last finished a game of their own, of a kind, or 0.
func (tx *Tx) LastFinish(player ID, kind engine.Kind) (at Millis, err error) {
	_, err = tx.sql.Get(`SELECT MAX(finished_at) FROM (SELECT kind, class, finished_at FROM results
		WHERE player_id = $1 AND `+kept("$1", "game_id")+` ORDER BY game_id DESC LIMIT $2) newest WHERE kind = $3 AND class <> $4`,
		[]any{player, latestLookedAt, kind, Together}, &at)
	return at, err
}

// MarkShared notes that a finished game's result is posted in a channel. It
// reports false if that was already done there within the given time.
func (tx *Tx) MarkShared(game, channel ID, within time.Duration) (bool, error) {
	marked, err := tx.sql.Exec(`UPDATE games SET channel_id = $2, touched_by = $3
		WHERE id = $1 AND (channel_id = 0 OR channel_id <> $2 OR touched_by < $4)`,
		game, channel, tx.interaction, tx.interaction-ID(within.Milliseconds())<<idTimeShift)
	return marked > 0, err
}
