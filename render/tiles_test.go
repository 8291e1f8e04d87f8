package render_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/markdown"
	"pegmine/internal/tile"
	"pegmine/locales"
	"pegmine/render"
)

func tiled() render.Style {
	ids := map[string]string{}
	for i, each := range slices.Concat(tile.Games()...) {
		ids[string(each.Name)] = strconv.Itoa(1400000000000000000 + i)
	}
	return render.Style{Catalogue: locales.For(locales.English), Tiles: tile.NewSet(ids)}
}

// names writes each line of a text as the names of its tiles.
func names(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		var found []string
		for _, e := range chat.CustomEmoji(line) {
			found = append(found, e.Name)
		}
		lines = append(lines, strings.Join(found, " "))
	}
	return strings.Join(lines, "\n")
}

func same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestPegsInEachStyle(t *testing.T) {
	s, l := tiled(), codebreaker.Level{Pegs: 5, Rows: 8}
	turns := []codebreaker.Turn{{Guess: codebreaker.Row{4, 8, 0, 9, 10}, Clue: codebreaker.Clue{Exact: 3, Misplaced: 2}}}
	draft := codebreaker.Draft{Row: codebreaker.Row{1, 2, 0, 0, 0}, Hole: 1}
	same(t, names(s.Turns(l, turns, &draft)), "p4 p8 pe p9 p0 zg w1\nd1 s2 de de de")
	same(t, s.PegButton(3).Emoji.Name+s.HoleButton(draft, 0).Emoji.Name+s.HoleButton(draft, 1).Emoji.Name, "p3d1s2")
	same(t, s.Unicode().Turns(l, turns, &draft), "` 1` 🏀🎱🔘⚾🌸  ●●●○○ 3+2\n` 2` 🔴🟡🔘🔘🔘 ✏️")
	s.Pegs = render.PegMarks
	same(t, s.Unicode().Turns(l, turns, nil), "` 1` 🏀 🎱 🔘 ⚾ 🌸  ●3 ○2\n`   O  Bk –  W  Pi`")
	s.Pegs, s.Clues = render.PegDigits, render.ClueContrast
	same(t, s.Row(codebreaker.Row{1, 10})+s.Clue(l, turns[0].Clue), "1️⃣🔟✅✅✅🔸🔸")
}

func TestALineCanBeTypedBack(t *testing.T) {
	asNames := regexp.MustCompile(`<(:\w+:)\d+>`)
	for _, row := range []codebreaker.Row{{4, 8, 9, 1}, {1, 2}, {10, 5, 0, 5, 3, 7, 6}} {
		l := codebreaker.Level{Pegs: len(row), Colours: 10, Rows: 8}
		turns := []codebreaker.Turn{{Guess: row, Clue: codebreaker.Clue{Exact: 1, Misplaced: 1}}}
		tiles := tiled().Turns(l, turns, &codebreaker.Draft{Row: row})
		asShown := strings.ReplaceAll(asNames.ReplaceAllString(tiles, "$1"), "`", "")
		for line := range strings.Lines(strings.Join([]string{tiles, asShown, tiled().Unicode().Turns(l, turns, &codebreaker.Draft{Row: row})}, "\n")) {
			if got, err := codebreaker.ParseRow(tile.ReadPegs(line), l, tiled().Vocabulary()); err != nil || !slices.Equal(got, row) {
				t.Errorf("%q reads as %v: %v", line, got, err)
			}
		}
	}
}

// legal leaves a tenth of Unicode's message, or 290 characters of an embed, for other words.
func legal(t *testing.T, text string) {
	t.Helper()
	room, size := 1800, markdown.Measure(text)
	if strings.Contains(text, "<:") {
		room = 4096 - 290
	}
	if n := utf8.RuneCountInString(text); n > room || size.Nodes > check.MaxNodes-10 || size.LineEmoji > check.MaxLineEmoji || size.Fused {
		t.Fatalf("%d characters and %+v in\n%s", n, size, text)
	}
}

func TestEveryPegboardIsLegal(t *testing.T) {
	for _, s := range []render.Style{tiled(), tiled().Unicode()} {
		for _, s.Pegs = range []render.PegStyle{render.PegColours, render.PegMarks, render.PegDigits} {
			for _, s.Clues = range []render.ClueStyle{render.ClueClassic, render.ClueContrast, render.ClueNumbers} {
				for pegs := 2; pegs <= 7; pegs++ {
					for _, rows := range []int{8, 12, 15, 16, 17, 18, 19, 20} {
						l, row := codebreaker.Level{Pegs: pegs, Rows: rows}, slices.Repeat(codebreaker.Row{10}, pegs)
						turns := slices.Repeat([]codebreaker.Turn{{Guess: row, Clue: codebreaker.Clue{Misplaced: pegs}}}, rows)
						legal(t, s.Turns(l, turns, nil))
						legal(t, s.Turns(l, turns[1:], &codebreaker.Draft{Row: row}))
						if fit, _ := s.Fit(l, turns, nil); s.Pegs != render.PegMarks && fit.Tiles != s.Tiles {
							t.Errorf("%+v loses its tiles", l)
						} else if !strings.Contains(s.Turns(l, turns, nil), fit.Clue(l, turns[0].Clue)) {
							t.Errorf("%+v is not drawn as Fit says", l)
						}
					}
				}
			}
		}
	}
}

func TestAMinefieldShowsItsPadAndItsHint(t *testing.T) {
	const hidden, flagged = minesweeper.Hidden, minesweeper.Flagged
	s := tiled()
	v := minesweeper.View{Level: minesweeper.Level{Columns: 3, Rows: 2}, Faces: []minesweeper.Face{1, hidden, flagged, 0, hidden, hidden}}
	pad := minesweeper.Area{First: minesweeper.Cell{Column: 1}, Last: minesweeper.Cell{Column: 2}}
	m := render.Marks{Pad: &pad, Hint: []minesweeper.Cell{{}, {Column: 1, Row: 1}}}
	same(t, names(s.HintedMinefield(v, v.Level.Area(), m.Pad, m.Hint)), "r0 ka lb lc\nt1 h1 uh uf\nr2 c0 hh ch")
	same(t, strings.ReplaceAll(s.Unicode().HintedMinefield(v, v.Level.Area(), m.Pad, m.Hint), "\u200b", ""), "` #` 🇦🇧🇨\n` #` ▫️🔸🔸\n` 1` 1️⃣🟨🚩\n` 2` ⬛🟪🟫")
	same(t, s.CellButton(v, pad, pad.Last).Emoji.Name, "cf")
}

func TestEveryWindowIsLegalAndWhole(t *testing.T) {
	for _, l := range []minesweeper.Level{{Columns: 9, Rows: 9}, {Columns: 9, Rows: 12}, {Columns: 30, Rows: 9}, {Columns: 100, Rows: 100}} {
		v := minesweeper.View{Level: l}
		for i := range l.Columns * l.Rows {
			v.Faces = append(v.Faces, minesweeper.Face(i)%(minesweeper.WrongFlag+1))
		}
		for i := range max(l.Columns, l.Rows) {
			pad := l.Around(minesweeper.Cell{Column: i % l.Columns, Row: i % l.Rows})
			window := tiled().Window(l, pad)
			m := render.Marks{Pad: &pad, Hint: slices.Collect(window.Cells())[:20]}
			legal(t, render.Style{}.HintedMinefield(v, window, m.Pad, m.Hint))
			text := tiled().HintedMinefield(v, window, m.Pad, m.Hint)
			legal(t, text)
			for line := range strings.Lines(text) {
				if len(chat.CustomEmoji(line)) != 10 {
					t.Fatalf("a line lacks a tile in\n%s", text)
				}
			}
		}
	}
}
