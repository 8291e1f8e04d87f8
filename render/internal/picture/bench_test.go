package picture

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"testing"
	"time"
)

// BenchmarkAgainstPlain takes turns between Board and the plain way to make
// the same pixels: an RGBA image and png.Encode. The plain way has its drawing
// almost free, as one copy from a finished image.
func BenchmarkAgainstPlain(b *testing.B) {
	p := play("marathon", 0.5)
	view, marks := p.View(), p.marks()
	file := Board(view, marks)
	decoded := decode(b, file)
	finished := image.NewRGBA(decoded.Rect)
	draw.Draw(finished, finished.Rect, decoded, image.Point{}, draw.Src)

	var ours, plain time.Duration
	var plainFile bytes.Buffer
	for b.Loop() {
		began := time.Now()
		file = Board(view, marks)
		ours += time.Since(began)

		began = time.Now()
		img := image.NewRGBA(finished.Rect)
		draw.Draw(img, img.Rect, finished, image.Point{}, draw.Src)
		plainFile.Reset()
		if err := png.Encode(&plainFile, img); err != nil {
			b.Fatal(err)
		}
		plain += time.Since(began)
	}
	b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
	b.ReportMetric(float64(plain)/float64(b.N), "plain-ns/op")
	b.ReportMetric(float64(plain)/float64(ours), "times-faster")
	b.ReportMetric(float64(len(file)), "bytes")
	b.ReportMetric(float64(plainFile.Len()), "plain-bytes")
}

func BenchmarkBoard(b *testing.B) {
	for _, id := range []string{"medium", "expert", "marathon", "100x100x1500"} {
		b.Run(id, func(b *testing.B) {
			p := play(id, 0.5)
			view, marks := p.View(), p.marks()
			file := Board(view, marks)
			b.ReportAllocs()
			for b.Loop() {
				file = Board(view, marks)
			}
			b.ReportMetric(float64(len(file)), "bytes")
		})
	}
}

func BenchmarkReplay(b *testing.B) {
	for _, id := range []string{"medium", "marathon", "100x100x1500"} {
		b.Run(id, func(b *testing.B) {
			p := play(id, 1)
			var file []byte
			b.ReportAllocs()
			for b.Loop() {
				file = must(Replay(b.Context(), p.Level(), p.layout, p.moves, 10<<20))
			}
			b.ReportMetric(float64(len(file)), "bytes")
		})
	}
}
