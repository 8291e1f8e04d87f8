package pegs

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/codebreaker"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// TestMain seeds the property test, each of whose checks covers every language.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "40"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

func TestRowsInThePlayersLanguage(t *testing.T) {
	medium := level(t, 4, 6)
	for _, c := range []struct{ language, text, want string }{
		{"en", "RYBO", "1 2 3 4"},
		{"en", "rgby", "1 6 3 2"},
		{"en", "BR_O", "3 1 _ 4"},
		{"en", "orgy", "4 1 6 2"},
		{"en", "red and yellow and blue then orange", "1 2 3 4"},
		{"it", "RGBA", "1 2 3 4"},
		{"it", "RGBY", "1 6 3 2"},
		{"ru", "кжсо", "1 2 3 4"},
		{"es", "rojo, celeste, verde y naranja", "1 3 6 4"},
		{"es", "1, 2, 3 y 4", "1 2 3 4"},
		{"es", "r y b o", "1 2 3 4"},
		{"es", "1 y 3 4", "1 2 3 4"},
		{"es", "rojo, azul y verde", ""},
		{"es", "r y b o g", ""},
		{"de", "rotgelb", ""},
		{"de", "RGBL", ""},
		{"uk", "блакитна голуба жовтогарячий і бузкова", "3 3 4 5"},
		{"ja", "みどりいろとむらさきいろと水色と赤", "6 5 3 1"},
		{"ko", "빨강과 노랑과 파랑 그리고 주황", "1 2 3 4"},
	} {
		row, err := parse(render.Style{Catalogue: locales.For(c.language)}, medium, c.text)
		if row.String() != c.want {
			t.Errorf("%s %q: %v, %v", c.language, c.text, row, err)
		}
	}
}

func TestARefusalNamesBothReadings(t *testing.T) {
	w := ui.Words{Style: render.Style{Catalogue: locales.For("en")}}
	for text, want := range map[string]string{"2 red 2 blue": "(`2 1 2 3`) or counts (`1 1 3 3`)", "RYBO": "brown", "BRYO": "brown"} {
		if _, err := parse(w.Style, level(t, 4, 7), text); !strings.Contains(w.Refusal(err), want) {
			t.Errorf("%q: %s", text, w.Refusal(err))
		}
	}
}

func TestEverySpellingIsItsColour(t *testing.T) {
	l := level(t, 2, 10)
	for c := range locales.All() {
		s := render.Style{Catalogue: c}
		for i, names := range s.Vocabulary().Names {
			// The English names at the end give way to the language's own.
			for n, name := range names[:len(names)-1] {
				joins := s.Spellings("word.and")
				text, peg := names[0]+" "+joins[n%len(joins)]+" "+name, codebreaker.Peg(i+1)
				if row, err := parse(s, l, text); !slices.Equal(row, codebreaker.Row{peg, peg}) {
					t.Errorf("%s %q: %v, %v", c.Tag, text, row, err)
				}
			}
		}
	}
}

func level(t rapid.TB, pegs, colours int) codebreaker.Level {
	t.Helper()
	l, err := codebreaker.Custom(pegs, colours, 10, pegs)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestASuggestionsNameReadsBackAsItsValue(t *testing.T) {
	catalogues := slices.Collect(locales.All())
	rapid.Check(t, func(t *rapid.T) {
		l := level(t, rapid.IntRange(2, 7).Draw(t, "pegs"), rapid.IntRange(2, 10).Draw(t, "colours"))
		// Some rows are short or long, and some have a colour that the level lacks.
		size := l.Pegs + rapid.SampledFrom([]int{0, 0, 0, -1, -l.Pegs / 2, 1}).Draw(t, "spare")
		var row codebreaker.Row
		for _, peg := range rapid.SliceOfN(rapid.IntRange(0, max(l.Colours, 3)), size, size).Draw(t, "row") {
			row = append(row, codebreaker.Peg(peg))
		}
		for _, c := range catalogues {
			for _, pegs := range []render.PegStyle{"", render.PegMarks, render.PegDigits} {
				s := render.Style{Catalogue: c, Pegs: pegs}
				name, err := typing{}.Preview(s, store.Board{Level: l.ID}, puzzle.Texts{guessCommand: row.String()})
				if err != nil {
					name = "⚠️ " + strings.ReplaceAll(ui.Words{Style: s}.Refusal(err), "`", "")
				}
				want, _ := parse(s, l, row.String())
				if got, _ := parse(s, l, ui.Offer(name, "").Name); !slices.Equal(got, want) {
					t.Fatalf("%s %q reads as %v, want %v", c.Tag, name, got, want)
				}
			}
		}
	})
}
