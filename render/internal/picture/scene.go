package picture

import (
	"image"
	"iter"
	"slices"

	"pegmine/engine/minesweeper"
)

const (
	// The guide lines part the board into blocks the size of the button pad.
	guideColumns, guideRows = 5, 4
	// A board with more columns or rows than this has labels on all four sides.
	twoAxesUpTo = 16
)

// scene is a picture that has not been drawn yet. It is drawn one band at a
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

// bands draws a part of the picture from the top down, a row of cells at a
// time. Each band overwrites the last in the buffer. Above and below the board,
// the bands go on as rows that have no cells.
func (s *scene) bands(r image.Rectangle, buffer *[]byte) iter.Seq[canvas] {
	return func(yield func(canvas) bool) {
		size := s.kit.size
		*buffer = resize(*buffer, r.Dx()*size)
		band := canvas{&image.Paletted{Pix: *buffer, Stride: r.Dx(), Palette: palette()}}
		for y := s.gap - size; y < r.Max.Y; y += size {
			if band.Rect = r.Intersect(image.Rect(r.Min.X, y, r.Max.X, y+size)); band.Rect.Empty() {
				continue
			}
			band.fill(band.Rect, inkFrame)
			if row := s.row(band); row >= 0 && row < s.level.Rows {
				s.drawRow(band, row)
			} else {
				s.drawLetters(band)
			}
			s.drawLines(band)
			s.drawPlaces(band)
			if s.key.Paletted != nil {
				band.put(s.key, image.Pt(0, s.frame().Max.Y))
			}
			if !yield(band) {
				return
			}
		}
	}
}

// resize gives a buffer a new length, and no particular contents.
func resize(b []byte, n int) []byte { return slices.Grow(b[:0], n)[:n] }

// row is the row of cells that a band holds.
func (s *scene) row(band canvas) int { return band.Rect.Min.Y/s.kit.size - 1 }

func (s *scene) drawLetters(band canvas) {
	for column := s.window.First.Column; column <= s.window.Last.Column; column++ {
		x := s.corner(minesweeper.Cell{Column: column}).X
		tile := s.kit.label(label{index: column, lit: s.pad.Min.X <= x && x < s.pad.Max.X})
		band.put(tile, image.Pt(x, 0))
		if s.fourAxes() {
			band.put(tile, image.Pt(x, s.frame().Max.Y-s.kit.size))
		}
	}
}

func (s *scene) drawRow(band canvas, row int) {
	first := minesweeper.Cell{Column: s.window.First.Column, Row: s.window.First.Row + row}
	at := s.corner(first)
	tile := s.kit.label(label{row: true, index: first.Row, lit: s.pad.Min.Y <= at.Y && at.Y < s.pad.Max.Y})
	band.put(tile, image.Pt(0, at.Y))
	if s.fourAxes() {
		band.put(tile, image.Pt(s.bounds().Max.X-s.kit.size, at.Y))
	}
	looks := s.looks[row*s.level.Columns:][:s.level.Columns]
	for column, l := range looks {
		if column == 0 || l != looks[column-1] {
			tile = s.kit.cell(l)
		}
		band.put(tile, at)
		at.X += s.kit.size
	}
}

// drawLines draws the guides and the pad's outline.
func (s *scene) drawLines(band canvas) {
	board, size := s.rect(s.window), s.kit.size
	after := min(size/32, 1)
	for x := board.Min.X + guideColumns*size; x < board.Max.X; x += guideColumns * size {
		band.fill(image.Rect(x-1, board.Min.Y, x+after, board.Max.Y), inkGuide)
	}
	for y := board.Min.Y + guideRows*size; y < board.Max.Y; y += guideRows * size {
		band.fill(image.Rect(board.Min.X, y-1, board.Max.X, y+after), inkGuide)
	}
	if !s.pad.Empty() {
		band.outline(s.pad.Inset(-s.gap-1), s.gap+3, inkBlack)
		band.outline(s.pad.Inset(-s.gap), s.gap+1, inkPad)
	}
}
