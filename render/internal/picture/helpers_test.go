package picture

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
)

// played is a game and how it got there.
type played struct {
	*minesweeper.Game
	layout minesweeper.Layout
	moves  []minesweeper.Move
}

// start opens the middle of a level, and lists the cells nearest first.
func start(id string, seed uint64) (*played, []minesweeper.Cell) {
	l := must(minesweeper.LevelByID(id))
	first := minesweeper.Cell{Column: l.Columns / 2, Row: l.Rows / 2}
	p := &played{Game: minesweeper.New(l), layout: minesweeper.Lay(l, first, rand.New(rand.NewPCG(seed, 2)))}
	must(0, p.Start(p.layout, first))
	p.moves = []minesweeper.Move{{Action: minesweeper.Open, Cell: first}}
	cells := slices.Collect(l.Area().Cells())
	distance := func(c minesweeper.Cell) int {
		x, y := c.Column-first.Column, c.Row-first.Row
		return x*x + y*y
	}
	slices.SortStableFunc(cells, func(a, b minesweeper.Cell) int { return cmp.Compare(distance(a), distance(b)) })
	return p, cells
}

// play flags and opens outwards from the middle, for a share of the moves that win.
func play(id string, share float64) *played {
	whole, cells := start(id, 1)
	for _, c := range cells {
		whole.settle(c)
	}
	p, _ := start(id, 1)
	for _, m := range whole.moves[1:max(int(share*float64(len(whole.moves))), 1)] {
		p.try(m.Action, m.Cell)
	}
	return p
}

func (p *played) mined(c minesweeper.Cell) bool {
	i := p.Level().Index(c)
	return p.layout[i/8]>>(i%8)&1 == 1
}

func (p *played) try(a minesweeper.Action, c minesweeper.Cell) bool {
	m := minesweeper.Move{Action: a, Cell: c}
	if p.Play(m) != nil {
		return false
	}
	p.moves = append(p.moves, m)
	return true
}

func (p *played) settle(c minesweeper.Cell) bool {
	if p.mined(c) {
		return p.try(minesweeper.Flag, c)
	}
	return p.try(minesweeper.Open, c)
}

// lose sets a wrong flag and opens a mine.
func (p *played) lose() *played {
	for c := range p.Level().Area().Cells() {
		if !p.mined(c) && p.try(minesweeper.Flag, c) {
			break
		}
	}
	for c := range p.Level().Area().Cells() {
		if p.mined(c) && p.Status() == engine.Running {
			p.try(minesweeper.Open, c)
		}
	}
	return p
}

// marks are those of an ordinary press: the last move, and the pad around it.
func (p *played) marks() Marks {
	last := p.moves[len(p.moves)-1].Cell
	first := minesweeper.Cell{Column: max(last.Column-2, 0), Row: max(last.Row-1, 0)}
	return Marks{Last: &last, Pad: &minesweeper.Area{First: first, Last: minesweeper.Cell{Column: first.Column + 4, Row: first.Row + 3}}}
}

func decode(t rapid.TB, file []byte) *image.Paletted {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return img.(*image.Paletted)
}

// pixels lists the inks within a rectangle.
func pixels(img *image.Paletted, r image.Rectangle) string {
	var all []byte
	for y := r.Min.Y; y < r.Max.Y; y++ {
		all = append(all, img.Pix[img.PixOffset(r.Min.X, y):][:r.Dx()]...)
	}
	return string(all)
}

func layoutOf(v minesweeper.View) *scene { return newScene(v, Marks{}, kitFor(v.Level)) }

func only(c minesweeper.Cell) minesweeper.Area { return minesweeper.Area{First: c, Last: c} }
