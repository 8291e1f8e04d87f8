// Package mosaic writes PNG files of pictures that are grids of recurring tiles.
//
// A general encoder reads every pixel in search of repeats, which costs several
// times as much as the rest of a press. Here each tile is compressed once,
// and a picture is written by looking for repeats among whole lines of tiles.
package mosaic

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"slices"
	"sync"
)

// filterUp is the byte that begins a scanline with that filter. A zero begins one with none.
var filterUp = NewTile(&image.Paletted{Pix: []byte{2}, Rect: image.Rect(0, 0, 1, 1)})

// placed is a stroke of a row of tiles. It has no pointer, which would cost a write barrier.
type placed struct {
	tile, stroke uint16
	x            int32
}

// writer holds what one picture needs and the next can use again.
type writer struct {
	compressor
	scanlines [][]placed
}

var writers = sync.Pool{New: func() any { return new(writer) }}

// PNG lays tiles out in rows of so many. The tiles of a row must be equally high,
// and those of a column equally wide. The palette has three bytes for each colour.
func PNG(tiles []*Tile, columns int, palette []byte) []byte {
	w := writers.Get().(*writer)
	defer writers.Put(w)
	w.start()
	var width, height int
	for _, t := range tiles[:columns] {
		width += t.size.X
	}
	for row := range slices.Chunk(tiles, columns) {
		for y, scanline := range w.sort(row) {
			start := int32(height * (1 + width))
			if y > 0 {
				w.add(filterUp, 0, start)
			}
			for _, p := range scanline {
				w.add(row[p.tile], p.stroke, start+1+p.x)
			}
			height++
		}
	}
	pixels := w.finish(int32(height * (1 + width)))

	const signature, bitsPerPixel, paletted, framing = "\x89PNG\r\n\x1a\n", 8, 3, 128
	header := binary.BigEndian.AppendUint32(nil, uint32(width))
	header = binary.BigEndian.AppendUint32(header, uint32(height))
	header = append(header, bitsPerPixel, paletted, 0, 0, 0)
	file := append(make([]byte, 0, framing+len(palette)+len(pixels)), signature...)
	file = appendChunk(file, "IHDR", header)
	file = appendChunk(file, "PLTE", palette)
	file = appendChunk(file, "IDAT", pixels)
	return appendChunk(file, "IEND", nil)
}

// sort deals the strokes of a row of tiles out to their scanlines.
func (w *writer) sort(row []*Tile) [][]placed {
	height := row[0].size.Y
	for len(w.scanlines) < height {
		w.scanlines = append(w.scanlines, nil)
	}
	scanlines := w.scanlines[:height]
	for y := range scanlines {
		scanlines[y] = scanlines[y][:0]
	}
	var left int32
	for n, t := range row {
		for i := range t.strokes {
			s := &t.strokes[i]
			scanlines[s.y] = append(scanlines[s.y], placed{uint16(n), uint16(i), left + int32(s.x)})
		}
		left += int32(t.size.X)
	}
	return scanlines
}

func appendChunk(file []byte, name string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, name...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
