package store

import "time"

// Season is the stretch since a server last emptied its leaderboards.
type Season struct {
	// Number counts from 1.
	Number int
	// Since is 0 for the first.
	Since Millis
}

// Season reads a server's current season.
func (tx *Tx) Season(guild ID) (Season, error) {
	s := Season{Number: 1}
	_, err := tx.sql.Get(`SELECT number, since FROM seasons WHERE guild_id = $1`, []any{guild}, &s.Number, &s.Since)
	return s, err
}

// StartSeason empties a server's leaderboards, unless the season with that
// number has begun already. Results and personal statistics stay.
func (tx *Tx) StartSeason(guild ID, number int, now time.Time) error {
	if number <= 1 {
		return nil
	}
	return tx.exec(`INSERT INTO seasons (guild_id, number, since) VALUES ($1, $2, $3)
		ON CONFLICT (guild_id) DO UPDATE SET number = $2, since = $3 WHERE seasons.number < $2`, guild, number, MillisOf(now))
}

// listing reads a server's season, and whether its leaderboards take the player.
func (tx *Tx) listing(guild, player ID) (season Season, listed bool, err error) {
	err = tx.get(`SELECT COALESCE(number, 1), since, NOT EXISTS (SELECT 1 FROM players WHERE id = $2 AND hidden)
		AND NOT EXISTS (SELECT 1 FROM strikes WHERE guild_id = $1 AND player_id = $2)
		FROM (SELECT 1) one LEFT JOIN seasons ON guild_id = $1`, []any{guild, player}, &season.Number, &season.Since, &listed)
	return season, listed, err
}

// StrikePlayer takes a player off a server's leaderboards, or puts them back.
// It returns ErrNotFound for somebody who has never played there.
func (tx *Tx) StrikePlayer(guild, player ID, struck bool) error {
	if err := tx.lockRecords(player); err != nil {
		return err
	}
	var name string
	if err := tx.get(`SELECT name FROM names WHERE player_id = $1 AND guild_id = $2 AND guild_id <> 0`, []any{player, guild}, &name); err != nil {
		return err
	}
	query := `DELETE FROM strikes WHERE guild_id = $1 AND player_id = $2`
	if struck {
		query = `INSERT INTO strikes (guild_id, player_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`
	}
	if err := tx.exec(query, guild, player); err != nil {
		return err
	}
	return tx.recount(guild, player)
}

// StrikeResult takes one result off its server's leaderboards, or puts it back.
// It returns ErrNotFound for a result of another server.
func (tx *Tx) StrikeResult(guild, player, game ID, struck bool) error {
	if err := tx.lockRecords(player); err != nil {
		return err
	}
	where := ` WHERE guild_id = $1 AND guild_id <> 0 AND player_id = $2 AND game_id = $3 AND ` + kept("$2", "game_id")
	if err := tx.get(`SELECT game_id FROM results`+where, []any{guild, player, game}, &game); err != nil {
		return err
	}
	if err := tx.exec(`UPDATE results SET struck = $4`+where, guild, player, game, struck); err != nil {
		return err
	}
	return tx.recount(guild, player)
}

// Strike is a struck result, or a struck player if Result.Game is 0.
type Strike struct {
	Member
	Result Result
}

// Strikes lists a server's struck players, and then its struck results, newest first.
func (tx *Tx) Strikes(guild ID) ([]Strike, error) {
	players, err := list(tx, `SELECT player_id, `+nameInServer+` FROM strikes t WHERE guild_id = $1 ORDER BY player_id`,
		[]any{guild}, func(s *Strike) []any { return memberFields(&s.Member) })
	if err != nil {
		return nil, err
	}
	results, err := list(tx, `SELECT player_id, `+nameInServer+`, `+resultColumns+` FROM results t
		WHERE guild_id = $1 AND struck AND `+kept("t.player_id", "game_id")+` ORDER BY game_id DESC, player_id`, []any{guild},
		func(s *Strike) []any { return append(memberFields(&s.Member), resultFields(&s.Result)...) })
	return append(players, results...), err
}
