package main

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"pegmine/internal/e2e/browser"
	"pegmine/internal/playground/pagetest"
)

// The screens are tall enough for any message, and dense enough to stay sharp.
var (
	phone   = pagetest.Screen{Width: pagetest.Phone.Width, Height: 1000, Scale: 2}
	desktop = pagetest.Screen{Width: 890, Height: 1100, Scale: 1.5}
)

// margin is in device pixels.
const margin = 20

func takeAll(t *testing.T, folder string) {
	site := browser.Start(t, pagetest.Start(t))
	site.Discord.Clock().Freeze()
	s := studio{t: t, site: site, ann: site.Script("ann")}
	save(t, filepath.Join(folder, "games.png"), sideBySide(s.shoot(s.codeBreaker, phone), s.shoot(s.beginner, phone)))
	save(t, filepath.Join(folder, "marathon.png"), sideBySide(s.shoot(s.marathon, desktop)))
}

// shoot sets a scene, and photographs the message that it ends on.
func (s studio) shoot(scene func() bool, screen pagetest.Screen) image.Image {
	s.t.Helper()
	s.stage(scene)
	tab := s.site.Open("player=ann&theme=dark", screen)
	shot, err := png.Decode(bytes.NewReader(tab.Screenshot(browser.Newest)))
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
		t.Fatalf("%v: run this at the top of the repository, or name a folder with -to", err)
	}
}
