// Package trips counts what a press costs in round trips to PostgreSQL.
package trips

import (
	"testing"
	"time"

	"pegmine/internal/app"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/testdb"
)

// An ordinary press is any but a game's first and last.
func TestAnOrdinaryPressTakesTwoRoundTripsOrThreeInCoop(t *testing.T) {
	const (
		enough = 40
		// A connection describes each statement once, in a trip of its own, and the
		// store looks for work in the background now and then.
		exceptions = 4
	)
	for name, command := range map[string][]string{
		"codebreaker":       {"codebreaker", "level", "hard"},
		"minesweeper":       {"minesweeper", "level", "beginner"},
		"co-op codebreaker": {"coop", "game", "codebreaker", "level", "hard"},
		"co-op minesweeper": {"coop", "game", "minesweeper", "level", "beginner"},
	} {
		t.Run(name, func(t *testing.T) {
			limit := 2
			if command[0] == "coop" {
				limit = 3
			}
			relay := testdb.NewRelay(t, testdb.Postgres(t))
			// The look for due posts would add trips with the seconds, and so with the machine's load.
			noErrands := func(o *app.Options) { o.ErrandTick = time.Hour }
			p := rig.Start(t, rig.Options{Database: relay.URL + "&pool_max_conns=1", Adjust: noErrands}).Player("ann")
			var marks []int
			p.Think = func() { marks = append(marks, relay.RoundTrips()) }
			byTrips, presses, over := map[int]int{}, 0, 0
			for presses < enough {
				p.Run(command[0], command[1:]...).Shows()
				marks = nil
				p.Solve(player.Buttons)
				for i := 2; i < len(marks); i++ {
					trips := marks[i] - marks[i-1]
					if presses++; trips == 0 || trips > limit {
						over++
					}
					byTrips[trips]++
				}
			}
			t.Logf("presses by their round trips: %v", byTrips)
			if over > exceptions {
				t.Errorf("%d of %d presses did not take 1 to %d round trips", over, presses, limit)
			}
		})
	}
}
