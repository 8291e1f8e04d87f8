package store_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/testdb"
	"pegmine/store"
)

const (
	annsName = "Annunziata"
	token    = "a-token"
)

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
		daily := f.startDaily(player, home)
		f.finish(daily, engine.Won, 2)
		f.do(player, func(tx *store.Tx) error {
			r, day := store.Result{Game: daily.ID, Player: player, Board: easy, Won: true, Points: 10}, store.DayOf(f.now)
			return errors.Join(tx.CountDailyIn(home, player, easy.Kind, day), tx.ScoreDaily(r, day))
		})
		solo, alone := f.save(f.newGame(player, 0, easy, store.Solo)), f.save(f.newGame(player, home, easy, store.Coop))
		f.do(player, func(tx *store.Tx) error {
			return errors.Join(tx.AddMove(solo.ID, store.Move{Number: 1, Player: player}), move(tx, alone.ID, player))
		})
		f.leaveMessage(player, time.Now())
	}
	for _, host := range []store.ID{bob, ann} {
		coop = f.save(f.newGame(host, home, beginner, store.Coop))
		f.do(host, func(tx *store.Tx) error {
			return errors.Join(move(tx, coop.ID, ann), move(tx, coop.ID, bob))
		})
	}
	f.do(cat, func(tx *store.Tx) error {
		return tx.SaveServer(store.Server{Guild: away, Role: 1, Champion: ann, Given: 1})
	})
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

// numbered defines a table whose column i counts from 0.
func numbered(name string, rows int) string {
	return fmt.Sprintf(`%[1]s (i) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT i + 1 FROM %[1]s WHERE i + 1 < %[2]d) `, name, rows)
}

// longHistory gives Ann lost games of so many moves each, in the server home, and
// returns the first one's id. The rest follow a millisecond apart.
func (f *fixture) longHistory(games, moves int) store.ID {
	first := f.id()
	rows := `WITH RECURSIVE ` + numbered("n", games) + fmt.Sprintf(`, g AS (SELECT i, %d + i * 4194304 AS id, i * i %% 999983 AS luck FROM n)`, first)
	f.exec(rows+fmt.Sprintf(`INSERT INTO games SELECT id, 1, 'minesweeper', 'expert', FALSE, 'solo', %d, %d, 0, '',
		3, FALSE, $1, $2, $3, %d, -1, TRUE, luck, 0, FALSE, id, 0, 0, 0 FROM g`, ann, home, moves), lostExpert()...)
	f.exec(rows + `, ` + numbered("m", moves) + fmt.Sprintf(`INSERT INTO moves SELECT id, m.i + 1, %d, (m.i * 900 + luck %% 900), 'flag C' || (1 + (luck + m.i * m.i) %% 16)
		FROM g CROSS JOIN m`, ann))
	f.exec(rows + fmt.Sprintf(`INSERT INTO results SELECT id, %d, %d, 0, 'minesweeper', 'expert', FALSE, 'ranked', FALSE,
		0, luck, FALSE, 20, i + %d, 1, FALSE, FALSE, 0, '', 0, 0, FALSE, FALSE, 0 FROM g`, ann, home, f.now.UnixMilli()))
	f.exec(fmt.Sprintf(`INSERT INTO tallies VALUES (%d, 0, 'minesweeper', 'expert', FALSE, 'ranked', 'all', 0, 0, %d, %d, 0, $1,
		0, 0, FALSE, 0, 0, FALSE, 0, 0, 0, 0) ON CONFLICT (player_id, guild_id, kind, level, no_guess, class, period)
		DO UPDATE SET played = tallies.played + excluded.played, last_at = excluded.last_at`, ann, f.now.UnixMilli()+int64(games), games), []byte{})
	f.now = f.now.Add(time.Duration(games+1) * time.Millisecond)
	return first
}

// lostExpert is the secret, position and controls of a game that was given up after its first opening.
func lostExpert() []any {
	level, _ := minesweeper.LevelByID("expert")
	game := minesweeper.New(level)
	_ = game.Start(minesweeper.Lay(level, minesweeper.Cell{}, rand.New(rand.NewPCG(1, 2))), minesweeper.Cell{}) // the layout is for that opening
	secret, position := game.Save()
	return []any{secret, position, []byte{0}}
}
