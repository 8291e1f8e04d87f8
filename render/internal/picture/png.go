package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"runtime"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// pngWriter holds what one picture needs and the next can use again.
type pngWriter struct {
	band, lines []byte
	// above is the last line of the band before.
	above   []byte
	pixels  bytes.Buffer
	deflate *zlib.Writer
}

var pngWriters = sync.Pool{New: func() any {
	return &pngWriter{deflate: must(zlib.NewWriterLevel(nil, zlib.BestSpeed))}
}}

// drawing admits a picture for each core. More would finish no sooner, and would
// each hold megabytes and keep quick work from its turn.
var drawing = make(chan struct{}, runtime.GOMAXPROCS(0))

func encodePNG(s *scene) []byte {
	drawing <- struct{}{}
	defer func() { <-drawing }()
	w := pngWriters.Get().(*pngWriter)
	defer pngWriters.Put(w)
	w.pixels.Reset()
	w.deflate.Reset(&w.pixels)
	bounds := s.bounds()
	w.above = resize(w.above, bounds.Dx())
	clear(w.above)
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

// filter turns a band into scanlines that hold each pixel's difference from
// the one above. Grid lines and upright strokes vanish into runs of zeros,
// which nearly halves the file.
func (w *pngWriter) filter(band canvas) {
	const filterUp = 2
	stride := 1 + band.Stride
	w.lines = resize(w.lines, stride*band.Rect.Dy())
	above := w.above
	for y := range band.Rect.Dy() {
		line, out := band.line(band.Rect.Min.Y+y), w.lines[y*stride:][:stride]
		out[0] = filterUp
		subtract(out[1:], line, above)
		above = line
	}
	copy(w.above, above)
}

// subtract sets each byte of out to a's minus b's, eight at a time. The top
// bits are worked out apart, so that no byte borrows from its neighbour.
func subtract(out, a, b []byte) {
	const top = 0x8080808080808080
	a, b = a[:len(out)], b[:len(out)]
	i := 0
	for ; i+8 <= len(out); i += 8 {
		x, y := binary.LittleEndian.Uint64(a[i:i+8:i+8]), binary.LittleEndian.Uint64(b[i:i+8:i+8])
		binary.LittleEndian.PutUint64(out[i:i+8:i+8], ((x|top)-(y&^top))^((x^^y)&top))
	}
	for ; i < len(out); i++ {
		out[i] = a[i] - b[i]
	}
}

func appendChunk(file []byte, name string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, name...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
