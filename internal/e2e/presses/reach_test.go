package presses

import (
	"iter"
	"slices"
	"testing"

	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
)

func TestEveryCellIsOnThePadWithinFourPresses(t *testing.T) {
	visit(t, standin.Options{Lean: true}, minesweeper.Area.Cells)
}

// The stand-in's full checks are too slow for every cell.
func TestTheMovePanesAreWithinDiscordsLimits(t *testing.T) {
	visit(t, standin.Options{}, func(board minesweeper.Area) iter.Seq[minesweeper.Cell] {
		return slices.Values([]minesweeper.Cell{board.First, board.Last})
	})
}

// visit goes to some cells of each standard board. A trip starts where the last
// one ended, and is made only for a cell that no trip has brought onto the pad.
func visit(t *testing.T, o standin.Options, cells func(board minesweeper.Area) iter.Seq[minesweeper.Cell]) {
	const most = 4
	r := rig.Start(t, rig.Options{StandIn: o})
	for _, l := range minesweeper.Levels() {
		t.Run(l.ID, func(t *testing.T) {
			p := r.Player(l.ID).In(t)
			// Drawing a thousand pictures would take most of the time.
			p.Run("settings")
			p.Pick("Minesweeper: emoji only").Shows()
			p.Run("minesweeper", "level", l.ID).Shows()
			shown := map[minesweeper.Cell]bool{}
			for c := range cells(l.Area()) {
				if shown[c] {
					continue
				}
				before := p.Actions
				p.Reach(c)
				if presses := p.Actions - before; presses > most || !p.Can(c.String()) {
					t.Fatalf("%v after %d presses:\n%s", c, presses, player.Describe(p.Message))
				}
				for other := range padOf(t, p.Message).Cells() {
					shown[other] = p.Can(other.String())
				}
			}
		})
	}
}
