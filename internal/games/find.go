package games

import (
	"context"

	"pegmine/engine"
	"pegmine/internal/games/rules"
	"pegmine/store"
)

// Target picks a game by its ID or, with none, as the one of a Kind that the
// player touched last. A co-op board counts in its own channel.
type Target struct {
	ID   store.ID
	Kind engine.Kind
}

// find also reports doubt: a game that the player touched later has ended, so a
// move may have been meant for that one.
func (tx tx) find(target Target) (id store.ID, doubt bool, _ error) {
	if target.Kind == "" {
		return target.ID, false, nil
	}
	own, touched, err := tx.RunningGame(tx.call.Player, target.Kind)
	if err != nil {
		return 0, false, err
	}
	boards, err := tx.SharedBoards(tx.call.Channel, target.Kind, tx.call.Player)
	if err != nil {
		return 0, false, err
	}
	var newest, ended store.ID
	id = own
	for _, b := range boards {
		if b.Status != engine.Running {
			ended = max(ended, b.TouchedBy)
		} else if newest = max(newest, b.ID); b.TouchedBy > touched {
			id, touched = b.ID, b.TouchedBy
		}
	}
	switch {
	case id == 0 && newest == 0:
		return 0, false, NoGameError{target.Kind}
	case id == 0:
		id, touched = newest, newest
	case id == own:
		return id, touched == 0 || ended > touched, nil
	}
	finished, err := tx.LastFinish(tx.call.Player, target.Kind)
	return id, ended > touched || finished > store.MillisOf(touched.Time()), err
}

// Rejoin turns the player to the channel's newest running co-op game whose board
// fits, or returns nil.
func (c *Core) Rejoin(ctx context.Context, call *Call, fits func(store.Board) bool) (*Game, error) {
	id, err := view(ctx, c, call, func(tx tx) (newest store.ID, _ error) {
		for _, p := range rules.All {
			boards, err := tx.SharedBoards(call.Channel, p.Kind, call.Player)
			if err != nil {
				return 0, err
			}
			for _, b := range boards {
				if b.Status == engine.Running && fits(b.Board) {
					newest = max(newest, b.ID)
				}
			}
		}
		return newest, nil
	})
	if err != nil || id == 0 {
		return nil, err
	}
	return c.act(ctx, call, id, nothing)
}
