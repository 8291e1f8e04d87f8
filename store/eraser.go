package store

import (
	"context"
	"log/slog"
	"time"
)

const (
	// lookEvery is how soon a deletion is taken up that another process left
	// unfinished, or that failed.
	lookEvery = 15 * time.Second
	// maxRest bounds the pause after a step that waited long for its turn.
	maxRest = time.Second
	// scrubEvery is how often a scrub is tried while a reader is in its way.
	scrubEvery = 500 * time.Millisecond
)

// eraser finishes deletions and clears what has expired in the background, from Open to Close.
type eraser struct {
	// asked says that a deletion was committed.
	asked chan struct{}
	// turn lets one step run or rest at a time.
	turn    chan struct{}
	cancel  context.CancelFunc
	stopped chan struct{}
}

func (s *Store) startEraser(ctx context.Context, log *slog.Logger) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	s.eraser = &eraser{asked: make(chan struct{}, 1), turn: make(chan struct{}, 1), cancel: cancel, stopped: make(chan struct{})}
	go func() {
		defer close(s.eraser.stopped)
		// The last process may have been killed between a deletion and its scrub.
		for unscrubbed := true; ctx.Err() == nil; {
			var err error
			if unscrubbed, err = s.eraseRound(ctx, unscrubbed); err != nil && ctx.Err() == nil {
				log.Warn("a deletion of a player's data is held up, and will be tried again", "error", err)
			}
			if err = s.expire(ctx); err != nil && ctx.Err() == nil {
				log.Warn("the deletion of expired tokens is held up, and will be tried again", "error", err)
			}
			select {
			case <-s.eraser.asked:
				unscrubbed = true
			case <-time.After(lookEvery):
			case <-ctx.Done():
			}
		}
	}()
}

func (e *eraser) wake() {
	select {
	case e.asked <- struct{}{}:
	default:
	}
}

func (e *eraser) stop() {
	e.cancel()
	<-e.stopped
}

// eraseRound finishes every deletion, a step of each in turn so that a long one
// holds up no other. It reports whether a scrub is still owed.
func (s *Store) eraseRound(ctx context.Context, unscrubbed bool) (bool, error) {
	for {
		var players []ID
		err := s.View(ctx, func(tx *Tx) (err error) {
			players, err = tx.listIDs(`SELECT player_id FROM erasures`)
			return err
		})
		if err != nil {
			return unscrubbed, err
		}
		if len(players) == 0 {
			break
		}
		unscrubbed = true
		for _, player := range players {
			if _, err := s.eraseSome(ctx, player); err != nil {
				return true, err
			}
		}
	}
	if !unscrubbed {
		return false, nil
	}
	ctx, cancel := context.WithTimeout(ctx, lookEvery)
	defer cancel()
	err := s.Scrub(ctx)
	return err != nil, err
}

// eraseSome takes one step of a deletion. It then rests for twice as long as that
// took, which leaves the writer to the players even if they are another process's.
func (s *Store) eraseSome(ctx context.Context, player ID) (done bool, err error) {
	select {
	case s.eraser.turn <- struct{}{}:
		defer func() { <-s.eraser.turn }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	began := time.Now()
	err = s.Update(ctx, 0, player, func(tx *Tx) (err error) {
		done, err = tx.eraseStep(player)
		return err
	})
	if done || err != nil {
		return err == nil, err
	}
	select {
	case <-time.After(min(2*time.Since(began), maxRest)):
		return false, nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

// Scrub empties SQLite's write-ahead log, which holds old copies of deleted rows.
// It waits for readers, such as a backup, until ctx ends, and then returns what
// was in its way. It does nothing on PostgreSQL.
func (s *Store) Scrub(ctx context.Context) error {
	for {
		err := s.db.Scrub()
		if err == nil {
			return nil
		}
		select {
		case <-time.After(scrubEvery):
		case <-ctx.Done():
			return err
		}
	}
}
