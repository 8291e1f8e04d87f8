package picture

import (
	"context"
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
	totalPixels = 24_000_000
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
	for size < smallest && l.Columns*l.Rows*kits[size].size*kits[size].size > framePixels {
		size++
	}
	for cost(shots, kits[size]) > totalPixels {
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

func (s shot) scene(k *kit) *scene { return newScene(s.view, Marks{Last: &s.last}, k) }

// cost is the number of pixels in all the frames.
func cost(shots []shot, k *kit) int {
	var before *scene
	pixels := 0
	for _, shot := range shots {
		s := shot.scene(k)
		r := s.changed(before)
		pixels += r.Dx() * r.Dy()
		before = s
	}
	return pixels
}

func animate(ctx context.Context, w *gifWriter, shots []shot, k *kit, limit int64) error {
	delay := min(playTime/time.Duration(len(shots)), slowest)
	var before *scene
	for i, shot := range shots {
		if err := ctx.Err(); err != nil {
			return err
		}
		s := shot.scene(k)
		if i == 0 {
			w.start(s.bounds().Size())
		}
		if i < len(shots)-1 {
			w.frame(before, s, s.changed(before), delay)
		} else {
			w.frame(before, s, s.changed(before), finalPause)
			w.finish()
		}
		if int64(len(w.file)) > limit {
			return ErrTooLarge
		}
		before = s
	}
	return nil
}

// changed encloses all that differs from the scene before, if there was one.
// It is never empty, since a frame cannot be.
func (s *scene) changed(before *scene) image.Rectangle {
	if before == nil {
		return s.bounds()
	}
	var r image.Rectangle
	for i, l := range s.looks {
		if l.last || l != before.looks[i] {
			c := minesweeper.Cell{Column: i % s.level.Columns, Row: i / s.level.Columns}
			r = r.Union(s.rect(minesweeper.Area{First: c, Last: c}))
		}
	}
	return r
}

// clearSame clears the cells of a band that look as they did before.
func (s *scene) clearSame(band canvas, before *scene) {
	row := band.Rect.Min.Y/s.kit.size - 1
	for column := range s.level.Columns {
		c := minesweeper.Cell{Column: column, Row: row}
		if i := s.level.Index(c); s.looks[i] == before.looks[i] {
			band.fill(s.rect(minesweeper.Area{First: c, Last: c}), inkClear)
		}
	}
}
