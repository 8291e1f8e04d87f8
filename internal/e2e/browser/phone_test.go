package browser

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/playground/pagetest"
	"pegmine/locales"
)

var (
	gallery = flag.String("gallery", "", "save a picture of every measured screen in this folder")
	look    = flag.String("look", "theme=dark", "the gallery's settings, such as theme=light&desktop&tag=de")
)

var smallPhone = pagetest.Screen{Width: 360, Height: 640, Scale: 1}

// gauge measures the newest message in a tab while a script plays.
type gauge struct {
	*rig.Player
	t     *testing.T
	tab   *pagetest.Tab
	label string
}

func newGauge(t *testing.T, o rig.Options) *gauge {
	screen := smallPhone
	if strings.Contains(*look, "desktop") {
		screen = pagetest.Desktop
	}
	site := startSite(t, pagetest.Start(t), o)
	return &gauge{Player: site.Script("ann"), t: t, tab: site.Open("player=ann&"+*look, screen)}
}

// measure requires that no row of buttons wraps and, if whole, that all of the
// message under its heading can be in view at once.
func (g *gauge) measure(name string, whole bool) {
	g.t.Helper()
	var ids []string
	for _, c := range player.Controls(g.Message, func(c player.Control) bool { return c.Options == nil }) {
		ids = append(ids, c.CustomID)
	}
	g.tab.Until(`(s, ids) => [...document.querySelectorAll(s + ".button")].map((b) => b.dataset.id).join() === ids &&
		[...document.querySelectorAll(s + "img")].every((i) => i.complete)`, newest, strings.Join(ids, ","))
	got := pagetest.Eval[struct{ Wrapped, Height, Room float64 }](g.tab, `(s) => {
		const message = document.querySelector(s);
		const wraps = (row) => row.firstChild.offsetTop !== row.lastChild.offsetTop;
		const body = message.querySelector(".body");
		const heading = body.querySelector(":scope > .markdown > small:first-child")?.getBoundingClientRect();
		let log = message.parentNode;
		while (getComputedStyle(log).overflowY === "visible") log = log.parentNode;
		return {
			Wrapped: [...message.querySelectorAll(".row")].filter(wraps).length,
			Height: message.querySelector(".controls").getBoundingClientRect().bottom - (heading?.bottom ?? body.getBoundingClientRect().top),
			Room: log.clientHeight,
		};
	}`, newest)
	if got.Wrapped > 0 || whole && got.Height > got.Room {
		g.t.Errorf("%s, %s: %+v\n%s", g.label, name, got, player.Untile(player.Describe(g.Message)))
	}
	if *gallery != "" {
		file := filepath.Join(*gallery, fmt.Sprintf("%s-%03d-%s.png", g.label, g.Actions, name))
		if err := os.WriteFile(file, g.tab.Screenshot(newest), 0o644); err != nil {
			g.t.Fatal(err)
		}
	}
}

func (g *gauge) start(game, level string, options ...string) {
	g.t.Helper()
	if g.Run(game, append(options, "level", level)...).Shows(); g.Can("new") {
		g.Press("new").Shows()
	}
}

func (g *gauge) hints(name string) {
	g.t.Helper()
	g.Press("menu", "hint").Shows()
	g.measure(name+"-hint", true)
	g.Press("hint move").Shows()
	g.measure(name+"-more", true)
}

func (g *gauge) minefield(level string) {
	g.t.Helper()
	g.start("minesweeper", level, "no-guess", "true")
	g.measure(level+"-new", true)
	g.PressAt(1, 2).Shows()
	g.measure(level, true)
	g.hints(level)
	for g.Press("move").Shows(); player.Places(g.Message) != nil; {
		g.measure(level+"-move", false)
		places := player.Places(g.Message)
		g.Press(places[len(places)-1].Name + " " + places[len(places)-1].Cell().String()).Shows()
	}
	g.measure(level+"-corner", true)
}

// pegs plays ten rows, or all but the last.
func (g *gauge) pegs(l codebreaker.Level) {
	g.t.Helper()
	g.start("codebreaker", l.ID)
	g.measure(l.ID+"-new", true)
	for i := range min(l.Rows-1, 10) {
		row := make(codebreaker.Row, l.Pegs)
		for hole := range row[1:] {
			row[hole] = codebreaker.Peg(1 + (i+hole/2)%l.Colours)
		}
		g.PlayRow(player.Typing, row)
	}
	g.Press("🔴", "🔵").Shows()
	g.measure(l.ID, true)
	g.hints(l.ID)
}

func TestEveryLevelFitsAPhone(t *testing.T) {
	for _, tiles := range []bool{true, false} {
		g := newGauge(t, rig.Options{Tiles: tiles})
		g.label = map[bool]string{true: "tiles", false: "unicode"}[tiles]
		for _, l := range minesweeper.Levels() {
			g.minefield(l.ID)
		}
		for _, l := range codebreaker.Levels() {
			g.pegs(l)
		}
	}
}

// tour goes through the screens around the games.
func (g *gauge) tour() {
	step := func(name string, reply player.Reply) {
		g.t.Helper()
		reply.Shows()
		g.measure(name, strings.HasPrefix(name, "rules") || name == "help")
	}
	step("help", g.Run("help"))
	step("commands", g.Press("commands"))
	for _, game := range []string{"codebreaker", "minesweeper"} {
		for step("rules-"+game, g.Run("rules", "game", game)); g.Can("rules next"); {
			step("rules-"+game, g.Press("rules next"))
		}
	}
	g.start("codebreaker", "hard")
	step("menu-new", g.Press("menu"))
	g.Press("resume")
	step("note", g.Press("confirm"))
	g.PlayRow(player.Typing, codebreaker.Row{1, 1, 2, 2, 0})
	step("copy", g.Press("copy"))
	step("copy-peg", g.Pick("1"))
	step("menu", g.Press("back", "menu"))
	step("quit", g.Press("quit"))
	step("replace", g.Run("codebreaker", "level", "easy"))
	g.Run("codebreaker")
	g.Press("resume")
	step("won", g.PlayRow(player.Typing, g.Peek().Code()))
	step("review", g.Press("review"))
	g.start("minesweeper", "beginner", "no-guess", "true")
	g.PressAt(1, 2)
	step("flag-mode", g.Press("mode"))
	step("lost", g.Run("dig", "cells", g.PeekField().Mines[0].String()))
	step("coop", g.Run("coop", "game", "codebreaker", "level", "medium"))
	step("coop-quit", g.Press("🔴", "quit"))
	g.Run("coop", "game", "minesweeper", "level", "beginner")
	g.PressAt(1, 2)
	step("coop-flags", g.Press("own"))
	step("race", g.Run("challenge race"))
	for _, command := range []string{"daily", "stats", "leaderboard", "settings", "privacy"} {
		step(command, g.Run(command))
	}
}

func TestNoRowOfButtonsWrapsInAnyLanguage(t *testing.T) {
	g := newGauge(t, rig.Options{Tiles: true})
	for _, language := range locales.Languages() {
		if *gallery != "" && !strings.Contains(*look+"&tag=en&", "&tag="+language.Tag+"&") {
			continue
		}
		g.label = language.Tag
		g.Run("settings")
		g.Press("languages")
		g.Pick(language.Tag).Shows()
		g.tour()
		g.minefield("expert")
		g.pegs(codebreaker.Levels()[len(codebreaker.Levels())-1])
	}
}
