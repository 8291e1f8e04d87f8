package noguess

import "math/bits"

// row is a set of the cells in one row, a bit for each.
type row struct{ lo, hi uint64 }

func bit(x int) row { return row{1 << uint(x), 1 << uint(x-64)} }

// below is every cell to the left of x.
func below(x int) row {
	b := bit(x)
	lo, borrow := bits.Sub64(b.lo, 1, 0)
	return row{lo, b.hi - borrow}
}

func (r row) or(s row) row      { return row{r.lo | s.lo, r.hi | s.hi} }
func (r row) and(s row) row     { return row{r.lo & s.lo, r.hi & s.hi} }
func (r row) xor(s row) row     { return row{r.lo ^ s.lo, r.hi ^ s.hi} }
func (r row) without(s row) row { return row{r.lo &^ s.lo, r.hi &^ s.hi} }
func (r row) empty() bool       { return r.lo|r.hi == 0 }
func (r row) count() int        { return bits.OnesCount64(r.lo) + bits.OnesCount64(r.hi) }

// spread adds the cells to the left and right.
func (r row) spread() row {
	return row{r.lo | r.lo<<1 | r.lo>>1 | r.hi<<63, r.hi | r.hi<<1 | r.hi>>1 | r.lo>>63}
}

// first is the leftmost cell of a row that is not empty.
func (r row) first() int {
	if r.lo != 0 {
		return bits.TrailingZeros64(r.lo)
	}
	return 64 + bits.TrailingZeros64(r.hi)
}

// rest is the row without its first cell.
func (r row) rest() row {
	lo, borrow := bits.Sub64(r.lo, 1, 0)
	return row{r.lo & lo, r.hi & (r.hi - borrow)}
}

// byteAt is the eight cells from x.
func (r row) byteAt(x int) uint64 {
	if x >= 64 {
		return r.hi >> (x & 63) & 0xff
	}
	return (r.lo>>(x&63) | r.hi<<1<<(^x&63)) & 0xff
}

// rowOf is the reverse of byteAt.
func rowOf(b uint64, x int) row {
	if x >= 64 {
		return row{hi: b << (x & 63)}
	}
	return row{b << (x & 63), b >> 1 >> (^x & 63)}
}
