package play

import (
	"cmp"
	"errors"
	"slices"

	"pegmine/bot/internal/awards"
	"pegmine/engine"
	"pegmine/store"
)

// save stores the game with its new moves, and its results if it has ended.
func (t *Table) save(tx *store.Tx) error {
	if t.Status = t.live.Status(); t.traceless() {
		return tx.DeleteGame(t.ID)
	}
	if err := t.saveMoves(tx); err != nil {
		return err
	}
	if t.Status != engine.Running {
		t.Clock.Stop(t.r.Now)
	}
	t.live.Save()
	if err := tx.SaveGame(t.Game); err != nil {
		return err
	}
	if t.Seats != nil {
		if err := tx.SaveSeat(t.ID, t.Seats[0]); err != nil {
			return err
		}
	}
	if err := t.r.Played(tx); err != nil || t.Status == engine.Running || t.Moves == 0 {
		return err
	}
	return t.record(tx)
}

// free is a game that can be given up without a trace. One of a round stays,
// since each player has one try.
func (t *Table) free() bool { return t.Moves == 0 && t.Round == 0 }

func (t *Table) traceless() bool { return t.gaveUp && t.free() }

func (t *Table) saveMoves(tx *store.Tx) error {
	for _, text := range t.made {
		t.Clock.Start(t.r.Now)
		t.Moves++
		elapsed := store.Millis(t.Clock.Elapsed(t.r.Now).Milliseconds())
		if err := tx.AddMove(t.ID, store.Move{Number: t.Moves, Player: t.r.Player, Elapsed: elapsed, Text: text}); err != nil {
			return err
		}
		if t.Seats != nil {
			t.Seats[0].Moves++
			t.Seats[0].LastMove = t.Moves
		}
	}
	return nil
}

func (t *Table) score() store.Score {
	return store.Score{Turns: t.live.Outcome().Turns, Elapsed: store.Millis(t.Clock.Spent.Milliseconds()), Paused: t.Clock.Paused}
}

// class is where the game counts, unless it ends in a walkover.
func (t *Table) class() store.Class {
	switch {
	case t.Mode == store.Coop:
		return store.Together
	case t.Mode == store.SetCode || t.HintedAt != store.NoHint || !t.puzzle.Standard(t.Board):
		return store.Unranked
	}
	return store.Ranked
}

// movers are the seats of those who made a move.
func (t *Table) movers() []store.Seat {
	return slices.DeleteFunc(slices.Clone(t.Seats), func(s store.Seat) bool { return s.Moves == 0 })
}

func (t *Table) record(tx *store.Tx) error {
	outcome := t.live.Outcome()
	result := store.Result{
		Game: t.ID, Player: t.Player, Guild: t.Guild, Round: t.Round, Board: t.Board, Class: t.class(),
		Won: t.Status == engine.Won, Score: t.score(), Effort: outcome.Effort, FinishedAt: store.MillisOf(t.r.Now),
	}
	if t.Mode == store.Coop {
		return t.recordTogether(tx, result)
	}
	if outcome.Walkover {
		result.Class = store.Unranked
	}
	if err := tx.Record(&result); err != nil {
		return err
	}
	if err := awards.Grant(tx, t.puzzle, t.live, t.Mode, result); err != nil {
		return err
	}
	return t.loadEnding(tx)
}

func (t *Table) recordTogether(tx *store.Tx, result store.Result) error {
	movers := t.movers()
	slices.SortFunc(movers, func(a, b store.Seat) int { return cmp.Compare(a.Player, b.Player) })
	for _, seat := range movers {
		result.Player = seat.Player
		if err := tx.Record(&result); err != nil {
			return err
		}
	}
	return nil
}

// ending is what the end of a game says beyond its board. It is read from the
// database, so a press long after draws the same.
type ending struct {
	result store.Result
	earned []store.Achievement
}

func (t *Table) loadEnding(tx *store.Tx) (err error) {
	if t.Mode == store.Coop {
		return nil
	}
	if t.ending.result, err = tx.Result(t.Player, t.ID); errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err == nil {
		t.ending.earned, err = awards.EarnedIn(tx, t.ending.result)
	}
	return err
}
