// Package presses measures what it costs to play Minesweeper by its buttons.
package presses

import (
	"testing"

	"pegmine/engine/minesweeper"
	"pegmine/internal/player"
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
		return player.BoardText(table.seat.Message)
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
