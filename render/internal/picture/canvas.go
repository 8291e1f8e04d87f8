package picture

import (
	"image"
	"slices"

	"pegmine/internal/tile"
	"pegmine/internal/tile/shape"
)

// canvas is a tile, or a part of a picture. Drawing is clipped to it.
type canvas struct{ *image.Paletted }

func newCanvas(width, height int, background ink) canvas {
	c := canvas{image.NewPaletted(image.Rect(0, 0, width, height), palette())}
	c.fill(c.Rect, background)
	return c
}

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

// paint fills a shape on a tile, with smooth edges.
func (c canvas) paint(with ink, s shape.Shape) {
	mask := s.Mask(c.Rect)
	for i, cover := range mask.Pix {
		if shade := (int(cover)*shades + 0x7f) / 0xff; shade == shades {
			c.Pix[i] = with
		} else if shade > 0 {
			edge := blend{c.Pix[i], with, shade}
			c.Pix[i] = blends.get(edge, edge.nearest)
		}
	}
}

// blend is a shade of one ink over another.
type blend struct {
	under, over ink
	shade       int
}

// blends saves searching the palette for each pixel of an edge.
var blends cache[blend, ink]

func (b blend) nearest() ink {
	p := palette()
	return ink(p.Index(mix(p[b.under], p[b.over], b.shade)))
}

// layers paints art that the emoji tiles have too.
func (c canvas) layers(layers []tile.Layer) {
	for _, l := range layers {
		c.paint(ink(slices.Index(inks[:], l.Colour)), l.Shape)
	}
}

// must is for calls that only a fault in this package could make fail.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// text writes capitals or digits to fill a rectangle of pixels.
func (c canvas) text(with ink, s string, r image.Rectangle) {
	at := func(p image.Point) shape.Point {
		return shape.Pt(float64(p.X)/float64(c.Rect.Dy()), float64(p.Y)/float64(c.Rect.Dy()))
	}
	c.paint(with, shape.Text(s, at(r.Min), at(r.Max)))
}
