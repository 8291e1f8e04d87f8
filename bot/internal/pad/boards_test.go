package pad

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
)

func cell(t *testing.T, name string) minesweeper.Cell {
	c, ok := minesweeper.ParseCell(name)
	if !ok {
		t.Fatalf("no cell %q", name)
	}
	return c
}

// drawn reads a board of digits, with . for a 0, # for a hidden cell and F for a flag.
func drawn(text string) minesweeper.View {
	rows := strings.Fields(text)
	v := minesweeper.View{Level: minesweeper.Level{Columns: len(rows[0]), Rows: len(rows)}}
	for _, sign := range strings.Join(rows, "") {
		v.Faces = append(v.Faces, minesweeper.Face(strings.IndexRune(".12345678#F", sign)))
	}
	return v
}

// frontier is the edge in the plain sense: the hidden cells that touch an open one.
func frontier(v minesweeper.View) []minesweeper.Cell {
	var cells []minesweeper.Cell
	for c := range v.Level.Area().Cells() {
		if v.At(c) == minesweeper.Hidden && slices.ContainsFunc(slices.Collect(v.Level.Around(c).Cells()), func(n minesweeper.Cell) bool { return v.At(n).Number() }) {
			cells = append(cells, c)
		}
	}
	return cells
}

func anyCell(l minesweeper.Level, rng *rand.Rand) minesweeper.Cell {
	return minesweeper.Cell{Column: rng.IntN(l.Columns), Row: rng.IntN(l.Rows)}
}

// cheat plays a game with its mines in sight.
type cheat struct {
	*minesweeper.Game
	mines minesweeper.View
}

func newCheat(tb testing.TB, l minesweeper.Level, first minesweeper.Cell, rng *rand.Rand) cheat {
	layout := minesweeper.Lay(l, first, rng)
	game, lost := minesweeper.New(l), minesweeper.New(l)
	for _, g := range []*minesweeper.Game{game, lost} {
		if err := g.Start(layout, first); err != nil {
			tb.Fatal(err)
		}
	}
	lost.Resign()
	return cheat{game, lost.View()}
}

func (g cheat) isMine(c minesweeper.Cell) bool { return g.mines.At(c) == minesweeper.Mine }

// play opens or flags a cell, unless that has been done.
func (g cheat) play(c minesweeper.Cell, flag bool) {
	action := minesweeper.Open
	if flag {
		action = minesweeper.Flag
	}
	_ = g.Play(minesweeper.Move{Action: action, Cell: c})
}

// position is a running game just after a move, with the pad anywhere.
type position struct {
	view minesweeper.View
	pad  minesweeper.Area
	last minesweeper.Cell
}

// positions come from all stages of scattered games, with mines flagged and
// unflagged and some flags wrong, on the standard boards and on odd ones.
func positions(t *testing.T) iter.Seq[position] {
	levels := append(minesweeper.Levels(),
		minesweeper.Level{Columns: 5, Rows: 5, Mines: 4}, minesweeper.Level{Columns: 100, Rows: 5, Mines: 80},
		minesweeper.Level{Columns: 5, Rows: 100, Mines: 80}, minesweeper.Level{Columns: 13, Rows: 11, Mines: 90})
	return func(yield func(position) bool) {
		rng := rand.New(rand.NewPCG(1, 2))
		for _, l := range levels {
			size := l.Columns * l.Rows
			for range 1 + 1500/size {
				last := anyCell(l, rng)
				g, flagging := newCheat(t, l, last, rng), rng.Float64()
				for n, i := range rng.Perm(size) {
					if g.Status() != engine.Running {
						break
					}
					if n%(size/8) == 0 {
						pad := []minesweeper.Area{Around(l, last), At(l, anyCell(l, rng))}[rng.IntN(2)]
						if !yield(position{g.View(), pad, last}) {
							return
						}
					}
					last = minesweeper.Cell{Column: i % l.Columns, Row: i / l.Columns}
					if !g.isMine(last) || rng.Float64() < flagging {
						g.play(last, g.isMine(last) || rng.IntN(100) == 0)
					}
				}
			}
		}
	}
}
