package locales

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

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
	"game.", "level.", "mode.", "class.", "by.", "period.", "cmd.", "option.", "about.", "award.",
	"settings.pegs.", "settings.clues.", "settings.board.", "match.how.",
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
