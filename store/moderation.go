package store

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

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

// listing is how a server's leaderboards stand to a player.
type listing struct {
	season   Season
	calendar Calendar
	// listed says that they take the player.
	listed bool
}

// listing also gives a player who has come back after a deletion their strike again. With
// player 0 it only reads.
func (tx *Tx) listing(guild, player ID) (in listing, err error) {
	var marked bool
	err = tx.get(`SELECT COALESCE(number, 1), since, zone, held_day, held_until, NOT EXISTS (SELECT 1 FROM players WHERE id = $2 AND hidden)
		AND NOT EXISTS (SELECT 1 FROM strikes WHERE guild_id = $1 AND player_id = $2), EXISTS (SELECT 1 FROM marks WHERE guild_id = $1)
		FROM (SELECT 1) one LEFT JOIN seasons ON seasons.guild_id = $1 LEFT JOIN servers ON servers.guild_id = $1`, []any{guild, player},
		&in.season.Number, &in.season.Since, &in.calendar.Zone, &in.calendar.held, &in.calendar.until, &in.listed, &marked)
	if err != nil || !marked || player == 0 {
		return in, err
	}
	if struck, err := tx.liftMarkOf(guild, player); !struck {
		return in, err
	}
	in.listed = false
	return in, tx.exec(addStrike, guild, player)
}

const addStrike = `INSERT INTO strikes (guild_id, player_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`

// Unstrike puts a result back, or the player if game is 0. A player who has deleted their data
// is player 0, with their Strike.Mark for the game. It reports whether there was such a
// strike, and whether the server's tables now show what was struck.
func (tx *Tx) Unstrike(guild, player, game ID) (lifted, shown bool, err error) {
	if player == 0 {
		lifted, err = tx.liftMark(guild, game)
		return lifted, false, err
	}
	if game == 0 {
		lifted, err = tx.unstrikePlayer(guild, player)
	} else {
		lifted, err = tx.unstrikeResult(guild, player, game)
	}
	if err != nil {
		return false, false, err
	}
	in, err := tx.listing(guild, player)
	if err != nil || !in.listed || game == 0 {
		return lifted, in.listed, err
	}
	err = tx.get(`SELECT EXISTS (SELECT 1 FROM results WHERE player_id = $1 AND game_id = $2 AND (season = $3 OR class = $4))`,
		[]any{player, game, in.season.Number, Shared}, &shown)
	return lifted, shown, err
}

func (tx *Tx) unstrikePlayer(guild, player ID) (lifted bool, _ error) {
	digest, err := tx.digest(player)
	err = errors.Join(err, tx.lockRecords(player), tx.get(`SELECT EXISTS (SELECT 1 FROM strikes WHERE guild_id = $1 AND player_id = $2)
		OR EXISTS (SELECT 1 FROM marks WHERE guild_id = $1 AND round_id = 0 AND digest = $3)`, []any{guild, player, digest}, &lifted))
	return lifted, cmp.Or(err, tx.StrikePlayer(guild, player, false))
}

func (tx *Tx) unstrikeResult(guild, player, game ID) (lifted bool, _ error) {
	const struck = ` WHERE guild_id = $1 AND player_id = $2 AND game_id = $3 AND struck)`
	err := errors.Join(tx.lockRecords(player),
		tx.get(`SELECT EXISTS (SELECT 1 FROM results`+struck+` OR EXISTS (SELECT 1 FROM entries`+struck, []any{guild, player, game}, &lifted))
	return lifted, cmp.Or(err, tx.StrikeResult(guild, player, game, false))
}

// Struck reports whether a player is off a server's leaderboards.
func (tx *Tx) Struck(guild, player ID) (bool, error) {
	found, err := tx.findID(`SELECT player_id FROM strikes WHERE guild_id = $1 AND player_id = $2`, guild, player)
	return found != 0, err
}

// StrikePlayer takes a player off a server's leaderboards, or puts them back.
// It returns ErrNotFound for somebody who has never played there.
func (tx *Tx) StrikePlayer(guild, player ID, struck bool) error {
	if err := tx.lockRecords(player); err != nil {
		return err
	}
	// A mark gives way to what is decided now.
	if lifted, err := tx.liftMarkOf(guild, player); err != nil || lifted && !struck {
		return err
	}
	var name string
	if err := tx.get(`SELECT name FROM names WHERE player_id = $1 AND guild_id = $2 AND guild_id <> 0`, []any{player, guild}, &name); err != nil {
		return err
	}
	query := `DELETE FROM strikes WHERE guild_id = $1 AND player_id = $2`
	if struck {
		query = addStrike
	}
	if err := tx.exec(query, guild, player); err != nil {
		return err
	}
	return tx.recount(guild, player)
}

// StrikeResult takes one result off a server's leaderboards, or puts it back.
// It returns ErrNotFound for a result that does not count in that server.
func (tx *Tx) StrikeResult(guild, player, game ID, struck bool) error {
	if err := tx.lockRecords(player); err != nil {
		return err
	}
	var found int64
	for _, table := range []string{"results", "entries"} {
		n, err := tx.sql.Exec(`UPDATE `+table+` SET struck = $4 WHERE guild_id + 0 = $1 AND guild_id <> 0 AND player_id = $2 AND game_id = $3
			AND `+kept("$2", "game_id"), guild, player, game, struck)
		if found += n; err != nil {
			return err
		}
	}
	if found == 0 {
		return ErrNotFound
	}
	return tx.recount(guild, player)
}

// Strike is a struck result, or a struck player if Result.Game is 0.
type Strike struct {
	Member
	Result Result
	// Mark stands for a struck player who has deleted their data, and has no Member.
	Mark ID
}

// Strikes lists a server's struck players, and then its struck results, newest first.
func (tx *Tx) Strikes(guild ID) ([]Strike, error) {
	players, err := list(tx, `SELECT player_id, `+nameInServer+`, 0 FROM strikes t WHERE guild_id = $1
		UNION ALL SELECT 0, '', digest FROM marks WHERE guild_id = $1 AND round_id = 0 ORDER BY 3, 1`,
		[]any{guild}, func(s *Strike) []any { return append(memberFields(&s.Member), &s.Mark) })
	if err != nil {
		return nil, err
	}
	const struck = `SELECT player_id AS player, game_id AS game FROM %s WHERE guild_id = $1 AND struck`
	results, err := list(tx, `SELECT player_id, `+nameInServer+`, `+resultColumns+` FROM (`+fmt.Sprintf(struck+` UNION `+struck, "results", "entries")+`) s
		CROSS JOIN results t WHERE player_id = player AND game_id = game AND `+kept("t.player_id", "game_id")+` ORDER BY game_id DESC, t.player_id`, []any{guild},
		func(s *Strike) []any { return append(memberFields(&s.Member), resultFields(&s.Result)...) })
	return append(players, results...), err
}
