package browser

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/playground"
	"pegmine/internal/playground/pagetest"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/locales"
)

var (
	gallery = flag.String("gallery", "", "save a picture of every measured screen in this folder")
	look    = flag.String("look", "theme=dark", "the gallery's settings, such as theme=light&desktop&tag=de")
)

// gauge collects screens while a script plays, and has the page measure them all at the end.
type gauge struct {
	*rig.Player
	t       *testing.T
	site    *site
	label   string
	screens []screen
}

type screen struct {
	name string
	// whole says that all under its heading must be in view at once.
	whole bool
	view  playground.MessageView
}

func newGauge(t *testing.T, o rig.Options) *gauge {
	site := startSite(t, pagetest.Start(t), o)
	return &gauge{Player: site.Script("ann"), t: t, site: site}
}

func (g *gauge) measure(name string, whole bool) {
	g.screens = append(g.screens, screen{fmt.Sprintf("%s-%03d-%s", g.label, g.Actions, name), whole, playground.ViewMessage(g.Message)})
}

// drawAndMeasure uses the page's own code. It paints only the last message, which makes it quick.
const drawAndMeasure = `async (messages) => {
	const { MessageView } = await import("/js/draw/message.js");
	const chat = { world: await (await fetch("world.json")).json(), settings: { locale: "en-US" }, commands: [] };
	const sizes = JSON.parse(messages).map((message) => {
		const view = new MessageView(message, chat);
		view.draw(message);
		document.getElementById("log").replaceChildren(view.element);
		const edge = (selector) => view.element.querySelector(selector)?.getBoundingClientRect();
		const top = edge(".content > small:first-child")?.bottom ?? edge(".body").top;
		return {
			Wrapped: [...view.element.querySelectorAll(".row")].filter((row) => row.firstChild.offsetTop !== row.lastChild.offsetTop).length,
			Overhang: Math.max(0, ...[...view.element.querySelectorAll(".embed img")].map((image) =>
				image.getBoundingClientRect().right - image.closest(".embed").getBoundingClientRect().right)),
			Height: Math.max(edge(".body").bottom, edge(".controls").bottom) - top,
			Room: document.getElementById("scroller").clientHeight,
		};
	});
	await Promise.all([...document.images].map((image) => image.decode()));
	return sizes;
}`

type size struct{ Wrapped, Overhang, Height, Room float64 }

// check requires that no row of buttons wraps, that no picture juts out, and that each whole screen fits.
func (g *gauge) check() {
	phone := pagetest.Screen{Width: 360, Height: 640, Scale: 1}
	if strings.Contains(*look, "desktop") {
		phone = pagetest.Desktop
	}
	tab, batch := g.site.Open("player=ben&place=dm&"+*look, phone), 100
	if *gallery != "" {
		batch = 1
	}
	for screens := range slices.Chunk(g.screens, batch) {
		views := make([]playground.MessageView, len(screens))
		for i, s := range screens {
			views[i] = s.view
		}
		messages, err := json.Marshal(views)
		for i, got := range pagetest.Eval[[]size](tab, drawAndMeasure, string(messages)) {
			if s := screens[i]; got.Wrapped > 0 || got.Overhang > 0 || got.Height <= 0 || s.whole && got.Height > got.Room {
				g.t.Errorf("%s: %+v\n%s", s.name, got, player.Untile(player.Describe(s.view.Message)))
			}
		}
		if err == nil && *gallery != "" {
			_ = os.MkdirAll(*gallery, 0o755) // the write reports a failure
			err = os.WriteFile(filepath.Join(*gallery, screens[0].name+".png"), tab.Screenshot(newest), 0o644)
		}
		if err != nil {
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
		g.check()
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
	step("practice", g.Press("practice"))
	g.PlayRow(player.Typing, codebreaker.Row{1, 0, 0, 0, 0})
	step("practice-menu", g.Press("menu"))
	g.start("minesweeper", "beginner", "no-guess", "true")
	g.PressAt(1, 2)
	step("flag-mode", g.Press("mode"))
	step("lost", g.Run("dig", "cells", g.PeekField().Mines[0].String()))
	step("review-mines", g.Press("review"))
	step("lesson", g.Press("🎓"))
	step("verdict", g.Run("dig", "cells", g.PeekField().Safe[0].String()))
	step("coop", g.Run("coop", "game", "codebreaker", "level", "medium"))
	step("coop-quit", g.Press("🔴", "quit"))
	g.Run("coop", "game", "minesweeper", "level", "beginner")
	g.PressAt(1, 2)
	step("coop-flags", g.Press("own"))
	g.Press("own", "type")
	step("coop-life", g.Submit(g.PeekField().Mines[0].String()))
	step("race", g.Run("challenge race"))
	for _, command := range []string{"daily", "stats", "leaderboard", "settings", "privacy"} {
		step(command, g.Run(command))
	}
	step("levels", g.Run("leaderboard", "game", "codebreaker"))
	for rows := range 6 {
		g.start("codebreaker", "easy")
		for range 1 + (7-rows)%4 {
			g.PlayRow(player.Typing, codebreaker.Row{1, 1, 1})
		}
		g.PlayRow(player.Typing, g.Peek().Code())
	}
	step("progress", g.Run("stats", "game", "codebreaker", "level", "easy"))
	step("history", g.Run("history"))
	step("recalled", g.Pick(g.Message.Rows[0].Components[0].Options[0].Value))
	g.Press("history")
	step("archive", g.Press("archive"))
	g.serverLife(step)
}

// serverLife has a manager of a server of their own, who has a daily to play.
func (g *gauge) serverLife(step func(string, player.Reply)) {
	ann := g.Player
	defer func() { g.Player = ann }()
	manager := standin.User{Username: "mia", Locale: locales.For(g.label).Locales[0], Permissions: chat.Member | chat.ManageGuild}
	g.Player = ann.Rig.Seat(manager, standin.Place{GuildID: chat.ID(1<<60 + ann.Actions<<22)})
	g.Actions = ann.Actions
	step("setup", g.Run("admin setup", "time-zone", "Tokyo", "channel", g.Place().ChannelID.String()))
	g.Run("daily", "game", "codebreaker")
	g.Press("day")
	g.PlayRow(player.Typing, codebreaker.Row{1, 1, 2, 2, 0})
	step("daily-end", g.PlayRow(player.Typing, g.Peek().Code()))
	step("share", g.Press("share"))
	step("daily-done", g.Press("daily"))
	step("bulletin", g.Press("bulletin"))
	card := g.Run("tournament", "name", "Friday cup", "game", "codebreaker", "level", "easy")
	step("tournament", card)
	g.Press("compete")
	step("leg-end", g.PlayRow(player.Typing, g.Peek().Code()))
	step("table", g.Press("table"))
	step("points", g.Run("leaderboard"))
	step("results", g.Run("admin results", "player", "mia"))
	step("result", g.Pick(g.Message.Rows[0].Components[0].Options[1].Value))
	step("season", g.Run("admin season"))
	step("podium", g.AwaitFollowUp(g.Press("season")))
	step("hall", g.Press("hall"))
}

func TestNoRowOfButtonsWrapsInAnyLanguage(t *testing.T) {
	g := newGauge(t, rig.Options{Tiles: true})
	for _, language := range rig.Languages(t) {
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
	g.check()
}
