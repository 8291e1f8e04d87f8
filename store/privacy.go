package store

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Erase deletes everything about a player, for an operator who was asked to.
func (s *Store) Erase(ctx context.Context, player ID) error {
	return s.Update(ctx, 0, player, func(tx *Tx) error { return tx.Erase(player) })
}

// Erase deletes everything about a player. Games that others share go on without
// a trace of them, and the challenges that they gave or got are closed.
func (tx *Tx) Erase(player ID) error {
	if player == 0 {
		return ErrNotFound
	}
	if err := tx.lockShared(player); err != nil {
		return err
	}
	now := time.Now()
	if tx.interaction != 0 {
		now = tx.interaction.Time()
	}
	err := tx.exec(`UPDATE rounds SET state = 'closed', closed_at = $2 WHERE state = 'open' AND (host_id = $1 OR invited_id = $1)`, player, MillisOf(now))
	if err != nil {
		return err
	}
	const unshared = `SELECT id FROM games g WHERE player_id = $1
		AND NOT EXISTS (SELECT 1 FROM seats s WHERE s.game_id = g.id AND s.player_id <> $1)`
	return tx.execAll(player,
		`DELETE FROM moves WHERE game_id IN (`+unshared+`)`,
		`DELETE FROM games WHERE id IN (`+unshared+`)`,
		`UPDATE moves SET player_id = 0 WHERE player_id = $1 AND game_id IN (`+playedGames+`)`,
		`UPDATE games SET player_id = 0 WHERE player_id = $1`,
		`UPDATE rounds SET host_id = 0 WHERE host_id = $1`,
		`UPDATE rounds SET invited_id = 0 WHERE invited_id = $1`,
		`DELETE FROM seats WHERE player_id = $1`,
		`DELETE FROM results WHERE player_id = $1`,
		`DELETE FROM tallies WHERE player_id = $1`,
		`DELETE FROM achievements WHERE player_id = $1`,
		`DELETE FROM strikes WHERE player_id = $1`,
		`DELETE FROM names WHERE player_id = $1`,
		`DELETE FROM players WHERE id = $1`)
}

// playedGames selects the games that can hold moves of the player $1.
const playedGames = `SELECT id FROM games WHERE player_id = $1 UNION SELECT game_id FROM seats WHERE player_id = $1`

// lockShared waits for the presses of others that could still write the
// player's id, such as one that ends a co-op game and credits its seats.
func (tx *Tx) lockShared(player ID) error {
	for _, query := range []string{
		`SELECT id FROM rounds WHERE state = 'open' AND (host_id = $1 OR invited_id = $1) ORDER BY id`,
		`SELECT id FROM games WHERE status = 1 AND mode <> 'daily' AND id IN (` + playedGames + `) ORDER BY id`,
	} {
		ids, err := tx.listIDs(query, player)
		if err != nil {
			return err
		}
		for _, id := range ids {
			if err := tx.sql.Lock(int64(id)); err != nil {
				return err
			}
		}
	}
	return tx.lockRecords(player)
}

// column is one exported value and the variable that it is read into.
type column struct {
	name string
	into any
}

func columns[T ID | int64 | string | bool | []byte](names string) []column {
	var all []column
	for name := range strings.FieldsSeq(names) {
		all = append(all, column{name, new(T)})
	}
	return all
}

// section is one table's share of an export.
type section struct {
	name, from string
	columns    []column
}

func sections() []section {
	ids, numbers, texts, flags, blobs := columns[ID], columns[int64], columns[string], columns[bool], columns[[]byte]
	of := func(name, from string, parts ...[]column) section {
		return section{name, from, slices.Concat(parts...)}
	}
	game := func(more string) []column {
		return slices.Concat(ids("id guild_id round_id touched_by"), texts("kind level mode locale"), flags("no_guess private started paused"),
			numbers("format status moves hinted_at spent since"), blobs("position controls "+more))
	}
	round := func(more string) []column {
		return slices.Concat(ids("id guild_id rematch_id"), texts("kind level mode locale state"), flags("no_guess"), numbers("closed_at"), blobs(more))
	}
	// A secret is left out while it could still help somebody to win.
	return []section{
		of("settings", `players WHERE id = $1`, ids("id"), texts("language pegs clues board"), flags("private hidden")),
		of("names", `names WHERE player_id = $1`, ids("guild_id"), texts("name")),
		of("running_games", `games WHERE player_id = $1 AND status = 1 ORDER BY id`, game("")),
		of("finished_games", `games WHERE player_id = $1 AND status <> 1 ORDER BY id`, game("secret")),
		of("moves", `moves WHERE player_id = $1 AND game_id IN (`+playedGames+`) ORDER BY game_id, number`,
			ids("game_id"), numbers("number elapsed"), texts("move")),
		of("coop_seats", `seats WHERE player_id = $1`, ids("game_id touched_by"), numbers("moves last_move"), blobs("controls")),
		of("races_hosted", `rounds WHERE host_id = $1 AND mode = 'race'`, round("")),
		of("codes_set", `rounds WHERE host_id = $1 AND mode = 'code'`, round("secret")),
		of("invitations", `rounds WHERE invited_id = $1`, round("")),
		of("results", `results WHERE player_id = $1 ORDER BY game_id`, ids("game_id guild_id round_id"), texts("kind level class place_in"),
			flags("no_guess won paused struck record"), numbers("turns elapsed effort finished_at season place")),
		of("tallies", `tallies WHERE player_id = $1`, ids("guild_id"), texts("kind level class period"), flags("no_guess best_paused five_paused"),
			numbers("season since last_at played run best best_at five five_at wins wins_at streak streak_at"), blobs("recent")),
		of("achievements", `achievements WHERE player_id = $1`, texts("achievement"), ids("game_id"), numbers("earned_at")),
		of("struck_from", `strikes WHERE player_id = $1`, ids("guild_id")),
	}
}

// Export returns everything about a player as JSON, one record to a line.
func (tx *Tx) Export(player ID) ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, "{\"format\": %d, \"player_id\": \"%d\"", format, player)
	for _, s := range sections() {
		fmt.Fprintf(&out, ",\n%q: [", s.name)
		if err := tx.exportSection(&out, s, player); err != nil {
			return nil, fmt.Errorf("export %s: %w", s.name, err)
		}
		out.WriteString("]")
	}
	out.WriteString("}\n")
	return out.Bytes(), nil
}

func (tx *Tx) exportSection(out *bytes.Buffer, s section, player ID) error {
	var names []string
	var into []any
	record := map[string]any{}
	for _, c := range s.columns {
		names, into, record[c.name] = append(names, c.name), append(into, c.into), c.into
	}
	separator := "\n  "
	return tx.sql.Each(`SELECT `+strings.Join(names, ", ")+` FROM `+s.from, []any{player}, into, func() error {
		line, err := json.Marshal(record)
		out.WriteString(separator)
		out.Write(line)
		separator = ",\n  "
		return err
	})
}
