package store

import (
	"context"
	"time"

	"pegmine/internal/terms"
)

// Message is where a game or a round is shown.
type Message struct {
	ID ID
	// Interaction is the one that gave the Handle, and Actor and Language are its player's.
	Interaction, Actor ID
	Language           string
	// Handle lets its holder change the message, so it must not be logged or exported.
	Handle string
}

// oldestAlive is the first interaction whose message or draft still lasts.
func oldestAlive(now time.Time) ID {
	return ID(now.Add(-terms.MessageLife).UnixMilli()-discordEpoch) << idTimeShift
}

// Message reads where a game or a round is shown, or the zero Message. It takes
// the lock of that game or round for the rest of an Update.
func (tx *Tx) Message(subject ID, now time.Time) (m Message, err error) {
	if err := tx.sql.Lock(int64(subject)); err != nil {
		return m, err
	}
	_, err = tx.sql.Get(`SELECT message_id, interaction_id, actor_id, language, handle FROM messages
		WHERE subject_id = $1 AND interaction_id >= $2`, []any{subject, oldestAlive(now)}, &m.ID, &m.Interaction, &m.Actor, &m.Language, &m.Handle)
	return m, err
}

// SaveMessage stores where a game or a round is shown.
func (tx *Tx) SaveMessage(subject ID, m Message) error {
	return tx.exec(`INSERT INTO messages (subject_id, message_id, interaction_id, actor_id, language, handle) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (subject_id) DO UPDATE SET message_id = $2, interaction_id = $3, actor_id = $4, language = $5, handle = $6`,
		subject, m.ID, m.Interaction, m.Actor, m.Language, m.Handle)
}

// DeleteMessage forgets a message, unless it has been replaced.
func (tx *Tx) DeleteMessage(subject ID, m Message) error {
	return tx.exec(`DELETE FROM messages WHERE subject_id = $1 AND interaction_id = $2`, subject, m.Interaction)
}

// Draft is what a player typed into a form that was refused.
type Draft struct{ Form, Typed string }

// Draft reads a player's draft, or the zero Draft.
func (tx *Tx) Draft(player ID, now time.Time) (d Draft, err error) {
	_, err = tx.sql.Get(`SELECT form, typed FROM drafts WHERE player_id = $1 AND interaction_id >= $2`, []any{player, oldestAlive(now)}, &d.Form, &d.Typed)
	return d, err
}

// SaveDraft replaces a player's draft. The zero Draft deletes it.
func (tx *Tx) SaveDraft(player ID, d Draft) error {
	if d == (Draft{}) {
		return tx.exec(`DELETE FROM drafts WHERE player_id = $1`, player)
	}
	return tx.exec(`INSERT INTO drafts (player_id, interaction_id, form, typed) VALUES ($1, $2, $3, $4)
		ON CONFLICT (player_id) DO UPDATE SET interaction_id = $2, form = $3, typed = $4`, player, tx.interaction, storable(d.Form), storable(d.Typed))
}

// expire deletes the messages, drafts and marks that no longer last, a few at a
// time. An idle bot writes nothing.
func (s *Store) expire(ctx context.Context) error {
	oldest := oldestAlive(time.Now())
	for _, table := range []string{"messages", "drafts"} {
		for {
			var last ID
			err := s.View(ctx, func(tx *Tx) (err error) {
				last, err = tx.findID(`SELECT MAX(interaction_id) FROM (SELECT interaction_id FROM `+table+`
					WHERE interaction_id < $1 ORDER BY interaction_id LIMIT $2) oldest`, oldest, stepRows)
				return err
			})
			if err == nil && last != 0 {
				err = s.Update(ctx, 0, 0, func(tx *Tx) error {
					return tx.exec(`DELETE FROM `+table+` WHERE interaction_id BETWEEN 0 AND $1`, last)
				})
			}
			if err != nil {
				return err
			}
			if last == 0 {
				break
			}
		}
	}
	return s.expireMarks(ctx, time.Now())
}
