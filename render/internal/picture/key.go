package picture

import (
	"fmt"
	"image"

	"pegmine/internal/tile"
)

// drawKey makes the strip that says which chances each colour stands for. It
// takes the picture's whole width, unless that would dwarf the cells.
func drawKey(width, cellSize int) canvas {
	swatches := tints + 2
	size := min((width-cellSize/4)/swatches, 4*cellSize)
	gap := size / 8
	key := newCanvas(width, size+2*gap, inkFrame)
	at := image.Pt((width-swatches*size)/2, gap)
	add := func(swatch canvas) {
		swatch.outline(swatch.Rect, max(size/40, 1), inkFrame)
		key.put(swatch, at)
		at.X += size
	}
	upper, lower := image.Rect(size/12, size*18/100, size-size/12, size*48/100), image.Rect(size/12, size*62/100, size-size/12, size*86/100)
	certainty := func(background ink, sign []tile.Layer, text string) {
		c := newCanvas(size, size, background)
		for i, l := range sign {
			sign[i].Shape = l.Shape.Scale(0.7).Shift(0.15, -0.02)
		}
		c.layers(sign)
		c.text(inkWhite, text, lower)
		add(c)
	}

	certainty(inkSafe, safeSign(), "0%")
	from := uint8(1)
	for tint, to := range tintUpTo {
		c := newCanvas(size, size, inkTint+ink(tint))
		c.text(inkBlack, fmt.Sprintf("%d-%d", from, to), upper)
		c.text(inkBlack, "%", lower)
		add(c)
		from = to + 1
	}
	certainty(inkDeadly, deadlySign(), "100%")
	return key
}
