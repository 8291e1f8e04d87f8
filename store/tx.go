package store

import (
	"context"
	"errors"
	"time"

	"pegmine/store/internal/sqldb"
)

var (
	// ErrRepeated reports that the interaction has already made its change.
	ErrRepeated = errors.New("the interaction was delivered before")
	// ErrNotFound reports that no row has the id.
	ErrNotFound = errors.New("not found")
)

// An interaction is remembered far longer than it can be answered. One in
// sweepEvery forgets the older ones, a few at a time, so no janitor is needed.
const (
	remembered = ID(5*time.Minute/time.Millisecond) << idTimeShift
	sweepEvery = 64
)

// Tx is one transaction. Methods that change something work only inside Update.
type Tx struct {
	sql *sqldb.Tx
	// interaction is the one being served, and 0 for an operator's change.
	interaction ID
	// player's lock is held in an Update. seated is a game in which their seat has been read.
	player, seated ID
	// erased is set once it has begun a deletion.
	erased bool
	ahead  *readAhead
}

// Update runs change as one durable transaction on behalf of a player's
// interaction, one at a time for each player. If the interaction has
// been through a successful Update before, it returns ErrRepeated, and so does the
// first read of change, if that has begun. change may run more than once, so it
// must set its results afresh.
//
// Locks are taken in one order: the player, a round, a game, players' records. A server's
// settings come before a new game but after the records of a daily, so a deadlock can
// happen, and is tried again.
func (s *Store) Update(ctx context.Context, interaction, player ID, change func(*Tx) error) error {
	var ahead readAhead
	var erased bool
	write := func(sql *sqldb.Tx) error {
		if err := sql.Lock(int64(player)); err != nil {
			return err
		}
		ahead.wanted = 0
		tx := &Tx{sql: sql, interaction: interaction, player: player, ahead: &ahead}
		if err := tx.claim(); err != nil {
			return err
		}
		err := change(tx)
		erased = tx.erased
		if ahead.wanted != 0 {
			return errLongHistory // whatever change made of it
		}
		return err
	}
	err := s.db.Write(ctx, write)
	for errors.Is(err, errLongHistory) {
		if err = ahead.read(ctx, s); err == nil {
			err = s.db.Write(ctx, write)
		}
	}
	if erased {
		s.eraser.wake()
	}
	return err
}

// View runs read on one snapshot of the database.
func (s *Store) View(ctx context.Context, read func(*Tx) error) error {
	return s.db.Read(ctx, func(sql *sqldb.Tx) error { return read(&Tx{sql: sql, ahead: &readAhead{}}) })
}

// exec may leave its failure to a later statement, or to the commit.
func (tx *Tx) exec(query string, args ...any) error { return tx.sql.Queue(query, args...) }

func (tx *Tx) claim() error {
	if tx.interaction == 0 {
		return nil
	}
	if err := tx.sql.Require(ErrRepeated, `INSERT INTO interactions (id) VALUES ($1) ON CONFLICT DO NOTHING`, tx.interaction); err != nil {
		return err
	}
	// The hash spreads ids whose low bits and times follow a pattern.
	if uint64(tx.interaction)*0x9E3779B97F4A7C15>>32%sweepEvery != 0 {
		return nil
	}
	// Both ends are given, or PostgreSQL would expect many rows and read the whole table.
	return tx.exec(`DELETE FROM interactions WHERE id BETWEEN 0 AND
		(SELECT MAX(id) FROM (SELECT id FROM interactions WHERE id < $1 ORDER BY id LIMIT $2) oldest)`,
		tx.interaction-remembered, 8*sweepEvery)
}

func (tx *Tx) execAll(id ID, queries ...string) error {
	for _, query := range queries {
		if err := tx.exec(query, id); err != nil {
			return err
		}
	}
	return nil
}

// findID reads one id, or 0 if there is no row.
func (tx *Tx) findID(query string, args ...any) (ID, error) {
	var id ID
	_, err := tx.sql.Get(query, args, &id)
	return id, err
}

func (tx *Tx) listIDs(query string, args ...any) ([]ID, error) {
	return list(tx, query, args, func(id *ID) []any { return []any{id} })
}

// get reads one row that must exist.
func (tx *Tx) get(query string, args []any, into ...any) error {
	found, err := tx.sql.Get(query, args, into...)
	if err == nil && !found {
		return ErrNotFound
	}
	return err
}

// list reads rows into values whose fields are named by fields.
func list[T any](tx *Tx, query string, args []any, fields func(*T) []any) ([]T, error) {
	var row T
	var rows []T
	err := tx.sql.Each(query, args, fields(&row), func() error {
		rows = append(rows, row)
		return nil
	})
	return rows, err
}
