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

// stillOpen is the SQL condition that somebody may yet begin the round r.
func stillOpen(now string, oldest string) string {
	return `CASE WHEN r.day <> 0 THEN r.day >= ` + oldest + ` ELSE r.state = 'open' AND (r.ends_at = 0 OR r.ends_at > ` + now + `) END`
}

// leaveMarks keeps a player's strikes, and their tries at open rounds, from going with their data.
func (tx *Tx) leaveMarks(player ID, now time.Time) error {
	type place struct{ guild, round ID }
	places, err := list(tx, fmt.Sprintf(`SELECT guild_id, 0 FROM strikes WHERE player_id = $1 UNION ALL
		SELECT 0, r.id FROM games g JOIN rounds r ON r.id = g.round_id WHERE g.player_id = $1 AND g.mode <> '%s' AND r.host_id <> $1 AND %s`,
		Solo, stillOpen("$2", "$3")), []any{player, MillisOf(now), oldestOpen(now)}, func(p *place) []any { return []any{&p.guild, &p.round} })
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

// LiftMark undoes the strike of a player who has deleted their data, given by its
// Strike.Mark, and reports whether there was one.
func (tx *Tx) LiftMark(guild, mark ID) (bool, error) {
	lifted, err := tx.sql.Exec(`DELETE FROM marks WHERE guild_id = $1 AND round_id = 0 AND digest = $2`, guild, mark)
	return lifted > 0, err
}

// liftMarkOf is LiftMark by the player's id.
func (tx *Tx) liftMarkOf(guild, player ID) (bool, error) {
	digest, err := tx.digest(player)
	if digest == 0 {
		return false, err
	}
	return tx.LiftMark(guild, digest)
}

// expireMarks deletes the marks of rounds that have closed.
func (s *Store) expireMarks(ctx context.Context, now time.Time) error {
	closed := `FROM marks WHERE guild_id = 0 AND NOT EXISTS (SELECT 1 FROM rounds r WHERE r.id = round_id AND ` + stillOpen("$1", "$2") + `)`
	var found ID
	err := s.View(ctx, func(tx *Tx) (err error) {
		found, err = tx.findID(`SELECT digest `+closed+` LIMIT 1`, MillisOf(now), oldestOpen(now))
		return err
	})
	if err != nil || found == 0 {
		return err
	}
	return s.Update(ctx, 0, 0, func(tx *Tx) error { return tx.exec(`DELETE `+closed, MillisOf(now), oldestOpen(now)) })
}
