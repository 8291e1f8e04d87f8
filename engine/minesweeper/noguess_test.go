package minesweeper_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"pegmine/engine"
	ms "pegmine/engine/minesweeper"
)

// noGuessRecord starts a no-guess game. Starting checks the number of mines and
// the clear first opening.
func noGuessRecord(t testing.TB, l ms.Level, first ms.Cell, seed int) *record {
	t.Helper()
	layout, err := ms.LayNoGuess(t.Context(), l, first, seeded(seed))
	if err != nil {
		t.Fatalf("%s from %v, seed %d: %v", l.ID, first, seed, err)
	}
	return startRecord(t, l, layout, first)
}

// wantWonByLogic plays by the exact solver, which shares no code with the generator.
func wantWonByLogic(t *testing.T, l ms.Level, first ms.Cell, seed int) {
	t.Helper()
	r := noGuessRecord(t, l, first, seed)
	for v := r.View(); r.running() && r.openProved(v, chances(t, v)); {
		v = r.View()
	}
	if r.Status() != engine.Won {
		t.Fatalf("%s from %v, seed %d: not won\n%s", l.ID, first, seed, pictureOf(r.View()))
	}
}

// openings are the corners, the middles of the edges and the centre.
func openings(l ms.Level) []ms.Cell {
	var cells []ms.Cell
	for i := range 9 {
		cells = append(cells, ms.Cell{Column: i % 3 * (l.Columns - 1) / 2, Row: i / 3 * (l.Rows - 1) / 2})
	}
	return cells
}

func densest(t testing.TB, columns, rows int) ms.Level {
	return boardOf(t, fmt.Sprintf("%dx%dx%d", columns, rows, ms.NoGuessMines(columns, rows)))
}

func TestLogicWinsNoGuessBoardsAtEveryLevel(t *testing.T) {
	for _, l := range ms.Levels() {
		for i, first := range openings(l) {
			for seed := range 10 {
				wantWonByLogic(t, l, first, 10*i+seed)
			}
		}
	}
}

// The generator's rows span two words from 62 columns on.
func TestLogicWinsTheDensestNoGuessBoards(t *testing.T) {
	for _, size := range [][2]int{{5, 5}, {5, 6}, {6, 6}, {9, 9}, {30, 16}, {5, 100}, {100, 5}, {61, 7}, {62, 7}, {65, 7}} {
		l := densest(t, size[0], size[1])
		for i, first := range openings(l) {
			for seed := range 3 {
				wantWonByLogic(t, l, first, 3*i+seed)
			}
		}
	}
	largest := densest(t, 100, 100)
	wantWonByLogic(t, largest, largest.Area().Last, 1)
}

func TestLogicWinsAnyCustomNoGuessBoard(t *testing.T) {
	rng := seeded(9)
	side := func() int { return 5 + rng.IntN(1+rng.IntN(96)) }
	for seed := range 100 {
		columns, rows := side(), side()
		l := boardOf(t, fmt.Sprintf("%dx%dx%d", columns, rows, 1+rng.IntN(ms.NoGuessMines(columns, rows))))
		wantWonByLogic(t, l, cellAt(l, rng.IntN(columns*rows)), seed)
	}
}

func TestNoGuessRefusals(t *testing.T) {
	if got := ms.NoGuessMines(30, 16); got != 130 {
		t.Errorf("30 × 16 takes %d mines", got)
	}
	for l, want := range map[ms.Level]engine.RangeError{
		{Columns: 30, Rows: 16, Mines: 131}: {Setting: ms.SettingMines, Got: 131, Min: 1, Max: 130},
		{Columns: 101, Rows: 16, Mines: 10}: {Setting: ms.SettingColumns, Got: 101, Min: 5, Max: 100},
		{Columns: 30, Rows: 4, Mines: 10}:   {Setting: ms.SettingRows, Got: 4, Min: 5, Max: 100},
	} {
		_, err := ms.LayNoGuess(t.Context(), l, ms.Cell{}, seeded(0))
		if got, ok := errors.AsType[*engine.RangeError](err); !ok || *got != want {
			t.Errorf("%+v: %v, want %v", l, err, &want)
		}
	}
	if _, err := ms.LayNoGuess(t.Context(), boardOf(t, "beginner"), ms.Cell{Column: 9}, seeded(0)); !errors.Is(err, ms.ErrOffBoard) {
		t.Errorf("off the board: %v", err)
	}
}

func TestTheSeedDecidesANoGuessBoard(t *testing.T) {
	for _, id := range []string{"hard", "30x16x130"} {
		lay := func(seed int) ms.Layout { return noGuessRecord(t, boardOf(t, id), ms.Cell{}, seed).layout }
		if !slices.Equal(lay(1), lay(1)) || slices.Equal(lay(1), lay(2)) {
			t.Errorf("%s does not follow its seed", id)
		}
	}
}

// On a board this small, every layout that is ever drawn turns up many times.
func TestRedrawingFavoursNoLayout(t *testing.T) {
	const draws = 60_000
	l, rng, seen := boardOf(t, "5x6x2"), seeded(10), map[string]float64{}
	for range draws {
		layout, err := ms.LayNoGuess(t.Context(), l, ms.Cell{Column: 1}, rng)
		if err != nil {
			t.Fatal(err)
		}
		seen[string(layout)]++
	}
	kinds, chiSquare := float64(len(seen)), 0.0
	for _, n := range seen {
		off := n - draws/kinds
		chiSquare += off * off / (draws / kinds)
	}
	if kinds < 200 || chiSquare > kinds+4*math.Sqrt(2*kinds) {
		t.Errorf("chi-square is %.0f over %v layouts", chiSquare, kinds)
	}
}

// Repairs must not herd the mines, or a player could tell where they are.
func TestRepairsSpreadTheMines(t *testing.T) {
	const boards, band = 300, 5
	l := boardOf(t, "30x16x130")
	var mines [6]float64
	for seed := range boards {
		layout := noGuessRecord(t, l, ms.Cell{}, seed).layout
		for c := range l.Area().Cells() {
			if isMine(layout, l.Index(c)) {
				mines[c.Column/band]++
			}
		}
	}
	if slices.Max(mines[:]) > 1.25*slices.Min(mines[:]) {
		t.Errorf("mines in bands of columns, from the opening on: %v", mines)
	}
}
