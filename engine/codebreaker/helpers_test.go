package codebreaker_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	cb "pegmine/engine/codebreaker"
)

// TestMain seeds the property tests. -rapid.seed on the command line still wins.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// row reads one character for each hole: 1 to 9, 0 for the tenth colour, or _.
func row(s string) cb.Row {
	r := make(cb.Row, len(s))
	for i := range r {
		r[i] = cb.Peg(strings.IndexByte("_1234567890", s[i]))
	}
	return r
}

func level(t rapid.TB, id string) cb.Level {
	t.Helper()
	l, err := cb.LevelByID(id)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func custom(t rapid.TB, pegs, colours, rows, repeats int) cb.Level {
	t.Helper()
	l, err := cb.Custom(pegs, colours, rows, repeats)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func start(t rapid.TB, l cb.Level, code cb.Row) *cb.Game {
	t.Helper()
	g, err := cb.New(l, code)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func play(t rapid.TB, g *cb.Game, guess cb.Row) {
	t.Helper()
	if err := g.Play(guess); err != nil {
		t.Fatalf("playing %v: %v", guess, err)
	}
}

// rowsOf lists every row of a length with pegs from low to high.
func rowsOf(pegs int, low, high cb.Peg) []cb.Row {
	if pegs == 0 {
		return []cb.Row{nil}
	}
	var rows []cb.Row
	for _, head := range rowsOf(pegs-1, low, high) {
		for peg := low; peg <= high; peg++ {
			rows = append(rows, append(slices.Clip(head), peg))
		}
	}
	return rows
}

func legalCodes(l cb.Level) []cb.Row {
	return slices.DeleteFunc(rowsOf(l.Pegs, 1, cb.Peg(l.Colours)), func(r cb.Row) bool {
		var used [11]int
		for _, peg := range r {
			used[peg]++
		}
		return slices.Max(used[:]) > l.Repeats
	})
}

// anyLevel draws a level with at most so many full rows.
func anyLevel(t *rapid.T, rows float64) cb.Level {
	pegs := rapid.IntRange(2, 7).Draw(t, "pegs")
	colours := rapid.IntRange(2, min(10, int(math.Pow(rows, 1/float64(pegs))))).Draw(t, "colours")
	repeats := rapid.IntRange((pegs+colours-1)/colours, pegs).Draw(t, "repeats")
	return custom(t, pegs, colours, rapid.IntRange(1, 20).Draw(t, "rows"), repeats)
}

const anySize = 1e8

// anyRow draws a row that may have empty holes.
func anyRow(t *rapid.T, l cb.Level) cb.Row {
	r := make(cb.Row, l.Pegs)
	for hole := range r {
		r[hole] = cb.Peg((1 + rapid.IntRange(0, l.Colours).Draw(t, "peg")) % (l.Colours + 1))
	}
	return r
}

func anyRand(t *rapid.T) *rand.Rand { return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)) }
