package store

import (
	"cmp"
	"math"

	"pegmine/engine"
)

// Played is a result, with how its game came about.
type Played struct {
	Result
	Mode  Mode
	Moves int
	// Daily is the date of a daily, and otherwise 0.
	Daily Day
}

// Search picks some of a player's results. What is left empty picks all.
type Search struct {
	Player ID
	Kind   engine.Kind
	Level  string
	Class  Class
	// Guild keeps to those that count in a server. Struck is then that server's doing.
	Guild ID
	// Game picks one.
	Game        ID
	Skip, Limit int
}

// Find lists a player's results, the game begun last first.
func (tx *Tx) Find(s Search) ([]Played, error) {
	const entered = `game_id IN (SELECT game_id FROM entries WHERE player_id = $1 AND guild_id + 0 = $4`
	type row struct {
		Played
		struckHere bool
	}
	rows, err := list(tx, `SELECT r.*, (SELECT mode FROM games WHERE id = game_id), (SELECT moves FROM games WHERE id = game_id),
		(SELECT day FROM rounds WHERE id = round_id),
		CAST($4 AS BIGINT) <> 0 AND `+entered+` AND struck) FROM (SELECT `+resultColumns+` FROM results
		WHERE player_id = $1 AND game_id BETWEEN $7 AND $8 AND $2 IN ('', kind) AND $3 IN ('', level) AND $9 IN ('', class) AND (CAST($4 AS BIGINT) IN (0, guild_id) OR `+entered+`)) AND `+kept("$1", "game_id")+`
		ORDER BY game_id DESC LIMIT $5 OFFSET $6) r ORDER BY game_id DESC`, []any{s.Player, storable(string(s.Kind)), storable(s.Level), s.Guild, s.Limit, s.Skip, s.Game, cmp.Or(s.Game, math.MaxInt64), s.Class},
		func(r *row) []any { return append(resultFields(&r.Result), &r.Mode, &r.Moves, &r.Daily, &r.struckHere) })
	played := make([]Played, len(rows))
	for i, r := range rows {
		if played[i] = r.Played; s.Guild != 0 && r.Guild != s.Guild {
			played[i].Struck = r.struckHere
		}
	}
	return played, err
}
