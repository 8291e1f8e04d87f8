package store_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"pegmine/internal/terms"
	"pegmine/store"
)

// leaveMessage stores a token and a draft, which run out by the host's clock.
func (f *fixture) leaveMessage(player store.ID, at time.Time) {
	before := f.now
	f.now = at
	id := f.id()
	f.now = before
	must(f.tb, f.Update(f.tb.Context(), id, player, func(tx *store.Tx) error {
		return errors.Join(tx.SaveMessage(id, store.Message{ID: id, Interaction: id, Actor: player, Handle: token}), tx.SaveDraft(player, store.Draft{Form: "code", Typed: "1 2"}))
	}))
}

func TestTokensAndDraftsAreDeletedOnceTheyRunOut(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		for player, age := range map[store.ID]time.Duration{ann: terms.MessageLife + time.Second, bob: 0} {
			f.leaveMessage(player, time.Now().Add(-age))
		}
		must(t, f.Erase(t.Context(), cat)) // which wakes the background work
		eventually(t, "the deletion", func() bool { return f.count("messages") == 1 && f.count("drafts") == 1 })
		same(t, "tables that still have Bob", len(f.search(fmt.Sprint(bob))), 2)
	})
}
