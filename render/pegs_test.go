package render_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pegmine/engine/codebreaker"
	"pegmine/locales"
	"pegmine/render"
)

func TestEveryLanguageCanTypeItsColours(t *testing.T) {
	level := slices.MaxFunc(codebreaker.Levels(), func(a, b codebreaker.Level) int { return a.Colours - b.Colours })
	for _, language := range locales.Languages() {
		t.Run(language.Tag, func(t *testing.T) {
			s := render.Style{Catalogue: locales.For(language.Tag)}
			v := s.Vocabulary()
			if len(v.Marks) != level.Colours {
				t.Fatalf("the marks are %q", v.Marks)
			}
			for i, mark := range v.Marks {
				if utf8.RuneCountInString(mark) > 4 {
					t.Errorf("the mark %s is too wide for a board", mark)
				}
				want := slices.Repeat(codebreaker.Row{codebreaker.Peg(i + 1)}, level.Pegs)
				names := strings.Split(strings.TrimSuffix(strings.Join(v.Names[i], ", "), english(i)), ", ")
				for _, word := range append(names[:len(names)-1], mark) {
					for _, spelling := range []string{word, strings.ToUpper(word), locales.Fold(word)} {
						for _, separator := range []string{" ", ", "} {
							text := strings.Join(slices.Repeat([]string{spelling}, level.Pegs), separator)
							if got, err := codebreaker.ParseRow(text, level, v); err != nil || !slices.Equal(got, want) {
								t.Errorf("%q reads as %v (%v), want %v", text, got, err, want)
							}
						}
					}
				}
			}
		})
	}
}

// english is the English spellings that end every language's list for a colour.
func english(colour int) string {
	names := render.Style{Catalogue: locales.For(locales.English)}.Vocabulary().Names[colour]
	return strings.Join(names[:len(names)/2], ", ")
}
