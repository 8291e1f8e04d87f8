package standin_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// A judge that shared code with the bot, or the bot's Discord library, would share its mistakes.
func TestImportsNoneOfTheBotsCode(t *testing.T) {
	paths := strings.Fields(string(must(exec.CommandContext(t.Context(), "go", "list", "-deps", "./...").Output())))
	if !slices.Contains(paths, "pegmine/internal/standin") {
		t.Error("the stand-in is not among its own packages, so the module's path has changed")
	}
	for _, path := range paths {
		own := strings.HasPrefix(path+"/", "pegmine/internal/standin/")
		if !own && strings.HasPrefix(path, "pegmine/") || strings.Contains(path, "/discordgo") {
			t.Errorf("the stand-in depends on %s", path)
		}
	}
}
