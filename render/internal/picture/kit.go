package picture

import (
	"slices"
	"sync"

	"pegmine/engine/minesweeper"
	"pegmine/render/internal/mosaic"
)

// kit holds the tiles of one size. Each is drawn when first needed, and never
// changed after that.
type kit struct {
	size   int
	cells  cache[look, canvas]
	labels cache[label, canvas]
	pieces cache[piece, *mosaic.Tile]
}

// kits run from the largest tiles to the smallest that can still be read. Only
// replays use the last two.
var kits = []*kit{{size: 48}, {size: 40}, {size: 32}, {size: 24}, {size: 20}, {size: 16}, {size: 12}}

// kitFor gives smaller boards larger cells. Discord shrinks a picture to about 400 × 300
// at most, so pixels beyond twice that would cost time and show only when it is opened.
func kitFor(l minesweeper.Level) *kit {
	switch side := max(l.Columns, l.Rows); {
	case side <= 12:
		return kits[0]
	case side <= 16 && l.Rows <= 12:
		return kits[1]
	case side <= 40:
		return kits[2]
	case side <= 60:
		return kits[3]
	}
	return kits[4]
}

// oddsKitFor never goes below the size at which a percentage is easy to read.
func oddsKitFor(l minesweeper.Level) *kit { return kits[min(slices.Index(kits, kitFor(l)), 2)] }

// pixels is the area of a tile.
func (k *kit) pixels() int { return k.size * k.size }

func (k *kit) cell(l look) canvas {
	return k.cells.get(l, func() canvas { return drawCell(l, k.size) })
}

func (k *kit) label(l label) canvas {
	return k.labels.get(l, func() canvas { return drawLabel(l, k.size) })
}

// mostKept is where a cache starts afresh. A cell has thousands of forms beside the pad's
// outline and the guide lines, of about a kilobyte each, and most of them are rare.
const mostKept = 2000

// cache keeps what has been drawn by what it shows.
type cache[Key comparable, Drawn any] struct {
	mu    sync.RWMutex
	drawn map[Key]Drawn
}

func (c *cache[Key, Drawn]) get(key Key, draw func() Drawn) Drawn {
	c.mu.RLock()
	d, ok := c.drawn[key]
	c.mu.RUnlock()
	if ok {
		return d
	}
	d = draw()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.drawn == nil || len(c.drawn) >= mostKept {
		c.drawn = map[Key]Drawn{}
	}
	c.drawn[key] = d
	return d
}
