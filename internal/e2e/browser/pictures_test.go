package browser

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/playground/pagetest"
	"pegmine/internal/standin/chat"
)

// phone is tall enough for any message, and dense enough to stay sharp.
var phone = pagetest.Screen{Width: pagetest.Phone.Width, Height: 1000, Scale: 2}

// margin is in device pixels.
const margin = 20

var retake = flag.Bool("retake", false, "replace the screenshots in docs/images, which takes the Noto fonts")

func TestThePicturesInTheDocsCanBeTakenAgain(t *testing.T) {
	site := startSite(t, pagetest.Start(t), rig.Options{Tiles: true})
	s := studio{t: t, site: site, ann: site.Script("ann")}
	s.codeBreaker(4)
	pegs := s.shoot()
	s.minefield(2, "beginner", 30, 50)
	pictures := map[string]image.Image{"games.png": sideBySide(pegs, s.shoot())}
	s.minefield(1, "marathon", 300, 2500)
	closeUp := s.shoot()
	s.ann.Press("move").Shows()
	pictures["marathon.png"] = sideBySide(closeUp, s.shoot())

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
func (s studio) shoot() image.Image {
	s.t.Helper()
	tab := s.site.Open("player=ann&theme=dark", phone)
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

// studio plays games up to a position worth showing. Each scene has a seed that gets there.
type studio struct {
	t    *testing.T
	site *site
	ann  *rig.Player
}

// start starts the game of a seed, giving up any that is in its way.
func (s studio) start(seed uint64, game, level string) {
	s.t.Helper()
	s.site.Pin(seed)
	if s.ann.Run(game, "level", level).Shows(); s.ann.Can("new") {
		s.site.Pin(seed)
		s.ann.Press("new").Shows()
	}
}

// think lets time pass, so that the clock reads as it would for a person. The clock is not
// frozen: the bot's estimate of it would run on during a screenshot, and make the next command look old.
func (s studio) think(d time.Duration) { s.site.Discord.Clock().Advance(d) }

// codeBreaker has some rows played, and part of the next.
func (s studio) codeBreaker(seed uint64) {
	const played, placed = 6, 3
	// A person's opening, as the solver's would end the game too soon.
	opening := []codebreaker.Row{{1, 1, 1, 2, 2}, {3, 3, 3, 2, 2}, {4, 4, 4, 5, 5}, {1, 2, 3, 4, 5}, {6, 6, 6, 5, 5}}
	s.start(seed, "codebreaker", "hard")
	for i := range played {
		row := s.ann.BestRow().Suggestion
		if i < len(opening) {
			row = opening[i]
		}
		s.ann.PlayRow(player.Buttons, row).Ends(engine.Running)
		s.think(23 * time.Second)
	}
	for _, peg := range s.ann.BestRow().Suggestion[:placed] {
		s.ann.PressColour(peg)
	}
}

// minefield plays, flagging the mines on the way, until the pad is busy and the number of open
// cells that have been seen is in a range.
func (s studio) minefield(seed uint64, level string, fewest, most int) {
	s.start(seed, "minesweeper", level)
	sweeper := s.ann.Sweeper(player.Typing)
	for sweeper.Step() {
		s.think(11 * time.Second)
		s.flag(sweeper.Mines())
		open := len(slices.DeleteFunc(slices.Clone(sweeper.View.Faces), func(f minesweeper.Face) bool { return !f.Number() }))
		if open > most {
			break
		}
		if open >= fewest && s.busyPad() {
			s.ann.Run("minesweeper").Shows()
			return
		}
	}
	s.t.Fatalf("seed %d gives no %s worth showing:\n%s", seed, level, player.Describe(s.ann.Message))
}

// flag flags those of the mines that are in sight.
func (s studio) flag(mines []minesweeper.Cell) {
	inSight := slices.DeleteFunc(s.ann.Minefield().Cells(minesweeper.Hidden), func(c minesweeper.Cell) bool { return !slices.Contains(mines, c) })
	if len(inSight) > 0 {
		s.ann.Run("flag", "cells", player.Names(inSight...)).Shows()
	}
}

// busyPad reports whether the pad has several hidden cells and a number that is ready to chord.
// Its columns must have one letter, as longer labels make buttons of uneven width.
func (s studio) busyPad() bool {
	const fewestHidden = 5
	_, chord := s.ann.Message.Find(func(b chat.Component) bool { return b.Style == chat.Success })
	lastColumn := minesweeper.ColumnName(s.ann.Minefield().Window.Last.Column)
	return chord && len(lastColumn) == 1 && len(player.Controls(s.ann.Message, func(c player.Control) bool { return c.Name == "open" })) >= fewestHidden
}
