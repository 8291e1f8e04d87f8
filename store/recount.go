package store

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
)

const (
	// shortHistory is the most results that a recount reads while it holds the writer.
	shortHistory = 1000
	// maxReadsAhead ends the retries for a player who keeps finishing games meanwhile.
	maxReadsAhead = 3
)

// errLongHistory undoes a change, so that Update can read a history and run it again.
var errLongHistory = errors.New("a long history must be read first")

// history is a player's ranked and hinted results in each server and on each board, oldest first.
type history struct {
	player ID
	// played counts all their results. It tells whether the history is still whole.
	played  int
	servers map[ID]map[Board][]pastResult
}

// pastResult is the part of a result that tallies need and that never changes.
type pastResult struct {
	game        ID
	season      int
	won, hinted bool
	score       Score
	day         Day
	finishedAt  Millis
}

func (tx *Tx) played(player ID) (n int, err error) {
	err = tx.get(`SELECT SUM(played) FROM `+ownTallies, []any{player}, &n)
	return n, err
}

func (tx *Tx) readHistory(player ID) (h history, err error) {
	h = history{player: player, servers: map[ID]map[Board][]pastResult{}}
	if h.played, err = tx.played(player); err != nil {
		return h, err
	}
	var guild ID
	var board Board
	var r pastResult
	err = tx.sql.Each(`SELECT guild_id, game_id, kind, level, no_guess, season, won, hinted, turns, `+withStops+`, paused, day, finished_at FROM results r
		WHERE player_id = $1 AND season <> 0 AND `+kept("$1", "game_id"), []any{player},
		[]any{&guild, &r.game, &board.Kind, &board.Level, &board.NoGuess, &r.season, &r.won, &r.hinted,
			&r.score.Turns, &r.score.Elapsed, &r.score.Paused, &r.day, &r.finishedAt},
		func() error {
			if h.servers[guild] == nil {
				h.servers[guild] = map[Board][]pastResult{}
			}
			h.servers[guild][board] = append(h.servers[guild][board], r)
			return nil
		})
	// Sorting in SQLite would hold a second copy, in memory that is not given back.
	for _, boards := range h.servers {
		for _, results := range boards {
			slices.SortFunc(results, func(a, b pastResult) int {
				return cmp.Or(cmp.Compare(a.finishedAt, b.finishedAt), cmp.Compare(a.game, b.game))
			})
		}
	}
	return h, err
}

// history returns errLongHistory for a long one that Update has not read ahead.
// The caller has locked the player's records.
func (tx *Tx) history(player ID) (history, error) {
	played, err := tx.played(player)
	switch {
	case err != nil:
		return history{}, err
	case tx.ahead.player == player && tx.ahead.played == played:
		return tx.ahead.history, nil
	case played > shortHistory && tx.ahead.reads < maxReadsAhead:
		tx.ahead.wanted = player
		return history{}, errLongHistory
	}
	return tx.readHistory(player)
}

// readAhead is what one Update has read outside the writer.
type readAhead struct {
	history
	wanted ID
	reads  int
}

func (a *readAhead) read(ctx context.Context, s *Store) error {
	a.reads++
	return s.View(ctx, func(tx *Tx) (err error) {
		a.history, err = tx.readHistory(a.wanted)
		return err
	})
}

// recountAll is recount for every server in which a player has played.
func (tx *Tx) recountAll(player ID) error {
	h, err := tx.history(player)
	if err != nil {
		return err
	}
	guilds, err := tx.listIDs(`SELECT guild_id FROM entries WHERE player_id = $1 UNION SELECT guild_id FROM names WHERE player_id = $1 AND guild_id <> 0`, player)
	if err != nil {
		return err
	}
	guilds = slices.AppendSeq(guilds, maps.Keys(h.servers))
	slices.Sort(guilds)
	for _, guild := range slices.Compact(guilds) {
		if err := tx.recountFrom(h, guild); err != nil {
			return err
		}
	}
	return nil
}

// recount rebuilds a player's tallies and totals in a server from their results, after a
// change to which of them count. The caller has locked their records.
func (tx *Tx) recount(guild, player ID) error {
	h, err := tx.history(player)
	if err != nil {
		return err
	}
	return tx.recountFrom(h, guild)
}

func (tx *Tx) recountFrom(h history, guild ID) error {
	if err := tx.exec(`DELETE FROM tallies WHERE player_id = $1 AND guild_id = $2`, h.player, guild); err != nil {
		return err
	}
	in, err := tx.listing(guild, h.player)
	if err == nil {
		err = tx.recountPoints(guild, h.player, in.listed)
	}
	if err != nil || !in.listed {
		return err
	}
	struck, err := tx.listIDs(`SELECT game_id FROM results WHERE guild_id = $1 AND struck AND player_id = $2`, guild, h.player)
	if err != nil {
		return err
	}
	slices.Sort(struck)
	for board, results := range h.servers[guild] {
		for _, period := range periods {
			t := &tally{tallyKey: tallyKey{h.player, guild, board, Ranked, period}}
			for _, r := range results {
				if _, isStruck := slices.BinarySearch(struck, r.game); !isStruck && r.season == in.season.Number {
					day := cmp.Or(r.day, DayOf(r.finishedAt.Time()))
					t.addInServer(period.stretch(in.season, day), Result{Won: r.won, Hinted: r.hinted, Score: r.score, FinishedAt: r.finishedAt})
				}
			}
			if t.played == 0 {
				continue
			}
			if err := tx.saveTally(t); err != nil {
				return err
			}
		}
	}
	return nil
}
