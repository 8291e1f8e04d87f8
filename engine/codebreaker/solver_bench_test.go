package codebreaker_test

import (
	"slices"
	"testing"
	"time"

	cb "pegmine/engine/codebreaker"
)

// poorTurns are twenty rows of one peg that leave millions of codes.
func poorTurns() []cb.Turn {
	var guesses []string
	for i := range 20 {
		guess := []byte("_______")
		guess[i%7] = '0'
		guesses = append(guesses, string(guess))
	}
	return turnsOf("1234567", guesses...)
}

// BenchmarkHint covers every position of some solved games and of a poor one.
func BenchmarkHint(b *testing.B) {
	l := level(b, "master-extreme")
	games := [][]cb.Turn{poorTurns()}
	for seed := range uint64(10) {
		games = append(games, solve(b, l, seed).Turns())
	}
	var positions [][]cb.Turn
	for _, turns := range games {
		for played := range turns {
			positions = append(positions, turns[:played])
		}
	}
	var times []time.Duration
	b.ReportAllocs()
	for b.Loop() {
		began := time.Now()
		advise(b, l, positions[len(times)%len(positions)])
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}

func BenchmarkReview(b *testing.B) {
	l := level(b, "master-extreme")
	// Each of these rows agrees with all before it, so none is let off early.
	agreeing := turnsOf("1234567", slices.Repeat([]string{"1______"}, 20)...)
	for _, c := range []struct {
		name  string
		turns []cb.Turn
	}{{"solved", solve(b, l, 0).Turns()}, {"poor", poorTurns()}, {"repeated", agreeing}} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := cb.ReviewGame(b.Context(), l, c.turns); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
