package picture

import (
	"image"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// canvas is a tile, or a part of a picture. Drawing is clipped to it.
type canvas struct{ *image.Paletted }

func newCanvas(width, height int, background ink) canvas {
	c := canvas{image.NewPaletted(image.Rect(0, 0, width, height), palette())}
	c.fill(c.Rect, background)
	return c
}

// line is the pixels of one scanline.
func (c canvas) line(y int) []byte { return c.Pix[c.PixOffset(c.Rect.Min.X, y):][:c.Rect.Dx()] }

func (c canvas) fill(r image.Rectangle, with ink) {
	if r = r.Intersect(c.Rect); r.Empty() {
		return
	}
	at, width := c.PixOffset(r.Min.X, r.Min.Y), r.Dx()
	first := c.Pix[at:][:width]
	first[0] = with
	for n := 1; n < width; n *= 2 {
		copy(first[n:], first[:n])
	}
	for range r.Dy() - 1 {
		at += c.Stride
		copy(c.Pix[at:], first)
	}
}

// outline draws a border just inside a rectangle.
func (c canvas) outline(r image.Rectangle, width int, with ink) {
	in := r.Inset(width)
	c.fill(image.Rect(r.Min.X, r.Min.Y, r.Max.X, in.Min.Y), with)
	c.fill(image.Rect(r.Min.X, in.Max.Y, r.Max.X, r.Max.Y), with)
	c.fill(image.Rect(r.Min.X, in.Min.Y, in.Min.X, in.Max.Y), with)
	c.fill(image.Rect(in.Max.X, in.Min.Y, r.Max.X, in.Max.Y), with)
}

// put copies a tile with its top left corner at a point.
func (c canvas) put(tile canvas, at image.Point) {
	r := tile.Rect.Add(at).Intersect(c.Rect)
	if r.Empty() {
		return
	}
	to, from := c.Pix[c.PixOffset(r.Min.X, r.Min.Y):], tile.Pix[tile.PixOffset(r.Min.X-at.X, r.Min.Y-at.Y):]
	width, toStride, fromStride := r.Dx(), c.Stride, tile.Stride
	for y := range r.Dy() {
		copy(to[y*toStride:][:width], from[y*fromStride:][:width])
	}
}

// paint fills a path on a tile, with smooth edges.
func (c canvas) paint(with ink, trace func(*vector.Rasterizer)) {
	path := vector.NewRasterizer(c.Rect.Dx(), c.Rect.Dy())
	trace(path)
	mask := image.NewAlpha(c.Rect)
	path.Draw(mask, c.Rect, image.Opaque, image.Point{})
	for i, cover := range mask.Pix {
		if shade := (int(cover)*shades + 0x7f) / 0xff; shade == shades {
			c.Pix[i] = with
		} else if shade > 0 {
			c.Pix[i] = ink(c.Palette.Index(mix(c.Palette[c.Pix[i]], c.Palette[with], shade)))
		}
	}
}

// point is a place on a tile, as fractions of its width and height.
type point struct{ x, y float64 }

// polygon paints the inside of a list of corners.
func (c canvas) polygon(with ink, corners ...point) {
	width, height := float64(c.Rect.Dx()), float64(c.Rect.Dy())
	c.paint(with, func(path *vector.Rasterizer) {
		to := path.MoveTo
		for _, p := range corners {
			to(float32(p.x*width), float32(p.y*height))
			to = path.LineTo
		}
		path.ClosePath()
	})
}

// box paints a rectangle whose edges fall between pixels, so that it is sharp.
func (c canvas) box(with ink, from, to point) {
	snap := func(p point) image.Point {
		return image.Pt(int(math.Round(p.x*float64(c.Rect.Dx()))), int(math.Round(p.y*float64(c.Rect.Dy()))))
	}
	r := image.Rectangle{snap(from), snap(to)}
	c.fill(r.Union(image.Rectangle{r.Min, r.Min.Add(image.Pt(1, 1))}), with)
}

// stroke paints a straight line with square ends.
func (c canvas) stroke(with ink, width float64, a, b point) {
	scale := width / 2 / math.Hypot(b.x-a.x, b.y-a.y)
	dx, dy := (b.x-a.x)*scale, (b.y-a.y)*scale
	c.polygon(with,
		point{a.x - dx - dy, a.y - dy + dx}, point{a.x - dx + dy, a.y - dy - dx},
		point{b.x + dx + dy, b.y + dy - dx}, point{b.x + dx - dy, b.y + dy + dx})
}

// star lists corners evenly round a centre, at each radius in turn.
func star(centre point, corners int, radii ...float64) []point {
	all := make([]point, corners+1)
	for i := range all {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		radius := radii[i%len(radii)]
		all[i] = point{centre.x + radius*cos, centre.y + radius*sin}
	}
	return all
}

func circle(centre point, radius float64) []point { return star(centre, 48, radius) }

var typeface = sync.OnceValue(func() *sfnt.Font { return must(sfnt.Parse(gobold.TTF)) })

// must is for calls that only a fault in this package could make fail.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// text writes capitals or digits in the middle of a rectangle, as tall as it
// is, and narrowed if they would be wider.
func (c canvas) text(with ink, s string, r image.Rectangle) {
	const em = fixed.Int26_6(256 << 6)
	f := typeface()
	var outline sfnt.Segments
	var pen fixed.Int26_6
	for _, char := range s {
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
	width := float32(bounds.Max.X - bounds.Min.X)
	scaleY := float32(r.Dy()) / float32(must(f.Metrics(nil, em, font.HintingNone)).CapHeight)
	scaleX := min(scaleY, float32(r.Dx())/width)
	left := float32(r.Min.X) + (float32(r.Dx())-width*scaleX)/2
	place := func(p fixed.Point26_6) (x, y float32) {
		return left + float32(p.X-bounds.Min.X)*scaleX, float32(r.Max.Y) + float32(p.Y)*scaleY
	}
	c.paint(with, func(path *vector.Rasterizer) {
		for _, segment := range outline {
			x, y := place(segment.Args[0])
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.MoveTo(x, y)
			case sfnt.SegmentOpLineTo:
				path.LineTo(x, y)
			default: // TrueType's only curves are quadratic.
				endX, endY := place(segment.Args[1])
				path.QuadTo(x, y, endX, endY)
			}
		}
	})
}
