package store

import (
	"errors"
	"time"

	"pegmine/internal/terms"
)

// Server is what a server's managers have set, and how the bot has fared with it.
type Server struct {
	Guild ID
	// Channel is for the bot's posts, and Confined makes games in any other private.
	Channel  ID
	Language string
	Confined bool
	// PostedDay is the date of the last daily post. PlayedAt is about when a game last began.
	PostedDay   Day
	PlayedAt    Millis
	PostProblem terms.Problem
	// Role is the champion's. Champion is who was last given a role, and Given which.
	Role, Champion, Given ID
	RoleProblem           terms.Problem
}

const serverColumns = `channel_id, language, confined, posted_day, played_at, post_problem, role_id, champion_id, given_id, role_problem`

// Server reads a server's settings, which stay locked for the rest of an Update.
func (tx *Tx) Server(guild ID) (Server, error) {
	s := Server{Guild: guild}
	if err := tx.sql.Lock(int64(guild)); err != nil {
		return s, err
	}
	_, err := tx.sql.Get(`SELECT `+serverColumns+` FROM servers WHERE guild_id = $1`, []any{guild},
		&s.Channel, &s.Language, &s.Confined, &s.PostedDay, &s.PlayedAt, &s.PostProblem, &s.Role, &s.Champion, &s.Given, &s.RoleProblem)
	return s, err
}

// SaveServer stores what Server has read in the same Update.
func (tx *Tx) SaveServer(s Server) error {
	const values = `$2, $3, $4, $5, $6, $7, $8, $9, $10, $11`
	return tx.exec(`INSERT INTO servers (guild_id, `+serverColumns+`) VALUES ($1, `+values+`)
		ON CONFLICT (guild_id) DO UPDATE SET (`+serverColumns+`) = (`+values+`)`,
		s.Guild, s.Channel, s.Language, s.Confined, s.PostedDay, s.PlayedAt, s.PostProblem, s.Role, s.Champion, s.Given, s.RoleProblem)
}

// NotePlay notes that a game has begun in a server, which starts its daily posts
// again if they have stopped for want of players. It writes once an hour at most.
func (tx *Tx) NotePlay(guild ID, now time.Time) error {
	stale, err := tx.findID(`SELECT guild_id FROM servers WHERE guild_id = $1 AND channel_id <> 0 AND post_problem = '' AND played_at < $2`,
		guild, MillisOf(now.Add(-time.Hour)))
	if stale == 0 {
		return err
	}
	err = errors.Join(tx.sql.Lock(int64(guild)), tx.exec(`UPDATE servers SET played_at = $2 WHERE guild_id = $1`, guild, MillisOf(now)))
	if err != nil {
		return err
	}
	calendar, err := tx.Calendar(guild)
	return errors.Join(err, tx.Schedule(Task{Guild: guild, Chore: terms.DayPost}, calendar.End(calendar.Day(now))))
}
