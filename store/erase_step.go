package store

import "errors"

const (
	// stepRows bounds the rows of history that one transaction changes.
	stepRows = 1000
	// itemRows is what a round, a seat or a game counts as, since each takes
	// statements of its own.
	itemRows = 10
)

// errStepFull ends a step that has used up its rows.
var errStepFull = errors.New("the step is full")

// erasure is one transaction's share of a deletion.
type erasure struct {
	tx           *Tx
	player, last ID
	askedAt      Millis
	// rows is how many it may still change.
	rows int64
}

// eraseStep removes some of the history that a player has asked to delete, and
// reports whether that was the last of it.
func (tx *Tx) eraseStep(player ID) (done bool, err error) {
	e := erasure{tx: tx, player: player, rows: stepRows}
	found, err := tx.sql.Get(`SELECT last_id, asked_at FROM erasures WHERE player_id = $1`, []any{player}, &e.last, &e.askedAt)
	if err != nil || !found {
		return err == nil, err
	}
	// This is the order of the locks. Results come after seats, because a co-op
	// game adds one for each.
	for _, stage := range []func() error{e.leaveRounds, e.leaveSeats, e.removeGames, e.removeResults, e.removeTallies} {
		if err := stage(); errors.Is(err, errStepFull) {
			return false, nil
		} else if err != nil {
			return false, err
		}
	}
	return true, tx.exec(`DELETE FROM erasures WHERE player_id = $1`, player)
}

// each calls remove for the ids that a query selects, for as long as rows are
// left. A list that reaches its limit uses them all up.
func (e *erasure) each(query string, remove func(ID) error) error {
	ids, err := e.tx.listIDs(query+` LIMIT $3`, e.player, e.last, stepRows/itemRows)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if e.rows -= itemRows; e.rows <= 0 {
			return errStepFull
		}
		if err := remove(id); err != nil {
			return err
		}
	}
	return nil
}

func (e *erasure) leaveRounds() error {
	for _, role := range []string{"host_id", "invited_id"} {
		err := e.each(`SELECT id FROM rounds WHERE `+role+` = $1 AND id + 0 <= $2`, func(round ID) error {
			if err := e.tx.sql.Lock(int64(round)); err != nil {
				return err
			}
			return e.tx.exec(`UPDATE rounds SET `+role+` = 0, guest_left = (guest_left OR invited_id = $3), closed_at = CASE state WHEN 'open' THEN $2 ELSE closed_at END,
				state = CASE state WHEN 'open' THEN 'closed' ELSE state END WHERE id = $1`, round, e.askedAt, e.player)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// leaveSeats takes the player's id off their co-op moves, from the last one back.
// The seat's last_move remembers how far that has come.
func (e *erasure) leaveSeats() error {
	return e.each(`SELECT game_id FROM seats WHERE player_id = $1 AND game_id + 0 <= $2`, func(game ID) error {
		const seat = ` WHERE game_id = $1 AND player_id = $2`
		// The lock waits for a press that ends the game and credits its seats.
		if err := e.tx.sql.Lock(int64(game)); err != nil {
			return err
		}
		var last int64
		if _, err := e.tx.sql.Get(`SELECT last_move FROM seats`+seat, []any{game, e.player}, &last); err != nil {
			return err
		}
		rest := max(0, last-e.rows)
		e.rows -= last - rest
		if err := e.tx.exec(`UPDATE moves SET player_id = 0`+seat+` AND number > $3 AND number <= $4`, game, e.player, rest, last); err != nil {
			return err
		}
		if rest == 0 {
			return e.tx.exec(`DELETE FROM seats`+seat, game, e.player)
		}
		if err := e.tx.exec(`UPDATE seats SET last_move = $3`+seat, game, e.player, rest); err != nil {
			return err
		}
		return errStepFull
	})
}

// shared is the SQL condition that somebody besides its host has joined the game g.
const shared = `EXISTS (SELECT 1 FROM seats s WHERE s.game_id = g.id AND s.player_id <> g.player_id)`

func (e *erasure) removeGames() error {
	return e.each(`SELECT id FROM games WHERE player_id = $1 AND id + 0 <= $2 ORDER BY kind, mode, id`, func(game ID) error {
		if err := e.tx.sql.Lock(int64(game)); err != nil {
			return err
		}
		if left, err := e.tx.sql.Exec(`UPDATE games AS g SET player_id = 0 WHERE id = $1 AND `+shared, game); err != nil || left > 0 {
			return err
		}
		err := e.removeSome(`DELETE FROM moves WHERE game_id = $1 AND number <=
			(SELECT MAX(number) FROM (SELECT number FROM moves WHERE game_id = $1 ORDER BY number LIMIT $2) oldest)`, game, e.rows)
		if err != nil {
			return err
		}
		return errors.Join(e.tx.keepWins(`g.id = $1`, game), e.tx.exec(`DELETE FROM games WHERE id = $1`, game))
	})
}

func (e *erasure) removeResults() error {
	if err := e.tx.lockRecords(e.player); err != nil {
		return err
	}
	return e.removeSome(`DELETE FROM results WHERE player_id = $1 AND game_id <= (SELECT MAX(game_id) FROM
		(SELECT game_id FROM results WHERE player_id = $1 AND game_id <= $2 ORDER BY game_id LIMIT $3) oldest)`, e.player, e.last, e.rows)
}

func (e *erasure) removeTallies() error {
	return e.removeSome(`DELETE FROM tallies WHERE (player_id, guild_id, kind, level, no_guess, class, period) IN
		(SELECT player_id, guild_id, kind, level, no_guess, class, period FROM tallies
		WHERE player_id = $1 AND guild_id = 0 AND last_at <= `+erasedTallies("$1")+` LIMIT $2)`, e.player, e.rows)
}

// removeSome runs a statement that is limited to the rows that are left.
func (e *erasure) removeSome(query string, args ...any) error {
	removed, err := e.tx.sql.Exec(query, args...)
	if e.rows -= removed; err == nil && e.rows <= 0 {
		return errStepFull
	}
	return err
}
