package store

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"time"
)

// digest is the keyed hash under which a player's marks are kept, or 0 while no
// mark has ever been made.
func (tx *Tx) digest(player ID) (ID, error) {
	var key []byte
	if found, err := tx.sql.Get(`SELECT secret FROM mark_key WHERE id = 1`, nil, &key); !found {
		return 0, err
	}
	hash := hmac.New(sha256.New, key)
	hash.Write(binary.BigEndian.AppendUint64(nil, uint64(player)))
	return ID(binary.BigEndian.Uint64(hash.Sum(nil))>>1 | 1), nil
}

// stillOpen is the SQL condition that a game of the round r can yet count. Its two
// parameters, from the first on, take the values of openAt.
func stillOpen(first int) string {
	return fmt.Sprintf(`CASE WHEN r.day <> 0 THEN r.day >= $%d ELSE r.state = 'open' AND (r.ends_at = 0 OR r.ends_at > $%d) END`, first, first+1)
}

func openAt(now time.Time, before ...any) []any {
	return append(before, oldestOpen(now), MillisOf(now))
}

// markTries keeps a player's tries at open rounds from going with their data.
func (tx *Tx) markTries(player ID, now time.Time) error {
	return tx.leaveMarks(player, `SELECT 0, r.id FROM games g JOIN rounds r ON r.id = g.round_id
		WHERE g.player_id = $1 AND g.mode <> '`+string(Solo)+`' AND r.host_id <> $1 AND `+stillOpen(2), openAt(now, player)...)
}

// markStrikes keeps a player's strikes from going with their data. The caller has locked their records.
func (tx *Tx) markStrikes(player ID) error {
	// Their wins must not stay behind unnamed once the strike has no id.
	return errors.Join(tx.leaveMarks(player, `SELECT guild_id, 0 FROM strikes WHERE player_id = $1`, player),
		tx.exec(`UPDATE results SET struck = TRUE WHERE player_id = $1 AND round_id <> 0
		AND guild_id IN (SELECT guild_id FROM strikes WHERE player_id = $1) AND EXISTS (SELECT 1 FROM strikes WHERE player_id = $1)`, player))
}

// leaveMarks marks a player at each server and round that a query selects.
func (tx *Tx) leaveMarks(player ID, query string, args ...any) error {
	type place struct{ guild, round ID }
	places, err := list(tx, query, args, func(p *place) []any { return []any{&p.guild, &p.round} })
	if err != nil || len(places) == 0 {
		return err
	}
	if err := tx.exec(`INSERT INTO mark_key (id, secret) VALUES (1, $1) ON CONFLICT DO NOTHING`, []byte(rand.Text())); err != nil {
		return err
	}
	digest, err := tx.digest(player)
	for _, p := range places {
		err = errors.Join(err, tx.exec(`INSERT INTO marks (guild_id, round_id, digest) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, p.guild, p.round, digest))
	}
	return err
}

// Tried reports whether a player had their try at a round before they deleted their data.
func (tx *Tx) Tried(round, player ID) (bool, error) {
	digest, err := tx.digest(player)
	if digest == 0 {
		return false, err
	}
	found, err := tx.findID(`SELECT digest FROM marks WHERE guild_id = 0 AND round_id = $1 AND digest = $2`, round, digest)
	return found != 0, err
}

// liftMark undoes the strike of a player who has deleted their data, given by its
// Strike.Mark, and reports whether there was one.
func (tx *Tx) liftMark(guild, mark ID) (bool, error) {
	lifted, err := tx.sql.Exec(`DELETE FROM marks WHERE guild_id = $1 AND round_id = 0 AND digest = $2`, guild, mark)
	return lifted > 0, err
}

// liftMarkOf is liftMark by the player's id.
func (tx *Tx) liftMarkOf(guild, player ID) (bool, error) {
	digest, err := tx.digest(player)
	if digest == 0 {
		return false, err
	}
	return tx.liftMark(guild, digest)
}

// expireMarks deletes the marks of rounds that have closed.
func (s *Store) expireMarks(ctx context.Context, now time.Time) error {
	closed := `FROM marks WHERE guild_id = 0 AND NOT EXISTS (SELECT 1 FROM rounds r WHERE r.id = round_id AND ` + stillOpen(1) + `)`
	var found ID
	err := s.View(ctx, func(tx *Tx) (err error) {
		found, err = tx.findID(`SELECT digest `+closed+` LIMIT 1`, openAt(now)...)
		return err
	})
	if err != nil || found == 0 {
		return err
	}
	return s.Update(ctx, 0, 0, func(tx *Tx) error { return tx.exec(`DELETE `+closed, openAt(now)...) })
}
