package store

import (
	"errors"
	"time"

	"pegmine/internal/terms"
)

// Task is one row of the outbox. A server has one at most for a chore and a subject.
type Task struct {
	Guild   ID
	Chore   terms.Chore
	Subject ID
	// Tries counts the times that it has been taken. Past the first, it may have been done already.
	Tries   int
	version int
}

const ofTask = `guild_id = $1 AND chore = $2 AND subject_id = $3`

func (t Task) args(more ...any) []any { return append([]any{t.Guild, t.Chore, t.Subject}, more...) }

// Schedule makes a task due at a time, unless it is due sooner. If it is being
// done just now, it will be done once more.
func (tx *Tx) Schedule(t Task, due time.Time) error {
	return tx.exec(`INSERT INTO outbox (guild_id, chore, subject_id, due_at) VALUES ($1, $2, $3, $4)`+orSooner, t.args(MillisOf(due))...)
}

const orSooner = ` ON CONFLICT (guild_id, chore, subject_id) DO UPDATE SET version = outbox.version + 1,
	due_at = CASE WHEN outbox.due_at < excluded.due_at THEN outbox.due_at ELSE excluded.due_at END`

// redrawCards is for the tournaments that have yet to end in some servers. guilds is SQL for them, with id as $1.
func (tx *Tx) redrawCards(guilds string, id ID) error {
	return tx.exec(`INSERT INTO outbox (guild_id, chore, subject_id, due_at) SELECT guild_id, $2, subject_id, CAST($3 AS BIGINT)
		FROM outbox WHERE guild_id IN (`+guilds+`) AND chore = $4`+orSooner, id, terms.EditCard, MillisOf(tx.interaction.Time().Add(terms.CardPause)), terms.PodiumPost)
}

// Unschedule forgets a task.
func (tx *Tx) Unschedule(t Task) error {
	return tx.exec(`DELETE FROM outbox WHERE `+ofTask, t.args()...)
}

const (
	roleTask = `chore = '` + string(terms.MoveRole) + `' AND guild_id `
	roleDue  = `UPDATE outbox SET due_at = 1, version = version + 1 WHERE ` + roleTask
)

// recrown makes a server's champion's role be looked at again.
func (tx *Tx) recrown(guild ID) error { return tx.exec(roleDue+`= $1`, guild) }

// dethrone has a player's roles taken back. Where the bot has stopped trying, it forgets their id at once.
func (tx *Tx) dethrone(player ID) error {
	const holder = `champion_id = $1 AND champion_id <> 0`
	return tx.execAll(player, roleDue+`IN (SELECT guild_id FROM servers WHERE `+holder+`)`,
		`UPDATE servers SET champion_id = 0 WHERE `+holder+` AND NOT EXISTS (SELECT 1 FROM outbox WHERE `+roleTask+`= servers.guild_id)`)
}

// DueTasks lists some tasks that are due and that nobody has taken, the longest due
// first. With a lease above 0 it takes them, and keeps them from everybody else for so long.
func (tx *Tx) DueTasks(now time.Time, limit int, lease time.Duration) ([]Task, error) {
	due, err := list(tx, `SELECT guild_id, chore, subject_id, tries + 1, version FROM outbox WHERE due_at <= $1 AND leased_until <= $1 ORDER BY due_at LIMIT $2`,
		[]any{MillisOf(now), limit}, func(t *Task) []any { return []any{&t.Guild, &t.Chore, &t.Subject, &t.Tries, &t.version} })
	if lease == 0 {
		return due, err
	}
	for _, t := range due {
		err = errors.Join(err, tx.exec(`UPDATE outbox SET leased_until = $4, tries = $5 WHERE `+ofTask, t.args(MillisOf(now.Add(lease)), t.Tries)...))
	}
	return due, err
}

// FinishTask ends a lease. The task is next due at a time, or never if that is zero. If it
// was asked for again meanwhile, it is due at again instead.
func (tx *Tx) FinishTask(t Task, next, again time.Time) (err error) {
	if next.IsZero() {
		err = tx.exec(`DELETE FROM outbox WHERE `+ofTask+` AND version = $4`, t.args(t.version)...)
	}
	return errors.Join(err, tx.exec(`UPDATE outbox SET leased_until = 0, tries = 0, due_at = CASE version WHEN $4 THEN CAST($5 AS BIGINT) ELSE $6 END WHERE `+ofTask,
		t.args(t.version, MillisOf(next), MillisOf(again))...))
}
