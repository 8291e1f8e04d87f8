package browser

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"pegmine/internal/playground/pagetest"
)

// The screens are tall enough for any message, and dense enough to stay sharp.
var (
	phone   = pagetest.Screen{Width: pagetest.Phone.Width, Height: 1000, Scale: 2}
	desktop = pagetest.Screen{Width: 890, Height: 1100, Scale: 1.5}
)

// margin is in device pixels.
const margin = 20

var retake = flag.Bool("retake", false, "replace the screenshots in docs/images, which takes the Noto fonts")

func TestThePicturesInTheDocsCanBeTakenAgain(t *testing.T) {
	site := startSite(t, pagetest.Start(t))
	s := studio{t: t, site: site, ann: site.Script("ann")}
	s.codeBreaker(4)
	pegs := s.shoot(phone)
	s.minefield(2, "beginner", 30, 50)
	pictures := map[string]image.Image{"games.png": sideBySide(pegs, s.shoot(phone))}
	s.minefield(1, "marathon", 300, 2500)
	pictures["marathon.png"] = sideBySide(s.shoot(desktop))

	committed, err := filepath.Glob("../../../docs/images/*.png")
	if err != nil || len(committed) != len(pictures) {
		t.Fatalf("the docs have the pictures %q (%v)", committed, err)
	}
	for _, path := range committed {
		picture, ok := pictures[filepath.Base(path)]
		if !ok {
			t.Fatalf("no scene makes %s", path)
		}
		if *retake {
			save(t, path, picture)
		}
		if got, want := picture.Bounds().Dx(), width(t, path); got != want {
			t.Errorf("%s is %d pixels wide, and a new one %d", path, want, got)
		}
	}
}

func width(t *testing.T, path string) int {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return picture.Bounds().Dx()
}

// shoot photographs the newest message.
func (s studio) shoot(screen pagetest.Screen) image.Image {
	s.t.Helper()
	tab := s.site.Open("player=ann&theme=dark", screen)
	shot, err := png.Decode(bytes.NewReader(tab.Screenshot(newest)))
	if err != nil {
		s.t.Fatal(err)
	}
	return shot
}

// sideBySide puts messages on cards of one height, in the colour of the chat behind them.
func sideBySide(shots ...image.Image) image.Image {
	var size image.Point
	for _, shot := range shots {
		size = image.Pt(max(size.X, shot.Bounds().Dx()), max(size.Y, shot.Bounds().Dy()))
	}
	card := image.Rectangle{Max: size.Add(image.Pt(0, 2*margin))}
	sheet := image.NewNRGBA(image.Rect(0, 0, len(shots)*(size.X+margin)-margin, card.Dy()))
	for _, shot := range shots {
		draw.Draw(sheet, card, image.NewUniform(shot.At(0, 0)), image.Point{}, draw.Src)
		draw.Draw(sheet, card.Add(image.Pt(0, margin)), shot, image.Point{}, draw.Src)
		card = card.Add(image.Pt(size.X+margin, 0))
	}
	return sheet
}

func save(t *testing.T, path string, picture image.Image) {
	t.Helper()
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, file.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}
