package store

import (
	"errors"

	"pegmine/engine"
)

// SurplusGame is the first of a player's running games, other than their free one,
// that comes after those to keep, or 0. The played ones are kept first, as a round's
// is from its start, and then the ones touched or begun last.
func (tx *Tx) SurplusGame(player ID, kind engine.Kind, keep int) (ID, error) {
	return tx.findID(`SELECT id FROM games WHERE player_id = $1 AND kind = $2 AND status = 1 AND mode <> $3 AND `+kept("$1", "id + 0")+`
		ORDER BY (moves > 0 OR round_id <> 0) DESC, CASE WHEN touched_by > id THEN touched_by ELSE id END DESC, id + 0 DESC LIMIT 1 OFFSET $4`, player, kind, Solo, keep)
}

// TrimRounds deletes the rounds that a host began and nobody entered, but for the
// newest to keep. It looks no further back than four times that many.
func (tx *Tx) TrimRounds(host ID, keep int) error {
	const unentered = `NOT EXISTS (SELECT 1 FROM games g WHERE g.round_id = r.id AND g.round_id <> 0)
		AND NOT EXISTS (SELECT 1 FROM unnamed_wins u WHERE u.round_id = r.id)`
	surplus, err := tx.listIDs(`SELECT id FROM (SELECT id FROM rounds WHERE host_id = $1 ORDER BY id DESC LIMIT $2) r
		WHERE `+unentered+` ORDER BY id DESC LIMIT $2 OFFSET $3`, host, 4*keep, keep)
	for _, id := range surplus {
		// The lock waits for a player who is entering just now.
		err = errors.Join(err, tx.sql.Lock(int64(id)), tx.exec(`DELETE FROM rounds AS r WHERE id = $1 AND `+unentered, id))
	}
	return err
}

// PlayedMore reports whether a player has more than so many games, or more than so
// many moves in them. It reads no further than it needs to.
func (tx *Tx) PlayedMore(player ID, games, moves int) (more bool, err error) {
	err = tx.get(`SELECT COUNT(*) > $2 OR COALESCE(SUM(moves), 0) > $3 FROM
		(SELECT moves FROM games WHERE player_id = $1 AND `+kept("$1", "id + 0")+` LIMIT $2 + 1) recent`, []any{player, games, moves}, &more)
	return more, err
}
