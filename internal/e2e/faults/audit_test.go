//go:build linux

package faults

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/player"
	"pegmine/store"
)

// What an audit can find.
var (
	errMoves      = errors.New("the stored moves are not those that the player saw")
	errPosition   = errors.New("the position is not the outcome of the moves")
	errStatistics = errors.New("the statistics disagree with the games")
)

// game is a row of games with its moves.
type game struct {
	store.Game
	history []string
}

// audit is the one check after every fault: each move that a player saw is
// stored, none twice and none that was refused, and the statistics agree with
// the games. Nobody may be playing.
func (r *harness) audit() error {
	games := r.games()
	var errs []error
	for id := range r.ledger.games {
		if games[id] == nil && !r.ledger.damaged[id] {
			errs = append(errs, fmt.Errorf("%w: game %d is gone", errMoves, id))
		}
	}
	for id, g := range games {
		// A game with several players at once has no single order of steps.
		if steps := r.ledger.games[id]; g.Mode != store.Coop && !explains(steps, nil, g.history, g.draft()) {
			errs = append(errs, fmt.Errorf("%w: game %d has %q and the draft %q after %v", errMoves, id, g.history, g.draft(), steps))
		}
		if err := g.replay(); err != nil {
			errs = append(errs, fmt.Errorf("%w: game %d: %w", errPosition, id, err))
		}
	}
	return errors.Join(append(errs, r.auditResults(games), r.auditTallies(games))...)
}

// each reads the rows of a query into the same variables.
func (r *harness) each(query string, into []any, row func()) {
	r.t.Helper()
	rows, err := r.db.QueryContext(r.t.Context(), query)
	r.must(err)
	defer rows.Close()
	for rows.Next() {
		r.must(rows.Scan(into...))
		row()
	}
	r.must(rows.Err())
}

func (r *harness) games() map[store.ID]*game {
	games := map[store.ID]*game{}
	var g store.Game
	var spent store.Millis
	r.each("SELECT id, kind, level, no_guess, mode, player_id, guild_id, status, secret, position, controls, moves, spent FROM games",
		[]any{&g.ID, &g.Kind, &g.Level, &g.NoGuess, &g.Mode, &g.Player, &g.Guild, &g.Status, &g.Secret, &g.Position, &g.Controls, &g.Moves, &spent},
		func() {
			g.Clock.Spent = spent.Duration()
			games[g.ID] = &game{Game: g}
		})
	var id int64
	var move sql.RawBytes
	r.each("SELECT game_id, move FROM moves ORDER BY game_id, number", []any{&id, &move}, func() {
		g := games[store.ID(id)]
		if g == nil {
			r.t.Fatalf("a move has outlived game %d", id)
		}
		g.history = append(g.history, string(move))
	})
	return games
}

// draft is the row being built. Its first stored byte is the chosen hole, and
// beside a hint it is wrapped in JSON.
func (g *game) draft() []string {
	var memo struct{ State []byte }
	if json.Unmarshal(g.Controls, &memo) != nil {
		memo.State = g.Controls
	}
	if g.Kind != engine.CodeBreaker || len(memo.State) == 0 {
		return nil
	}
	return player.Pegs(memo.State[1:])
}

// explains reports whether the steps lead from a draft to exactly these moves and
// this last draft, taking those that were shown, and any that were left open.
func explains(steps []entry, draft, moves, lastDraft []string) bool {
	if len(steps) == 0 {
		return len(moves) == 0 && slices.Equal(draft, lastDraft)
	}
	step, rest := steps[0], steps[1:]
	if step.Confirm {
		step.Move = strings.Join(draft, " ")
	}
	taken := func() bool {
		if step.Peg != "" {
			return explains(rest, append(slices.Clip(draft), step.Peg), moves, lastDraft)
		}
		return len(moves) > 0 && moves[0] == step.Move && explains(rest, nil, moves[1:], lastDraft)
	}
	switch {
	case step.outcome == draftLost:
		draft = nil
	case step.Move == "" && step.Peg == "":
	case step.outcome == player.Shown:
		return taken()
	case (step.outcome == player.Unanswered || step.outcome == player.Unsure) && taken():
		return true
	}
	return explains(rest, draft, moves, lastDraft)
}

// replay plays the moves on the secret, and compares the end with the stored one.
func (g *game) replay() error {
	replay := g.replayMines
	if g.Kind == engine.CodeBreaker {
		replay = g.replayPegs
	}
	position, status, err := replay()
	if err == nil && (!bytes.Equal(position, g.Position) || status != g.Status || g.Moves != len(g.history)) {
		err = fmt.Errorf("%d moves, position %x, status %d; want %d, %x, %d", g.Moves, g.Position, g.Status, len(g.history), position, status)
	}
	return err
}

func (g *game) replayPegs() (position []byte, status engine.Status, err error) {
	level, err := codebreaker.LevelByID(g.Level)
	if err != nil {
		return nil, 0, err
	}
	played, err := codebreaker.Restore(level, g.Secret, nil)
	if err != nil {
		return nil, 0, err
	}
	for _, move := range g.history {
		row, unreadable := codebreaker.ParseRow(move, level, codebreaker.Vocabulary{})
		err = errors.Join(err, unreadable, played.Play(row))
	}
	_, position = played.Save()
	return position, played.Status(), err
}

func (g *game) replayMines() (position []byte, status engine.Status, err error) {
	level, err := minesweeper.LevelByID(g.Level)
	if err != nil {
		return nil, 0, err
	}
	if g.Mode == store.Coop {
		level.SpareLives = 2
	}
	played := minesweeper.New(level)
	if g.Mode == store.Daily {
		err = played.Start(g.Secret, minesweeper.Cell{Column: level.Columns / 2, Row: level.Rows / 2})
	}
	for _, move := range g.history {
		action, name, _ := strings.Cut(move, " ")
		if cell, _ := minesweeper.ParseCell(name); played.Started() {
			err = errors.Join(err, played.Play(minesweeper.Move{Action: minesweeper.Action(action), Cell: cell}))
		} else {
			err = errors.Join(err, played.Start(g.Secret, cell))
		}
	}
	_, position = played.Save()
	return position, played.Status(), err
}

// result is how a game should count.
type result struct {
	Player store.ID
	Class  store.Class
	Won    bool
	Score  store.Score
}

func (g *game) result() result {
	r := result{g.Player, store.Ranked, g.Status == engine.Won, store.Score{Elapsed: store.Millis(g.Clock.Spent.Milliseconds())}}
	if g.Kind == engine.CodeBreaker {
		r.Score.Turns = g.Moves
	}
	if g.Mode == store.Daily {
		r.Class = store.Shared
	} else if r.Won && g.Moves == 1 {
		r.Class = store.Unranked
	}
	return r
}

// finished lists games in the order in which each player ended theirs.
func finished(games map[store.ID]*game) (list []*game) {
	for _, id := range slices.Sorted(maps.Keys(games)) {
		if games[id].Status != engine.Running {
			list = append(list, games[id])
		}
	}
	return list
}

func (r *harness) auditResults(games map[store.ID]*game) error {
	want, got := map[store.ID]result{}, map[store.ID]result{}
	for _, g := range finished(games) {
		want[g.ID] = g.result()
	}
	var id store.ID
	var row result
	r.each("SELECT game_id, player_id, class, won, turns, elapsed FROM results",
		[]any{&id, &row.Player, &row.Class, &row.Won, &row.Score.Turns, &row.Score.Elapsed}, func() { got[id] = row })
	return agree(want, got)
}

type tallyKey struct {
	Player, Guild store.ID
	store.Board
	Class store.Class
}

// tally is a player's all-time figures. Best is turns << 40 + milliseconds.
type tally struct{ Played, Wins, Run, Streak, Best int64 }

// recount works out everybody's own statistics, and their lines in the server's leaderboards.
func recount(games map[store.ID]*game) map[tallyKey]tally {
	tallies := map[tallyKey]tally{}
	for _, g := range finished(games) {
		result := g.result()
		key := tallyKey{g.Player, 0, g.Board, result.Class}
		t := tallies[key]
		if t.Played++; result.Won {
			if score := int64(result.Score.Turns)<<40 + int64(result.Score.Elapsed); t.Wins == 0 || score < t.Best {
				t.Best = score
			}
			t.Wins, t.Run, t.Streak = t.Wins+1, t.Run+1, max(t.Streak, t.Run+1)
		} else {
			t.Run = 0
		}
		tallies[key] = t
		if key.Guild = g.Guild; result.Class == store.Ranked {
			tallies[key] = t
		}
	}
	return tallies
}

func (r *harness) auditTallies(games map[store.ID]*game) error {
	got := map[tallyKey]tally{}
	var k tallyKey
	var t tally
	r.each("SELECT player_id, guild_id, kind, level, no_guess, class, played, -wins, run, -streak, best FROM tallies WHERE period = 'all'",
		[]any{&k.Player, &k.Guild, &k.Kind, &k.Level, &k.NoGuess, &k.Class, &t.Played, &t.Wins, &t.Run, &t.Streak, &t.Best}, func() { got[k] = t })
	return agree(recount(games), got)
}

func agree[K, V comparable](want, got map[K]V) error {
	if maps.Equal(want, got) {
		return nil
	}
	return fmt.Errorf("%w (-games +stored):\n%s", errStatistics, cmp.Diff(want, got))
}
