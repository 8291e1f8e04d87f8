package social

import (
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/locales"
)

// choose picks entries in /settings.
func (p person) choose(entries ...string) player.Reply {
	p.t.Helper()
	reply := p.Run("settings").Private()
	for _, entry := range entries {
		reply = p.Pick(entry).Shows()
		if _, marked := p.Message.Find(func(c chat.Component) bool { return chosen(c) == entry }); !marked {
			p.t.Fatalf("%q is not shown as chosen", entry)
		}
	}
	return reply
}

func chosen(menu chat.Component) string {
	for _, o := range menu.Options {
		if o.Default {
			return o.Label
		}
	}
	return ""
}

func TestEachStyleOfPegsAndClues(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.Run(pegs, "level", "medium")
	ann.plantCode(1, 2, 3, 4)
	ann.Run("guess", "pegs", "1 3 5 4")
	for pegStyle, row := range map[string]string{"colours": "🔴🔵🟣🏀", "colours with letters": "🔴R 🔵Bu 🟣Pu 🏀O", "digits": "1️⃣3️⃣5️⃣4️⃣"} {
		for clueStyle, clue := range map[string]string{"black and white": "●●○ 2+1", "ticks and diamonds": "✅✅🔸", "numbers": "✓2 ~1"} {
			if pegStyle == "colours with letters" {
				clue = strings.NewReplacer("●●○ 2+1", "●2 ○1", "✅✅🔸", "✅2 🔸1").Replace(clue)
			}
			ann.choose("Pegs: "+pegStyle, "Clues: "+clueStyle).Shows(lines("Preview", row+"  "+clue))
			ann.Run(pegs).Shows("` 1` " + row + "  " + clue)
		}
	}
}

func TestEachStyleOfMinefield(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	type look struct{ emoji, picture, words bool }
	for level, styles := range map[string]map[string]look{
		"beginner": {"best for each size": {emoji: true}, "picture only": {picture: true}},
		"medium":   {"best for each size": {picture: true}, "emoji only": {emoji: true}},
		"expert": {
			"best for each size": {emoji: true}, "emoji only": {emoji: true},
			"picture only": {picture: true}, "words, for a screen reader": {words: true},
		},
	} {
		ann.Run(mines, "level", level)
		for style, want := range styles {
			ann.choose("Minesweeper: " + style)
			m := ann.Run(mines).Message
			if got := (look{len(player.ReadMinefield(m).Faces) > 0, len(m.Attachments) > 0, strings.Contains(player.BoardText(m), " hidden")}); got != want {
				t.Errorf("%s as %s: %+v, want %+v", level, style, got, want)
			}
		}
	}
}

func TestSettingsAreOnePlayersInEveryPlace(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann := w.member("ann")
		ann.choose("Pegs: digits").Shows("visible to everybody")
		old := ann.Message
		ann.Press("Play in private").Shows("visible to you alone")
		ann.on(old).Press("Play in private").Shows("visible to you alone") // a second press does not switch back
		w.Restart()

		away := ann.at(elsewhere)
		away.Run(pegs).Private().Shows("[1️⃣]")
		away.miss(1).Private()
		ann.Run(mines, "private", "false").Public()
		w.member("bob").Run(pegs).Public().Shows("[🔴]")
		ann.Run("settings")
		ann.Press("Play in public")
		ann.Run(mines, "level", "hard").Public()
	})
}

func TestEachLanguageCanBeChosen(t *testing.T) {
	w := start(t)
	ann := w.seat(standin.User{Username: "ann", Locale: "de"}, home)
	german := locales.For("de")
	ann.Run("settings").Shows(german.Text("settings.title"))
	for _, l := range locales.Languages() {
		words := locales.For(l.Tag)
		ann.Run("settings")
		ann.Press("languages")
		ann.Pick(l.Name).Shows(words.Text("settings.text"), "🌐 "+l.Name)
		// A command's name is the one that the player's Discord knows.
		ann.Run("guess", "pegs", "1").Refused(words.Fill("refuse.no-game", locales.Vars{"Command": "`/" + german.Text("cmd.codebreaker.name") + "`"}))
	}
	ann.Press("languages")
	ann.PressAt(len(ann.Message.Rows)-1, 0).Shows(german.Text("settings.text"))
	ann.changed(func(u *standin.User) { u.Locale = "en-GB" }).Run("settings").Shows("Pegs: colours")
}

// colourless requires that a message tells nothing by a coloured disc alone.
func colourless(t *testing.T, m chat.Message) {
	t.Helper()
	// The marks of a long row are on the next line, one for each of its five pegs.
	text := regexp.MustCompile("(?m)^`.*\n`  ( +[A-Z][a-z]?){5}`$").ReplaceAllString(player.Describe(m), "")
	if regexp.MustCompile(`[🔴🟡🔵🏀🟣🟢🟤🎱⚾🌸]($|[^ A-Z]| [^A-Z])|●|○`).MatchString(text) {
		t.Fatalf("colour matters in:\n%s", text)
	}
}

func TestCodeBreakerCanBeWonWithoutColour(t *testing.T) {
	w := start(t)
	for _, style := range []string{"Pegs: digits", "Pegs: colours with letters"} {
		ann := w.member("ann")
		ann.choose(style, "Clues: numbers")
		for ann.Run(pegs, "level", "master-medium"); player.Status(ann.Message) == engine.Running; {
			colourless(t, ann.Message)
			ann.PlayRow(player.Buttons, ann.BestRow().Suggestion)
		}
		colourless(t, ann.Message)
		ann.Run("stats").Shows("Won: 1")
	}
}

// spoken is a cell or a run of cells, and its number.
var spoken = regexp.MustCompile(`([A-Z]+\d+)(?:–([A-Z]+\d+))?: (\d)\b`)

// hear reads a board as a screen reader would, and requires that no cell is an emoji.
func hear(t *testing.T, m chat.Message, level minesweeper.Level) minesweeper.View {
	t.Helper()
	for _, row := range m.Rows[:len(m.Rows)-1] {
		for _, cell := range row.Components {
			if cell.Emoji != nil || !strings.ContainsFunc(cell.Label, unicode.IsLetter) {
				t.Fatalf("a cell's button has no name:\n%s", player.Describe(m))
			}
		}
	}
	v := minesweeper.New(level).View()
	for _, run := range spoken.FindAllStringSubmatch(player.BoardText(m), -1) {
		first, _ := minesweeper.ParseCell(run[1])
		last, ok := minesweeper.ParseCell(run[2])
		if !ok {
			last = first
		}
		for c := range (minesweeper.Area{First: first, Last: last}).Cells() {
			v.Faces[level.Index(c)] = minesweeper.Face(run[3][0] - '0')
		}
	}
	return v
}

func TestMinesweeperCanBeWonInWords(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.choose("Minesweeper: words, for a screen reader")
	ann.dig("level", "beginner", "no-guess", "true")
	level := minesweeper.Levels()[0]
	for player.Status(ann.Message) == engine.Running {
		view := hear(t, ann.Message, level)
		odds, err := minesweeper.Chances(t.Context(), view)
		if err != nil {
			t.Fatalf("%v:\n%s", err, ann.Message.Content)
		}
		var safe []string
		for c := range level.Area().Cells() {
			if view.At(c) == minesweeper.Hidden && odds.Chance[level.Index(c)] == 0 {
				safe = append(safe, c.String())
			}
		}
		w.wait(time.Second)
		ann.Run("dig", "cells", strings.Join(safe, " ")).Shows()
	}
	ann.Run("stats").Shows("Beginner · No-guess", "Won: 1")
}
