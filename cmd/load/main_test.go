//go:build linux

package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	_ "pegmine/internal/app" // so that a change to the bot voids cached results
	"pegmine/internal/e2e/process"
	"pegmine/internal/testdb"
)

// The figures mean nothing at this size. The test keeps the command in step with the bot.
func TestEveryScenarioRuns(t *testing.T) {
	// The bots that it builds are the operator's, with no race detector.
	t.Setenv("GOFLAGS", "")
	bot, err := process.Build(t.Context(), process.BotPackage, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	testdb.Each(t, func(t *testing.T, database string) {
		args := strings.Fields("--rate 200 --length 300ms --players 20 --running 20 --presses 200 --stored 2000 --flags 400 --hoard 300 --level easy,beginner")
		want := []string{`\d+ games +[1-9]`, `(?m)^  2\d{3} games`}
		if testdb.IsPostgres(database) {
			args = append(args, "--postgres", database, "--delay", "1ms", "history", "replicas")
			want = append(want, `replicas: 3, 200/s +[1-9]`)
		} else {
			want = append(want, `floor +[1-9]`, `picture boards +[1-9]`, `  end +[1-9]`, `part 10 of 10 +20 `, `held with no failure`, `straight after`,
				`capped at 512.0 MB`, `lists of flags .* 3 shown`, `  export .* 1 shown`, `review, replay, hint .* 4 shown`, `stats, hide, show .* 3 shown`, `co-op and races .* 2 shown`,
				`suggested results .* 1 shown`, `deletion .* 1 shown`, `300 games peaked at [1-9]`,
				`tile boards: .* pictures in 0 `, `picture boards: .*target 1.0`, `codebreaker easy: .*target 0.6`, `minesweeper beginner: `,
				`100 servers had one post each`, `with 50 in the table`)
		}
		var o options
		if _, err := parser(&o).Parse(append(args, "--bot", bot, "--folder", t.TempDir())); err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if err := run(t.Context(), o, &out); err != nil {
			t.Fatalf("%v\n%s", err, &out)
		}
		for _, pattern := range want {
			if !regexp.MustCompile(pattern).MatchString(out.String()) {
				t.Errorf("no %q in:\n%s", pattern, &out)
			}
		}
		if left, _ := os.ReadDir(o.Folder); len(left) > 0 {
			t.Errorf("%v was left behind", left)
		}
		t.Log(&out)
	})
}

func TestBadOptionsNameTheirCause(t *testing.T) {
	for args, want := range map[string]string{"--delay 1ms": "needs --postgres", "--level easy,huge": `"huge"`, "--rate 0": "above 0"} {
		if _, err := parser(new(options)).Parse(strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}
