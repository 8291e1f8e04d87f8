package store

import (
	"context"
	"errors"
	"time"
)

// kept is the SQL condition that a player's game or round outlives any deletion
// of theirs that is under way. Every query that reads a player's games, seats,
// results or rounds needs it. A column given as the player must name its table.
func kept(player, id string) string {
	return id + ` > COALESCE((SELECT e.last_id FROM erasures e WHERE e.player_id = ` + player + `), 0)`
}

// erasedTallies is SQL for the last_at up to which a player's own tallies count
// as gone. They have one for each custom board, so there may be any number.
func erasedTallies(player string) string {
	return `COALESCE((SELECT e.last_at FROM erasures e WHERE e.player_id = ` + player + `), 0)`
}

// ownTallies selects the tallies that are the statistics of the player $1.
var ownTallies = `tallies WHERE player_id = $1 AND guild_id = 0 AND last_at > ` + erasedTallies("$1")

// Holds reports whether anything about a player is stored, even if it is being deleted.
func (s *Store) Holds(ctx context.Context, player ID) (holds bool, err error) {
	query := `SELECT EXISTS (SELECT 1 FROM players WHERE id = $1) OR EXISTS (SELECT 1 FROM messages WHERE actor_id = $1)
		OR EXISTS (SELECT 1 FROM rounds WHERE host_id = $1) OR EXISTS (SELECT 1 FROM rounds WHERE invited_id = $1)
		OR EXISTS (SELECT 1 FROM servers WHERE champion_id = $1 AND champion_id <> 0)`
	for _, table := range []string{"names", "games", "seats", "results", "tallies", "achievements", "strikes", "drafts", "erasures", "entries", "totals"} {
		query += ` OR EXISTS (SELECT 1 FROM ` + table + ` WHERE player_id = $1)`
	}
	err = s.View(ctx, func(tx *Tx) error {
		digest, err := tx.digest(player)
		return errors.Join(err, tx.get(query+` OR EXISTS (SELECT 1 FROM marks WHERE digest = $2)`, []any{player, digest}, &holds))
	})
	return holds, err
}

// Erase deletes everything about a player, for an operator who was asked to, and
// waits until the last row is gone. It leaves no mark.
func (s *Store) Erase(ctx context.Context, player ID) error {
	err := s.Update(ctx, 0, player, func(tx *Tx) error {
		if err := tx.Erase(player); err != nil {
			return err
		}
		digest, err := tx.digest(player)
		return errors.Join(err, tx.exec(`DELETE FROM marks WHERE digest = $1`, digest),
			tx.exec(`UPDATE servers SET champion_id = 0 WHERE champion_id = $1 AND champion_id <> 0`, player))
	})
	if err != nil {
		return err
	}
	for {
		if done, err := s.eraseSome(ctx, player); done || err != nil {
			return err
		}
	}
}

// Erase deletes everything about a player. Games that others share go on without
// a trace of them, and the challenges that they gave or got are closed. Only marks
// stay, so that it lifts no strike and gives no second try.
//
// Nothing of theirs can be read once the transaction commits, and they can play
// again. It removes only the start of a long history. The open Store removes the
// rest in the background, or the next one to be opened does.
func (tx *Tx) Erase(player ID) error {
	if player == 0 {
		return ErrNotFound
	}
	tx.erased = true
	now := time.Now()
	if tx.interaction != 0 {
		now = tx.interaction.Time()
	}
	if err := tx.markTries(player, now); err != nil {
		return err
	}
	// The limit is their newest id and not the time, so that no clock can put a
	// later game below it. The + 0 keeps PostgreSQL to the player's own rows.
	err := tx.exec(`INSERT INTO erasures (player_id, last_at, last_id, asked_at) VALUES ($1, 0, (SELECT COALESCE(MAX(id), 0) FROM (
		SELECT MAX(id + 0) AS id FROM games WHERE player_id = $1
		UNION ALL SELECT MAX(game_id + 0) FROM seats WHERE player_id = $1
		UNION ALL SELECT MAX(game_id) FROM results WHERE player_id = $1
		UNION ALL SELECT MAX(id + 0) FROM rounds WHERE host_id = $1
		UNION ALL SELECT MAX(id + 0) FROM rounds WHERE invited_id = $1) newest), $2)
		ON CONFLICT (player_id) DO UPDATE SET last_id = excluded.last_id`, player, MillisOf(now))
	if err != nil {
		return err
	}
	done, err := tx.eraseStep(player)
	if err != nil {
		return err
	}
	// The lock waits for a strike that is being made.
	if err := errors.Join(tx.lockRecords(player), tx.markStrikes(player), tx.redrawCards(competingIn, player), tx.dethrone(player)); err != nil {
		return err
	}
	// A history that is gone in one step has few tallies.
	own := `DELETE FROM tallies WHERE player_id = $1 AND guild_id = 0`
	if !done {
		own = `UPDATE erasures SET last_at = (SELECT COALESCE(MAX(t.last_at), 0) FROM tallies t
			WHERE t.player_id = $1 AND guild_id = 0) WHERE player_id = $1`
	}
	return tx.execAll(player, own,
		`DELETE FROM tallies WHERE player_id = $1 AND guild_id > 0`,
		`DELETE FROM totals WHERE player_id = $1`,
		`DELETE FROM entries WHERE player_id = $1`,
		`DELETE FROM achievements WHERE player_id = $1`,
		`DELETE FROM strikes WHERE player_id = $1`,
		`DELETE FROM messages WHERE actor_id = $1`,
		`DELETE FROM drafts WHERE player_id = $1`,
		`DELETE FROM names WHERE player_id = $1`,
		`DELETE FROM players WHERE id = $1`)
}
