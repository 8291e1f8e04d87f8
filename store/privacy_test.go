package store_test

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/internal/testdb"
	"pegmine/store"
)

const annsName = "Annunziata"

// leaveTraces gives Ann and Bob some of everything, much of it shared.
func (f *fixture) leaveTraces() (coop *store.Game, hosted, invited *store.Round) {
	for player, name := range map[store.ID]string{ann: annsName, bob: "Bob"} {
		f.hide(player, false)
		for _, guild := range allGuilds {
			f.name(player, guild, name)
			r := f.record(f.won(player, guild, 1000))
			f.do(player, func(tx *store.Tx) error { return tx.Award(r, "win") })
		}
		f.do(cat, func(tx *store.Tx) error { return tx.StrikePlayer(away, player, true) })
		f.finish(f.startDaily(player, home), engine.Won, 2)
		solo, alone := f.save(f.newGame(player, 0, easy, store.Solo)), f.save(f.newGame(player, home, easy, store.Coop))
		f.do(player, func(tx *store.Tx) error {
			return errors.Join(tx.AddMove(solo.ID, store.Move{Number: 1, Player: player}), move(tx, alone.ID, player))
		})
	}
	for _, host := range []store.ID{bob, ann} {
		coop = f.save(f.newGame(host, home, beginner, store.Coop))
		f.do(host, func(tx *store.Tx) error {
			return errors.Join(move(tx, coop.ID, ann), move(tx, coop.ID, bob))
		})
	}
	f.challenge(store.SetCode, ann, 0)
	hosted, invited = f.challenge(store.Race, ann, bob), f.challenge(store.Race, bob, ann)
	f.join(hosted, ann, home)
	f.join(hosted, bob, home)
	return coop, hosted, invited
}

type record map[string]any

// search finds the rows, of any table, in which any column holds one of the texts.
func (f *fixture) search(texts ...string) map[string][]record {
	found, db := map[string][]record{}, testdb.SQL(f.tb, f.database)
	defer db.Close()
	for _, table := range testdb.Tables(f.tb, f.database) {
		rows, err := db.QueryContext(f.tb.Context(), "SELECT * FROM "+table)
		must(f.tb, err)
		columns, err := rows.Columns()
		must(f.tb, err)
		for rows.Next() {
			into := make([]any, len(columns))
			for i := range into {
				into[i] = new([]byte)
			}
			must(f.tb, rows.Scan(into...))
			row := record{}
			for i, column := range columns {
				row[column] = string(*into[i].(*[]byte))
			}
			if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(fmt.Sprint(row), text) }) {
				found[table] = append(found[table], row)
			}
		}
		must(f.tb, errors.Join(rows.Err(), rows.Close()))
	}
	return found
}

func (f *fixture) export(player store.ID) string {
	return string(read(f, func(tx *store.Tx) ([]byte, error) { return tx.Export(player) }))
}

func TestEraseLeavesNoTraceInAnyTable(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		coop, hosted, invited := f.leaveTraces()
		before := f.search(fmt.Sprint(ann), annsName)
		for _, table := range testdb.Tables(t, f.database) {
			if table != "interactions" && table != "seasons" && before[table] == nil {
				t.Errorf("the test puts nothing of the player into %s, so it cannot tell whether that is erased", table)
			}
		}
		bobs := f.search(fmt.Sprint(bob))

		must(t, f.Erase(t.Context(), ann))
		same(t, "traces", f.search(fmt.Sprint(ann), annsName), map[string][]record{})
		same(t, "moves of no game", f.count("moves WHERE game_id NOT IN (SELECT id FROM games)"), 0)
		same(t, "games of nobody", f.count("games WHERE player_id = 0"), 1)
		for table, rows := range f.search(fmt.Sprint(bob)) {
			same(t, "Bob's rows in "+table, len(rows), len(bobs[table]))
			delete(bobs, table)
		}
		same(t, "tables that lost Bob", len(bobs), 0)

		f.do(bob, func(tx *store.Tx) error { return move(tx, coop.ID, bob) })
		same(t, "the shared game's moves", f.count(fmt.Sprintf("moves WHERE game_id = %d", coop.ID)), 3)
		for _, r := range []*store.Round{hosted, invited} {
			got, err := f.round(r.ID)
			must(t, err)
			same(t, "the challenge", got.State, store.RoundClosed)
			same(t, "whether its closing has a time", got.ClosedAt != 0, true)
		}
		wantError(t, "erasing nobody", f.Erase(t.Context(), 0), store.ErrNotFound)
	})
}

func TestEraseWaitsForAPressThatCreditsThePlayer(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		g, r := f.save(f.newGame(bob, home, beginner, store.Coop)), f.won(ann, home, 1)
		f.do(ann, func(tx *store.Tx) error { return errors.Join(move(tx, g.ID, ann), move(tx, g.ID, bob)) })
		erased := make(chan error, 1)
		f.do(bob, func(tx *store.Tx) error {
			if _, err := tx.Game(g.ID); err != nil {
				return err
			}
			go func() { erased <- f.Erase(t.Context(), ann) }()
			time.Sleep(100 * time.Millisecond) // an Erase that did not wait would be over
			return tx.Record(&r)
		})
		must(t, <-erased)
		same(t, "traces", f.search(fmt.Sprint(ann)), map[string][]record{})
	})
}

func TestExportHoldsEveryRowAndColumnOfThePlayer(t *testing.T) {
	sections := map[string][]string{
		"players": {"settings"}, "games": {"running_games", "finished_games"}, "seats": {"coop_seats"},
		"rounds": {"races_hosted", "codes_set", "invitations"}, "strikes": {"struck_from"},
	}
	// These name a player, or are the same in every row.
	implied := []string{"player_id", "host_id", "invited_id", "format", "day"}
	each(t, func(t *testing.T, f *fixture) {
		f.leaveTraces()
		text := f.export(ann)
		var export map[string]json.RawMessage
		must(t, json.Unmarshal([]byte(text), &export))
		for table, rows := range f.search(fmt.Sprint(ann)) {
			if sections[table] == nil {
				sections[table] = []string{table}
			}
			exported, missing := 0, rows[0]
			for _, section := range sections[table] {
				var records []record
				must(t, json.Unmarshal(export[section], &records))
				exported += len(records)
				for _, r := range records {
					maps.DeleteFunc(missing, func(column string, _ any) bool { return r[column] != nil || slices.Contains(implied, column) })
				}
			}
			same(t, "rows of "+table, exported, len(rows))
			same(t, "columns left out of "+table, missing, record{})
		}

		if !strings.Contains(text, annsName) || strings.Contains(text, "Bob") || strings.Contains(text, fmt.Sprint(bob)) {
			t.Errorf("the export should name Ann and nobody else:\n%s", text)
		}
		for _, section := range []string{"running_games", "races_hosted", "invitations"} {
			for _, secret := range []string{"secret", "code"} {
				if strings.Contains(string(export[section]), base64.StdEncoding.EncodeToString([]byte(secret))) {
					t.Errorf("%s gives a secret away", section)
				}
			}
		}
		if stranger := f.export(cat); !json.Valid([]byte(stranger)) || strings.Count(stranger, "{") != 1 {
			t.Errorf("a stranger's export: %s", stranger)
		}
	})
}
