package rig

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"sync"

	"pegmine/engine/minesweeper"
	"pegmine/render"
)

// tiles is where the cells are in the pictures of one size of board, and what each
// face looks like. It is learnt from sample boards, never from a game.
type tiles struct {
	// sample is the tile of sampleCell.
	sample image.Rectangle
	faces  map[string]minesweeper.Face
}

// sampleCell is clear of the board's frame and guide lines.
var sampleCell = minesweeper.Cell{Column: 1, Row: 1}

// learnt holds the tiles of each minesweeper.Area, since learning draws dozens of pictures.
var learnt sync.Map

func learnTiles(board minesweeper.Area) (*tiles, error) {
	if t, ok := learnt.Load(board); ok {
		return t.(*tiles), nil
	}
	l, err := minesweeper.Custom(board.Last.Column+1, board.Last.Row+1, 1)
	if err != nil {
		return nil, err
	}
	draw := func(face minesweeper.Face, marks render.Marks) *image.Paletted {
		v := minesweeper.New(l).View()
		v.Faces[l.Index(sampleCell)] = face
		picture, _ := png.Decode(bytes.NewReader(render.BoardPNG(v, marks))) // it has just been encoded
		return picture.(*image.Paletted)
	}
	t := &tiles{faces: map[string]minesweeper.Face{}}
	closed, open := draw(minesweeper.Hidden, render.Marks{}), draw(0, render.Marks{})
	for i := range closed.Pix {
		if x, y := i%closed.Stride, i/closed.Stride; closed.Pix[i] != open.Pix[i] {
			t.sample = t.sample.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	for face := range minesweeper.WrongFlag + 1 {
		hint := []minesweeper.Cell{sampleCell}
		for _, marks := range []render.Marks{{}, {Last: &sampleCell}, {Hint: hint}, {Last: &sampleCell, Hint: hint}} {
			t.faces[t.tile(draw(face, marks), sampleCell)] = face
		}
	}
	learnt.Store(board, t)
	return t, nil
}

// tile is the middle of a cell, which the pad's outline does not reach.
func (t *tiles) tile(picture *image.Paletted, c minesweeper.Cell) string {
	size := t.sample.Dx()
	r := t.sample.Add(image.Pt(c.Column-sampleCell.Column, c.Row-sampleCell.Row).Mul(size)).Inset(size / 4)
	var pixels []byte
	for y := r.Min.Y; y < r.Max.Y; y++ {
		pixels = append(pixels, picture.Pix[picture.PixOffset(r.Min.X, y):][:r.Dx()]...)
	}
	return string(pixels)
}

func readPicture(data []byte, board minesweeper.Area) (map[minesweeper.Cell]minesweeper.Face, error) {
	t, err := learnTiles(board)
	if err != nil {
		return nil, err
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	faces := map[minesweeper.Cell]minesweeper.Face{}
	for c := range board.Cells() {
		face, ok := t.faces[t.tile(picture.(*image.Paletted), c)]
		if !ok {
			return nil, fmt.Errorf("the picture shows no known face at %v", c)
		}
		faces[c] = face
	}
	return faces, nil
}
