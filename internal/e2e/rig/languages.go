package rig

import (
	"os"
	"slices"
	"testing"

	"pegmine/locales"
)

// Languages are those for a test that repeats itself in each: English, the wordiest
// and the widest scripts, or every one if PEGMINE_TEST_LANGUAGES is "all".
func Languages(tb testing.TB) []locales.Language {
	tb.Helper()
	if os.Getenv("PEGMINE_TEST_LANGUAGES") == "all" {
		return locales.Languages()
	}
	tb.Log("skipping most languages: set PEGMINE_TEST_LANGUAGES=all for every one")
	return slices.DeleteFunc(locales.Languages(), func(l locales.Language) bool {
		return !slices.Contains([]string{locales.English, "de", "el", "ja", "th"}, l.Tag)
	})
}
