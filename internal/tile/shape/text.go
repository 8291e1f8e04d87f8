package shape

import (
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

var typeface = sync.OnceValue(func() *sfnt.Font { return must(sfnt.Parse(gobold.TTF)) })

// must is for calls on the built-in font, which cannot fail.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Text is capitals or digits in the middle of a rectangle, as tall as it is,
// and narrowed if they would be wider.
func Text(text string, from, to Point) Shape {
	const em = fixed.Int26_6(256 << 6)
	f := typeface()
	var outline sfnt.Segments
	var pen fixed.Int26_6
	for _, char := range text {
		percent := fixed.Int26_6(100)
		if char == '0' {
			// The font's zero has a slash, and passes for an 8 when small.
			char, percent = 'O', 80
		}
		glyph := must(f.GlyphIndex(nil, char))
		for _, segment := range must(f.LoadGlyph(nil, glyph, em, nil)) {
			for i := range segment.Args {
				segment.Args[i].X = pen + segment.Args[i].X*percent/100
			}
			outline = append(outline, segment)
		}
		pen += must(f.GlyphAdvance(nil, glyph, em, font.HintingNone)) * percent / 100
	}
	bounds := outline.Bounds()
	width := float64(bounds.Max.X - bounds.Min.X)
	scaleY := (to.Y - from.Y) / float64(must(f.Metrics(nil, em, font.HintingNone)).CapHeight)
	scaleX := min(scaleY, (to.X-from.X)/width)
	left := (from.X + to.X - width*scaleX) / 2
	place := func(p fixed.Point26_6) Point {
		return Point{left + float64(p.X-bounds.Min.X)*scaleX, to.Y + float64(p.Y)*scaleY}
	}
	var s Shape
	for _, segment := range outline {
		switch p, last := place(segment.Args[0]), len(s)-1; segment.Op {
		case sfnt.SegmentOpMoveTo:
			s = append(s, []Point{p})
		case sfnt.SegmentOpLineTo:
			s[last] = append(s[last], p)
		default: // TrueType's only curves are quadratic.
			s[last] = appendCurve(s[last], p, place(segment.Args[1]))
		}
	}
	return s
}

func appendCurve(outline []Point, control, end Point) []Point {
	const steps = 6
	start := outline[len(outline)-1]
	for step := range steps {
		t := float64(step+1) / steps
		a, b, c := (1-t)*(1-t), 2*t*(1-t), t*t
		outline = append(outline, Point{a*start.X + b*control.X + c*end.X, a*start.Y + b*control.Y + c*end.Y})
	}
	return outline
}

// Heavy thickens the upright strokes of a text, so that it keeps its colour when small.
func (s Shape) Heavy(by float64) Shape { return append(s.Shift(-by/2, 0), s.Shift(by/2, 0)...) }
