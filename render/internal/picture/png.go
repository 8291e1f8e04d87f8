package picture

import (
	"image"
	"runtime"
	"slices"

	"pegmine/engine/minesweeper"
	"pegmine/render/internal/mosaic"
)

// piece is all that decides the pixels of a cell's part of a picture, or of the
// frame's part beside one. It is kept small, since every picture looks up hundreds.
type piece struct {
	look look
	// across and down place it. A label's also say which it is.
	across, down span
	// pad is the part of the pad that is near enough to show, from the piece's corner.
	pad      [4]int8
	fourAxes bool
}

// span is a column or a row of pieces.
type span struct {
	// side is -1 for the frame before the cells, and 1 for that after them.
	side int8
	// label is the column's or the row's number on the board.
	label                        uint8
	lit, guideBefore, guideAfter bool
}

// spanAt describes the i-th of n columns or rows, or the frame at -1 and n.
func spanAt(i, n, first, guideEvery int, lit bool) span {
	switch i {
	case -1:
		return span{side: -1}
	case n:
		return span{side: 1}
	}
	return span{label: uint8(first + i), lit: lit, guideBefore: i > 0 && i%guideEvery == 0, guideAfter: i+1 < n && (i+1)%guideEvery == 0}
}

// pieceAt describes the piece at a column and a row of the window.
func (s *scene) pieceAt(column, row int, r image.Rectangle) piece {
	p := piece{
		across: spanAt(column, s.level.Columns, s.window.First.Column, guideColumns, s.pad.Min.X <= r.Min.X && r.Min.X < s.pad.Max.X),
		down:   spanAt(row, s.level.Rows, s.window.First.Row, guideRows, s.pad.Min.Y <= r.Min.Y && r.Min.Y < s.pad.Max.Y),
	}
	if p.across.side == 0 && p.down.side == 0 {
		p.look = s.looks[s.level.Index(minesweeper.Cell{Column: column, Row: row})]
		p.across.label, p.across.lit, p.down.label, p.down.lit = 0, false, 0, false
	} else {
		p.fourAxes = s.fourAxes()
	}
	if near := r.Inset(-s.gap - padOverlap); near.Overlaps(s.pad) {
		pad := s.pad.Intersect(near).Sub(r.Min)
		p.pad = [4]int8{int8(pad.Min.X), int8(pad.Min.Y), int8(pad.Max.X), int8(pad.Max.Y)}
	}
	return p
}

// cuts lists the edges of the pieces along one axis.
func cuts(first, cells, size, end int) []int {
	edges := make([]int, 1, cells+3)
	for i := range cells + 1 {
		edges = append(edges, first+i*size)
	}
	return append(edges, end)
}

// drawing admits a picture for each core. More would finish no sooner, and would
// keep quick work from its turn.
var drawing = make(chan struct{}, runtime.GOMAXPROCS(0))

func encodePNG(s *scene) []byte {
	drawing <- struct{}{}
	defer func() { <-drawing }()
	first, frame := s.corner(s.window.First), s.frame()
	xs, ys := cuts(first.X, s.level.Columns, s.kit.size, frame.Max.X), cuts(first.Y, s.level.Rows, s.kit.size, frame.Max.Y)
	if s.key.Paletted != nil {
		ys = append(ys, s.bounds().Max.Y)
	}
	var buffer []byte
	draw := func(r image.Rectangle) *mosaic.Tile { return mosaic.NewTile(s.draw(r, &buffer).Paletted) }
	tiles := make([]*mosaic.Tile, 0, len(xs)*len(ys))
	for row, top := range ys[:len(ys)-1] {
		for column, left := range xs[:len(xs)-1] {
			r := image.Rect(left, top, xs[column+1], ys[row+1])
			// Places and the key fall anywhere, so their pieces are too many to keep.
			if top >= frame.Max.Y || slices.ContainsFunc(s.places, func(p place) bool { return p.shows(r) }) {
				tiles = append(tiles, draw(r))
			} else {
				tiles = append(tiles, s.kit.pieces.get(s.pieceAt(column-1, row-1, r), func() *mosaic.Tile { return draw(r) }))
			}
		}
	}
	return mosaic.PNG(tiles, len(xs)-1, paletteRGB())
}
