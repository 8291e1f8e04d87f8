package picture

import (
	"bytes"
	"image/png"
	"testing"
	"time"
)

// BenchmarkAgainstStandard takes turns between Board and the standard library's
// encoder at its best: paletted, at its best speed, and keeping its buffers. That
// is given the finished pixels, while Board has to lay the board out too.
func BenchmarkAgainstStandard(b *testing.B) {
	for _, id := range []string{"medium", "hard", "marathon"} {
		b.Run(id, func(b *testing.B) {
			p := play(id, 0.5)
			view, marks := p.View(), p.marks()
			file := Board(view, marks)
			finished := decode(b, file)
			encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(oneBuffer)}

			var ours, standard time.Duration
			var standardFile bytes.Buffer
			for b.Loop() {
				began := time.Now()
				file = Board(view, marks)
				ours += time.Since(began)

				began = time.Now()
				standardFile.Reset()
				must(0, encoder.Encode(&standardFile, finished))
				standard += time.Since(began)
			}
			b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
			b.ReportMetric(float64(standard)/float64(b.N), "standard-ns/op")
			b.ReportMetric(float64(standard)/float64(ours), "times-faster")
			b.ReportMetric(float64(len(file)), "bytes")
			b.ReportMetric(float64(standardFile.Len()), "standard-bytes")
		})
	}
}

type oneBuffer struct{ kept *png.EncoderBuffer }

func (o *oneBuffer) Get() *png.EncoderBuffer  { return o.kept }
func (o *oneBuffer) Put(b *png.EncoderBuffer) { o.kept = b }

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
