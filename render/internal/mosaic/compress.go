package mosaic

import "encoding/binary"

const (
	// remembered is about as many strokes as deflate's window can hold.
	remembered = 1 << 11
	// hashes is the size of the table that finds them, which leaves half of it empty.
	hashes = 2 * remembered
)

// written is a stroke that has been written.
type written struct {
	hash uint64
	// start is its place in the stream, and gap the number of zeros before it.
	start, gap int32
}

// compressor is LZ77 with strokes in the place of bytes.
type compressor struct {
	bitWriter
	// Strokes are numbered from 1. latest has the last number with each hash.
	count  uint32
	recent [remembered]written
	latest [hashes]uint32
	// end is how many bytes the strokes so far, and their gaps, stand for.
	end int32
	// A copy is held back until it can grow no longer. Its source goes on with the stroke numbered next.
	length, distance int32
	next             uint32
	// sum and weighted are like a stroke's, for the whole stream.
	sum, weighted uint64
}

func (c *compressor) start() {
	*c = compressor{bitWriter: bitWriter{out: c.out}}
	c.header()
}

// add writes a tile's stroke at its place in the stream, and the zeros that lead up to it.
func (c *compressor) add(t *Tile, n uint16, start int32) {
	s := &t.strokes[n]
	this, width := written{s.hash, start, start - c.end}, int32(s.width)
	c.count++
	if source := &c.recent[c.next%remembered]; c.length > 0 && source.hash == this.hash && source.gap == this.gap {
		c.length += this.gap + width
		c.next++
	} else if !c.beginCopy(this, width) {
		for _, code := range t.codesOf(n) {
			c.put(code)
		}
	}
	c.recent[c.count%remembered], c.latest[s.hash%hashes], c.end = this, c.count, start+width
	c.sum += uint64(s.sum)
	c.weighted += uint64(s.sum)*uint64(start) + uint64(s.weighted)
}

// worthCopying is the width from which a copy is shorter than the stroke itself.
const worthCopying = 4

// beginCopy writes all that comes before a stroke, and reports whether that is a repeat.
// A copy on either side takes in as many of the zeros between as its source has too.
func (c *compressor) beginCopy(this written, width int32) bool {
	zeros := this.gap
	if c.length > 0 {
		shared := min(zeros, c.recent[c.next%remembered].gap)
		c.copy(c.length+shared, c.distance)
		c.length, zeros = 0, zeros-shared
	}
	number := c.latest[this.hash%hashes]
	if source := &c.recent[number%remembered]; source.hash == this.hash && c.count-number < remembered && this.start-source.start <= window {
		if shared := min(zeros, source.gap); width >= worthCopying || shared == zeros && shared+width >= shortestCopy {
			c.length, c.distance, c.next, zeros = shared+width, this.start-source.start, number+1, zeros-shared
		}
	}
	c.zeros(zeros)
	return c.length > 0
}

// finish fills a stream up with zeros, and returns it in zlib's form until the next start.
func (c *compressor) finish(length int32) []byte {
	if c.length > 0 {
		c.copy(c.length, c.distance)
	}
	c.zeros(length - c.end)
	// Adler-32 (RFC 1950) adds up a 1 and the bytes, and then all of those running totals.
	const modulus = 65521
	low := 1 + c.sum
	high := low*uint64(length) - c.weighted
	return binary.BigEndian.AppendUint32(c.close(), uint32(high%modulus<<16|low%modulus))
}
