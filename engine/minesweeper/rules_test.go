package minesweeper_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"pegmine/engine"
	ms "pegmine/engine/minesweeper"
)

// faceSigns draws each Face: hidden, flagged, mine, exploded and wrong flag
// follow the numbers.
const faceSigns = ".12345678#F*X!"

func drawBoard(g *ms.Game) string { return drawView(g.View()) }

func pictureOf(v ms.View) string { return fmt.Sprint(v.Level.Mines, " mines\n", drawView(v)) }

func drawView(v ms.View) string {
	var rows []string
	for faces := range slices.Chunk(v.Faces, v.Level.Columns) {
		row := make([]byte, len(faces))
		for i, f := range faces {
			row[i] = faceSigns[f]
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, "\n")
}

func wantBoard(t *testing.T, g *ms.Game, status engine.Status, picture string) {
	t.Helper()
	if want := strings.Join(strings.Fields(picture), "\n"); drawBoard(g) != want || g.Status() != status {
		t.Fatalf("status %v and\n%s\nwant %v and\n%s", g.Status(), drawBoard(g), status, want)
	}
}

func cellNamed(t rapid.TB, name string) ms.Cell {
	t.Helper()
	c, ok := ms.ParseCell(name)
	if !ok {
		t.Fatalf("%q is no cell", name)
	}
	return c
}

func boardOf(t rapid.TB, id string) ms.Level {
	t.Helper()
	l, err := ms.LevelByID(id)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// minefield starts a game from a picture with * for each mine and o for the
// first opening.
func minefield(t rapid.TB, picture string) *ms.Game {
	t.Helper()
	rows := strings.Fields(picture)
	cells := strings.Join(rows, "")
	l := boardOf(t, fmt.Sprintf("%dx%dx%d", len(rows[0]), len(rows), strings.Count(cells, "*")))
	layout := make(ms.Layout, (len(cells)+7)/8)
	for i, sign := range cells {
		if sign == '*' {
			layout[i/8] |= 1 << (i % 8)
		}
	}
	return startRecord(t, l, layout, cellAt(l, strings.Index(cells, "o"))).Game
}

// wantMove plays an action on each cell. A refusal must leave the board alone.
func wantMove(t *testing.T, g *ms.Game, action ms.Action, cells string, want error) {
	t.Helper()
	for name := range strings.FieldsSeq(cells) {
		before := drawBoard(g)
		if err := g.Play(ms.Move{Action: action, Cell: cellNamed(t, name)}); !errors.Is(err, want) {
			t.Fatalf("%s %s: %v, want %v", action, name, err, want)
		}
		if changed := drawBoard(g) != before; changed != (want == nil) {
			t.Fatalf("%s %s: changed is %v", action, name, changed)
		}
	}
}

const (
	walledField = `
		o..*...
		.......
		...*...
		...*...
		...*..*`
	walledStart = `
		..1####
		..2####
		..2####
		..3####
		..2####`
)

func TestCascadeRunsThroughAWrongFlag(t *testing.T) {
	g := minefield(t, walledField)
	wantBoard(t, g, engine.Running, walledStart)
	wantMove(t, g, ms.Flag, "F2 E3", nil)
	wantMove(t, g, ms.Open, "G1", nil)
	wantBoard(t, g, engine.Running, `
		..1#1..
		..2#2..
		..2#2..
		..3#311
		..2####`)
	if g.MinesLeft() != 5 {
		t.Errorf("%d mines left", g.MinesLeft())
	}
}

func TestChordNeedsExactlyItsFlags(t *testing.T) {
	g := minefield(t, walledField)
	wantMove(t, g, ms.Flag, "D1", nil)
	wantMove(t, g, ms.Chord, "C2", ms.ErrFlagCount)
	wantMove(t, g, ms.Flag, "D3", nil)
	wantMove(t, g, ms.Chord, "C2", nil)
	wantMove(t, g, ms.Chord, "C2 A1 G1", ms.ErrNoEffect)
	wantMove(t, g, ms.Flag, "E1", nil)
	wantMove(t, g, ms.Chord, "D2", ms.ErrFlagCount)
	wantBoard(t, g, engine.Running, `
		..1FF##
		..22###
		..2F###
		..3####
		..2####`)
}

func TestChordWithAWrongFlagLoses(t *testing.T) {
	g := minefield(t, walledField)
	wantMove(t, g, ms.Flag, "D2 D5", nil)
	wantMove(t, g, ms.Chord, "C1", nil)
	wantBoard(t, g, engine.Lost, `
		..1X###
		..2!###
		..2*###
		..3*###
		..2F##*`)
	wantMove(t, g, ms.Open, "G1", engine.ErrOver)
}

func TestFlagsNeitherWinNorOpen(t *testing.T) {
	g := minefield(t, walledField)
	wantMove(t, g, ms.Flag, "D1 D3 D4 D5 G5", nil)
	if g.Status() != engine.Running || g.MinesLeft() != 0 {
		t.Fatalf("every mine flagged: status %v, %d left", g.Status(), g.MinesLeft())
	}
	wantMove(t, g, ms.Flag, "D2", nil)
	if g.MinesLeft() != -1 {
		t.Errorf("%d mines left", g.MinesLeft())
	}
	wantMove(t, g, ms.Open, "D1 D2", ms.ErrFlagged)
	wantMove(t, g, ms.Flag, "D1 C1", ms.ErrNoEffect)
	wantMove(t, g, ms.Unflag, "G1 C1", ms.ErrNoEffect)
	wantMove(t, g, ms.Open, "C1", ms.ErrNoEffect)
	wantMove(t, g, "dance", "G1", ms.ErrNoEffect)
	wantMove(t, g, ms.Open, "H1 A6", ms.ErrOffBoard)
	wantMove(t, g, ms.Unflag, "D1 D2 G5", nil)
	wantMove(t, g, ms.Open, "G1 D2 E5 F5", nil)
	g.Resign()
	wantBoard(t, g, engine.Won, `
		..1F1..
		..222..
		..2F2..
		..3F311
		..2F21F`)
	// Two cascades, and D2, E5 and F5.
	if g.ThreeBV() != 5 || g.MinesLeft() != 0 {
		t.Errorf("3BV %d, %d mines left", g.ThreeBV(), g.MinesLeft())
	}
}

func TestChordThatOpensAMineAndTheLastSafeCellLoses(t *testing.T) {
	g := minefield(t, `
		o..*...
		...*...
		...*...
		...*...
		.......`)
	wantMove(t, g, ms.Open, "D5 E4", nil)
	wantMove(t, g, ms.Flag, "D3 F3", nil)
	wantMove(t, g, ms.Chord, "E4", nil)
	wantBoard(t, g, engine.Lost, `
		..2*2..
		..3*3..
		..3F3..
		..2X2..
		..111..`)
}

func TestNothingHappensBeforeTheFirstOpening(t *testing.T) {
	l := boardOf(t, "beginner")
	g, corner, rng := ms.New(l), cellNamed(t, "A1"), rand.New(rand.NewPCG(1, 1))
	wantMove(t, g, ms.Flag, "A1", ms.ErrNotStarted)
	layout := ms.Lay(l, corner, rng)
	for name, bad := range map[string]ms.Layout{
		"none":               nil,
		"too few mines":      make(ms.Layout, len(layout)),
		"another size":       append(slices.Clone(layout), 0),
		"beside the opening": {0b10, 0, 0, 0xff, 1, 0, 0, 0, 0, 0, 0},
		"past the last cell": {0, 0, 0, 0xff, 1, 0, 0, 0, 0, 0, 0b10},
	} {
		if err := g.Start(bad, corner); !errors.Is(err, engine.ErrDamaged) || g.Started() {
			t.Fatalf("%s: %v", name, err)
		}
	}
	if err := g.Start(layout, ms.Cell{Column: -1}); !errors.Is(err, ms.ErrOffBoard) {
		t.Fatal(err)
	}
	if first, second := g.Start(layout, corner), g.Start(layout, corner); first != nil || !errors.Is(second, ms.ErrNoEffect) {
		t.Fatal(first, second)
	}
}

func TestGameKeepsItsOwnLayout(t *testing.T) {
	l, corner := boardOf(t, "hard"), cellNamed(t, "A1")
	layout := ms.Lay(l, corner, rand.New(rand.NewPCG(1, 1)))
	started := startRecord(t, l, layout, corner).Game
	want := drawBoard(started)
	secret, position := started.Save()
	restored, err := ms.Restore(l, secret, position)
	if err != nil {
		t.Fatal(err)
	}
	clear(layout)
	clear(secret)
	clear(position)
	wantBoard(t, started, engine.Running, want)
	wantBoard(t, restored, engine.Running, want)
}

func TestFirstOpeningIsAZero(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, l := range append(ms.Levels(), boardOf(t, "5x5x16"), boardOf(t, "100x100x9991")) {
		for _, column := range []int{0, l.Columns / 2, l.Columns - 1} {
			for _, row := range []int{0, l.Rows / 2, l.Rows - 1} {
				first := ms.Cell{Column: column, Row: row}
				g := startRecord(t, l, ms.Lay(l, first, rng), first).Game
				v := g.View()
				if v.At(first) != 0 || v.Beside(first, ms.Hidden) != 0 || g.Status() == engine.Lost {
					t.Errorf("%s at %v:\n%s", l.ID, first, drawBoard(g))
				}
			}
		}
	}
}

func TestEveryLayoutIsEquallyLikely(t *testing.T) {
	const each = 200
	l, rng := boardOf(t, "5x5x2"), rand.New(rand.NewPCG(4, 4))
	for first, free := range map[string]int{"A1": 21, "C1": 19, "C3": 16} {
		layouts, seen := free*(free-1)/2, map[string]float64{}
		for range each * layouts {
			seen[string(ms.Lay(l, cellNamed(t, first), rng))]++
		}
		chiSquare, freedom := 0.0, float64(layouts-1)
		for _, n := range seen {
			chiSquare += (n - each) * (n - each) / each
		}
		if len(seen) != layouts || chiSquare > freedom+4*math.Sqrt(2*freedom) {
			t.Errorf("%s: drew %d of %d layouts, chi-square %.0f", first, len(seen), layouts, chiSquare)
		}
	}
}

func TestLevelTable(t *testing.T) {
	var got []string
	for _, l := range ms.Levels() {
		id := fmt.Sprintf("%dx%dx%d", l.Columns, l.Rows, l.Mines)
		got = append(got, l.ID+" "+id)
		if boardOf(t, l.ID) != l || !l.Standard() || boardOf(t, id).Standard() {
			t.Errorf("%s is not told from a custom level", l.ID)
		}
	}
	if diff := cmp.Diff([]string{
		"beginner 9x9x10", "medium 16x10x25", "hard 20x12x40", "expert 30x16x60", "extreme 40x20x60", "marathon 80x40x240",
		"classic-intermediate 16x16x40", "classic-expert 30x16x99",
	}, got); diff != "" {
		t.Error(diff)
	}
	for _, id := range []string{"", "Expert", "5x5x17", "09x9x10", "9x9x10x"} {
		if _, err := ms.LevelByID(id); !errors.Is(err, engine.ErrNoLevel) {
			t.Errorf("%q: %v", id, err)
		}
	}
	for in, want := range map[[3]int]engine.RangeError{
		{4, 5, 1}:   {Setting: ms.SettingColumns, Got: 4, Min: 5, Max: 100},
		{5, 101, 1}: {Setting: ms.SettingRows, Got: 101, Min: 5, Max: 100},
		{5, 5, 17}:  {Setting: ms.SettingMines, Got: 17, Min: 1, Max: 16},
	} {
		_, err := ms.Custom(in[0], in[1], in[2])
		if got, ok := errors.AsType[*engine.RangeError](err); !ok || *got != want {
			t.Errorf("%v: %v", in, err)
		}
	}
}

func TestDamagedSavesAreRefused(t *testing.T) {
	g := minefield(t, walledField)
	secret, position := g.Save()
	with := func(data []byte, at int, bits byte) []byte {
		data = slices.Clone(data)
		data[at] ^= bits
		return data
	}
	for name, save := range map[string][2][]byte{
		"no layout":              {nil, position},
		"no position":            {secret, nil},
		"a short position":       {secret, position[1:]},
		"a mine too many":        {with(secret, 0, 0b100_0000), position},
		"nothing open":           {secret, make([]byte, len(position))},
		"a flag on an open cell": {secret, with(position, len(secret), 1)},
		"a flag off the board":   {secret, with(position, len(position)-1, 0x80)},
	} {
		if _, err := ms.Restore(g.Level(), save[0], save[1]); !errors.Is(err, engine.ErrDamaged) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzRestore(f *testing.F) {
	g := minefield(f, walledField)
	secret, position := g.Save()
	f.Add(g.Level().ID, []byte(secret), position)
	f.Add("beginner", []byte{}, []byte{})
	f.Fuzz(func(t *testing.T, id string, secret, position []byte) {
		l, err := ms.LevelByID(id)
		if err != nil {
			return
		}
		g, err := ms.Restore(l, secret, position)
		if err != nil {
			if !errors.Is(err, engine.ErrDamaged) {
				t.Fatal(err)
			}
			return
		}
		if s, p := g.Save(); !slices.Equal(s, secret) || !slices.Equal(p, position) {
			t.Fatalf("saved as %v, %v", s, p)
		}
		if shown := strings.ContainsAny(drawBoard(g), "*X!"); shown != (g.Status() == engine.Lost) {
			t.Fatalf("status %v and\n%s", g.Status(), drawBoard(g))
		}
	})
}
