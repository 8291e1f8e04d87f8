package picture

import (
	"image"
	"math"
	"slices"
	"strconv"

	"pegmine/engine/minesweeper"
	"pegmine/internal/tile"
	"pegmine/internal/tile/shape"
)

// look is all that decides a cell's tile.
type look struct {
	face       minesweeper.Face
	last, hint bool
	// odds says that percent is shown.
	odds    bool
	percent uint8
}

// withChance keeps 0 and 100 for certainties, however near a chance comes.
func (l look) withChance(chance float64) look {
	l.odds = true
	switch {
	case chance <= 0:
		l.percent = 0
	case chance >= 1:
		l.percent = 100
	default:
		l.percent = min(max(uint8(math.Round(chance*100)), 1), 99)
	}
	return l
}

var pt = shape.Pt

// drawCell makes the tile of a cell.
func drawCell(l look, size int) canvas {
	c := newCanvas(size, size, l.background())
	if !l.odds && (l.face == minesweeper.Hidden || l.face == minesweeper.Flagged) {
		bevel := max(size/16, 1)
		c.outline(c.Rect, bevel, inkLight)
		c.fill(image.Rect(0, size-bevel, size, size), inkShade)
		c.fill(image.Rect(size-bevel, 0, size, size), inkShade)
	} else {
		c.fill(image.Rect(0, size-1, size, size), inkGrid)
		c.fill(image.Rect(size-1, 0, size, size), inkGrid)
	}
	if l.last {
		if l.face != minesweeper.Exploded {
			drawCorners(c, inkLast, 0.42)
		}
		drawBrackets(c)
	}
	if l.hint {
		c.layers(tile.HintRing())
	}
	if l.odds {
		drawChance(c, l)
	} else {
		c.layers(tile.Face(l.face))
	}
	return c
}

// tintUpTo is the highest percentage of each tint. Most chances are low, so the
// tints are closer together there.
var tintUpTo = [tints]uint8{10, 20, 35, 50, 75, 99}

func (l look) background() ink {
	switch {
	case l.odds && l.percent == 0:
		return inkSafe
	case l.odds && l.percent == 100:
		return inkDeadly
	case l.odds:
		tint, _ := slices.BinarySearch(tintUpTo[:], l.percent)
		return inkTint + ink(tint)
	case l.face == minesweeper.Exploded:
		return inkRed
	case l.last && l.face != minesweeper.Hidden: // An empty yellow cell would pass for an open one.
		return inkLast
	case l.face == minesweeper.Hidden || l.face == minesweeper.Flagged:
		return inkHidden
	}
	return inkOpen
}

func drawCorners(c canvas, with ink, leg float64) {
	for _, p := range []shape.Point{pt(0, 0), pt(1, 0), pt(0, 1), pt(1, 1)} {
		c.paint(with, shape.Polygon(p, pt(math.Abs(p.X-leg), p.Y), pt(p.X, math.Abs(p.Y-leg))))
	}
}

// drawBrackets frames a cell as a cursor does. Solid corners would turn an empty cell into a ball.
func drawBrackets(c canvas) {
	size := c.Rect.Dx()
	thick, leg := max(size/10, 2), size/3
	for _, arm := range []image.Point{{leg, thick}, {thick, leg}} {
		right, below := size-arm.X, size-arm.Y
		for _, at := range []image.Point{{0, 0}, {right, 0}, {0, below}, {right, below}} {
			c.fill(image.Rectangle{at, at.Add(arm)}, inkBlack)
		}
	}
}

func safeSign() []tile.Layer {
	return []tile.Layer{{Colour: tile.White, Shape: shape.Line(0.12, pt(0.28, 0.52), pt(0.44, 0.68), pt(0.73, 0.32))}}
}

func deadlySign() []tile.Layer { return tile.Bomb(tile.White, inks[inkDeadly], 0.21) }

func drawChance(c canvas, l look) {
	size, pennant := c.Rect.Dx(), inkWhite
	switch l.percent {
	case 0:
		c.layers(safeSign())
	case 100:
		c.layers(deadlySign())
	default:
		pennant = inkBlack
		c.text(inkBlack, strconv.Itoa(int(l.percent)), image.Rect(size/8, size*15/100, size-size/8, size*57/100))
		c.text(inkBlack, "%", image.Rect(0, size*64/100, size, size*89/100))
	}
	if l.face == minesweeper.Flagged {
		c.paint(pennant, shape.Polygon(pt(0.08, 0.64), pt(0.31, 0.735), pt(0.08, 0.83)))
		c.paint(pennant, shape.Line(0.05, pt(0.085, 0.66), pt(0.085, 0.92)))
	}
}

// label is a column's letters or a row's number.
type label struct {
	row   bool
	index int
	// lit says that the pad covers the column or the row.
	lit bool
}

// drawLabel makes the tile of a label, which is as large as a cell's.
func drawLabel(l label, size int) canvas {
	text, background, with := minesweeper.ColumnName(l.index), inkFrame, inkLabel
	if l.row {
		text = strconv.Itoa(l.index + 1)
	}
	if l.lit {
		background, with = inkPad, inkFrame
	} else if !l.row && len(text) > 1 && l.index%2 == 0 {
		// Pairs of letters fill their tiles, and would run into one word.
		background = inkStripe
	}
	c := newCanvas(size, size, background)
	side, top := max(size/10, 1), size*27/100
	c.text(with, text, image.Rect(side, top, size-side, size-top))
	return c
}
