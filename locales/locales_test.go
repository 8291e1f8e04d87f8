package locales

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// forms is a message by plural form. One without plurals has only the form "".
type forms map[string]string

func (f *forms) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*f = forms{"": text}
		return nil
	}
	return json.Unmarshal(data, (*map[string]string)(f))
}

func read(t *testing.T, tag string) map[Key]forms {
	t.Helper()
	messages := map[Key]forms{}
	if tag == american {
		messages = read(t, English)
	}
	data, err := files.ReadFile(tag + ".json")
	if err == nil {
		err = json.Unmarshal(data, &messages)
	}
	if err != nil {
		t.Fatal(err)
	}
	return messages
}

func eachLanguage(t *testing.T, test func(t *testing.T, c *Catalogue)) {
	t.Helper()
	for _, l := range languages {
		t.Run(l.Tag, func(t *testing.T) { test(t, For(l.Tag)) })
	}
}

// pluralForms asks go-i18n which forms a language's whole numbers take.
func pluralForms(t *testing.T, tag string) []string {
	t.Helper()
	localizer := i18n.NewLocalizer(i18n.NewBundle(language.Make(tag)), tag)
	probe := &i18n.Message{ID: "probe", Zero: "zero", One: "one", Two: "two", Few: "few", Many: "many", Other: "other"}
	found := map[string]bool{"other": true}
	for n := range 201 {
		for _, count := range []int{n, n * 1_000_000} {
			form, err := localizer.Localize(&i18n.LocalizeConfig{DefaultMessage: probe, PluralCount: count})
			if err != nil {
				t.Fatal(err)
			}
			found[form] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// fixed matches what a translation must keep: variables, and examples in inline code.
var fixed = regexp.MustCompile("{{.*?}}|`.*?`")

func fixedParts(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(fixed.FindAllString(text, -1))))
}

func TestEveryMessageHasItsFormsAndVariables(t *testing.T) {
	english := read(t, English)
	eachLanguage(t, func(t *testing.T, c *Catalogue) {
		messages, plurals := read(t, c.Tag), pluralForms(t, c.Tag)
		for key := range messages {
			if english[key] == nil {
				t.Errorf("%s is not in the English catalogue", key)
			}
		}
		for key, source := range english {
			want, model := []string{""}, source[""]
			if model == "" {
				want, model = plurals, source["other"]
			}
			if got := slices.Sorted(maps.Keys(messages[key])); !slices.Equal(got, want) {
				t.Errorf("%s has the forms %q, want %q", key, got, want)
			}
			for _, text := range messages[key] {
				if got, want := fixedParts(text), fixedParts(model); !slices.Equal(got, want) {
					t.Errorf("%s has %s, want %s", key, got, want)
				}
				if text == "" || text != strings.TrimSpace(text) || !norm.NFC.IsNormalString(text) || strings.Count(text, "**")%2 != 0 {
					t.Errorf("%s is empty, padded, not in NFC or has unclosed bold: %q", key, text)
				}
			}
		}
	})
}

func TestEveryMessageRenders(t *testing.T) {
	variable := regexp.MustCompile(`{{\.(\w+)}}`)
	eachLanguage(t, func(t *testing.T, c *Catalogue) {
		for key, message := range read(t, c.Tag) {
			vars := Vars{}
			for _, m := range variable.FindAllStringSubmatch(message[""]+message["other"], -1) {
				vars[m[1]] = "7"
			}
			var want []string
			for _, text := range message {
				want = append(want, variable.ReplaceAllString(text, "7"))
			}
			if message[""] != "" {
				if got := c.Fill(key, vars); got != want[0] {
					t.Errorf("%s is %q, want %q", key, got, want[0])
				}
				continue
			}
			for _, n := range []int{0, 1, 2, 5, 12, 22, 1_000_000} {
				if got := c.Count(key, n, vars); !slices.Contains(want, got) {
					t.Errorf("%s for %d is %q, want one of %q", key, n, got, want)
				}
			}
		}
	})
}

// limits are the most characters for keys that match. Most are Discord's. Confirm
// shares a row with three icons, which has to fit a phone.
var limits = map[string]int{
	`^cmd\..*\.name$|^option\.`:                                 32,
	`^cmd\..*\.about$|^about\.|^settings\.(pegs|clues|board)\.`: 100,
	`^form\.(row|code|dig|flag)$|^game\.`:                       45,
	`^form\.row\.example$|^copy\.pick$|^stats\.pick$`:           80,
	`^button\.[^.]+$`:                                           34,
	`^button\.confirm$`:                                         12,
}

func TestShortTextsFit(t *testing.T) {
	eachLanguage(t, func(t *testing.T, c *Catalogue) {
		for pattern, limit := range limits {
			keys := regexp.MustCompile(pattern)
			for key, message := range read(t, c.Tag) {
				if keys.MatchString(string(key)) && utf8.RuneCountInString(message[""]) > limit {
					t.Errorf("%s is longer than %d characters: %s", key, limit, message[""])
				}
			}
		}
	})
}

func TestNamesAreLegalAndDistinct(t *testing.T) {
	legal := regexp.MustCompile(`^[-_\p{L}\p{N}\p{Devanagari}\p{Thai}]+$`)
	group := regexp.MustCompile(`^(option)\.[^.]+$|^(cmd(?:\.[^.]+)?)\.[^.]+\.name$`)
	english := read(t, English)
	eachLanguage(t, func(t *testing.T, c *Catalogue) {
		// Discord also refuses a name that is a sibling's English one.
		owners := map[string]Key{}
		for key, source := range english {
			m := group.FindStringSubmatch(string(key))
			if m == nil {
				continue
			}
			if name := c.Text(key); !legal.MatchString(name) || name != strings.ToLower(name) {
				t.Errorf("%s is not a legal name: %q", key, name)
			}
			for _, name := range []string{c.Text(key), source[""]} {
				scoped := m[1] + m[2] + " " + name
				if other := owners[scoped]; other != "" && other != key {
					t.Errorf("%s and %s are both called %s", key, other, name)
				}
				owners[scoped] = key
			}
		}
	})
}

func TestRowsTakeTheRightPlural(t *testing.T) {
	for tag, want := range map[string][]string{
		"pl": {"1 rząd", "2 rzędy", "5 rzędów", "12 rzędów", "22 rzędy"},
		"uk": {"1 рядок", "2 рядки", "5 рядків", "12 рядків", "22 рядки"},
	} {
		for i, n := range []int{1, 2, 5, 12, 22} {
			if got := For(tag).Count("count.rows", n, nil); got != want[i] {
				t.Errorf("%s has %q, want %q", tag, got, want[i])
			}
		}
	}
}

func TestAnUnknownLocaleGetsEnglish(t *testing.T) {
	for _, locale := range []string{"", "ar", "be", "nonsense"} {
		if got := For(locale).Tag; got != English {
			t.Errorf("%q gets %s", locale, got)
		}
	}
}

func TestNumbersFollowTheLanguage(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{For("en-GB").Number(1234567), "1,234,567"},
		{For("de").Number(1234567), "1.234.567"},
		{For("hi").Number(1234567), "12,34,567"},
		{For("no").Decimal(1.5, 2), "1,50"},
		{For("tr").Percent(0.25), "%25"},
		{For("en-GB").Percent(0.001), "1%"},
		{For("en-GB").Percent(0.999), "99%"},
		{For("en-GB").Percent(1), "100%"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

// literals are the strings in the code that uses the catalogues.
func literals(t *testing.T) map[string]bool {
	t.Helper()
	found, root, quoted := map[string]bool{}, os.DirFS(".."), regexp.MustCompile(`"([a-z0-9.-]+)"`)
	for _, folder := range []string{"bot", "render", "engine", "store"} {
		err := fs.WalkDir(root, folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := fs.ReadFile(root, path)
			for _, m := range quoted.FindAllSubmatch(source, -1) {
				found[string(m[1])] = true
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return found
}

// Keys that the code builds from a prefix and a value are met by the end-to-end tests.
var built = []string{
	"problem.", "counted.",
	"game.", "level.", "mode.", "class.", "by.", "period.", "cmd.", "option.", "about.", "award.",
	"settings.pegs.", "settings.clues.", "settings.board.", "match.how.", "match.wins.",
}

func TestTheCodeAndTheCatalogueAgree(t *testing.T) {
	used, english, groups := literals(t), read(t, English), map[string]bool{}
	for key := range english {
		group, _, _ := strings.Cut(string(key), ".")
		groups[group] = true
		if !used[strings.TrimSuffix(string(key), ".about")] && !slices.ContainsFunc(built, func(prefix string) bool { return strings.HasPrefix(string(key), prefix) }) {
			t.Errorf("nothing uses %s", key)
		}
	}
	for text := range used {
		group, rest, _ := strings.Cut(text, ".")
		isFile := slices.Contains([]string{"png", "gif", "json"}, rest)
		isPrefix := slices.Contains(built, text) || slices.Contains(built, text+".")
		if groups[group] && rest != "" && !isFile && !isPrefix && english[Key(text)] == nil {
			t.Errorf("the catalogue lacks %s", text)
		}
	}
}

func TestEveryLocaleOfDiscordHasALanguage(t *testing.T) {
	var all []string
	for _, l := range Languages() {
		all = append(all, l.Locales...)
	}
	if len(all) != 32 {
		t.Errorf("%d locales, and Discord has 32", len(all))
	}
}
