package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// pngWriter holds what one picture needs and the next can use again.
type pngWriter struct {
	band, lines []byte
	pixels      bytes.Buffer
	deflate     *zlib.Writer
}

var pngWriters = sync.Pool{New: func() any {
	return &pngWriter{deflate: must(zlib.NewWriterLevel(nil, zlib.BestSpeed))}
}}

const (
	filterNone = 0
	filterUp   = 2
)

func encodePNG(s *scene) []byte {
	w := pngWriters.Get().(*pngWriter)
	defer pngWriters.Put(w)
	w.pixels.Reset()
	w.deflate.Reset(&w.pixels)
	bounds := s.bounds()
	for band := range s.bands(bounds, &w.band) {
		w.filter(band)
		must(w.deflate.Write(w.lines))
	}
	must(0, w.deflate.Close())

	const signature, bitsPerPixel, paletted, framing = "\x89PNG\r\n\x1a\n", 8, 3, 128
	header := binary.BigEndian.AppendUint32(nil, uint32(bounds.Dx()))
	header = binary.BigEndian.AppendUint32(header, uint32(bounds.Dy()))
	header = append(header, bitsPerPixel, paletted, 0, 0, 0)
	file := append(make([]byte, 0, framing+len(paletteRGB())+w.pixels.Len()), signature...)
	file = appendChunk(file, "IHDR", header)
	file = appendChunk(file, "PLTE", paletteRGB())
	file = appendChunk(file, "IDAT", w.pixels.Bytes())
	return appendChunk(file, "IEND", nil)
}

// filter turns a band into scanlines. One that repeats the line above becomes
// zeros, which deflate packs best.
func (w *pngWriter) filter(band canvas) {
	w.lines = w.lines[:0]
	var above []byte
	for y := band.Rect.Min.Y; y < band.Rect.Max.Y; y++ {
		line := band.line(y)
		if bytes.Equal(line, above) {
			w.lines = append(append(w.lines, filterUp), make([]byte, len(line))...)
		} else if above != nil {
			w.lines = append(w.lines, filterUp)
			for i := range line {
				w.lines = append(w.lines, line[i]-above[i])
			}
		} else {
			w.lines = append(append(w.lines, filterNone), line...)
		}
		above = line
	}
}

func appendChunk(file []byte, name string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, name...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
