package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	botprocess "pegmine/internal/e2e/process"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/standintest"
)

// asProgram makes the test binary be the program, so that tests meet real exit
// statuses, signals and file locks.
const asProgram = "PEGMINE_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// operator runs the program in a folder of its own, against a stand-in.
type operator struct {
	t       *testing.T
	ctx     context.Context
	discord *standin.Server
	folder  string
	env     []string
}

func newOperator(t *testing.T) operator {
	t.Parallel()
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(cancel)
	s := standintest.Start(t, standin.Options{})
	return operator{t: t, ctx: ctx, discord: s, folder: t.TempDir(), env: []string{
		asProgram + "=1", "GORACE=atexit_sleep_ms=0", "GOCOVERDIR=" + os.Getenv("GOCOVERDIR"),
		"PEGMINE_DISCORD_API_URL=" + s.URL(), "DISCORD_TOKEN=" + s.Token(), "PEGMINE_LIMITS_CLICKS_PER_SECOND=0",
	}}
}

// with returns the same operator with more variables set.
func (o operator) with(env ...string) operator {
	o.env = slices.Concat(o.env, env)
	return o
}

func (o operator) write(name, content string) {
	o.t.Helper()
	if err := os.WriteFile(filepath.Join(o.folder, name), []byte(content), 0o600); err != nil {
		o.t.Fatal(err)
	}
}

// files returns what is in the folder, by name.
func (o operator) files() map[string]string {
	o.t.Helper()
	entries, err := os.ReadDir(o.folder)
	if err != nil {
		o.t.Fatal(err)
	}
	files := map[string]string{}
	for _, e := range entries {
		data, err := os.ReadFile(filepath.Join(o.folder, e.Name()))
		if err != nil {
			o.t.Fatal(err)
		}
		files[e.Name()] = string(data)
	}
	return files
}

type process struct {
	operator
	cmd            *exec.Cmd
	stdout, stderr botprocess.Output
	exited         chan struct{}
}

// spawn starts the program. At the end of the test it must not have printed a secret.
func (o operator) spawn(args ...string) *process {
	o.t.Helper()
	self, err := os.Executable()
	if err != nil {
		o.t.Fatal(err)
	}
	p := &process{operator: o, cmd: exec.CommandContext(o.ctx, self, args...), exited: make(chan struct{})}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = o.folder, o.env, &p.stdout, &p.stderr
	if err := p.cmd.Start(); err != nil {
		o.t.Fatal(err)
	}
	go func() {
		defer close(p.exited)
		_ = p.cmd.Wait() // the status is read from cmd
	}()
	o.t.Cleanup(func() {
		_ = p.cmd.Process.Kill() // it has usually ended
		<-p.exited
		if all := p.stdout.String() + p.stderr.String(); strings.Contains(all, o.discord.Token()) || strings.Contains(all, "s3cr3t") {
			o.t.Errorf("pegmine %q printed a secret:\n%s", args, all)
		}
	})
	return p
}

func (p *process) wantExit(status int) {
	p.t.Helper()
	<-p.exited
	if got := p.cmd.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("pegmine %q exited with %d, want %d:\n%s%s", p.cmd.Args[1:], got, status, &p.stdout, &p.stderr)
	}
}

// logged waits for the log to match a pattern, and returns the last group.
func (p *process) logged(pattern string) string {
	p.t.Helper()
	re := regexp.MustCompile(pattern)
	for gone := false; ; {
		if m := re.FindStringSubmatch(p.stderr.String()); m != nil {
			return m[len(m)-1]
		}
		if gone {
			p.t.Fatalf("the program ended without logging %s:\n%s", pattern, &p.stderr)
		}
		select {
		case <-p.exited:
			gone = true
		case <-time.After(5 * time.Millisecond):
		}
	}
}

func (p *process) terminate() {
	p.t.Helper()
	if err := p.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		p.t.Fatal(err)
	}
}

func (p *process) stop() {
	p.t.Helper()
	p.terminate()
	p.wantExit(0)
}

// start runs the bot until it is ready.
func (o operator) start(args ...string) *process {
	o.t.Helper()
	p := o.spawn(args...)
	p.logged(`msg=ready|"msg":"ready"`)
	return p
}

// succeeds runs a command and returns what it printed.
func (o operator) succeeds(args ...string) string {
	o.t.Helper()
	p := o.spawn(args...)
	p.wantExit(0)
	return p.stdout.String()
}

// routine matches the records of what went well, such as creating the database.
var routine = regexp.MustCompile(`(?m)^time=\S+ level=INFO .*\n`)

// fails runs a command, and returns the one line that it must have complained in.
func (o operator) fails(status int, args ...string) string {
	o.t.Helper()
	p := o.spawn(args...)
	p.wantExit(status)
	line := routine.ReplaceAllString(p.stderr.String(), "")
	if !strings.HasPrefix(line, "pegmine: ") || strings.Count(line, "\n") != 1 {
		o.t.Errorf("pegmine %q complained with %q, want one line", args, line)
	}
	return line
}

func (o operator) wantIn(text string, parts ...string) {
	o.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			o.t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

const (
	playerID   = 1300000000000000001
	playerName = "annunziata"
)

func (o operator) player() *standin.Client {
	return o.discord.Client(standin.User{ID: playerID, Username: playerName}, standin.Place{})
}

// play uses a command and returns the answer.
func (o operator) play(command string, args standin.Args) chat.Message {
	o.t.Helper()
	reply, err := o.player().Do(o.ctx, standin.Run(command, args))
	if err != nil {
		o.t.Fatalf("/%s: %v", command, err)
	}
	return reply.Last()
}

// board returns the pegs and clues of the player's game of Code Breaker. It starts one if there is none.
func (o operator) board() string {
	o.t.Helper()
	return fmt.Sprint(player.ReadPegboard(o.play("codebreaker", nil)).Turns)
}

// guess plays a row that cannot end the game, and returns the board.
func (o operator) guess(row string) string {
	o.t.Helper()
	before := o.board()
	o.play("guess", standin.Args{"pegs": row})
	after := o.board()
	if after == before {
		o.t.Fatalf("%s did not change the board %s", row, before)
	}
	return after
}

func (o operator) wantBoard(want string) {
	o.t.Helper()
	if got := o.board(); got != want {
		o.t.Errorf("the board is %s, want %s", got, want)
	}
}
