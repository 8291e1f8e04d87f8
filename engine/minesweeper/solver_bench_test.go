//go:build unix

package minesweeper_test

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	ms "pegmine/engine/minesweeper"
	"pegmine/engine/minesweeper/internal/logic"
)

// tathamMines is Simon Tatham's Mines, from Debian's sgt-puzzles.
const tathamMines = "/usr/games/sgt-mines"

func levelsAnd(b *testing.B, ids ...string) []ms.Level {
	levels := ms.Levels()
	for _, id := range ids {
		levels = append(levels, boardOf(b, id))
	}
	return levels
}

// cpuTime is the time that this process has used, the collector's included.
func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// tathamTime is the CPU time that Mines takes for some boards, start-up included.
func tathamTime(b *testing.B, l ms.Level, boards int) time.Duration {
	cmd := exec.CommandContext(b.Context(), tathamMines, "--generate", strconv.Itoa(boards), fmt.Sprintf("%dx%dn%d", l.Columns, l.Rows, l.Mines))
	out, err := cmd.Output()
	if err != nil || bytes.Count(out, []byte("\n")) != boards {
		b.Fatalf("%v: %v", cmd, err)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

// layBoards opens each board at a random cell, as Mines does, and returns the
// CPU time for one.
func layBoards(b *testing.B, l ms.Level) time.Duration {
	rng, began := seeded(0), cpuTime(b)
	for b.Loop() {
		if _, err := ms.LayNoGuess(b.Context(), l, cellAt(l, rng.IntN(l.Columns*l.Rows)), rng); err != nil {
			b.Fatal(err)
		}
	}
	return (cpuTime(b) - began) / time.Duration(b.N)
}

func BenchmarkNoGuessBesideTatham(b *testing.B) {
	if _, err := exec.LookPath(tathamMines); err != nil {
		b.Skipf("skipped the comparison: %v", err)
	}
	for _, l := range levelsAnd(b, "30x16x130") {
		b.Run(l.ID, func(b *testing.B) {
			ours := layBoards(b, l)
			// Small boards need a longer run, and a run of one takes off the start-up.
			boards := max(200, 200_000/(l.Columns*l.Rows))
			theirs := (tathamTime(b, l, boards+1) - tathamTime(b, l, 1)) / time.Duration(boards)
			b.ReportMetric(ours.Seconds()*1e6, "cpu-µs")
			b.ReportMetric(theirs.Seconds()*1e6, "tatham-cpu-µs")
			b.ReportMetric(float64(theirs)/float64(ours), "times-faster")
		})
	}
}

func BenchmarkNoGuessCustom(b *testing.B) {
	for _, id := range []string{"5x5x6", "5x100x100", "5x100x135", "100x5x135", "100x100x1200", "100x100x2000", "100x100x2708"} {
		b.Run(id, func(b *testing.B) { b.ReportMetric(layBoards(b, boardOf(b, id)).Seconds()*1e6, "cpu-µs") })
	}
}

func reportTimes(b *testing.B, times []time.Duration) {
	if len(times) == 0 {
		return
	}
	slices.Sort(times)
	b.ReportMetric(float64(len(times)), "samples")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "max-ms")
}

// BenchmarkHint times a hint in every position of a game. One player follows
// the hints; the other plants no flags and opens safe cells all over the board.
func BenchmarkHint(b *testing.B) {
	for _, l := range ms.Levels() {
		for _, player := range []string{"careful", "lucky"} {
			b.Run(l.ID+"/"+player, func(b *testing.B) {
				var times []time.Duration
				for seed := 0; b.Loop(); seed++ {
					r, lucky := classicRecord(b, l, seed), luckyRecord(b, l, seed)
					for r.running() {
						v, began := r.View(), time.Now()
						h := advise(b, v, r.lastCell())
						times = append(times, time.Since(began))
						if player == "careful" {
							r.follow(h)
						} else {
							r.play(ms.Open, lucky.moves[len(r.moves)].Cell)
						}
					}
				}
				reportTimes(b, times)
			})
		}
	}
}

// BenchmarkGuess times the hints that are guesses on the largest boards, where
// looking ahead costs most.
func BenchmarkGuess(b *testing.B) {
	for _, id := range []string{"marathon", "100x100x2000"} {
		b.Run(id, func(b *testing.B) {
			l := boardOf(b, id)
			var times []time.Duration
			for seed := 0; b.Loop(); seed++ {
				quickGame(b, l, ms.Lay(l, middleOf(l), seeded(seed)), middleOf(l), &times)
			}
			reportTimes(b, times)
		})
	}
}

func BenchmarkHintInATangle(b *testing.B) {
	for _, id := range []string{"marathon", "30x16x130", "100x100x2000", "100x100x3000", "100x100x5000"} {
		b.Run(id, func(b *testing.B) {
			v, _ := tangledPosition(boardOf(b, id), 0)
			for b.Loop() {
				advise(b, v, ms.Cell{})
			}
		})
	}
}

// solverRecord opens what is proved safe, and otherwise takes the hint's guess.
func solverRecord(b *testing.B, r *record) *record {
	for r.running() {
		if v := r.View(); !r.openProved(v, chances(b, v)) {
			r.follow(advise(b, v, r.lastCell()))
		}
	}
	return r
}

func BenchmarkReview(b *testing.B) {
	for _, id := range []string{"expert", "marathon", "classic-expert", "100x100x2708"} {
		l := boardOf(b, id)
		for _, player := range []string{"careful", "lucky"} {
			b.Run(id+"/"+player, func(b *testing.B) {
				var games []*record
				for seed := range 5 {
					if player == "careful" {
						games = append(games, solverRecord(b, noGuessRecord(b, l, middleOf(l), seed)))
					} else {
						games = append(games, luckyRecord(b, l, seed))
					}
				}
				var times []time.Duration
				for b.Loop() {
					began := time.Now()
					review(b, games[len(times)%len(games)])
					times = append(times, time.Since(began))
				}
				reportTimes(b, times)
			})
		}
	}
}

// quickGame plays a board from its first opening, and reports whether it was won.
// It opens what is proved in bulk, and asks for a hint only when it must guess.
// It adds the CPU time of each hint to times.
func quickGame(b *testing.B, l ms.Level, layout ms.Layout, first ms.Cell, times *[]time.Duration) bool {
	numbers := uncovered(l, layout, func(ms.Cell) bool { return true })
	v, board := uncovered(l, layout, func(ms.Cell) bool { return false }), logic.New(l.Columns, l.Rows, l.Mines)
	left, last := l.Columns*l.Rows-l.Mines, first
	openProved := func() bool {
		before := left
		for s := range board.Spots() {
			if board.State(s) == logic.Safe {
				last.Column, last.Row = board.Place(s)
				if !numbers.At(last).Number() {
					b.Fatalf("%v is not safe:\n%s", last, pictureOf(v))
				}
				v.Faces[l.Index(last)], left = numbers.At(last), left-1
				board.Show(s, int(numbers.At(last)))
			}
		}
		return left < before
	}
	guess := func() ms.Cell {
		began := cpuTime(b)
		h := advise(b, v, last)
		*times = append(*times, cpuTime(b)-began)
		return h.Cell
	}
	for next := first; numbers.At(next).Number(); next = guess() {
		board.Mark(board.Spot(next.Column, next.Row), logic.Safe)
		for openProved() {
			if board.Deduce(); board.HasSafe() {
				continue
			}
			if _, err := board.Solve(b.Context()); err != nil {
				b.Fatal(err)
			}
		}
		if left == 0 {
			return true
		}
	}
	return false
}

var firstSeed = flag.Int("first-seed", 1_000_000, "the seed of BenchmarkWinRate's first board; tune on lower ones")

// BenchmarkWinRate plays one classic board from D4 for each iteration, and times
// the hints that are guesses. Give it -benchtime 20000x.
func BenchmarkWinRate(b *testing.B) {
	l, first, wins := boardOf(b, "classic-expert"), cellNamed(b, "D4"), 0
	var times []time.Duration
	for seed := *firstSeed; b.Loop(); seed++ {
		if quickGame(b, l, ms.Lay(l, first, seeded(seed)), first, &times) {
			wins++
		}
	}
	rate := float64(wins) / float64(b.N)
	b.ReportMetric(100*rate, "%won")
	b.ReportMetric(100*math.Sqrt(rate*(1-rate)/float64(b.N)), "standard-error")
	reportTimes(b, times)
}
