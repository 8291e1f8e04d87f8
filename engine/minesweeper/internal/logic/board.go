// Package logic reasons about a Minesweeper position from its numbers and its
// mine total alone, and finds the simplest argument for a conclusion.
package logic

import (
	"iter"
	"math/bits"
	"slices"
)

// Spot is a cell of a Board. The zero Spot is no cell.
type Spot int

// State is what is known of a cell.
type State uint8

// The states of a cell. Safe and Mine are hidden cells that have been proved.
const (
	outside State = iota
	Unknown
	Safe
	Mine
	Open
)

// window is a set of cells within 3 steps of a centre, 8 bits to a row.
type window uint64

// margin pads the board, so that looking two cells away needs no check.
const margin = 2

// neighbourBits are the places in a window of the centre's neighbours. Entry
// 7-i is opposite entry i.
var neighbourBits = [8]window{1 << 18, 1 << 19, 1 << 20, 1 << 26, 1 << 28, 1 << 34, 1 << 35, 1 << 36}

const centreBit window = 1 << 27

func (w window) count() int { return bits.OnesCount64(uint64(w)) }

// moved shifts a centre's neighbours by up to two cells each way.
func (w window) moved(dx, dy int) window { return window(bits.RotateLeft64(uint64(w), dy*8+dx)) }

type cell struct {
	// unknown and need are an open cell's undecided neighbours and their mines.
	unknown window
	need    int8
	state   State
	queued  bool
}

// Board is what has been seen and proved of a position.
type Board struct {
	columns, rows, stride int
	// unknown counts the undecided cells, and mines the mines among them.
	unknown, mines int
	cells          []cell
	neighbours     [8]Spot
	// changed holds the numbers that Deduce has yet to look at.
	changed []Spot
}

// New is a board with every cell hidden.
func New(columns, rows, mines int) *Board {
	stride := columns + margin
	s := Spot(stride)
	b := &Board{
		columns: columns, rows: rows, stride: stride, unknown: columns * rows, mines: mines,
		cells:      make([]cell, (rows+2*margin)*stride+margin),
		neighbours: [8]Spot{-s - 1, -s, -s + 1, -1, 1, s - 1, s, s + 1},
	}
	for s := range b.Spots() {
		b.cells[s].state = Unknown
	}
	return b
}

// Clone is an independent copy.
func (b *Board) Clone() *Board {
	c := *b
	c.cells, c.changed = slices.Clone(b.cells), slices.Clone(b.changed)
	return &c
}

// Spot is the cell in a column and row, counted from 0.
func (b *Board) Spot(column, row int) Spot { return Spot((row+margin)*b.stride + column + margin) }

// Place is the column and row of a cell.
func (b *Board) Place(s Spot) (column, row int) {
	return int(s)%b.stride - margin, int(s)/b.stride - margin
}

// Spots yields every cell in reading order.
func (b *Board) Spots() iter.Seq[Spot] {
	return func(yield func(Spot) bool) {
		for row := range b.rows {
			first := b.Spot(0, row)
			for s := first; s < first+Spot(b.columns); s++ {
				if !yield(s) {
					return
				}
			}
		}
	}
}

// State is what is known of a cell.
func (b *Board) State(s Spot) State { return b.cells[s].state }

// HasSafe reports whether a hidden cell has been proved safe.
func (b *Board) HasSafe() bool {
	return slices.ContainsFunc(b.cells, func(c cell) bool { return c.state == Safe })
}

// Show records the number in a cell that was not yet open.
func (b *Board) Show(s Spot, number int) {
	b.Mark(s, Safe)
	c := &b.cells[s]
	c.state, c.need = Open, int8(number)
	for i, d := range &b.neighbours {
		switch b.cells[s+d].state {
		case Unknown:
			c.unknown |= neighbourBits[i]
		case Mine:
			c.need--
		}
	}
	b.touch(s)
}

// Mark records that a cell is Safe or a Mine, unless it is already decided.
func (b *Board) Mark(s Spot, state State) {
	if b.cells[s].state != Unknown {
		return
	}
	var mine int8
	if state == Mine {
		mine = 1
	}
	b.cells[s].state = state
	b.unknown--
	b.mines -= int(mine)
	for i, d := range &b.neighbours {
		if n := &b.cells[s+d]; n.state == Open {
			n.unknown &^= neighbourBits[7-i]
			n.need -= mine
			b.touch(s + d)
		}
	}
}

func (b *Board) touch(number Spot) {
	if c := &b.cells[number]; !c.queued && c.unknown != 0 {
		c.queued = true
		b.changed = append(b.changed, number)
	}
}

// within yields the cells of a window.
func (b *Board) within(centre Spot, w window) iter.Seq[Spot] {
	return func(yield func(Spot) bool) {
		for ; w != 0; w &= w - 1 {
			bit := bits.TrailingZeros64(uint64(w))
			if !yield(centre + Spot((bit>>3-3)*b.stride+bit&7-3)) {
				return
			}
		}
	}
}

// edge lists the numbers that touch an undecided cell.
func (b *Board) edge() []Spot {
	var numbers []Spot
	for s := range b.cells {
		if b.cells[s].unknown != 0 {
			numbers = append(numbers, Spot(s))
		}
	}
	return numbers
}

// Distance is the square of the distance between two cells.
func (b *Board) Distance(s, t Spot) int {
	sx, sy := b.Place(s)
	tx, ty := b.Place(t)
	return (sx-tx)*(sx-tx) + (sy-ty)*(sy-ty)
}

// touches reports whether two cells are neighbours. Nothing touches the zero Spot.
func (b *Board) touches(s, t Spot) bool { return slices.Contains(b.neighbours[:], s-t) }
