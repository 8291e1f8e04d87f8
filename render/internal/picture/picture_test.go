package picture

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
)

// shapes has a board for each size of tile, and the thinnest and largest ones.
var shapes = []string{"5x5x1", "medium", "expert", "53x7x9", "marathon", "5x100x9", "100x5x9", "100x100x9"}

func randomView(id string) minesweeper.View {
	l := must(minesweeper.LevelByID(id))
	rng := rand.New(rand.NewPCG(3, 4))
	v := minesweeper.View{Level: l, Faces: make([]minesweeper.Face, l.Columns*l.Rows)}
	for i := range v.Faces {
		v.Faces[i] = minesweeper.Face(rng.IntN(int(minesweeper.WrongFlag) + 1))
	}
	return v
}

func showsTile(img *image.Paletted, r image.Rectangle, tile canvas) bool {
	return pixels(img, r.Inset(1)) == pixels(tile.Paletted, tile.Rect.Inset(1))
}

func TestEveryCellShowsItsFace(t *testing.T) {
	for _, id := range shapes {
		v := randomView(id)
		img, s := decode(t, Board(v, Marks{})), layoutOf(v)
		for c := range v.Level.Area().Cells() {
			if !showsTile(img, s.rect(only(c)), s.kit.cell(look{face: v.At(c)})) {
				t.Fatalf("%s: %v does not show face %d", id, c, v.At(c))
			}
		}
	}
}

func TestAxesAreLabelledAndLitBesideThePad(t *testing.T) {
	pad := minesweeper.Area{First: minesweeper.Cell{Column: 1, Row: 2}, Last: minesweeper.Cell{Column: 3, Row: 3}}
	for _, id := range shapes {
		v := randomView(id)
		img, s := decode(t, Board(v, Marks{Pad: &pad})), layoutOf(v)
		size, far := s.kit.size, img.Rect.Max.Sub(image.Pt(s.kit.size, s.kit.size))
		seen := map[string]bool{}
		check := func(l label, near, far image.Point) {
			tile := drawLabel(l, size)
			if !showsTile(img, tile.Rect.Add(near), tile) || showsTile(img, tile.Rect.Add(far), tile) != s.fourAxes() {
				t.Errorf("%s: %+v is misplaced", id, l)
			}
			if seen[string(tile.Pix)] {
				t.Errorf("%s: %+v looks like another label", id, l)
			}
			seen[string(tile.Pix)] = true
		}
		for i := range v.Level.Columns {
			x := s.corner(minesweeper.Cell{Column: i}).X
			check(label{index: i, lit: i >= 1 && i <= 3}, image.Pt(x, 0), image.Pt(x, far.Y))
		}
		for i := range v.Level.Rows {
			y := s.corner(minesweeper.Cell{Row: i}).Y
			check(label{row: true, index: i, lit: i == 2 || i == 3}, image.Pt(0, y), image.Pt(far.X, y))
		}
	}
}

func TestGuidesPartTheBoardIntoPads(t *testing.T) {
	v := randomView("marathon")
	img, s := decode(t, Board(v, Marks{})), layoutOf(v)
	for c := range v.Level.Area().Cells() {
		p, half := s.corner(c), s.kit.size/2
		left, above := img.ColorIndexAt(p.X-1, p.Y+half) == inkGuide, img.ColorIndexAt(p.X+half, p.Y-1) == inkGuide
		if left != (c.Column > 0 && c.Column%5 == 0) || above != (c.Row > 0 && c.Row%4 == 0) {
			t.Fatalf("%v: guide on the left %t, above %t", c, left, above)
		}
	}
}

func TestTilesDifferWithoutColour(t *testing.T) {
	looks := []look{
		look{face: minesweeper.Hidden}.withChance(0),
		look{face: minesweeper.Hidden}.withChance(0.03),
		look{face: minesweeper.Hidden}.withChance(1),
	}
	for f := range minesweeper.WrongFlag + 1 {
		looks = append(looks, look{face: f})
	}
	for _, l := range slices.Clone(looks) {
		last, hint := l, l
		last.last, hint.hint = true, true
		looks = append(looks, last, hint)
	}
	grey := func(i ink) int { return int(color.GrayModel.Convert(palette()[i]).(color.Gray).Y) }
	for _, k := range kits {
		for i, a := range looks {
			for _, b := range looks[:i] {
				other, clear := k.cell(b).Pix, 0
				for n, ink := range k.cell(a).Pix {
					if d := grey(ink) - grey(other[n]); max(d, -d) >= 40 {
						clear++
					}
				}
				if clear*50 < k.pixels() {
					t.Errorf("size %d: only %d pixels tell %+v from %+v in grey", k.size, clear, a, b)
				}
			}
		}
	}
}

func TestTheLastMoveDoesNotMakeAHiddenCellLookOpen(t *testing.T) {
	for _, k := range kits {
		tile := k.cell(look{face: minesweeper.Hidden, last: true})
		if got := tile.ColorIndexAt(k.size/2, k.size/2); got != inkHidden {
			t.Errorf("size %d: ink %d in the middle", k.size, got)
		}
	}
}

func TestMarksChangeOnlyTheirCells(t *testing.T) {
	v := randomView("expert")
	last, hints := minesweeper.Cell{Column: 29, Row: 3}, []minesweeper.Cell{{}, {Column: 29, Row: 3}, {Column: 7, Row: 15}}
	img, s := decode(t, Board(v, Marks{Last: &last, Hint: hints})), layoutOf(v)
	for c := range v.Level.Area().Cells() {
		want := look{face: v.At(c), last: c == last, hint: slices.Contains(hints, c)}
		if !showsTile(img, s.rect(only(c)), s.kit.cell(want)) {
			t.Errorf("%v is not %+v", c, want)
		}
	}
}

func TestThePadIsOutlinedAndHidesNothing(t *testing.T) {
	v := randomView("marathon")
	plain, s := decode(t, Board(v, Marks{})), layoutOf(v)
	for _, first := range []minesweeper.Cell{{}, {Column: 12, Row: 7}, {Column: 75, Row: 36}} {
		pad := minesweeper.Area{First: first, Last: minesweeper.Cell{Column: first.Column + 4, Row: first.Row + 3}}
		img, r := decode(t, Board(v, Marks{Pad: &pad})), s.rect(pad)
		for y := r.Min.Y - 1; y <= r.Max.Y; y++ {
			for x := r.Min.X - 1; x <= r.Max.X; x++ {
				if !image.Pt(x, y).In(r) && img.ColorIndexAt(x, y) != inkPad {
					t.Fatalf("%v: the outline has a hole at %d, %d", pad, x, y)
				}
			}
		}
		for c := range v.Level.Area().Cells() {
			if centre := s.rect(only(c)).Inset(4); pixels(img, centre) != pixels(plain, centre) {
				t.Errorf("%v: the outline covers %v", pad, c)
			}
		}
	}
}

func TestMarksOffTheBoardAreLeftOut(t *testing.T) {
	v := randomView("medium")
	off := []minesweeper.Cell{{Column: 16}, {Row: 10}, {Column: -1, Row: 1}}
	pad := only(off[0])
	if !bytes.Equal(Board(v, Marks{Pad: &pad, Last: &off[0], Hint: off}), Board(v, Marks{})) {
		t.Error("the marks changed the picture")
	}
	if wide := (minesweeper.Area{First: minesweeper.Cell{Column: -1}, Last: minesweeper.Cell{Column: 16, Row: 10}}); !bytes.Equal(Board(v, Marks{Window: &wide}), Board(v, Marks{})) {
		t.Error("a window past the edges changed the picture")
	}
	if chance := make([]float64, len(v.Faces)); !bytes.Equal(Odds(v, chance, Marks{Window: new(only(minesweeper.Cell{}))}), Odds(v, chance, Marks{})) {
		t.Error("a window changed the odds")
	}
}

func TestOddsCoverHiddenAndFlaggedCellsOnly(t *testing.T) {
	v := randomView("marathon")
	chances := []float64{0, math.SmallestNonzeroFloat64, 0.004, 0.126, 0.5, 0.996, math.Nextafter(1, 0), 1}
	percents := []uint8{0, 1, 1, 13, 50, 99, 99, 100}
	chance := make([]float64, len(v.Faces))
	for i := range chance {
		chance[i] = chances[i%len(chances)]
	}
	img, s := decode(t, Odds(v, chance, Marks{})), newScene(v, Marks{}, oddsKitFor(v.Level))
	for c := range v.Level.Area().Cells() {
		want := look{face: v.At(c)}
		if want.face == minesweeper.Hidden || want.face == minesweeper.Flagged {
			want.odds, want.percent = true, percents[v.Level.Index(c)%len(percents)]
		}
		if !showsTile(img, s.rect(only(c)), s.kit.cell(want)) {
			t.Errorf("%v is not %+v", c, want)
		}
	}
}

func TestEveryChanceHasItsOwnTile(t *testing.T) {
	k := oddsKitFor(must(minesweeper.LevelByID("marathon")))
	seen := map[string]bool{}
	for percent := range uint8(101) {
		for _, f := range []minesweeper.Face{minesweeper.Hidden, minesweeper.Flagged} {
			seen[string(k.cell(look{face: f, odds: true, percent: percent}).Pix)] = true
		}
	}
	if len(seen) != 202 {
		t.Errorf("%d tiles, want 202", len(seen))
	}
}

func TestThePaletteLeavesRoomForClear(t *testing.T) {
	if n := len(palette()); n > int(inkClear) {
		t.Errorf("%d colours", n)
	}
}

// An open board with flags and mines mixed all over it is the hardest to compress.
func TestAMarathonIsUnder60kB(t *testing.T) {
	largest := 0
	for seed := range uint64(5) {
		for _, want := range []engine.Status{engine.Won, engine.Lost} {
			p, cells := start("marathon", seed)
			for i, c := range cells {
				if want == engine.Won || (i%16 != 0 && (!p.mined(c) || i%2 == 0)) {
					p.settle(c)
				}
			}
			if p.lose().Status() != want {
				t.Fatalf("seed %d: the game is %v, want %v", seed, p.Status(), want)
			}
			largest = max(largest, len(Board(p.View(), p.marks())))
		}
	}
	if largest >= 60_000 {
		t.Errorf("%d bytes", largest)
	}
}

func TestDrawingAtOnceGivesTheSamePictures(t *testing.T) {
	ids := strings.Fields(strings.Repeat("beginner medium expert ", 4))
	files := make([][]byte, len(ids))
	fresh := &kit{size: 24}
	draw := func(id string) []byte { return encodePNG(newScene(randomView(id), Marks{}, fresh)) }
	var wg sync.WaitGroup
	for i, id := range ids {
		wg.Go(func() { files[i] = draw(id) })
	}
	wg.Wait()
	for i, id := range ids {
		if !bytes.Equal(files[i], draw(id)) {
			t.Errorf("picture %d differs", i)
		}
	}
}

// A piece that is kept must be right for every picture that takes it up.
func TestAFileHoldsWhatIsDrawn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := randomView(rapid.SampledFrom([]string{"5x5x1", "beginner", "medium", "hard", "53x7x9", "5x100x9"}).Draw(t, "level"))
		cell := rapid.Custom(func(t *rapid.T) minesweeper.Cell {
			return minesweeper.Cell{Column: rapid.IntRange(0, v.Level.Columns-1).Draw(t, "column"), Row: rapid.IntRange(0, v.Level.Rows-1).Draw(t, "row")}
		})
		area := rapid.Map(rapid.SliceOfN(cell, 2, 2), func(c []minesweeper.Cell) minesweeper.Area {
			return minesweeper.Area{
				First: minesweeper.Cell{Column: min(c[0].Column, c[1].Column), Row: min(c[0].Row, c[1].Row)},
				Last:  minesweeper.Cell{Column: max(c[0].Column, c[1].Column), Row: max(c[0].Row, c[1].Row)},
			}
		})
		m := Marks{
			Pad: rapid.Ptr(area, true).Draw(t, "pad"), Last: rapid.Ptr(cell, true).Draw(t, "last"),
			Hint: rapid.SliceOfN(cell, 0, 2).Draw(t, "hint"), Window: rapid.Ptr(area, true).Draw(t, "window"),
		}
		for _, a := range rapid.SliceOfN(area, 0, 2).Draw(t, "places") {
			m.Places = append(m.Places, Place{a, "7"})
		}
		s := newScene(v, m, kitFor(sizeOf(m.window(v))))
		if !bytes.Equal(decode(t, encodePNG(s)).Pix, s.draw(s.bounds(), new([]byte)).Pix) {
			t.Error("the file has other pixels")
		}
	})
}

func TestTheKeyHasTheColourOfEveryChanceInOrder(t *testing.T) {
	var want []ink
	for percent := range uint8(101) {
		want = append(want, look{odds: true, percent: percent}.background())
	}
	want = slices.Compact(want)
	for _, id := range shapes {
		v := randomView(id)
		img, frame := decode(t, Odds(v, make([]float64, len(v.Faces)), Marks{})), newScene(v, Marks{}, oddsKitFor(v.Level)).frame()
		// This line runs through the swatches, above their writing.
		y := frame.Max.Y + (img.Rect.Max.Y-frame.Max.Y)/6
		line := []ink(pixels(img, image.Rect(0, y, frame.Max.X, y+1)))
		if got := slices.Compact(slices.DeleteFunc(line, func(i ink) bool { return !slices.Contains(want, i) })); !slices.Equal(got, want) {
			t.Errorf("%s: the key has inks %v, want %v", id, got, want)
		}
	}
}
