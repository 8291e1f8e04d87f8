// Package shape holds the outlines that tiles and pictures are both drawn from.
package shape

import (
	"image"
	"math"
	"slices"

	"golang.org/x/image/vector"
)

// Point is a place on a tile, in tile heights from its top left corner.
type Point struct{ X, Y float64 }

// Pt is a Point.
func Pt(x, y float64) Point { return Point{x, y} }

// Middle is the centre of a square tile.
var Middle = Point{0.5, 0.5}

// Shape is a list of closed outlines. Those that run clockwise add to it, and
// the others cut holes.
type Shape [][]Point

// Mask says how much of each pixel of a tile the shape covers.
func (s Shape) Mask(tile image.Rectangle) *image.Alpha {
	path, scale := vector.NewRasterizer(tile.Dx(), tile.Dy()), float64(tile.Dy())
	for _, outline := range s {
		to := path.MoveTo
		for _, p := range outline {
			to(float32(p.X*scale), float32(p.Y*scale))
			to = path.LineTo
		}
		path.ClosePath()
	}
	mask := image.NewAlpha(tile)
	path.Draw(mask, tile, image.Opaque, image.Point{})
	return mask
}

// Shift returns the shape moved right and down.
func (s Shape) Shift(right, down float64) Shape {
	return s.move(func(p Point) Point { return Point{p.X + right, p.Y + down} })
}

// Scale returns the shape enlarged about the top left corner.
func (s Shape) Scale(by float64) Shape {
	return s.move(func(p Point) Point { return Point{p.X * by, p.Y * by} })
}

func (s Shape) move(to func(Point) Point) Shape {
	moved := make(Shape, len(s))
	for i, outline := range s {
		for _, p := range outline {
			moved[i] = append(moved[i], to(p))
		}
	}
	return moved
}

// Polygon is the inside of a list of corners.
func Polygon(corners ...Point) Shape { return Shape{corners} }

func towards(centre Point, radius, turns float64) Point {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return Point{centre.X + radius*cos, centre.Y + radius*sin}
}

// Star has its corners evenly round a centre, at each radius in turn.
func Star(centre Point, corners int, radii ...float64) Shape {
	all := make([]Point, corners)
	for i := range all {
		all[i] = towards(centre, radii[i%len(radii)], float64(i)/float64(corners))
	}
	return Shape{all}
}

// Circle is a disc.
func Circle(centre Point, radius float64) Shape { return Star(centre, 48, radius) }

// Ring is a disc with a hole.
func Ring(centre Point, inner, outer float64) Shape {
	hole := Circle(centre, inner)
	slices.Reverse(hole[0])
	return append(Circle(centre, outer), hole...)
}

// Box is a rectangle with round corners.
func Box(from, to Point, radius float64) Shape {
	const steps = 6
	left, top, right, bottom := from.X+radius, from.Y+radius, to.X-radius, to.Y-radius
	var all []Point
	for quarter, centre := range []Point{{right, bottom}, {left, bottom}, {left, top}, {right, top}} {
		for step := range steps + 1 {
			all = append(all, towards(centre, radius, float64(quarter*steps+step)/(4*steps)))
		}
	}
	return Shape{all}
}

// Line joins points with straight strokes that have round ends.
func Line(width float64, points ...Point) Shape {
	s := Circle(points[0], width/2)
	for i, b := range points[1:] {
		a := points[i]
		scale := width / 2 / math.Hypot(b.X-a.X, b.Y-a.Y)
		dx, dy := (b.X-a.X)*scale, (b.Y-a.Y)*scale
		s = append(s, []Point{{a.X + dy, a.Y - dx}, {b.X + dy, b.Y - dx}, {b.X - dy, b.Y + dx}, {a.X - dy, a.Y + dx}}, Circle(b, width/2)[0])
	}
	return s
}
