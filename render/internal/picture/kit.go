package picture

import (
	"slices"
	"sync"

	"pegmine/engine/minesweeper"
)

// kit holds the tiles of one size. Each is drawn when first needed, and never
// changed after that.
type kit struct {
	size   int
	cells  tileCache[look]
	labels tileCache[label]
}

// kits run from the largest tiles to the smallest that can still be read. Only
// replays use the last two.
var kits = []*kit{{size: 48}, {size: 40}, {size: 32}, {size: 24}, {size: 20}, {size: 16}, {size: 12}}

// kitFor gives smaller boards larger cells.
func kitFor(l minesweeper.Level) *kit {
	switch side := max(l.Columns, l.Rows); {
	case side <= 12:
		return kits[0]
	case side <= 20:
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

func (k *kit) cell(l look) canvas   { return k.cells.get(l, k.size, drawCell) }
func (k *kit) label(l label) canvas { return k.labels.get(l, k.size, drawLabel) }

// tileCache keeps tiles by what they show.
type tileCache[Key comparable] struct{ tiles sync.Map }

func (s *tileCache[Key]) get(key Key, size int, draw func(Key, int) canvas) canvas {
	tile, ok := s.tiles.Load(key)
	if !ok {
		tile, _ = s.tiles.LoadOrStore(key, draw(key, size))
	}
	return tile.(canvas)
}
