package picture

import (
	"image"
	"math"
	"slices"
	"strconv"

	"pegmine/engine/minesweeper"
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

var middle = point{0.5, 0.5}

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
		drawRing(c, inkWhite, 0.33, 0.5)
		drawRing(c, inkHint, 0.37, 0.5)
	}
	if l.odds {
		drawChance(c, l)
	} else {
		drawFace(c, l.face)
	}
	return c
}

func (l look) background() ink {
	switch {
	case l.odds && l.percent == 0:
		return inkSafe
	case l.odds && l.percent == 100:
		return inkDeadly
	case l.odds:
		// Most chances are low, so the tints are closer together there.
		tint, _ := slices.BinarySearch([]uint8{10, 20, 35, 50, 75}, l.percent)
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

func drawFace(c canvas, f minesweeper.Face) {
	switch f {
	case 0, minesweeper.Hidden:
	case minesweeper.Flagged:
		drawFlag(c, inkRed)
	case minesweeper.Mine:
		drawMine(c, inkBlack, inkWhite, 0.25)
	case minesweeper.Exploded:
		c.polygon(inkLast, star(middle, 24, 0.52, 0.33)...)
		drawMine(c, inkBlack, inkWhite, 0.2)
	case minesweeper.WrongFlag:
		drawFlag(c, inkShade)
		c.stroke(inkRed, 0.1, point{0.2, 0.2}, point{0.8, 0.8})
		c.stroke(inkRed, 0.1, point{0.8, 0.2}, point{0.2, 0.8})
	default:
		// Struck twice, a digit is heavy enough to keep its colour in a preview.
		r := c.Rect.Inset((c.Rect.Dx() + 2) / 5)
		c.text(inkNumber+ink(f)-1, strconv.Itoa(int(f)), r)
		if c.Rect.Dx() >= 20 {
			c.text(inkNumber+ink(f)-1, strconv.Itoa(int(f)), r.Sub(image.Pt(1, 0)))
		}
	}
}

func drawFlag(c canvas, cloth ink) {
	c.polygon(cloth, point{0.36, 0.15}, point{0.84, 0.37}, point{0.36, 0.59})
	c.box(inkBlack, point{0.3, 0.16}, point{0.39, 0.8})
	c.box(inkBlack, point{0.2, 0.74}, point{0.58, 0.83})
}

func drawMine(c canvas, body, glint ink, radius float64) {
	spikes := star(middle, 8, radius*1.35, radius*1.2)
	for i := range 4 {
		c.stroke(body, radius/3, spikes[i], spikes[i+4])
	}
	c.polygon(body, circle(middle, radius)...)
	c.polygon(glint, circle(point{0.5 - radius/3, 0.5 - radius/3}, radius/4)...)
}

func drawCorners(c canvas, with ink, leg float64) {
	for _, p := range []point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		c.polygon(with, p, point{math.Abs(p.x - leg), p.y}, point{p.x, math.Abs(p.y - leg)})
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

func drawRing(c canvas, with ink, inner, outer float64) {
	hole := circle(middle, inner)
	slices.Reverse(hole)
	c.polygon(with, append(circle(middle, outer), hole...)...)
}

func drawChance(c canvas, l look) {
	size, pennant := c.Rect.Dx(), inkWhite
	switch l.percent {
	case 0:
		c.stroke(inkWhite, 0.12, point{0.28, 0.52}, point{0.44, 0.68})
		c.stroke(inkWhite, 0.12, point{0.44, 0.68}, point{0.73, 0.32})
	case 100:
		drawMine(c, inkWhite, inkDeadly, 0.21)
	default:
		pennant = inkBlack
		c.text(inkBlack, strconv.Itoa(int(l.percent)), image.Rect(size/8, size*15/100, size-size/8, size*57/100))
		c.text(inkBlack, "%", image.Rect(0, size*64/100, size, size*89/100))
	}
	if l.face == minesweeper.Flagged {
		c.polygon(pennant, point{0.08, 0.64}, point{0.31, 0.735}, point{0.08, 0.83})
		c.box(pennant, point{0.06, 0.64}, point{0.11, 0.94})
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
