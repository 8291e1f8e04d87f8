package sqldb_test

import (
	"math/rand/v2"
	"sync"
	"syscall"
	"testing"
	"time"

	"pegmine/internal/testdb"
	"pegmine/store/internal/sqldb"
)

const benchGames = 10_000

// press is shaped like a move: two reads and three writes.
func press(id int) func(*sqldb.Tx) error {
	game := rand.N(benchGames)
	return func(tx *sqldb.Tx) error {
		var moves int
		var name string
		var position []byte
		// An error in any statement fails the transaction.
		_ = tx.Lock(int64(game))
		_, _ = tx.Get("SELECT id FROM seen WHERE id = $1", []any{id}, &moves)
		_, _ = tx.Get("SELECT n, name, data FROM things WHERE id = $1", []any{game}, &moves, &name, &position)
		_, _ = tx.Exec("INSERT INTO seen VALUES ($1)", id)
		_, _ = tx.Exec("INSERT INTO moves VALUES ($1, $2, $3)", game, moves, "C4")
		_, err := tx.Exec("UPDATE things SET n = $2, data = $3 WHERE id = $1", game, moves+1, position)
		return err
	}
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkPress reports this process's CPU time for each durable press.
func BenchmarkPress(b *testing.B) {
	// Each load returns a function that sends one press.
	type sender func(wg *sync.WaitGroup, write func())
	loads := []struct {
		name string
		make func() sender
	}{
		{"alone", func() sender { return func(_ *sync.WaitGroup, write func()) { write() } }},
		{"1000_a_second", func() sender {
			due := time.Now()
			return func(wg *sync.WaitGroup, write func()) {
				due = due.Add(time.Millisecond)
				time.Sleep(time.Until(due))
				wg.Go(write)
			}
		}},
		{"flat_out", func() sender {
			slots := make(chan struct{}, 128)
			return func(wg *sync.WaitGroup, write func()) {
				slots <- struct{}{}
				wg.Go(func() { write(); <-slots })
			}
		}},
	}
	for name, fresh := range map[string]func(testing.TB) string{"sqlite": testdb.SQLite, "postgres": testdb.Postgres} {
		for _, load := range loads {
			b.Run(name+"/"+load.name, func(b *testing.B) {
				db := open(b, fresh(b))
				must(b, db.Write(b.Context(), exec(`WITH RECURSIVE ids (id) AS (SELECT 0 UNION ALL SELECT id + 1 FROM ids WHERE id < $1)
					INSERT INTO things (id, name, data) SELECT id, 'beginner', $2 FROM ids`, benchGames, make([]byte, 120))))
				b.ReportAllocs()
				var wg sync.WaitGroup
				send, before, id := load.make(), cpuTime(b), 0
				for b.Loop() {
					id++
					fn := press(id)
					send(&wg, func() {
						if err := db.Write(b.Context(), fn); err != nil {
							b.Error(err)
						}
					})
				}
				wg.Wait()
				b.ReportMetric(float64((cpuTime(b)-before).Microseconds())/float64(id), "cpu-µs/op")
			})
		}
	}
}
