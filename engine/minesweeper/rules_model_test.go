package minesweeper_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pegmine/engine"
	ms "pegmine/engine/minesweeper"
)

// The property tests are seeded. -rapid.seed on the command line still wins.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

// naiveBoard plays by the rules in the plainest way.
type naiveBoard struct {
	level              ms.Level
	mines, open, flags map[ms.Cell]bool
}

func newNaiveBoard(l ms.Level, layout ms.Layout) naiveBoard {
	b := naiveBoard{l, map[ms.Cell]bool{}, map[ms.Cell]bool{}, map[ms.Cell]bool{}}
	for c := range l.Area().Cells() {
		i := c.Row*l.Columns + c.Column
		b.mines[c] = layout[i/8]>>(i%8)&1 == 1
	}
	return b
}

func (b naiveBoard) neighbours(c ms.Cell) []ms.Cell {
	var cells []ms.Cell
	for i := range 9 {
		n := ms.Cell{Column: c.Column + i%3 - 1, Row: c.Row + i/3 - 1}
		if _, onBoard := b.mines[n]; onBoard && n != c {
			cells = append(cells, n)
		}
	}
	return cells
}

func (b naiveBoard) beside(c ms.Cell, set map[ms.Cell]bool) int {
	return len(slices.DeleteFunc(b.neighbours(c), func(n ms.Cell) bool { return !set[n] }))
}

func (b naiveBoard) dig(c ms.Cell) {
	if b.open[c] {
		return
	}
	b.open[c], b.flags[c] = true, false
	if !b.mines[c] && b.beside(c, b.mines) == 0 {
		for _, n := range b.neighbours(c) {
			b.dig(n)
		}
	}
}

func (b naiveBoard) play(m ms.Move) {
	switch c := m.Cell; {
	case m.Action == ms.Open && !b.flags[c]:
		b.dig(c)
	case m.Action == ms.Flag || m.Action == ms.Unflag:
		b.flags[c] = m.Action == ms.Flag && !b.open[c]
	case m.Action == ms.Chord && b.open[c] && !b.mines[c] && b.beside(c, b.flags)+b.beside(c, b.exploded()) == b.beside(c, b.mines):
		for _, n := range b.neighbours(c) {
			if !b.flags[n] {
				b.dig(n)
			}
		}
	}
}

func (b naiveBoard) exploded() map[ms.Cell]bool {
	exploded := map[ms.Cell]bool{}
	for c, mine := range b.mines {
		if mine && b.open[c] {
			exploded[c] = true
		}
	}
	return exploded
}

func (b naiveBoard) lives() int { return max(0, 1+int(b.level.SpareLives)-len(b.exploded())) }

func (b naiveBoard) status() engine.Status {
	if b.lives() == 0 {
		return engine.Lost
	}
	for c, mine := range b.mines {
		if !mine && !b.open[c] {
			return engine.Running
		}
	}
	return engine.Won
}

func (b naiveBoard) face(c ms.Cell, status engine.Status) ms.Face {
	switch {
	case b.open[c] && b.mines[c]:
		return ms.Exploded
	case b.open[c]:
		return ms.Face(b.beside(c, b.mines))
	case b.flags[c] && !b.mines[c] && status == engine.Lost:
		return ms.WrongFlag
	case b.flags[c] || status == engine.Won:
		return ms.Flagged
	case b.mines[c] && status == engine.Lost:
		return ms.Mine
	}
	return ms.Hidden
}

// openings clears the board, zeros first, and counts the taps.
func (b naiveBoard) openings() int {
	taps := 0
	for _, zerosOnly := range []bool{true, false} {
		for c, mine := range b.mines {
			if !mine && !b.open[c] && (!zerosOnly || b.beside(c, b.mines) == 0) {
				b.dig(c)
				taps++
			}
		}
	}
	return taps
}

func anyCell(t *rapid.T, l ms.Level) ms.Cell {
	return ms.Cell{Column: rapid.IntRange(0, l.Columns-1).Draw(t, "column"), Row: rapid.IntRange(0, l.Rows-1).Draw(t, "row")}
}

// anyStartedGame draws a small board and makes its first opening.
func anyStartedGame(t *rapid.T) (*ms.Game, ms.Cell) {
	side := rapid.IntRange(5, 9)
	l := boardOf(t, fmt.Sprintf("%dx%dx%d", side.Draw(t, "columns"), side.Draw(t, "rows"), rapid.IntRange(3, 16).Draw(t, "mines")))
	first := anyCell(t, l)
	layout := ms.Lay(l, first, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
	return startRecord(t, l, layout, first).Game, first
}

func TestGameMatchesNaiveBoardAcrossSaves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, first := anyStartedGame(t)
		l := g.Level()
		layout, _ := g.Save()
		l.SpareLives = rapid.SampledFrom([]uint8{0, 2}).Draw(t, "spare lives")
		g = startRecord(t, l, layout, first).Game
		// The position decides the lives, whatever level it is restored at.
		other := l
		other.SpareLives = 2 - l.SpareLives
		naive := newNaiveBoard(l, layout)
		naive.dig(first)
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "moves"), 0))
		for step := 0; step < 150 && g.Status() == engine.Running; step++ {
			m := ms.Move{
				Action: []ms.Action{ms.Open, ms.Flag, ms.Unflag, ms.Chord}[rng.IntN(4)],
				Cell:   ms.Cell{Column: rng.IntN(l.Columns), Row: rng.IntN(l.Rows)},
			}
			// Mostly spare the mines, so that games last and some are won.
			if m.Action == ms.Open && naive.mines[m.Cell] && rng.IntN(10) > int(l.SpareLives) {
				m.Action = ms.Flag
			}
			before := drawBoard(g)
			if err := g.Play(m); (err == nil) == (drawBoard(g) == before) || g.ThreeBV() > 0 && g.Status() == engine.Running {
				t.Fatalf("%v on\n%s\n: %v, 3BV %d", m, before, err, g.ThreeBV())
			}
			naive.play(m)
			secret, position := g.Save()
			var err error
			if g, err = ms.Restore(other, secret, position); err != nil || g.Level() != l || g.Lives() != naive.lives() {
				t.Fatalf("%v, want %d lives at %v", err, naive.lives(), l)
			}
			v, status := g.View(), naive.status()
			marked := cellsWhere(v, func(f ms.Face) bool { return f == ms.Flagged || f == ms.Exploded })
			if status == engine.Running && g.MinesLeft() != l.Mines-len(marked) {
				t.Fatalf("%d mines left:\n%s", g.MinesLeft(), drawBoard(g))
			}
			for c := range l.Area().Cells() {
				if want := naive.face(c, status); v.At(c) != want || g.Status() != status {
					t.Fatalf("after %v, want status %v and %c at %v:\n%s", m, status, faceSigns[want], c, drawBoard(g))
				}
			}
		}
		g.Resign()
		if want := newNaiveBoard(l, layout).openings(); g.ThreeBV() != want {
			t.Fatalf("3BV %d, want %d:\n%s", g.ThreeBV(), want, drawBoard(g))
		}
	})
}
