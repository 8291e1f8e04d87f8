package minesweeper_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"pegmine/engine"
	ms "pegmine/engine/minesweeper"
)

var actionWords = ms.Words{
	Dig:    []string{"dig", "d", "копай", "σκάψε", "掘る", "kazı"},
	Flag:   []string{"flag", "f", "флаг", "σημαίες", "旗", "cắm", "cắm cờ", "işaret", "ธง", ""},
	Unflag: []string{"unflag"}, Chord: []string{"chord"},
	And: []string{"and", "y"}, To: []string{"to", "a", "から"}, Filler: []string{"from", "on", "まで", "に"},
}

func listed(entries []ms.Entry) string { return strings.Trim(fmt.Sprint(entries), "[]") }

func TestCellsAsPeopleTypeThem(t *testing.T) {
	for want, texts := range map[string][]string{
		"C4": {
			"C4", "c4", "c 4", "4c", "4 C", "c-4", "c,4", "C04", " C4. ", "(C4)", "`C4`", "“C4”", "C4...", "C4…", "⛏️C4", "dig C4",
			"С4", "с4", "Ｃ４。", "c٤", "c۴", "c४", "c๔", "\u200fC\u200b4\u2060\u00a0", "d c4", "КОПАЙ с4", "掘るC4", "KAZI c4",
		},
		"C4 D5": {
			"C4, D5", "c4d5", "4c5d", "c4 5d", "c 4 d 5", "C4\r\nD5\n", "C4;D5", "C4. D5.", "Ｃ４、Ｄ５", "c4،d5", "C-4 D-5", "c 4, d 5",
		},
		"A1 B2 E3 H4 K5 M6 O7 P8 T9 X1": {"А1 В2 Е3 Н4 К5 М6 О7 Р8 Т9 Х1", "а1 в2 е3 н4 к5 м6 о7 р8 т9 х1", "Α1 Β2 Ε3 Η4 Κ5 Μ6 Ο7 Ρ8 Τ9 Χ1"},
		"I1 I2 I3 N4 Z5":                {"İ1 ı2 і3 Ν4 Ζ5"},
		"AI2 A12 AO5 CB40":              {"ai2 a12 ao5 cb40", "AI2A12AO5CB40"},
		"C4:C8":                         {"C4-C8", "c8-c4", "C4 – C8", "C4—C8", "C4−C8", "C4〜C8", "Ｃ４～Ｃ８", "c4ーc8", "4c-8c", "c 4 - c 8"},
		"D4:D6":                         {"d4-6", "D4..D6", "d4…d6", "d4 .. 6", "D4 to D6", "from d6 to 4", "D4からD6まで", "4d-6"},
		"D4:E6":                         {"d4-6e", "d4-6 e"},
		"A4:D6":                         {"d4-6a", "d4-6 a"},
		"D4:D6 E5":                      {"d4-6 e5", "d4-6 and e5"},
		"D4 E5 F6":                      {"D4, E5, and F6", "d4 y e5 y f6"},
		"!D4":                           {"d4f", "f d4", "D4 flag", "d4 f", "d4flag", "D4🚩", "flag on d4", "D4に旗"},
		"!D4 E5":                        {"d4f e5", "d4flag e5", "d4 flag, e5 dig"},
		"D4 !E5":                        {"d4 e5f", "d4e5f", "d4 flag e5", "d4 and flag e5", "d4 flag: e5"},
		"!D4 !E5":                       {"d4 e5 flag", "d4 flag e5 flag", "d4f e5f"},
		"unflag D4 chord E5":            {"unflag d4 chord e5", "d4 unflag, e5 chord"},
		"C4:E6":                         {"C4:E6", "E6:C4", "C6:E4", "E4：C6"},
		"!C4": {
			"!C4", "！c4", "🚩C4", "🚩 c4", ":triangular_flag_on_post: c4", "flag c4", "FLAG: C4", "f c4", "f 4c",
			"Флаг с4", "ΣΗΜΑΊΕΣ c4", "旗C4", "ธงc4", "Cắm cờ c4", "İŞARET c4",
		},
		"!C4 !D5":      {"!c4!d5", "🚩 c4 🚩 d5", "flag c4 d5"},
		"!C4:E6 F7":    {"!C4:E6 F7", "flag c4-e6 dig f7", "flag c4-e6 ⛏f7", "f c4-e6, d f7"},
		"A1 !C4 D5":    {"a1 !c4 d5", "a1,🚩c4d5", "a1 f c4 d d5"},
		"F4 D5 F6 !F7": {"f 4 d 5 6 f f f7"},
	} {
		for _, text := range texts {
			if got, err := ms.ParseCells(text, boardOf(t, "marathon"), false, actionWords); err != nil || listed(got) != want {
				t.Errorf("%q: %v, %#v", text, got, err)
			}
		}
	}
	got, err := ms.ParseCells("a1 ⛏b2 c3 dig d4 !e5", boardOf(t, "beginner"), true, actionWords)
	if err != nil || listed(got) != "!A1 B2 !C3 D4 !E5" {
		t.Errorf("starting with flags: %v, %v", got, err)
	}
}

func TestCellRefusals(t *testing.T) {
	refusal := func(p engine.Problem) func(string, ...string) engine.TypedError {
		return func(piece string, readings ...string) engine.TypedError {
			return engine.TypedError{Problem: p, Piece: piece, Readings: readings}
		}
	}
	ambiguous, unreadable, off := refusal(engine.Ambiguous), refusal(engine.Unreadable), refusal(engine.OutOfRange)
	for level, cases := range map[string]map[string]engine.TypedError{
		"hard": {
			"":                       {Problem: engine.NothingTyped},
			"\u200b . ":              {Problem: engine.NothingTyped},
			"flag":                   {Problem: engine.NothingTyped},
			"a1 ν4":                  ambiguous("ν4", "N4", "V4"),
			"η 4":                    ambiguous("η", "H", "N"),
			"СЗ":                     ambiguous("СЗ", "CZ", "C3"),
			"4c5":                    ambiguous("4c5", "C4", "C5"),
			"c1O":                    ambiguous("c1O", "C1", "C10"),
			"CI2":                    ambiguous("CI2", "CI2", "C12"),
			"cl0":                    ambiguous("cl0", "CL0", "C10"),
			"c 1o":                   ambiguous("c 1o"),
			"4c5d6":                  ambiguous("4c5d6"),
			"C4!":                    ambiguous("C4!"),
			"C4! D5":                 ambiguous("C4!"),
			"C4🚩D5":                  ambiguous("C4🚩D5"),
			"🚩 C4 D5":                ambiguous("🚩 C4"),
			"flag dig C4":            ambiguous("flag"),
			"c4e":                    ambiguous("c4e", "C4", "E4"),
			"C4 D5 🚩":                ambiguous("🚩"),
			"flag C4 dig":            ambiguous("flag"),
			"D4 flag, E5":            ambiguous("D4 flag, E5", "flag D4", "flag E5"),
			"d4-6 f":                 ambiguous("d4-6 f", "d4-f6", "f d4-6"),
			"d4 a 6":                 ambiguous("d4 a 6", "d4-6", "d4 a6"),
			"C4... C8":               ambiguous("C4... C8"),
			"c4 to":                  unreadable("c4 to"),
			"to c4":                  unreadable("to"),
			"c4 y":                   unreadable("y"),
			"C4-13":                  off("C4-13"),
			"C4 E":                   unreadable("E"),
			"C1 2":                   unreadable("2"),
			"A B4":                   unreadable("A"),
			"4 c5 d":                 unreadable("4"),
			"c\n4":                   unreadable("c"),
			"flags4":                 unreadable("flags4"),
			"Ж4":                     unreadable("Ж4"),
			"здравей":                unreadable("здравей"),
			"C4-":                    unreadable("C4-"),
			"C4-C6-C8":               unreadable("C4-C6-C8"),
			"C4\n- C8":               unreadable("-"),
			"C4-!C8":                 unreadable("C4-!C8"),
			"C4?":                    unreadable("C4?"),
			"!":                      unreadable("!"),
			"a1 @everyone":           unreadable("@everyone"),
			"a1 Ｕ１ b2":               off("Ｕ１"),
			"A13":                    off("A13"),
			"A0":                     off("A0"),
			"a1:a 99":                off("a 99"),
			"A184467440737095516161": off("A1844674407370955161…"),
		},
		"marathon": {
			"D4 a D6":                              ambiguous("a D6", "D6", "AD6"),
			"A05":                                  ambiguous("A05", "A05", "AO5"),
			"A1:T20 B2":                            {Problem: engine.TooMany, Count: ms.MaxListed + 1},
			strings.Repeat("a1", ms.MaxListed+1):   {Problem: engine.TooMany, Count: ms.MaxListed + 1},
			strings.Repeat("с", engine.MaxTyped+1): {Problem: engine.TooLong},
		},
	} {
		for text, want := range cases {
			entries, err := ms.ParseCells(text, boardOf(t, level), false, actionWords)
			got, _ := errors.AsType[*engine.TypedError](err)
			if !cmp.Equal(&want, got) || entries != nil {
				t.Errorf("%.40q: %v, %#v", text, entries, got)
			}
		}
	}
}

func TestEveryCellReadsBack(t *testing.T) {
	l := boardOf(t, "100x100x1")
	for c := range l.Area().Cells() {
		entries, err := ms.ParseCells(strings.ToLower(c.String()), l, false, actionWords)
		if cellNamed(t, c.String()) != c || err != nil || listed(entries) != c.String() {
			t.Fatalf("%v: %v, %v", c, entries, err)
		}
	}
	if got := fmt.Sprint(ms.Cell{Column: 25}, ms.Cell{Column: 26, Row: 9}, l.Area().Last); got != "Z1 AA10 CV100" {
		t.Error(got)
	}
	for _, text := range []string{"", "C", "4", "c4", "4C", "C04", "C0", "C+4", "C4 ", "С4", "C4D5", "CW1", "A101", "AAAAAAAAAAAAAAA1"} {
		if c, ok := ms.ParseCell(text); ok {
			t.Errorf("%q read as %v", text, c)
		}
	}
}

func anyEntries(t *rapid.T, l ms.Level) []ms.Entry {
	entries := make([]ms.Entry, rapid.IntRange(1, 8).Draw(t, "entries"))
	for i := range entries {
		first, reach := anyCell(t, l), rapid.SampledFrom([]int{0, 0, 0, 1, 2})
		last := ms.Cell{
			Column: min(first.Column+reach.Draw(t, "across"), l.Columns-1),
			Row:    min(first.Row+reach.Draw(t, "down"), l.Rows-1),
		}
		entries[i] = ms.Entry{Area: ms.Area{First: first, Last: last}, Flag: rapid.Bool().Draw(t, "flag")}
	}
	return entries
}

func TestListsReadBack(t *testing.T) {
	l := boardOf(t, "100x100x1")
	rapid.Check(t, func(t *rapid.T) {
		want := anyEntries(t, l)
		text := strings.NewReplacer(
			" ", rapid.SampledFrom([]string{" ", ", ", "\n", "\u3000", "。", " \u200b"}).Draw(t, "gap"),
			":", rapid.SampledFrom([]string{":", "-", " – "}).Draw(t, "dash"),
			"A", rapid.SampledFrom([]string{"a", "Ａ", "А", "α"}).Draw(t, "a"),
			"1", rapid.SampledFrom([]string{"1", "１", "١"}).Draw(t, "one"),
		).Replace(listed(want))
		if got, err := ms.ParseCells(text, l, false, actionWords); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%q: %v, %#v", text, got, err)
		}
	})
}

func FuzzParseCells(f *testing.F) {
	for _, text := range []string{"C4", "c4d5 4c", "!C4:E6, dig f 7", "🚩 с４ー:pick:a05", "ν4 c1O", "cắm cờ: a1..b2", "旗4 c", "d4f e5-7", "from a1 to 3 and b2 unflag", "chord d4 y e5"} {
		f.Add(text, uint8(75), uint8(35), false)
	}
	f.Fuzz(func(t *testing.T, text string, columns, rows uint8, flag bool) {
		if c, ok := ms.ParseCell(text); ok && c.String() != text {
			t.Fatalf("read as %v", c)
		}
		l := boardOf(t, fmt.Sprintf("%dx%dx1", 5+columns%96, 5+rows%96))
		entries, err := ms.ParseCells(text, l, flag, actionWords)
		if err != nil {
			e, ok := errors.AsType[*engine.TypedError](err)
			quotes := ok && slices.Contains([]engine.Problem{engine.Unreadable, engine.Ambiguous, engine.OutOfRange}, e.Problem)
			if !ok || quotes != (e.Piece != "") || !utf8.ValidString(e.Piece) || utf8.RuneCountInString(e.Piece) > 21 {
				t.Fatalf("%#v", err)
			}
			return
		}
		for _, e := range entries {
			if again, err := ms.ParseCells(e.String(), l, false, actionWords); err != nil || !slices.Equal(again, []ms.Entry{e}) {
				t.Fatalf("%v read back as %v, %v", e, again, err)
			}
		}
		moves, err := ms.Plan(ms.New(l).View(), entries)
		digs := slices.ContainsFunc(entries, func(e ms.Entry) bool { return !e.Flag && e.Only == "" })
		if len(moves) > ms.MaxListed || err == nil && moves[0].Action != ms.Open || !digs && err == nil {
			t.Fatalf("%v: %d moves, %v", entries, len(moves), err)
		}
	})
}
