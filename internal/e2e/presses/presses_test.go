// Package presses measures what it costs to play Minesweeper by its buttons.
package presses

import (
	"fmt"
	"testing"

	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
)

// target is the most presses that a cell action may cost on average.
const target = 1.5

// BenchmarkPresses prints a line for each habit and level. Game n has seed n, so
// a fixed count always gives the same figures:
//
//	go test ./internal/e2e/presses -run '^$' -bench Presses -benchtime 30x -timeout 1h
func BenchmarkPresses(b *testing.B) {
	for _, h := range []habit{tidy, thrifty} {
		for _, l := range minesweeper.Levels() {
			b.Run(string(h)+"/"+l.ID, func(b *testing.B) {
				t := newTable(b, l)
				for b.Loop() {
					t.play(h, t.games+1)
				}
				b.ReportMetric(0, "ns/op") // the time is mostly the player's
				b.ReportMetric(t.perAction(t.total()), "presses/action")
				b.ReportMetric(t.perAction(t.presses[switchMode]), "mode/action")
				b.ReportMetric(t.perAction(t.presses[tryEdge]), "edge/action")
				b.ReportMetric(t.perAction(t.presses[travel]), "move/action")
				b.ReportMetric(float64(t.presses[act])/float64(t.games), "actions/game")
				b.ReportMetric(float64(t.won), "won")
			})
		}
	}
}

func TestThePlayerWinsByButtonsWithinTheTarget(t *testing.T) {
	for _, c := range []struct {
		level string
		habit habit
		games int
	}{{"beginner", tidy, 4}, {"medium", tidy, 2}, {"extreme", thrifty, 1}} {
		t.Run(c.level, func(t *testing.T) {
			table := newTable(t, level(t, c.level))
			for table.games < c.games {
				table.play(c.habit, table.games+1)
			}
			if cost := table.perAction(table.total()); table.won == 0 || cost > target {
				t.Errorf("%.2f presses per action, want a win and at most %v: %+v", cost, target, table.tally)
			}
		})
	}
}

func TestASeedRepeatsItsGame(t *testing.T) {
	table := newTable(t, level(t, "beginner"))
	board := func(seed int) string {
		table.play(tidy, seed)
		return fmt.Sprint(table.seat.Minefield().Faces)
	}
	if first, other, again := board(1), board(2), board(1); first != again || first == other {
		t.Errorf("seeds 1, 2 and 1 ended as:\n%s\n%s\n%s", first, other, again)
	}
}

func level(t *testing.T, id string) minesweeper.Level {
	l, err := minesweeper.LevelByID(id)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// A trip starts where the last one ended, and is made only for a cell that no
// trip has brought onto the pad.
func TestEveryCellIsOnThePadWithinFourPresses(t *testing.T) {
	const most = 4
	// The stand-in's full checks are too slow for every cell. The solo tests put each pane through them.
	r := rig.Start(t, rig.Options{StandIn: standin.Options{Lean: true}})
	for _, l := range minesweeper.Levels() {
		t.Run(l.ID, func(t *testing.T) {
			p := r.Player(l.ID).In(t)
			// Drawing a thousand pictures would take most of the time.
			p.Run("settings")
			p.Pick("Minesweeper: emoji only").Shows()
			p.Run("minesweeper", "level", l.ID).Shows()
			shown := map[minesweeper.Cell]bool{}
			for c := range l.Area().Cells() {
				if shown[c] {
					continue
				}
				before := p.Actions
				p.Reach(c)
				if presses := p.Actions - before; presses > most || !p.Can(c.String()) {
					t.Fatalf("%v after %d presses:\n%s", c, presses, player.Describe(p.Message))
				}
				pad, _ := player.Pad(p.Message)
				for other := range pad.Cells() {
					shown[other] = p.Can(other.String())
				}
			}
		})
	}
}
