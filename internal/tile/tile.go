// Package tile draws the games' pieces as small pictures, which the bot uploads
// as application emoji, and names them.
//
// A name has two characters, the fewest that Discord takes, since a board spells
// out each one. The first is the tile's family. Uploads are never replaced, so a
// family whose art changes needs a letter that has never been used.
package tile

import (
	"bytes"
	"image"
	"image/png"
	"sync"
)

// Name is a tile's name as an emoji.
type Name string

// The families. Each function that returns a Name says what follows the letter.
const (
	familyPeg       = "p"
	familySlot      = "d"
	familyChosen    = "s"
	familyPlates    = "wxyz" // with one to four holes
	familyCell      = "c"
	familyUnderPad  = "u"
	familyHinted    = "h"
	familyColumn    = "k"
	familyColumnLit = "l"
	familyRow       = "r"
	familyRowLit    = "t"
)

// size is the side of a tile in pixels, as Discord asks.
const size = 128

// Tile is one picture.
type Tile struct {
	Name Name
	// PNG draws the tile when it is first called.
	PNG func() []byte
}

func newTile(name Name, layers func() []Layer) Tile {
	return Tile{name, sync.OnceValue(func() []byte { return encode(layers()) })}
}

// Games lists the tiles of each game.
func Games() [][]Tile { return [][]Tile{pegTiles(), mineTiles()} }

func encode(layers []Layer) []byte {
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	for _, l := range layers {
		l.Paint(img)
	}
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img) // a buffer takes every write
	return bytes.Clone(file.Bytes())
}
