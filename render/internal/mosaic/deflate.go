package mosaic

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// The limits and symbols of deflate (RFC 1951).
const (
	shortestCopy, longestCopy = 3, 258
	window                    = 32768
	endOfBlock, firstLength   = 256, 257
)

// code is some bits, the first of them lowest, above a byte that counts them.
type code uint64

const longestCode = 56

func newCode(value, size int) code { return code(value<<8 | size) }

func (c code) size() uint { return uint(c & 63) }

func (c code) then(next code) code { return c + next>>8<<8<<c.size() + code(next.size()) }

// Every picture has the same Huffman codes, since a stroke is encoded only once. Their
// sizes in bits suit how often each symbol came in boards of several levels and stages.
// Other art or another palette makes files larger, and never wrong.
var symbols, distances = huffman([]int{
	2, 6, 5, 8, 8, 9, 11, 10, 8, 10, 12, 13, 8, 11, 7, 8, 12, 9, 9, 13, 12, 13, 13, 12, 11, 13, 13, 13, 8, 8, 13, 13,
	9, 9, 13, 13, 9, 10, 13, 13, 11, 11, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 12, 13, 13, 13, 13, 13, 13, 13, 13,
	13, 8, 8, 13, 13, 13, 13, 13, 13, 7, 6, 6, 6, 7, 7, 8, 9, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13,
	13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13,
	13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13,
	13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 11, 13, 13, 8, 8, 7, 7, 6, 6, 6, 7, 13, 13, 13, 13, 13, 13, 8, 8,
	13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 12, 13, 13, 13, 13, 13, 13, 13, 13, 12, 11, 13, 13, 9, 8, 13, 13, 10,
	9, 13, 13, 9, 7, 13, 13, 13, 11, 12, 13, 13, 12, 13, 9, 9, 11, 9, 7, 12, 8, 13, 12, 12, 8, 12, 11, 11, 10, 9, 7, 6,
	// The end of the block, and the lengths of copies.
	12, 6, 7, 7, 8, 8, 8, 9, 9, 8, 7, 8, 8, 5, 7, 7, 6, 4, 7, 7, 6, 5, 7, 7, 6, 6, 7, 7, 7, 4,
}), huffman([]int{
	1, 13, 13, 13, 13, 13, 13, 12, 4, 12, 4, 6, 5, 5, 5, 5, 5, 6, 4, 5, 8, 6, 8, 10, 9, 9, 11, 12, 10, 4,
})

// huffman gives each symbol its canonical code.
func huffman(sizes []int) []code {
	codes, next := make([]code, len(sizes)), 0
	for size := 1; size <= slices.Max(sizes); size, next = size+1, next<<1 {
		for symbol := range sizes {
			if sizes[symbol] == size {
				codes[symbol] = reversed(next, size)
				next++
			}
		}
	}
	return codes
}

// reversed begins with the highest bit, as Huffman codes do.
func reversed(value, size int) code {
	return newCode(int(bits.Reverse16(uint16(value))>>(16-size)), size)
}

// split gives a number as deflate gives lengths and distances: a symbol for its
// magnitude and so many bits after the first, and then the other bits as they are.
func split(n, inSymbol int, symbols []code) code {
	extra := max(bits.Len(uint(n))-1-inSymbol, 0) & 15
	return symbols[extra<<inSymbol+n>>extra].then(newCode(n&(1<<extra-1), extra))
}

func distanceCode(distance int) code { return split(distance-1, 1, distances) }

var lengthCodes = func() (codes [longestCopy + 1]code) {
	for n := range longestCopy - shortestCopy {
		codes[shortestCopy+n] = split(n, 2, symbols[firstLength:])
	}
	codes[longestCopy] = symbols[len(symbols)-1]
	return codes
}()

// run is a byte n times, up to longestCopy.
func run(b byte, n int) (c code) {
	if n > shortestCopy {
		return symbols[b].then(lengthCodes[n-1]).then(distanceCode(1))
	}
	for range n {
		c = c.then(symbols[b])
	}
	return c
}

var zeroCodes = func() (codes [longestCopy + 1]code) {
	for n := range codes {
		codes[n] = run(0, n)
	}
	return codes
}()

// bitWriter writes a zlib stream of one block.
type bitWriter struct {
	// out has room to spare. Its first whole bytes are written, and the bits in rest follow them.
	out        []byte
	whole      int
	rest, size uint64
}

// put stores eight bytes however few it adds, which is quicker than finding out.
func (w *bitWriter) put(c code) {
	if w.whole+8 > len(w.out) {
		w.out = append(w.out, make([]byte, 4096)...)
	}
	rest, size := w.rest|uint64(c>>8)<<(w.size&7), w.size+uint64(c.size())
	binary.LittleEndian.PutUint64(w.out[w.whole:], rest)
	w.whole, w.rest, w.size = w.whole+int(size/8), rest>>(size&56), size%8
}

// header begins the last block, and lists the sizes of its codes in four bits each.
func (w *bitWriter) header() {
	const zlib, last, dynamic, sizeCodes, repeaters = 0x0178, 1, 2, 19, 3
	w.put(newCode(zlib, 16).then(newCode(last, 1)).then(newCode(dynamic, 2)))
	w.put(newCode(len(symbols)-257, 5).then(newCode(len(distances)-1, 5)).then(newCode(sizeCodes-4, 4)))
	w.put(newCode(0, 3*repeaters)) // the codes that repeat a size are not used
	for range sizeCodes - repeaters {
		w.put(newCode(4, 3))
	}
	for _, codes := range [][]code{symbols, distances} {
		for _, c := range codes {
			w.put(reversed(int(c.size()), 4))
		}
	}
}

func (w *bitWriter) zeros(n int32) {
	if n <= longestCopy {
		w.put(zeroCodes[n])
		return
	}
	w.put(zeroCodes[1])
	w.copy(n-1, 1)
}

// copy repeats length bytes from distance bytes back.
func (w *bitWriter) copy(length, distance int32) {
	from := distanceCode(int(distance))
	for length > longestCopy {
		part := min(longestCopy, length-shortestCopy)
		w.put(lengthCodes[part].then(from))
		length -= part
	}
	w.put(lengthCodes[length].then(from))
}

// close ends the block, and returns all that is written.
func (w *bitWriter) close() []byte {
	w.put(symbols[endOfBlock])
	return w.out[:w.whole+int(w.size+7)/8]
}
