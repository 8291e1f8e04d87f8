package picture

import (
	"image"
	"slices"

	"pegmine/engine/minesweeper"
)

const (
	// The guide lines part the board into blocks the size of the button pad.
	guideColumns, guideRows = 5, 4
	// A board with more columns or rows than this has labels on all four sides.
	twoAxesUpTo = 16
	// padOverlap is how many pixels of its cells the pad's outline covers.
	padOverlap = 2
)

// scene is a picture that has not been drawn yet. It is drawn one part at a
// time, so that no whole picture is ever in memory.
type scene struct {
	// level is the size of the window, which is the part of the board that is drawn.
	level  minesweeper.Level
	window minesweeper.Area
	kit    *kit
	looks  []look
	// pad is in pixels, and empty if there is none.
	pad image.Rectangle
	// gap lies between the labels and the cells, and leaves room for the pad's outline.
	gap    int
	places []place
	// key stands under the board, and is empty unless odds are shown.
	key canvas
}

func newScene(v minesweeper.View, m Marks, k *kit) *scene {
	board := m.window(v)
	s := &scene{level: sizeOf(board), window: board, kit: k, gap: max(k.size/10, 3)}
	s.looks = make([]look, 0, s.level.Columns*s.level.Rows)
	for c := range board.Cells() {
		s.looks = append(s.looks, look{face: v.At(c), last: m.Last != nil && *m.Last == c, hint: slices.Contains(m.Hint, c)})
	}
	if m.Pad != nil {
		s.pad = s.rect(*m.Pad).Intersect(s.rect(board))
	}
	s.addPlaces(m.Places)
	return s
}

// corner is the top left pixel of a cell.
func (s *scene) corner(c minesweeper.Cell) image.Point {
	return image.Pt(c.Column-s.window.First.Column+1, c.Row-s.window.First.Row+1).Mul(s.kit.size).Add(image.Pt(s.gap, s.gap))
}

func (s *scene) rect(a minesweeper.Area) image.Rectangle {
	return image.Rectangle{s.corner(a.First), s.corner(a.Last).Add(image.Pt(s.kit.size, s.kit.size))}
}

func (s *scene) fourAxes() bool { return max(s.level.Columns, s.level.Rows) > twoAxesUpTo }

func (s *scene) bounds() image.Rectangle {
	r := s.frame()
	if s.key.Paletted != nil {
		r.Max.Y += s.key.Rect.Dy()
	}
	return r
}

// frame is the cells and their labels.
func (s *scene) frame() image.Rectangle {
	margin := 2 * s.gap
	if s.fourAxes() {
		margin = s.gap + s.kit.size
	}
	return image.Rectangle{Max: s.rect(s.window).Max.Add(image.Pt(margin, margin))}
}

// draw draws a part of the picture in a buffer, over whatever was there.
func (s *scene) draw(r image.Rectangle, buffer *[]byte) canvas {
	*buffer = slices.Grow((*buffer)[:0], r.Dx()*r.Dy())
	c := canvas{&image.Paletted{Pix: (*buffer)[:r.Dx()*r.Dy()], Stride: r.Dx(), Rect: r, Palette: palette()}}
	c.fill(r, inkFrame)
	cells := s.cellsIn(r)
	s.drawLabels(c, cells)
	for row := cells.Min.Y; row < cells.Max.Y; row++ {
		at := s.corner(s.window.First).Add(image.Pt(cells.Min.X, row).Mul(s.kit.size))
		for column := cells.Min.X; column < cells.Max.X; column++ {
			c.put(s.kit.cell(s.looks[row*s.level.Columns+column]), at)
			at.X += s.kit.size
		}
	}
	s.drawLines(c)
	s.drawPlaces(c)
	if s.key.Paletted != nil {
		c.put(s.key, image.Pt(0, s.frame().Max.Y))
	}
	return c
}

// cellsIn is the columns and the rows of the window that some pixels are in line with.
func (s *scene) cellsIn(r image.Rectangle) image.Rectangle {
	size := s.kit.size
	r = r.Sub(s.corner(s.window.First))
	return image.Rectangle{
		Min: image.Pt(max(r.Min.X/size, 0), max(r.Min.Y/size, 0)),
		Max: image.Pt(min((r.Max.X+size-1)/size, s.level.Columns), min((r.Max.Y+size-1)/size, s.level.Rows)),
	}
}

func (s *scene) drawLabels(c canvas, cells image.Rectangle) {
	first, size := s.corner(s.window.First), s.kit.size
	far := s.frame().Max.Sub(image.Pt(size, size))
	put := func(l label, near, far image.Point) {
		tile := s.kit.label(l)
		if c.put(tile, near); s.fourAxes() {
			c.put(tile, far)
		}
	}
	for column := cells.Min.X; column < cells.Max.X; column++ {
		x := first.X + column*size
		put(label{index: s.window.First.Column + column, lit: s.pad.Min.X <= x && x < s.pad.Max.X}, image.Pt(x, 0), image.Pt(x, far.Y))
	}
	for row := cells.Min.Y; row < cells.Max.Y; row++ {
		y := first.Y + row*size
		put(label{row: true, index: s.window.First.Row + row, lit: s.pad.Min.Y <= y && y < s.pad.Max.Y}, image.Pt(0, y), image.Pt(far.X, y))
	}
}

// drawLines draws the guides and the pad's outline.
func (s *scene) drawLines(c canvas) {
	board, size := s.rect(s.window), s.kit.size
	after := min(size/32, 1)
	for x := board.Min.X + guideColumns*size; x < board.Max.X; x += guideColumns * size {
		c.fill(image.Rect(x-1, board.Min.Y, x+after, board.Max.Y), inkGuide)
	}
	for y := board.Min.Y + guideRows*size; y < board.Max.Y; y += guideRows * size {
		c.fill(image.Rect(board.Min.X, y-1, board.Max.X, y+after), inkGuide)
	}
	if !s.pad.Empty() {
		c.outline(s.pad.Inset(-s.gap-1), s.gap+1+padOverlap, inkBlack)
		c.outline(s.pad.Inset(-s.gap), s.gap+1, inkPad)
	}
}
