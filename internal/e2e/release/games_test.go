package release_test

import (
	"database/sql"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pegmine/engine"
	"pegmine/internal/player"
	"pegmine/internal/testdb"
	"pegmine/store"
)

// lasting are the first release's columns that no upgrade may change. The rest are totals and their marks.
var lasting = map[string]string{
	"games":        "id, kind, level, mode, player_id, guild_id, round_id, status, secret, position, controls, moves, hinted_at, spent",
	"moves":        "game_id, number, player_id, elapsed, move",
	"seats":        "game_id, player_id, moves, controls",
	"rounds":       "id, kind, level, mode, secret, day, host_id, invited_id, state",
	"results":      "game_id, player_id, guild_id, won, turns, elapsed, effort, finished_at, struck",
	"achievements": "player_id, achievement, game_id, earned_at",
	"players":      "id, language, pegs, clues, board, private, hidden",
	"names":        "player_id, guild_id, name",
	"strikes":      "guild_id, player_id",
}

func lastingRows(t *testing.T, database string) (all []string) {
	t.Helper()
	db := testdb.SQL(t, database)
	defer db.Close()
	for _, table := range slices.Sorted(maps.Keys(lasting)) {
		all = append(all, rowsOf(t, db, table)...)
	}
	return all
}

func rowsOf(t *testing.T, db *sql.DB, table string) (all []string) {
	t.Helper()
	rows, err := db.QueryContext(t.Context(), `SELECT `+lasting[table]+` FROM `+table)
	must(t, err)
	defer rows.Close()
	values := make([]sql.RawBytes, strings.Count(lasting[table], ",")+1)
	var into []any
	for i := range values {
		into = append(into, &values[i])
	}
	for rows.Next() {
		must(t, rows.Scan(into...))
		all = append(all, fmt.Sprintf("%s %q", table, values))
	}
	must(t, rows.Err())
	if all == nil {
		t.Fatalf("the recording has no %s", table)
	}
	slices.Sort(all)
	return all
}

// playOn opens a database, finds what the source held, and finishes every game.
func (f fixture) playOn(t *testing.T, source, database string) {
	before := lastingRows(t, source)
	r := f.openOn(t, database)
	if after := lastingRows(t, database); !slices.Equal(after, before) {
		t.Errorf("%d rows became %d, and these are lost: %v", len(before), len(after),
			slices.DeleteFunc(before, func(row string) bool { return slices.Contains(after, row) }))
	}
	for _, g := range f.Games {
		p, reply := g.Redraw.use(t, r)
		reply.Ends(g.Status)
		if got := g.shown(p); !slices.Equal(got, g.Board) {
			t.Errorf("%s shows %q, want %q", g.Name, got, g.Board)
		}
		if g.Status == engine.Running {
			hands := player.Typing
			if strings.Contains(g.Name, "co-op") {
				hands = player.Buttons
			}
			p.Solve(hands).Ends(engine.Won)
		}
		// A review replays the stored moves against the stored secret. A tournament's waits for its end.
		if review := p.Press("review"); strings.Contains(g.Name, "tournament") {
			review.Refused()
		} else {
			review.Shows()
		}
	}
}

func TestOldGamesOpenWholeAndCanBeFinished(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixture) {
		t.Parallel()
		f.playOn(t, f.file(t), f.file(t))
	})
}

func TestOldGamesCanBeCopiedToPostgreSQL(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixture) {
		t.Parallel()
		file, server := f.file(t), testdb.Postgres(t)
		_, err := store.Copy(t.Context(), file, server, nil)
		must(t, err)
		f.playOn(t, file, server)
	})
}

func TestWhatTheFirstReleaseWroteToPostgreSQLPlaysOn(t *testing.T) {
	t.Parallel()
	f, server := load(t, "../../../testdata/postgres-1"), testdb.Postgres(t)
	dump, err := os.ReadFile(filepath.Join(f.folder, "pegmine.sql"))
	must(t, err)
	_, err = testdb.SQL(t, server).ExecContext(t.Context(), string(dump))
	must(t, err)
	f.playOn(t, server, server)
}
