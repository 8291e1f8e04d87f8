package mosaic

import (
	"bytes"
	"image"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// Tile is a compressed rectangle of pixels. It is safe for concurrent use.
//
// Its first line is stored as it is, so that no tile depends on another. The others
// have PNG's filter Up, which holds each pixel's difference from the one above. That
// turns backgrounds and upright edges into zeros, and leaves a few strokes.
type Tile struct {
	size    image.Point
	strokes []stroke
	// codes spell out the strokes, with no reference to anything before them.
	codes []code
}

// stroke is a filtered line of a tile, without the zeros at its ends.
type stroke struct {
	// hash stands for its bytes. At 64 bits, two strokes will not share one by chance.
	hash uint64
	// The sum of its bytes, and their sum when each is weighted by its place, give
	// its part of the checksum wherever it stands.
	sum, weighted uint32
	x, y, width   uint16
	// end is where its part of the tile's codes ends, and the next stroke's begins.
	end uint16
}

func (t *Tile) codesOf(stroke uint16) []code {
	if stroke == 0 {
		return t.codes[:t.strokes[0].end]
	}
	return t.codes[t.strokes[stroke-1].end:t.strokes[stroke].end]
}

// NewTile compresses an image of up to 500 pixels a side. It ignores the palette.
func NewTile(img *image.Paletted) *Tile {
	t := Tile{img.Rect.Size(), make([]stroke, 0, 48), make([]code, 0, 96)}
	above, filtered := make([]byte, t.size.X), make([]byte, t.size.X)
	for y := range t.size.Y {
		pixels := img.Pix[y*img.Stride:][:t.size.X]
		if bytes.Equal(pixels, above) {
			continue
		}
		for x, p := range pixels {
			filtered[x] = p - above[x]
		}
		rest := bytes.TrimLeft(filtered, "\x00")
		t.add(bytes.TrimRight(rest, "\x00"), t.size.X-len(rest), y)
		above = pixels
	}
	return &Tile{t.size, slices.Clone(t.strokes), slices.Clone(t.codes)}
}

func (t *Tile) add(filtered []byte, x, y int) {
	s := stroke{hash: xxhash.Sum64(filtered), x: uint16(x), y: uint16(y), width: uint16(len(filtered))}
	var last code
	length := 0
	for i, b := range filtered {
		s.sum, s.weighted = s.sum+uint32(b), s.weighted+uint32(b)*uint32(i)
		if length++; i+1 < len(filtered) && filtered[i+1] == b && length < longestCopy {
			continue
		}
		next := run(b, length)
		if last.size()+next.size() > longestCode {
			t.codes, last = append(t.codes, last), 0
		}
		last, length = last.then(next), 0
	}
	t.codes = append(t.codes, last)
	s.end = uint16(len(t.codes))
	t.strokes = append(t.strokes, s)
}
