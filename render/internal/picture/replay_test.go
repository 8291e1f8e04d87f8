package picture

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/gif"
	"math/rand/v2"
	"slices"
	"testing"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
)

const roomy = 10 << 20

func (p *played) replay(t *testing.T, limit int64) ([]byte, error) {
	return Replay(t.Context(), p.Level(), p.layout, p.moves, limit)
}

// watch decodes a replay, and calls each with the screen after every frame.
func watch(t *testing.T, file []byte, each func(frame int, screen *image.Paletted)) *gif.GIF {
	t.Helper()
	g, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	screen := image.NewPaletted(image.Rect(0, 0, g.Config.Width, g.Config.Height), palette())
	for n, frame := range g.Image {
		if g.Disposal[n] != gif.DisposalNone || !slices.Equal(frame.Palette[:len(palette())], palette()) {
			t.Fatalf("frame %d has the wrong disposal or colours", n)
		}
		for y := frame.Rect.Min.Y; y < frame.Rect.Max.Y; y++ {
			line := screen.Pix[screen.PixOffset(frame.Rect.Min.X, y):]
			for x, i := range []byte(pixels(frame, image.Rect(frame.Rect.Min.X, y, frame.Rect.Max.X, y+1))) {
				if i != inkClear {
					line[x] = i
				} else if _, _, _, alpha := frame.Palette[i].RGBA(); alpha != 0 {
					t.Fatalf("frame %d has no transparency", n)
				}
			}
		}
		each(n, screen)
	}
	return g
}

// checkEnd compares a replay's last screen with the final board at the same size.
func checkEnd(t *testing.T, p *played, file []byte) *gif.GIF {
	t.Helper()
	var end *image.Paletted
	g := watch(t, file, func(_ int, screen *image.Paletted) { end = screen })
	if !slices.ContainsFunc(kits, func(k *kit) bool {
		s := newScene(p.View(), Marks{Last: p.marks().Last}, k)
		return s.bounds() == end.Rect && bytes.Equal(decode(t, encodePNG(s)).Pix, end.Pix)
	}) {
		t.Error("the last frame is not the final board")
	}
	return g
}

func TestAShortGameHasAFrameForEachMove(t *testing.T) {
	p := play("beginner", 0.8).lose()
	game := minesweeper.New(p.Level())
	must(0, game.Start(p.layout, p.moves[0].Cell))
	g := watch(t, must(p.replay(t, roomy)), func(n int, screen *image.Paletted) {
		if n > 0 {
			must(0, game.Play(p.moves[n]))
		}
		if !bytes.Equal(screen.Pix, decode(t, Board(game.View(), Marks{Last: &p.moves[n].Cell})).Pix) {
			t.Errorf("frame %d is not the board after that move", n)
		}
	})
	if len(g.Image) != len(p.moves) {
		t.Errorf("%d frames for %d moves", len(g.Image), len(p.moves))
	}
}

func TestAFrameHoldsOnlyWhatChanged(t *testing.T) {
	p, cells := start("medium", 1)
	cells = slices.DeleteFunc(cells, func(c minesweeper.Cell) bool { return !p.mined(c) })
	p.try(minesweeper.Flag, cells[len(cells)-1])
	frame := checkEnd(t, p, must(p.replay(t, roomy))).Image[1]
	// The new flag, and the opening that lost its mark.
	if got, want := len(frame.Pix)-bytes.Count(frame.Pix, []byte{inkClear}), 2*kitFor(p.Level()).pixels(); got != want {
		t.Errorf("%d pixels drawn, want %d", got, want)
	}
}

// scattered wins with moves all over the board, which makes every frame large.
func scattered(id string) *played {
	p, cells := start(id, 1)
	rand.New(rand.NewPCG(5, 6)).Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	for _, c := range cells {
		p.settle(c)
	}
	return p
}

func TestAReplayIsShortAndPausesOnTheFinalBoard(t *testing.T) {
	for name, p := range map[string]*played{
		"won by the opening": play("5x5x16", 1),
		"won":                play("medium", 1),
		"lost":               play("expert", 0.9).lose(),
		"unfinished":         play("hard", 0.3),
		"largest":            scattered("100x100x1500"),
	} {
		t.Run(name, func(t *testing.T) {
			g := checkEnd(t, p, must(p.replay(t, roomy)))
			hundredths, drawn := 0, 0
			for n, delay := range g.Delay {
				hundredths += delay
				drawn += len(g.Image[n].Pix)
			}
			if hundredths > 2000 || slices.Min(g.Delay) < 10 || g.Delay[len(g.Delay)-1] < 300 || g.LoopCount != 0 {
				t.Errorf("delays %v, loop count %d", g.Delay, g.LoopCount)
			}
			if drawn > totalPixels+len(g.Image[0].Pix) {
				t.Errorf("%d pixels", drawn)
			}
		})
	}
}

func TestAReplayShrinksToItsLimit(t *testing.T) {
	p := play("medium", 1)
	whole := must(p.replay(t, roomy))
	if exact := must(p.replay(t, int64(len(whole)))); !bytes.Equal(exact, whole) {
		t.Error("a replay that just fits was changed")
	}
	for _, limit := range []int{len(whole) - 1, len(whole) / 2, len(whole) / 8} {
		file, err := p.replay(t, int64(limit))
		if err != nil || len(file) > limit {
			t.Fatalf("limit %d: %d bytes, %v", limit, len(file), err)
		}
		checkEnd(t, p, file)
	}
	for _, limit := range []int64{2000, 0, -1} {
		if _, err := p.replay(t, limit); !errors.Is(err, ErrTooLarge) {
			t.Errorf("limit %d: %v", limit, err)
		}
	}
}

func TestAReplayIsRefused(t *testing.T) {
	p := play("beginner", 0.5)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	stray := minesweeper.Move{Action: minesweeper.Open, Cell: minesweeper.Cell{Column: 9}}
	for _, c := range []struct {
		ctx    context.Context
		layout minesweeper.Layout
		moves  []minesweeper.Move
		want   error
	}{
		{cancelled, p.layout, p.moves, context.Canceled},
		{t.Context(), p.layout, nil, minesweeper.ErrNotStarted},
		{t.Context(), nil, p.moves, engine.ErrDamaged},
		{t.Context(), p.layout, append(slices.Clone(p.moves), stray), minesweeper.ErrOffBoard},
	} {
		if _, err := Replay(c.ctx, p.Level(), c.layout, c.moves, roomy); !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
	}
}
