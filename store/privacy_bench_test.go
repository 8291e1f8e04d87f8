package store_test

import (
	"fmt"
	"io"
	"slices"
	"testing"
	"time"

	"pegmine/internal/testdb"
	"pegmine/store"
)

const heavyGames = 50_000

// heavy runs a benchmark on both databases, with Ann's games spread over ten servers.
func heavy(b *testing.B, games, moves int, run func(b *testing.B, f *fixture)) {
	for name, database := range map[string]func(testing.TB) string{"sqlite": testdb.SQLite, "postgres": testdb.Postgres} {
		b.Run(name, func(b *testing.B) {
			for range b.N {
				b.StopTimer()
				f := open(b, database(b))
				f.longHistory(games, moves)
				f.exec(`UPDATE results SET guild_id = guild_id + finished_at % 10, won = elapsed % 5 > 0`)
				if testdb.IsPostgres(f.database) {
					f.exec(`ANALYZE games, moves, results`)
				}
				b.StartTimer()
				run(b, f)
			}
		})
	}
}

func reportSince(b *testing.B, began time.Time, what string) {
	b.ReportMetric(time.Since(began).Seconds()*1000, what+"-ms")
}

// BenchmarkDeletion times a player's request, and another's writes until the last row is gone.
func BenchmarkDeletion(b *testing.B) {
	for _, size := range [][2]int{{heavyGames, 20}, {1, 400_000}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			heavy(b, size[0], size[1], func(b *testing.B, f *fixture) {
				g, began := f.save(f.newGame(bob, home, easy, store.Coop)), time.Now()
				f.askToErase()
				reportSince(b, began, "request")
				var waits []time.Duration
				for held := true; held; time.Sleep(5 * time.Millisecond) {
					began := time.Now()
					f.do(bob, func(tx *store.Tx) error { return move(tx, g.ID, bob) })
					waits = append(waits, time.Since(began))
					var err error
					held, err = f.Holds(b.Context(), ann)
					must(b, err)
				}
				slices.Sort(waits)
				for name, i := range map[string]int{"p50": len(waits) / 2, "p99": len(waits) * 99 / 100, "max": len(waits) - 1} {
					b.ReportMetric(waits[i].Seconds()*1000, "others-"+name+"-ms")
				}
			})
		})
	}
}

// BenchmarkHiding times hiding and showing, and how long each holds the writer.
func BenchmarkHiding(b *testing.B) {
	heavy(b, heavyGames, 1, func(b *testing.B, f *fixture) {
		for _, what := range []string{"hide", "show"} {
			var longest time.Duration
			began := time.Now()
			f.do(ann, func(tx *store.Tx) error {
				defer func(began time.Time) { longest = max(longest, time.Since(began)) }(time.Now())
				return tx.SaveSettings(ann, store.Settings{Hidden: what == "hide"})
			})
			reportSince(b, began, what)
			b.ReportMetric(longest.Seconds()*1000, what+"-writer-ms")
		}
	})
}

func BenchmarkExport(b *testing.B) {
	heavy(b, heavyGames, 20, func(b *testing.B, f *fixture) {
		must(b, failure(f.WriteExport(b.Context(), io.Discard, ann, 1<<30)))
	})
}
