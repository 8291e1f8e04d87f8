package picture

import (
	"context"
	"errors"
	"fmt"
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
