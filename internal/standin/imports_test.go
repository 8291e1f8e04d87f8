package standin_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// A judge that shared code with the bot, or the bot's Discord library, would share its mistakes.
func TestImportsNoneOfTheBotsCode(t *testing.T) {
	own := 0
	ok(t, filepath.WalkDir(".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return err
		}
		for _, spec := range must(parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)).Imports {
			switch path := must(strconv.Unquote(spec.Path.Value)) + "/"; {
			case strings.HasPrefix(path, "pegmine/internal/standin/"):
				own++
			case strings.HasPrefix(path, "pegmine/"), strings.Contains(path, "/discordgo/"):
				t.Errorf("%s imports %s", file, spec.Path.Value)
			}
		}
		return nil
	}))
	if own == 0 {
		t.Error("found no imports among the stand-in's packages, so the module's path has changed")
	}
}
