package store_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/store"
)

func TestExportHoldsEveryRowAndColumnOfThePlayer(t *testing.T) {
	sections := map[string][]string{
		"players": {"settings"}, "games": {"running_games", "finished_games"}, "seats": {"coop_seats"},
		"rounds": {"races_hosted", "codes_set", "invitations"}, "strikes": {"struck_from"},
		"entries": {"daily_entries"}, "totals": {"points"}, "servers": {"champion_in"},
	}
	// These name a player, or are the same in every row.
	implied := []string{"player_id", "host_id", "invited_id", "actor_id", "format", "day"}
	implied = append(implied, "handle") // a token is left out on purpose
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
			if table == "servers" { // the rest is the server's own
				maps.DeleteFunc(missing, func(column string, _ any) bool { return column != "guild_id" && column != "given_id" })
			}
			same(t, "columns left out of "+table, missing, record{})
		}

		if !strings.Contains(text, annsName) || strings.Contains(text, token) || strings.Contains(text, "Bob") || strings.Contains(text, fmt.Sprint(bob)) {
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

// exported reads one field of each record in a section of Ann's export.
func (f *fixture) exported(section, field string) (values []string) {
	var export map[string]json.RawMessage
	var records []map[string]json.RawMessage
	must(f.tb, json.Unmarshal([]byte(f.export(ann)), &export))
	must(f.tb, json.Unmarshal(export[section], &records))
	for _, r := range records {
		var value bytes.Buffer
		must(f.tb, json.Compact(&value, r[field]))
		values = append(values, value.String())
	}
	return values
}

// playPegs gives Ann a game against the code 1 2 3, with one row played.
func (f *fixture) playPegs(round store.ID, status engine.Status) {
	g := f.newGame(ann, home, easy, store.Solo)
	g.Round, g.Status, g.Secret, g.Position = round, status, []byte{1, 2, 3}, []byte{1, 3, 0}
	g.Clock = engine.Clock{Started: true, Spent: 61500 * time.Millisecond}
	f.save(g)
}

// playMines gives Ann a game with one cell opened and one wrong flag.
func (f *fixture) playMines(round store.ID, status engine.Status) {
	level, err := minesweeper.Custom(5, 5, 5)
	must(f.tb, err)
	game := minesweeper.New(level)
	must(f.tb, game.Start(minesweeper.Layout{0, 0x7c, 0, 0}, minesweeper.Cell{})) // the middle row
	cell, _ := minesweeper.ParseCell("E5")
	must(f.tb, game.Play(minesweeper.Move{Action: minesweeper.Flag, Cell: cell}))
	g := f.newGame(ann, home, store.Board{Kind: engine.Minesweeper, Level: level.ID}, store.Solo)
	g.Round, g.Status, g.Clock.Started = round, status, true
	g.Secret, g.Position = game.Save()
	f.save(g)
}

func TestExportIsReadableByAPerson(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		for _, status := range []engine.Status{engine.Lost, engine.Running} {
			f.playPegs(0, status)
			f.playMines(0, status)
		}
		f.save(f.newGame(ann, home, easy, store.Solo)) // its clock has not started
		const started = `"started":"2026-03-25 12:00:00 UTC",`
		const pegs, mines = started + `"time":"1m1.5s","took_a_hint":false,"board":["1 3 _: 1 exact, 1 misplaced"]`, started + `"time":"0s","took_a_hint":false`
		same(t, "finished games", f.exported("finished_games", "plain"), []string{
			`{"status":"lost",` + pegs + `,"code":"1 2 3"}`,
			`{"status":"lost",` + mines + `,"board":[".....","23332","*****","#####","####!"]}`,
		})
		same(t, "running games", f.exported("running_games", "plain"), []string{
			`{"status":"running",` + pegs + `}`,
			`{"status":"running",` + mines + `,"board":[".....","23332","#####","#####","####F"]}`,
			`{"status":"running",` + mines + `}`,
		})

		for i := range store.RunLength {
			r := f.won(ann, 0, store.Millis(1000*(i+1)))
			r.Score.Turns = 4 + i%2
			f.record(r)
		}
		same(t, "a result", f.exported("results", "plain")[1], `{"status":"won","rows":5,"time":"2s","date":"2026-03-25 12:00:02 UTC"}`)
		same(t, "the stored wins", f.exported("tallies", "wins"), []string{"-5"})
		same(t, "the tally", f.exported("tallies", "plain"), []string{`{"last_played":"2026-03-25 12:00:05 UTC","played":5,"won":5,` +
			`"current_streak":5,"longest_streak":5,"best":{"rows":4,"time":"1s","date":"2026-03-25 12:00:01 UTC"},` +
			`"best_mean_of_five":{"rows":4.4,"time":"3s","date":"2026-03-25 12:00:05 UTC"},"latest_wins_in_a_row":[` +
			`{"rows":4,"time":"1s"},{"rows":5,"time":"2s"},{"rows":4,"time":"3s"},{"rows":5,"time":"4s"},{"rows":4,"time":"5s"}]}`})
	})
}

func TestExportKeepsASecretThatOthersCanStillPlayFor(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		want := func(what string, revealed ...bool) {
			t.Helper()
			secrets := f.exported("finished_games", "secret")
			for i, plain := range f.exported("finished_games", "plain") {
				same(t, what+", stored", secrets[i] != "null", revealed[i])
				same(t, what+", plain", strings.ContainsAny(plain, "*!") || strings.Contains(plain, "code"), revealed[i])
			}
		}
		old, err := f.daily(ann, easy, 1)
		must(t, err)
		f.playPegs(old.ID, engine.Lost)
		f.now = time.Now().Add(time.Hour) // so that midnight cannot pass
		today, err := f.daily(ann, easy, 1)
		must(t, err)
		f.playPegs(today.ID, engine.Lost)
		duel, open := f.challenge(store.Race, ann, bob), f.challenge(store.Race, bob, 0)
		f.playMines(duel.ID, engine.Lost)
		f.playPegs(open.ID, engine.Lost)
		want("before the others join", true, false, false, false)
		bobs := f.join(duel, bob, home)
		want("while Bob plays", true, false, false, false)
		f.finish(bobs, engine.Won, 1)
		f.join(open, cat, home) // and never finishes
		f.record(store.Result{Game: f.id(), Player: ann, Round: open.ID, Board: beginner, Class: store.Shared, Effort: 17})
		same(t, "a loser's 3BV", f.exported("results", "effort"), []string{"null"})
		open.State = store.RoundClosed
		f.do(bob, func(tx *store.Tx) error { return tx.SaveRound(open) })
		want("once the challenges are over", true, false, true, true)
		same(t, "a loser's 3BV at the end", f.exported("results", "effort"), []string{"17"})
	})
}

func TestExportIsPlainThenZipped(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.longHistory(20, 20)
		whole := f.export(ann)
		within := func(room int) (store.Export, []byte) {
			var file bytes.Buffer
			export, err := f.WriteExport(t.Context(), &file, ann, int64(room))
			must(t, err)
			return export, file.Bytes()
		}
		export, data := within(len(whole))
		same(t, "a small export", export, store.Export{Name: "pegmine.json", Type: "application/json", Records: 441})
		same(t, "its text", string(data), whole)

		export, data = within(len(whole) - 1)
		same(t, "a larger export", export, store.Export{Name: "pegmine.zip", Type: "application/zip", Records: 441})
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		must(t, err)
		text, err := fs.ReadFile(archive, "pegmine.json")
		must(t, err)
		same(t, "its text", string(text), whole)
	})
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(data []byte) (int, error) { return w(data) }

func TestExportStopsWithItsWriterOrItsContext(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.longHistory(100, 600)
		full, writes := errors.New("the disk is full"), 0
		_, err := f.WriteExport(t.Context(), writerFunc(func([]byte) (int, error) {
			writes++
			return 0, full
		}), ann, 1<<30)
		wantError(t, "a failed write", err, full)
		same(t, "writes", writes, 1)

		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err = f.WriteExport(ctx, writerFunc(func(data []byte) (int, error) {
			f.name(bob, home, "Bob") // others can write meanwhile
			cancel()
			return len(data), nil
		}), ann, 1<<30)
		wantError(t, "a cancelled export", err, context.Canceled)
	})
}
