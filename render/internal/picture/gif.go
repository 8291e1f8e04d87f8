package picture

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"slices"
	"time"
)

// inkClear lets the frame before show through. The palette ends before it.
const inkClear ink = 0xff

// gifWriter writes an animation a band at a time, where image/gif would need
// every frame in memory at once.
type gifWriter struct {
	file, band []byte
	pixels     bytes.Buffer
	lzw        lzw.Writer
}

// start begins a new file, which plays for ever.
func (w *gifWriter) start(size image.Point) {
	const fullPalette = 0xf7
	w.file = append(w.file[:0], "GIF89a"...)
	w.numbers(size.X, size.Y)
	w.file = append(w.file, fullPalette, inkFrame, 0)
	w.file = append(w.file, paletteRGB()...)
	w.file = append(w.file, make([]byte, 3*256-len(paletteRGB()))...)
	w.file = append(w.file, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...)
}

// frame adds the part of a scene within r. If there was a scene before, the
// cells that look the same in both are left clear.
func (w *gifWriter) frame(before, s *scene, r image.Rectangle, delay time.Duration) {
	const (
		control, keepAndClear = "\x21\xf9\x04", 0x05
		descriptor, codeWidth = 0x2c, 8
		blockSize             = 255
	)
	w.file = append(append(w.file, control...), keepAndClear)
	w.numbers(int(delay / (10 * time.Millisecond)))
	w.file = append(w.file, inkClear, 0, descriptor)
	w.numbers(r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	w.file = append(w.file, 0, codeWidth)

	w.pixels.Reset()
	w.lzw.Reset(&w.pixels, lzw.LSB, codeWidth)
	for y := r.Min.Y; y < r.Max.Y; y += s.kit.size {
		band := s.draw(r.Intersect(image.Rect(r.Min.X, y, r.Max.X, y+s.kit.size)), &w.band)
		if before != nil {
			s.clearSame(band, before)
		}
		must(w.lzw.Write(band.Pix))
	}
	must(0, w.lzw.Close())
	for block := range slices.Chunk(w.pixels.Bytes(), blockSize) {
		w.file = append(append(w.file, byte(len(block))), block...)
	}
	w.file = append(w.file, 0)
}

func (w *gifWriter) finish() { w.file = append(w.file, ';') }

func (w *gifWriter) numbers(numbers ...int) {
	for _, n := range numbers {
		w.file = binary.LittleEndian.AppendUint16(w.file, uint16(n))
	}
}
