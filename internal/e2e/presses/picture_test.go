package presses

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"testing"

	"pegmine/engine/minesweeper"
	"pegmine/render"
)

// eyes read the pictures of one level. They learn where the cells are and what
// each face looks like from sample boards, never from a game.
type eyes struct {
	tb    testing.TB
	level minesweeper.Level
	// sample is the tile of sampleCell.
	sample image.Rectangle
	faces  map[string]minesweeper.Face
}

// sampleCell is clear of the board's frame and guide lines.
var sampleCell = minesweeper.Cell{Column: 1, Row: 1}

func hiddenBoard(l minesweeper.Level) minesweeper.View {
	return minesweeper.View{Level: l, Faces: slices.Repeat([]minesweeper.Face{minesweeper.Hidden}, l.Columns*l.Rows)}
}

func newEyes(tb testing.TB, l minesweeper.Level) *eyes {
	e := &eyes{tb: tb, level: l, faces: map[string]minesweeper.Face{}}
	draw := func(face minesweeper.Face, last *minesweeper.Cell) *image.Paletted {
		v := hiddenBoard(l)
		v.Faces[l.Index(sampleCell)] = face
		return e.decode(render.BoardPNG(v, render.Marks{Last: last}))
	}
	closed, open := draw(minesweeper.Hidden, nil), draw(0, nil)
	for i := range closed.Pix {
		if x, y := i%closed.Stride, i/closed.Stride; closed.Pix[i] != open.Pix[i] {
			e.sample = e.sample.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	for face := range minesweeper.Flagged + 1 {
		e.faces[e.tile(draw(face, nil), sampleCell)] = face
		e.faces[e.tile(draw(face, &sampleCell), sampleCell)] = face
	}
	return e
}

func (e *eyes) decode(data []byte) *image.Paletted {
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		e.tb.Fatal(err)
	}
	return picture.(*image.Paletted)
}

// tile is the middle of a cell, which the pad's outline does not reach.
func (e *eyes) tile(picture *image.Paletted, c minesweeper.Cell) string {
	size := e.sample.Dx()
	r := e.sample.Add(image.Pt(c.Column-sampleCell.Column, c.Row-sampleCell.Row).Mul(size)).Inset(size / 4)
	var pixels []byte
	for y := r.Min.Y; y < r.Max.Y; y++ {
		pixels = append(pixels, picture.Pix[picture.PixOffset(r.Min.X, y):][:r.Dx()]...)
	}
	return string(pixels)
}

func (e *eyes) read(data []byte) minesweeper.View {
	picture, v := e.decode(data), hiddenBoard(e.level)
	for c := range e.level.Area().Cells() {
		face, ok := e.faces[e.tile(picture, c)]
		if !ok {
			e.tb.Fatalf("the picture shows no known face at %v", c)
		}
		v.Faces[e.level.Index(c)] = face
	}
	return v
}
