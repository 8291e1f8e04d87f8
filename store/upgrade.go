package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/points"
)

const (
	// upgradeResults is about how many results one transaction counts again.
	upgradeResults = 5000
	upgradeReport  = 2 * time.Second
	// upgradeLock keeps replicas that start together from taking the same players.
	upgradeLock = 1
)

// upgrade counts the first release's results by today's rules, some players at a
// time. Each step is committed, so the next start goes on where a killed one stopped.
func (s *Store) upgrade(ctx context.Context, log *slog.Logger) error {
	var done, total int
	err := s.View(ctx, func(tx *Tx) error {
		return tx.get(`SELECT (SELECT COUNT(*) FROM results WHERE player_id <= last_player), (SELECT COUNT(*) FROM results) FROM upgrade`, nil, &done, &total)
	})
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	var reported time.Time
	for counted := -1; err == nil && counted != 0; done += counted {
		level := slog.LevelDebug
		if time.Since(reported) >= upgradeReport {
			reported, level = time.Now(), slog.LevelInfo
		}
		log.Log(ctx, level, "counting results by the new rules", "done", done, "of", total)
		err = s.Update(ctx, 0, upgradeLock, func(tx *Tx) (err error) {
			counted, err = tx.upgradeSome()
			return err
		})
	}
	if err != nil {
		return fmt.Errorf("cannot count the stored results by the new rules (the next start will go on from here): %w", err)
	}
	log.Info("all results have been counted by the new rules", "results", total)
	return nil
}

// upgradeSome returns how many results it went through, which is 0 at the end.
func (tx *Tx) upgradeSome() (counted int, err error) {
	players, err := tx.listIDs(`SELECT DISTINCT player_id FROM (SELECT player_id FROM results
		WHERE player_id > (SELECT last_player FROM upgrade) ORDER BY player_id LIMIT $1) next ORDER BY player_id`, upgradeResults)
	if err != nil || len(players) == 0 {
		return 0, errors.Join(err, tx.exec(`DELETE FROM upgrade`))
	}
	for _, player := range players {
		n, err := tx.upgradePlayer(player)
		if counted += n; err != nil {
			return 0, err
		}
	}
	return counted, tx.exec(`UPDATE upgrade SET last_player = $1`, players[len(players)-1])
}

// oldResult is a result of the first release, with what its game and round tell of it.
type oldResult struct {
	Result
	mode             Mode
	tookHint         bool
	day              Day
	secret, position []byte
	// season is the stored one, or else its server's at its end.
	season int
}

func (tx *Tx) upgradePlayer(player ID) (int, error) {
	results, err := list(tx, `SELECT r.*, g.mode, g.hinted_at <> -1, (SELECT day FROM rounds WHERE id = r.round_id),
		CASE WHEN r.round_id <> 0 AND NOT won THEN secret END, CASE WHEN r.round_id <> 0 AND NOT won THEN position END
		FROM (SELECT `+resultColumns+`, COALESCE(NULLIF(season, 0),
		(SELECT CASE WHEN finished_at < s.since THEN number - 1 ELSE number END FROM seasons s WHERE s.guild_id = results.guild_id), 1)
		FROM results WHERE player_id = $1) r LEFT JOIN games g ON g.id = game_id`, []any{player},
		func(r *oldResult) []any {
			return append(resultFields(&r.Result), &r.season, &r.mode, &r.tookHint, &r.day, &r.secret, &r.position)
		})
	if err != nil {
		return 0, err
	}
	slices.SortFunc(results, func(a, b oldResult) int {
		return cmp.Or(cmp.Compare(a.FinishedAt, b.FinishedAt), cmp.Compare(a.Game, b.Game))
	})
	own := map[tallyKey]*tally{}
	for _, old := range results {
		r := old.today()
		if err := tx.upgradeResult(old, r); err != nil {
			return 0, err
		}
		key := tallyKey{player, 0, r.Board, r.Class, AllTime}
		if own[key] == nil {
			own[key] = &tally{tallyKey: key}
		}
		own[key].add(stretch{}, r)
		if key.class = Ranked; r.Hinted && own[key] != nil {
			own[key].endRun()
		}
	}
	err = tx.exec(`DELETE FROM tallies WHERE player_id = $1`, player)
	for _, t := range own {
		err = errors.Join(err, tx.saveTally(t))
	}
	// Nobody is playing yet, so a long history may hold the writer.
	tx.ahead.reads = maxReadsAhead
	return len(results), errors.Join(err, tx.recountAll(player))
}

func (tx *Tx) upgradeResult(old oldResult, r Result) error {
	if r == old.Result {
		return nil
	}
	var season int
	if r.Guild != 0 && (r.Class == Ranked || r.Hinted) {
		season = old.season
	}
	err := tx.exec(`UPDATE results SET class = $3, season = $4, record = $5, place = $6, place_in = $7, lasted = $8, hinted = $9, gave_up = $10, points = $11
		WHERE player_id = $1 AND game_id = $2`, r.Player, r.Game, r.Class, season, r.PersonalBest, r.Place, r.PlaceIn, r.Lasted, r.Hinted, r.GaveUp, r.Points)
	if err != nil || r.Points == 0 {
		return err
	}
	return errors.Join(tx.CountDailyIn(r.Guild, r.Player, r.Kind, old.day), tx.fillEntry(r, old.day, r.Guild, old.season, false))
}

// today is the result as it would be recorded now.
func (old oldResult) today() Result {
	r := old.Result
	if r.Score.Paused {
		r.Lasted = r.FinishedAt - MillisOf(r.Game.Time())
	}
	switch {
	case r.Round != 0:
		r.Class, r.GaveUp = Shared, !r.Won && old.unfinished()
	case r.Class == Ranked && r.Won && r.Score.Turns == 1:
		r.Class = Unranked
	case old.mode == Solo && old.tookHint && standard(r.Board):
		r.Hinted = true
	}
	if r.Class != old.Class {
		r.PersonalBest, r.Place, r.PlaceIn = false, 0, ""
	}
	if old.day != 0 && r.FinishedAt < MillisOf(old.day.Closes()) {
		r.Points = points.Play{
			Kind: r.Kind, Level: r.Level, Won: r.Won, GaveUp: r.GaveUp, Rows: r.Score.Turns, Time: r.Compared().Elapsed.Duration(), ThreeBV: r.Effort,
		}.Points()
	}
	return r
}

// unfinished reports whether a lost game could have gone on, so that it was given up.
func (old oldResult) unfinished() bool {
	if old.Kind == engine.CodeBreaker {
		level, err := codebreaker.LevelByID(old.Level)
		return err == nil && old.Score.Turns < level.Rows
	}
	level, err := minesweeper.LevelByID(old.Level)
	if err != nil {
		return false
	}
	game, err := minesweeper.Restore(level, old.secret, old.position)
	return err == nil && game.Status() == engine.Running
}

func standard(b Board) bool {
	return slices.ContainsFunc(codebreaker.Levels(), func(l codebreaker.Level) bool { return l.ID == b.Level }) ||
		slices.ContainsFunc(minesweeper.Levels(), func(l minesweeper.Level) bool { return l.ID == b.Level })
}
