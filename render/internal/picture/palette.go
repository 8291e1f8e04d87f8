package picture

import (
	"image/color"
	"sync"

	"pegmine/internal/tile"
)

// ink is an index into the palette.
type ink = uint8

const (
	inkFrame ink = iota
	inkStripe
	inkLabel
	inkOpen
	inkGrid
	inkGuide
	inkHidden
	inkLight
	inkShade
	inkBlack
	inkWhite
	inkRed
	inkPad
	inkLast
	inkHint
	inkSafe
	inkDeadly
	// inkNumber is the colour of a 1, and the next seven are those of 2 to 8.
	inkNumber
	// inkTint is the first of the tints of a chance, which darken as it grows.
	inkTint = inkNumber + 8
	tints   = 6
)

var inks = [inkTint + tints]tile.Colour{
	inkFrame:  0x232b3b,
	inkStripe: 0x3a465e,
	inkLabel:  0xe4e9f2,
	inkOpen:   tile.Paper,
	inkGrid:   0xd9d6cd,
	inkGuide:  0x3d4a63,
	inkHidden: tile.Slate,
	inkLight:  tile.SlateLight,
	inkShade:  0x556b91,
	inkBlack:  tile.Black,
	inkWhite:  tile.White,
	inkRed:    tile.Red,
	inkPad:    tile.Amber,
	inkLast:   tile.Yellow,
	inkHint:   tile.Magenta,
	inkSafe:   0x17803f,
	inkDeadly: 0x7d0f1c,
	inkNumber: tile.NumberColours[0], tile.NumberColours[1], tile.NumberColours[2], tile.NumberColours[3],
	tile.NumberColours[4], tile.NumberColours[5], tile.NumberColours[6], tile.NumberColours[7],
	inkTint: 0xd3e6c3, 0xf0e6a0, 0xf9d27f, 0xf9b56e, 0xf5966a, 0xee776c,
}

// shades is the number of steps from one ink to another at a shape's edge.
// More would look no smoother and would compress worse.
const shades = 3

// palette holds the inks, then the shades between those that often meet.
var palette = sync.OnceValue(func() color.Palette {
	var p color.Palette
	for _, rgb := range inks {
		p = append(p, rgb.Opaque())
	}
	meet := func(under ink, over ...ink) {
		for _, o := range over {
			for shade := 1; shade < shades; shade++ {
				p = append(p, mix(p[under], p[o], shade))
			}
		}
	}
	for n := range ink(8) {
		meet(inkOpen, inkNumber+n)
		meet(inkLast, inkNumber+n)
	}
	for n := range ink(tints) {
		meet(inkTint+n, inkBlack)
	}
	meet(inkFrame, inkLabel, inkPad)
	meet(inkStripe, inkLabel)
	meet(inkHidden, inkBlack, inkRed, inkWhite)
	meet(inkWhite, inkBlack, inkRed, inkHint, inkSafe, inkDeadly)
	meet(inkLast, inkDeadly, inkSafe)
	meet(inkBlack, inkRed)
	return p
})

func mix(under, over color.Color, shade int) color.RGBA {
	u, o := under.(color.RGBA), over.(color.RGBA)
	part := func(u, o uint8) uint8 { return uint8((int(u)*(shades-shade) + int(o)*shade) / shades) }
	return color.RGBA{part(u.R, o.R), part(u.G, o.G), part(u.B, o.B), 0xff}
}

// paletteRGB is the palette as both PNG and GIF store it.
var paletteRGB = sync.OnceValue(func() []byte {
	var rgb []byte
	for _, c := range palette() {
		c := c.(color.RGBA)
		rgb = append(rgb, c.R, c.G, c.B)
	}
	return rgb
})
