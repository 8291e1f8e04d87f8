package minesweeper

import (
	"encoding/binary"
	"iter"
	"math/bits"
)

// cellSet has one bit for each cell in reading order, lowest bit first.
type cellSet []byte

func newCellSet(l Level) cellSet { return make(cellSet, (l.size()+7)/8) }

func (s cellSet) has(i int) bool { return s[i>>3]&(1<<(i&7)) != 0 }
func (s cellSet) add(i int)      { s[i>>3] |= 1 << (i & 7) }
func (s cellSet) remove(i int)   { s[i>>3] &^= 1 << (i & 7) }

func (s cellSet) count() int {
	n := 0
	for _, b := range s {
		n += bits.OnesCount8(b)
	}
	return n
}

func (s cellSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		// Eight bytes are taken at once, as the end of each inner loop stalls the processor.
		for i := 0; i < len(s); i += 8 {
			var word [8]byte
			copy(word[:], s[i:])
			for b := binary.LittleEndian.Uint64(word[:]); b != 0; b &= b - 1 {
				if !yield(i<<3 + bits.TrailingZeros64(b)) {
					return
				}
			}
		}
	}
}

// others has the level's cells that s lacks.
func (s cellSet) others(l Level) cellSet {
	others := make(cellSet, len(s))
	for i, b := range s {
		others[i] = ^b
	}
	for i := l.size(); i < 8*len(s); i++ {
		others.remove(i)
	}
	return others
}

// numbers counts the members in the square around each cell. It does so on a board
// with a border, where every square is whole, and then cuts the border off.
func (s cellSet) numbers(l Level) []Face {
	columns, width := l.Columns, l.Columns+2
	bordered := make([]Face, width*(l.Rows+2))
	for i := range s.all() {
		square := bordered[i+2*(i/columns):]
		for _, left := range [...]int{0, width, 2 * width} {
			square[left]++
			square[left+1]++
			square[left+2]++
		}
	}
	numbers := bordered[:0]
	for row := range l.Rows {
		numbers = append(numbers, bordered[(row+1)*width+1:][:columns]...)
	}
	return numbers
}

// fits reports whether the set has the level's length and no bit past its end.
func (s cellSet) fits(l Level) bool {
	spare := len(s)*8 - l.size()
	return spare >= 0 && spare < 8 && bits.LeadingZeros8(s[len(s)-1]) >= spare
}
