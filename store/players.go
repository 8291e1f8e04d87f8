package store

import (
	"errors"
	"strings"

	"pegmine/internal/terms"
)

// Settings are a player's choices. An empty string is the default.
type Settings struct {
	Language, Pegs, Clues, Board string
	// Private makes new games visible to the player alone.
	Private bool
	// Hidden keeps the player off leaderboards and out of other people's statistics.
	Hidden bool
}

// Profile is what is known of a player in one server.
type Profile struct {
	Settings
	// Name is the name under which they last played there.
	Name string
	// Venue is the one channel in which the server wants games to be public, or 0 for all.
	// One that has been deleted binds nobody.
	Venue ID
}

// Profile reads a player's settings, and their name in a server. A stranger has
// the zero Profile.
func (tx *Tx) Profile(player, guild ID) (Profile, error) {
	var p Profile
	err := tx.get(`SELECT language, pegs, clues, board, private, hidden, name,
		(SELECT channel_id FROM servers s WHERE s.guild_id = $2 AND confined AND post_problem <> '`+string(terms.ChannelGone)+`') FROM (SELECT 1) one
		LEFT JOIN players ON id = $1 LEFT JOIN names ON player_id = $1 AND guild_id = $2`,
		[]any{player, guild}, &p.Language, &p.Pegs, &p.Clues, &p.Board, &p.Private, &p.Hidden, &p.Name, &p.Venue)
	return p, err
}

// SaveSettings stores a player's settings, and takes them off or puts them back
// on the leaderboards if Hidden changed.
func (tx *Tx) SaveSettings(player ID, s Settings) error {
	before, err := tx.Profile(player, 0)
	if err != nil {
		return err
	}
	err = tx.exec(`INSERT INTO players (id, language, pegs, clues, board, private, hidden)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (id) DO UPDATE
		SET language = $2, pegs = $3, clues = $4, board = $5, private = $6, hidden = $7`,
		player, s.Language, s.Pegs, s.Clues, s.Board, s.Private, s.Hidden)
	if err != nil || before.Hidden == s.Hidden {
		return err
	}
	// Somebody else's press may be recording the player's first result in a server.
	if err := tx.lockRecords(player); err != nil {
		return err
	}
	if s.Hidden {
		if err := errors.Join(tx.redrawCards(competingIn, player), tx.dethrone(player)); err != nil {
			return err
		}
		return tx.execAll(player,
			`DELETE FROM tallies WHERE player_id = $1 AND guild_id > 0`,
			`DELETE FROM totals WHERE player_id = $1`,
			`UPDATE entries SET listed = FALSE WHERE player_id = $1`)
	}
	return tx.recountAll(player)
}

// SaveName stores the name under which a player plays in a server.
func (tx *Tx) SaveName(player, guild ID, name string) error {
	return tx.exec(`INSERT INTO names (player_id, guild_id, name) VALUES ($1, $2, $3)
		ON CONFLICT (player_id, guild_id) DO UPDATE SET name = $3`, player, guild, storable(name))
}

// storable drops what PostgreSQL refuses in text, which would cost the player their move.
func storable(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "")
}

// Member is a player with their name in one server.
type Member struct {
	Player ID
	Name   string
}

// nameInServer is the name of the player of the row t in the server $1, or NULL.
const nameInServer = `(SELECT name FROM names n WHERE n.player_id = t.player_id AND n.guild_id = $1)`

func memberFields(m *Member) []any { return []any{&m.Player, &m.Name} }

// Members lists those who have played in a server, less the hidden ones.
func (tx *Tx) Members(guild ID) ([]Member, error) {
	return list(tx, `SELECT player_id, name FROM names n WHERE guild_id = $1 AND guild_id <> 0
		AND NOT EXISTS (SELECT 1 FROM players WHERE id = n.player_id AND hidden)
		ORDER BY player_id`, []any{guild}, memberFields)
}
