package store

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

// column is one exported value and the variable that it is read into.
type column struct {
	name, sql string
	into      any
}

type columnType interface {
	ID | int64 | string | bool | []byte
}

func columns[T columnType](names string) []column {
	var all []column
	for name := range strings.FieldsSeq(names) {
		all = append(all, column{name, name, new(T)})
	}
	return all
}

// record is one exported row. Its columns are pointers.
type record map[string]any

func field[T columnType](r record, name string) T { return *r[name].(*T) }

// section is one table's share of an export.
type section struct {
	name, from string
	// explain, if set, returns a record's field "plain", which is for people. It
	// takes out of the record whatever was read only to be explained.
	explain func(record) any
	columns []column
}

// playable is the column that says whether somebody may yet play for the secret of
// a round, given as SQL. An invitation is over once its players have finished.
func playable(round string) []column {
	unfinished := func(player string) string {
		return `NOT EXISTS (SELECT 1 FROM games o WHERE o.round_id = r.id AND o.round_id <> 0 AND o.player_id = ` + player + ` AND o.status <> 1)`
	}
	return []column{{"playable", `EXISTS (SELECT 1 FROM rounds r WHERE r.id = ` + round + ` AND ` + stillOpen(2) + ` AND (r.invited_id = 0
		OR ` + unfinished("r.invited_id") + ` OR r.mode = '` + string(Race) + `' AND ` + unfinished("r.host_id") + `))`, new(bool)}}
}

func sections(digest ID) []section {
	ids, numbers, texts, flags, blobs := columns[ID], columns[int64], columns[string], columns[bool], columns[[]byte]
	of := func(name, from string, explain func(record) any, parts ...[]column) section {
		return section{name, from, explain, slices.Concat(parts...)}
	}
	game := slices.Concat(ids("id guild_id channel_id round_id touched_by"), texts("kind level mode locale"), flags("no_guess private started paused"),
		numbers("format status moves hinted_at spent since began_at lesson"), blobs("position controls"),
		[]column{{"stored_secret", "secret", new([]byte)}}, playable("g.round_id"))
	round := slices.Concat(ids("id guild_id channel_id rematch_id tournament_id"), texts("kind level mode locale state"), flags("no_guess guest_left"), numbers("closed_at ends_at"))
	// Only ids are sorted. The rows are then read in their table's own order.
	ownGames := `SELECT id FROM games WHERE player_id = $1 AND ` + kept("$1", "id + 0")
	ownSeats := `seats WHERE player_id = $1 AND ` + kept("$1", "game_id + 0")
	rounds := `rounds WHERE ` + kept("$1", "id + 0") + ` AND `
	return []section{
		of("settings", `players WHERE id = $1`, nil, ids("id"), texts("language pegs clues board"), flags("private hidden")),
		of("names", `names WHERE player_id = $1`, nil, ids("guild_id"), texts("name")),
		of("running_games", `games g WHERE id IN (`+ownGames+` AND status = 1) ORDER BY id`, explainGame, game),
		of("finished_games", `games g WHERE id IN (`+ownGames+` AND status <> 1) ORDER BY id`, explainGame, game),
		of("moves", `moves WHERE player_id = $1 AND game_id IN (`+ownGames+` UNION SELECT game_id FROM `+ownSeats+`) ORDER BY game_id, number`,
			explainMove, ids("game_id"), numbers("number elapsed"), texts("move")),
		of("coop_seats", ownSeats, explainSeat, ids("game_id touched_by"), numbers("moves last_move"), blobs("controls")),
		of("races_hosted", rounds+`host_id = $1 AND mode = '`+string(Race)+`'`, explainRound, round),
		of("codes_set", rounds+`host_id = $1 AND mode = '`+string(SetCode)+`'`, explainRound, round, blobs("secret")),
		of("invitations", rounds+`invited_id = $1`, explainRound, round),
		of("results", `results WHERE player_id = $1 AND `+kept("$1", "game_id")+` ORDER BY game_id`, explainResult,
			ids("game_id guild_id round_id"), texts("kind level class place_in"),
			flags("no_guess won paused struck record hinted gave_up"), numbers("turns elapsed lasted effort finished_at day season place points"),
			playable("results.round_id")),
		of("tallies", `tallies WHERE player_id = $1 AND (guild_id <> 0 OR last_at > `+erasedTallies("$1")+`)`, explainTally,
			ids("guild_id"), texts("kind level class period"), flags("no_guess best_paused five_paused"),
			numbers("season since last_at played run best best_at five five_at wins wins_at streak streak_at"), blobs("recent")),
		of("daily_entries", `entries WHERE player_id = $1`, explainEntry, ids("guild_id game_id"), texts("kind"),
			flags("struck listed"), numbers("day month season points wins turns elapsed finished_at")),
		of("points", `totals WHERE player_id = $1`, explainTotal, ids("guild_id"), texts("period"), numbers("since points wins elapsed")),
		of("achievements", `achievements WHERE player_id = $1`, explainAchievement, texts("achievement"), ids("game_id"), numbers("earned_at")),
		of("messages", `messages WHERE actor_id = $1`, nil, ids("subject_id message_id interaction_id"), texts("language")),
		of("drafts", `drafts WHERE player_id = $1`, nil, ids("interaction_id"), texts("form typed")),
		of("champion_in", `servers WHERE champion_id = $1 AND champion_id <> 0`, nil, ids("guild_id given_id")),
		of("struck_from", `strikes WHERE player_id = $1`, nil, ids("guild_id")),
		of("kept_after_deletion", fmt.Sprintf(`marks WHERE digest = %d AND CAST($1 AS BIGINT) <> 0`, digest), nil, ids("guild_id round_id digest")),
	}
}

// export writes a player's data as JSON, a record at a time, and counts the records.
func (tx *Tx) export(out io.Writer, player ID) (records int, err error) {
	if _, err := fmt.Fprintf(out, "{\"format\": %d, \"player_id\": \"%d\",\n\"about\": %q", format, player, aboutExport); err != nil {
		return 0, err
	}
	digest, err := tx.digest(player)
	if err != nil {
		return 0, err
	}
	for _, s := range sections(digest) {
		n, err := tx.exportSection(out, s, player)
		if err != nil {
			return 0, fmt.Errorf("export %s: %w", s.name, err)
		}
		records += n
	}
	_, err = io.WriteString(out, "}\n")
	return records, err
}

func (tx *Tx) exportSection(out io.Writer, s section, player ID) (records int, err error) {
	var selected []string
	var into []any
	args := []any{player}
	for _, c := range s.columns {
		selected, into = append(selected, c.sql), append(into, c.into)
		if c.name == "playable" {
			args = openAt(time.Now(), player)
		}
	}
	if _, err := fmt.Fprintf(out, ",\n%q: [", s.name); err != nil {
		return 0, err
	}
	encode := func(r record) ([]byte, error) { return json.MarshalIndent(r, "  ", "  ") }
	if s.name == "moves" { // they are short and many, so each gets one line
		encode = func(r record) ([]byte, error) { return json.Marshal(r) }
	}
	r, separator := record{}, ""
	err = tx.sql.Each(`SELECT `+strings.Join(selected, ", ")+` FROM `+s.from, args, into, func() error {
		for _, c := range s.columns {
			r[c.name] = c.into
		}
		if s.explain != nil {
			r["plain"] = s.explain(r)
		}
		text, err := encode(r)
		if err == nil {
			_, err = fmt.Fprintf(out, "%s\n  %s", separator, text)
		}
		records, separator = records+1, ","
		return err
	})
	if err == nil {
		_, err = io.WriteString(out, "]")
	}
	return records, err
}
