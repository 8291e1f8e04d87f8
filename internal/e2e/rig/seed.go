package rig

import (
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"iter"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"

	"pegmine/bot"
	"pegmine/internal/app"
)

// seedVariable names the environment variable that changes every test's boards and choices.
const seedVariable = "PEGMINE_TEST_SEED"

// Seed returns the seed of this run, and logs it.
func Seed(tb testing.TB) uint64 {
	tb.Helper()
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv(seedVariable), "1"), 10, 64)
	if err != nil {
		tb.Fatalf("%s must be a whole number: %v", seedVariable, err)
	}
	tb.Logf("%s=%d replays this test", seedVariable, seed)
	return seed
}

// SeedFor makes the next secrets follow from the seed and a test's name. Start calls it.
// Subtests that share a bot call it again, and take turns, so that each replays alone.
func (r *Rig) SeedFor(tb testing.TB) {
	tb.Helper()
	r.Pin(Seed(tb)<<32 ^ uint64(crc32.ChecksumIEEE([]byte(tb.Name()))))
}

// Pin makes the next secrets follow from a number alone, for a test that needs a certain board.
func (r *Rig) Pin(seed uint64) {
	r.secrets.seed.Store(seed)
	r.secrets.drawn.Store(0)
}

// secrets gives each secret a generator of its own, since the bot may draw several at once.
type secrets struct{ seed, drawn atomic.Uint64 }

func (s *secrets) Next() *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], s.seed.Load())
	binary.LittleEndian.PutUint64(key[8:], s.drawn.Add(1)-1)
	return rand.New(rand.NewChaCha8(key))
}

// InOrder goes through a map by its keys. In a map's own order, games would swap secrets from run to run.
func InOrder[V any](m map[string]V) iter.Seq2[string, V] {
	return func(yield func(string, V) bool) {
		for _, key := range slices.Sorted(maps.Keys(m)) {
			if !yield(key, m[key]) {
				return
			}
		}
	}
}

// Stall calls wait before each secret is drawn, which makes the bot slow at a known point.
func Stall(o *app.Options, wait func()) { o.Random = stalled{o.Random, wait} }

type stalled struct {
	bot.Random
	wait func()
}

func (s stalled) Next() *rand.Rand {
	s.wait()
	return s.Random.Next()
}
