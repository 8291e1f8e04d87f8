package mines

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/minesweeper"
	"pegmine/internal/games/rules"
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

func TestEveryWordOfEveryLanguageIsRead(t *testing.T) {
	l := rules.FieldLevel(store.Board{Level: "hard"})
	for c := range locales.All() {
		for _, use := range []struct {
			key          locales.Key
			format, want string
		}{
			{"word.dig", "flag E5 %s D4", "[!E5 D4]"},
			{"word.flag", "%s D4", "[!D4]"},
			{"word.flag", "D4 %s", "[!D4]"},
			{"word.unflag", "%s D4", "[unflag D4]"},
			{"word.unflag", "D4 %s", "[unflag D4]"},
			{"word.chord", "%s D4", "[chord D4]"},
			{"word.and", "D4 %s D6", "[D4 D6]"},
			{"word.to", "D4 %s D6", "[D4:D6]"},
			{"word.filler", "flag %s D4", "[!D4]"},
		} {
			for _, word := range c.Spellings(use.key) {
				text := fmt.Sprintf(use.format, word)
				if got, err := parse(render.Style{Catalogue: c}, l, puzzle.Texts{digCommand: text}); fmt.Sprint(got) != use.want {
					t.Errorf("%s %q: %v, %v", c.Tag, text, got, err)
				}
			}
		}
	}
}

func TestASuggestionsNameReadsBackAsItsValue(t *testing.T) {
	catalogues := slices.Collect(locales.All())
	rapid.Check(t, func(t *rapid.T) {
		b := store.Board{Level: rapid.SampledFrom([]string{"beginner", "marathon"}).Draw(t, "level")}
		l, command := rules.FieldLevel(b), rapid.SampledFrom([]string{digCommand, flagCommand}).Draw(t, "command")
		var value string
		for range rapid.SampledFrom([]int{1, 2, 4, 30}).Draw(t, "entries") {
			cell := minesweeper.Cell{Column: rapid.IntRange(0, l.Columns-1).Draw(t, "column"), Row: rapid.IntRange(0, 8).Draw(t, "row")}
			entry := fmt.Sprintf(rapid.SampledFrom([]string{"%v ", "!%v ", "%v-9 ", "%vf ", "unflag %v ", "chord %v-1 ", "reveal %v "}).Draw(t, "form"), cell)
			if len(value+entry) < ui.ChoiceLength {
				value += entry
			}
		}
		value += rapid.SampledFrom([]string{"", "", "", "", "?"}).Draw(t, "slip")
		for _, c := range catalogues {
			s := render.Style{Catalogue: c}
			name, err := typing{}.Preview(s, b, puzzle.Texts{command: value})
			if err != nil {
				name = "⚠️ " + strings.ReplaceAll(ui.Words{Style: s}.Refusal(err), "`", "")
			}
			want, _ := parse(s, l, puzzle.Texts{command: value})
			if got, _ := parse(s, l, puzzle.Texts{command: ui.Offer(name, value).Name}); !slices.Equal(got, want) {
				t.Fatalf("%s %q reads as %v, want %v", c.Tag, name, got, want)
			}
		}
	})
}
