package presses

import (
	"testing"

	"pegmine/cmd/bot/internal/rig"
	"pegmine/engine/minesweeper"
	"pegmine/internal/standin"
)

// Each trip starts where the last one ended, and is for a cell that no pad has shown yet.
func TestEveryCellIsOnThePadWithinFourPresses(t *testing.T) {
	const most = 4
	r := rig.Start(t, rig.Options{})
	for _, l := range minesweeper.Levels() {
		t.Run(l.ID, func(t *testing.T) {
			p := r.Seat(standin.User{Username: l.ID}, standin.Place{}).In(t)
			p.Run("minesweeper", "level", l.ID).Shows()
			shown := map[minesweeper.Cell]bool{}
			for c := range l.Area().Cells() {
				if shown[c] {
					continue
				}
				before := p.Actions
				p.Reach(c)
				if presses := p.Actions - before; presses > most || !p.Can(c.String()) {
					t.Fatalf("%v after %d presses:\n%s", c, presses, rig.Describe(p.Message))
				}
				for other := range padOf(t, p.Message).Cells() {
					shown[other] = p.Can(other.String())
				}
			}
		})
	}
}
