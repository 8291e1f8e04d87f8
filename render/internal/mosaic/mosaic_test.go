package mosaic

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// randomTile has runs of any length, and lines that are new or much like the one above.
func randomTile(size image.Point, seed uint64) *image.Paletted {
	rng := rand.New(rand.NewPCG(seed, 0))
	img := image.NewPaletted(image.Rectangle{Max: size}, nil)
	colours, longest, changes := 1<<rng.IntN(9), 1<<rng.IntN(10), 1<<rng.IntN(6)
	for y := range size.Y {
		line := img.Pix[y*size.X:][:size.X]
		if y > 0 {
			copy(line, img.Pix[(y-1)*size.X:])
		}
		for range rng.IntN(changes) {
			copy(line[rng.IntN(size.X):], bytes.Repeat([]byte{byte(-rng.IntN(colours))}, 1+rng.IntN(longest)))
		}
	}
	return img
}

// The standard decoder checks the Huffman codes, every copy and both checksums.
func TestAnyGridDecodesToItsTiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		widths := rapid.SliceOfN(rapid.SampledFrom([]int{1, 2, 3, 40, 258, 259, 261, 500}), 1, 12).Draw(t, "widths")
		heights := rapid.SliceOfN(rapid.SampledFrom([]int{1, 2, 40, 130}), 1, 5).Draw(t, "heights")
		seed, kinds := rapid.Uint64().Draw(t, "seed"), rapid.Uint64Range(1, 4).Draw(t, "kinds")
		rng := rand.New(rand.NewPCG(seed, 1))
		var tiles []*Tile
		var want []byte
		for _, height := range heights {
			var row []*image.Paletted
			for _, width := range widths {
				img := randomTile(image.Pt(width, height), seed+rng.Uint64N(kinds))
				row, tiles = append(row, img), append(tiles, NewTile(img))
			}
			for y := range height {
				for _, img := range row {
					want = append(want, img.Pix[y*img.Stride:][:img.Stride]...)
				}
			}
		}
		got, err := png.Decode(bytes.NewReader(PNG(tiles, len(widths), make([]byte, 3*256))))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(got.(*image.Paletted).Pix, want) {
			t.Error("the file has other pixels")
		}
	})
}
