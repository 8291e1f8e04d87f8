package store_test

import (
	"errors"
	"testing"
	"time"

	"pegmine/store"
)

func nothing(*store.Tx) error { return nil }

func TestAnIDKnowsItsTime(t *testing.T) {
	same(t, "time", store.ID(175928847299117063).Time(), time.Date(2016, time.April, 30, 11, 18, 25, 796e6, time.UTC))
}

func TestAnInteractionChangesSomethingOnce(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		g, press := f.save(f.newGame(ann, home, easy, store.Coop)), f.id()
		refused := errors.New("refused")
		wantError(t, "a refusal", f.Update(t.Context(), press, ann, func(tx *store.Tx) error {
			return errors.Join(move(tx, g.ID, ann), refused)
		}), refused)
		same(t, "moves after a refusal", f.count("moves"), 0)

		applied := 0
		for _, err := range f.together(12, func(f *fixture, _ int) error {
			return f.Update(t.Context(), press, ann, func(tx *store.Tx) error { return move(tx, g.ID, ann) })
		}) {
			if err == nil {
				applied++
			} else {
				wantError(t, "another delivery", err, store.ErrRepeated)
			}
		}
		same(t, "deliveries applied, and moves", []int{applied, f.count("moves")}, []int{1, 1})

		must(t, f.Close())
		wantError(t, "after a restart", open(t, f.database).Update(t.Context(), press, ann, nothing), store.ErrRepeated)
	})
}

func TestOnlyOldInteractionsAreForgotten(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		const old, presses = 700, 600
		f.exec(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1)
			INSERT INTO interactions SELECT i + CAST($2 AS BIGINT) FROM n`, old, int64(idAt(start.Add(-6*time.Minute))))
		recent := idAt(start.Add(-4 * time.Minute))
		must(t, f.Update(t.Context(), recent, ann, nothing))
		// Like Discord's, these ids differ in their times and not in their low bits.
		first := f.id() >> 22 << 22
		must(t, errors.Join(f.together(presses, func(f *fixture, i int) error {
			return f.Update(t.Context(), first+store.ID(i)<<22, ann+store.ID(i), nothing)
		})...))
		// Sweeps that run together may pick the same rows, so a few presses go again alone.
		for i := range store.ID(200) {
			must(t, f.Update(t.Context(), first+(presses+i)<<22, ann, nothing))
		}
		same(t, "interactions remembered", f.count("interactions"), 1+presses+200)
		wantError(t, "a recent one", f.Update(t.Context(), recent, ann, nothing), store.ErrRepeated)
	})
}

func TestAViewChangesNothing(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		if f.View(t.Context(), func(tx *store.Tx) error { return tx.SaveName(ann, home, "Ann") }) == nil || f.count("names") != 0 {
			t.Error("a view stored a name")
		}
	})
}
