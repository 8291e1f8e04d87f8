package picture

import (
	"bytes"
	"compress/lzw"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"pegmine/engine/minesweeper"
)

// ErrTooLarge means that not even the smallest replay fits the limit.
var ErrTooLarge = errors.New("the replay does not fit the size limit")

const (
	playTime   = 16 * time.Second
	finalPause = 4 * time.Second
	slowest    = 600 * time.Millisecond
	mostShots  = 160
	// fewShots is how many are kept until the cells can shrink no further.
	fewShots = 20
	// The time to compress goes by the pixels, clear ones included, so both a
	// single frame and all frames together have a budget.
	framePixels = 1_500_000
	totalPixels = 36_000_000
)

// shot is the board after a move.
type shot struct {
	view minesweeper.View
	last minesweeper.Cell
}

// Replay is an animated GIF of a game, of at most limit bytes and 20 seconds,
// that pauses on the position after the last move. moves[0] is the first
// opening. To fit, it shows more moves in each frame and draws smaller cells.
func Replay(ctx context.Context, l minesweeper.Level, layout minesweeper.Layout, moves []minesweeper.Move, limit int64) ([]byte, error) {
	shots, err := shoot(l, layout, moves)
	if err != nil {
		return nil, err
	}
	size := slices.Index(kits, kitFor(l))
	smallest := len(kits) - 1
	for size < smallest && l.Columns*l.Rows*kits[size].pixels() > framePixels {
		size++
	}
	for cost(shots)*kits[size].pixels() > totalPixels {
		shots = thin(shots)
	}
	w := new(gifWriter)
	for {
		switch err := animate(ctx, w, shots, kits[size], limit); {
		case err == nil:
			return w.file, nil
		case !errors.Is(err, ErrTooLarge):
			return nil, err
		case len(shots) > fewShots, size == smallest && len(shots) > 2:
			shots = thin(shots)
		case size < smallest:
			size++
		default:
			return nil, fmt.Errorf("%w of %d bytes", err, limit)
		}
	}
}

// shoot plays the game and keeps evenly spaced positions, with the first and the last.
func shoot(l minesweeper.Level, layout minesweeper.Layout, moves []minesweeper.Move) ([]shot, error) {
	if len(moves) == 0 {
		return nil, minesweeper.ErrNotStarted
	}
	game := minesweeper.New(l)
	step := len(moves)/(mostShots-1) + 1
	var shots []shot
	for i, m := range moves {
		var err error
		if i == 0 {
			err = game.Start(layout, m.Cell)
		} else {
			err = game.Play(m)
		}
		if err != nil {
			return nil, fmt.Errorf("replaying move %d: %w", i+1, err)
		}
		if i%step == 0 || i == len(moves)-1 {
			shots = append(shots, shot{game.View(), m.Cell})
		}
	}
	return shots, nil
}

// thin drops every third shot, but neither the first nor the last.
func thin(shots []shot) []shot {
	var kept []shot
	for i, s := range shots {
		if i%3 != 1 || i == len(shots)-1 {
			kept = append(kept, s)
		}
	}
	return kept
}

// changed encloses the cells that differ from the shot before, and both last moves.
func (s shot) changed(before shot) minesweeper.Area {
	a := minesweeper.Area{First: s.last, Last: s.last}
	grow := func(column, row int) {
		a.First = minesweeper.Cell{Column: min(a.First.Column, column), Row: min(a.First.Row, row)}
		a.Last = minesweeper.Cell{Column: max(a.Last.Column, column), Row: max(a.Last.Row, row)}
	}
	grow(before.last.Column, before.last.Row)
	for i, f := range s.view.Faces {
		if f != before.view.Faces[i] {
			grow(i%s.view.Level.Columns, i/s.view.Level.Columns)
		}
	}
	return a
}

// cost is the number of cells in the frames after the first.
func cost(shots []shot) int {
	cells := 0
	for i, s := range shots[1:] {
		a := s.changed(shots[i])
		cells += (a.Last.Column - a.First.Column + 1) * (a.Last.Row - a.First.Row + 1)
	}
	return cells
}

// animate writes the whole file, and gives up as soon as it is past the limit.
func animate(ctx context.Context, w *gifWriter, shots []shot, k *kit, limit int64) error {
	delay := min(playTime/time.Duration(len(shots)), slowest)
	var before *scene
	for i, shot := range shots {
		if err := ctx.Err(); err != nil {
			return err
		}
		s := newScene(shot.view, Marks{Last: &shot.last}, k)
		r := s.bounds()
		if i == 0 {
			w.start(r.Size())
		} else {
			r = s.rect(shot.changed(shots[i-1]))
		}
		if i < len(shots)-1 {
			w.frame(before, s, r, delay)
		} else {
			w.frame(before, s, r, finalPause)
			w.finish()
		}
		if int64(len(w.file)) > limit {
			return ErrTooLarge
		}
		before = s
	}
	return nil
}

// clearSame clears the cells of a band that look as they did before.
func (s *scene) clearSame(band canvas, before *scene) {
	cells := s.cellsIn(band.Rect)
	for row := cells.Min.Y; row < cells.Max.Y; row++ {
		for column := cells.Min.X; column < cells.Max.X; column++ {
			c := minesweeper.Cell{Column: column, Row: row}
			if i := s.level.Index(c); s.looks[i] == before.looks[i] {
				band.fill(s.rect(minesweeper.Area{First: c, Last: c}), inkClear)
			}
		}
	}
}

// inkClear lets the frame before show through. The palette ends before it.
const inkClear ink = 0xff

// gifWriter writes an animation a band at a time, where image/gif would need
// every frame in memory at once.
type gifWriter struct {
	file, band []byte
	pixels     bytes.Buffer
	lzw        lzw.Writer
}

// start begins a new file, which plays for ever.
func (w *gifWriter) start(size image.Point) {
	const fullPalette = 0xf7
	w.file = append(w.file[:0], "GIF89a"...)
	w.numbers(size.X, size.Y)
	w.file = append(w.file, fullPalette, inkFrame, 0)
	w.file = append(w.file, paletteRGB()...)
	w.file = append(w.file, make([]byte, 3*256-len(paletteRGB()))...)
	w.file = append(w.file, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...)
}

// frame adds the part of a scene within r. If there was a scene before, the
// cells that look the same in both are left clear.
func (w *gifWriter) frame(before, s *scene, r image.Rectangle, delay time.Duration) {
	const (
		control, keepAndClear = "\x21\xf9\x04", 0x05
		descriptor, codeWidth = 0x2c, 8
		blockSize             = 255
	)
	w.file = append(append(w.file, control...), keepAndClear)
	w.numbers(int(delay / (10 * time.Millisecond)))
	w.file = append(w.file, inkClear, 0, descriptor)
	w.numbers(r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	w.file = append(w.file, 0, codeWidth)

	w.pixels.Reset()
	w.lzw.Reset(&w.pixels, lzw.LSB, codeWidth)
	for y := r.Min.Y; y < r.Max.Y; y += s.kit.size {
		band := s.draw(r.Intersect(image.Rect(r.Min.X, y, r.Max.X, y+s.kit.size)), &w.band)
		if before != nil {
			s.clearSame(band, before)
		}
		must(w.lzw.Write(band.Pix))
	}
	must(0, w.lzw.Close())
	for block := range slices.Chunk(w.pixels.Bytes(), blockSize) {
		w.file = append(append(w.file, byte(len(block))), block...)
	}
	w.file = append(w.file, 0)
}

func (w *gifWriter) finish() { w.file = append(w.file, ';') }

func (w *gifWriter) numbers(numbers ...int) {
	for _, n := range numbers {
		w.file = binary.LittleEndian.AppendUint16(w.file, uint16(n))
	}
}
