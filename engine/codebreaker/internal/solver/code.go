// Package solver counts, samples and splits the codes that fit some clues. It
// never lists them all: the largest level has ten million.
package solver

import "math/bits"

// MaxPegs is the longest row that the packed forms hold.
const MaxPegs = 7

// Shape is what a level says about its code.
type Shape struct{ Pegs, Colours, Repeats int }

// Row is a packed row, or part of one. The zero Row has no peg.
type Row struct {
	// holes has one byte for each hole: its colour from 1, or 0.
	holes uint64
	tally tally
}

// Peg is the colour in a hole, or 0.
func (r Row) Peg(hole int) int { return int(byte(r.holes >> (8 * hole))) }

// With is the row with a colour in a hole, or with 0 to empty it.
func (r Row) With(hole, colour int) Row {
	old := r.Peg(hole)
	return Row{r.holes ^ uint64(old^colour)<<(8*hole), r.tally - tallyOf(old) + tallyOf(colour)}
}

// join puts two parts that share no hole together.
func (r Row) join(other Row) Row { return Row{r.holes | other.holes, r.tally + other.tally} }

const (
	byteLows = 0x7f7f7f7f7f7f7f7f
	byteTops = 0x8080808080808080
)

// filled has the top bit of each byte that is not 0. No byte here exceeds 127.
func filled(holes uint64) uint64 { return (holes + byteLows) & byteTops }

// exact counts the holes in which both rows have the same peg.
func (r Row) exact(other Row) int {
	return bits.OnesCount64(filled(r.holes) &^ filled(r.holes^other.holes))
}

// tally has four bits for each colour: how many pegs have it. No count exceeds
// 7, which leaves the top bit of each free to catch a borrow.
type tally uint64

const (
	nibbleOnes = 0x1111111111111111
	nibbleTops = 0x8888888888888888
)

func tallyOf(colour int) tally {
	if colour == 0 {
		return 0
	}
	return 1 << (4 * colour)
}

// surplus counts the pegs that other has no match for, wherever they stand.
func (t tally) surplus(other tally) int {
	difference := (t | nibbleTops) - other
	ahead := difference & nibbleTops
	// Multiplying by ones adds all the counts up in the top four bits.
	return int((difference & (ahead - ahead>>3)) * nibbleOnes >> 60)
}

// Turn is a played row and its clue.
type Turn struct {
	Guess            Row
	Exact, Misplaced int
}
