package tile

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strconv"

	"pegmine/engine/minesweeper"
	"pegmine/internal/tile/shape"
)

// Colour is 0xRRGGBB.
type Colour uint32

// Opaque is the colour as the image packages take it.
func (c Colour) Opaque() color.RGBA { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff} }

// The colours that tiles and pictures share. Slate stands out from a dark theme
// and from a light one.
const (
	Black      Colour = 0x14171f
	White      Colour = 0xffffff
	Red        Colour = 0xdc1f26
	Yellow     Colour = 0xffe66b
	Amber      Colour = 0xffb22e
	Magenta    Colour = 0xb5129e
	Paper      Colour = 0xf6f4ee
	Slate      Colour = 0x7088b0
	SlateLight Colour = 0x93a9cd
)

// NumberColours are the classic colours of 1 to 8.
var NumberColours = [8]Colour{0x1546e0, 0x15801f, Red, 0x14147d, 0x801414, 0x0a8080, Black, 0x737373}

// Layer is a shape in one colour.
type Layer struct {
	Colour Colour
	Shape  shape.Shape
}

// Paint draws the layer on an image, whose height is the shape's unit.
func (l Layer) Paint(img *image.RGBA) {
	draw.DrawMask(img, img.Rect, image.NewUniform(l.Colour.Opaque()), image.Point{}, l.Shape.Mask(img.Rect), image.Point{}, draw.Over)
}

var pt = shape.Pt

// Face is what stands on a cell, from the bottom up.
func Face(f minesweeper.Face) []Layer {
	switch f {
	case 0, minesweeper.Hidden:
		return nil
	case minesweeper.Flagged:
		return flag(Red)
	case minesweeper.Mine:
		return Bomb(Black, White, 0.25)
	case minesweeper.Exploded:
		return append([]Layer{{Yellow, shape.Star(shape.Middle, 24, 0.47, 0.32)}}, Bomb(Black, White, 0.2)...)
	case minesweeper.WrongFlag:
		cross := func(width float64) shape.Shape {
			return append(shape.Line(width, pt(0.22, 0.22), pt(0.78, 0.78)), shape.Line(width, pt(0.78, 0.22), pt(0.22, 0.78))...)
		}
		return append(flag(SlateLight), Layer{Red, cross(0.12)})
	}
	return []Layer{{NumberColours[f-1], shape.Text(strconv.Itoa(int(f)), pt(0.2, 0.21), pt(0.8, 0.79)).Heavy(0.03)}}
}

func flag(cloth Colour) []Layer {
	top, tip, bottom := pt(0.3, 0.14), pt(0.84, 0.37), pt(0.3, 0.6)
	return []Layer{
		{White, shape.Line(0.07, top, tip, bottom)},
		{cloth, shape.Polygon(top, tip, bottom)},
		{Black, append(shape.Box(pt(0.25, 0.1), pt(0.35, 0.8), 0.02), shape.Box(pt(0.15, 0.75), pt(0.5, 0.85), 0.02)...)},
	}
}

// Bomb is a mine with its spikes.
func Bomb(body, glint Colour, radius float64) []Layer {
	ball, tips := shape.Circle(shape.Middle, radius), shape.Star(shape.Middle, 8, radius*1.38, radius*1.25)[0]
	for i := range 4 {
		ball = slices.Concat(ball, shape.Line(radius/3, tips[i], tips[i+4]))
	}
	return []Layer{{body, ball}, {glint, shape.Circle(pt(0.5-radius/3, 0.5-radius/3), radius/4)}}
}

// HintRing goes under the face of a cell that a hint points at.
func HintRing() []Layer {
	return []Layer{{White, shape.Ring(shape.Middle, 0.32, 0.47)}, {Magenta, shape.Ring(shape.Middle, 0.36, 0.47)}}
}
