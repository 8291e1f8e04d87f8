// Package process runs a bot as its own process against the stand-in, and watches
// it from outside. The load benchmark and the fault tests share it.
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"

	"pegmine/internal/standin"
)

// BotPackage is the program that operators run.
const BotPackage = "pegmine/cmd/bot"

// Build compiles a package of this module into a folder, and returns the binary's path.
func Build(ctx context.Context, pkg, folder string, flags ...string) (string, error) {
	binary := filepath.Join(folder, filepath.Base(pkg))
	args := append(append([]string{"build", "-buildvcs=false", "-o", binary}, flags...), pkg)
	if out, err := exec.CommandContext(ctx, "go", args...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("build %s, which has to be done inside the checkout: %w\n%s", pkg, err, out)
	}
	return binary, nil
}

// Process is a running bot.
type Process struct {
	cmd    *exec.Cmd
	log    Output
	exited chan struct{}
	err    error
}

// Start runs a binary against a stand-in until ctx ends. It sees only the given
// variables, so that no real token, database or proxy can reach it.
func Start(ctx context.Context, binary string, discord *standin.Server, env ...string) (*Process, error) {
	cmd := exec.CommandContext(ctx, binary)
	cmd.Dir = filepath.Dir(binary)
	cmd.Env = append([]string{"DISCORD_TOKEN=" + discord.Token(), "PEGMINE_DISCORD_API_URL=" + discord.URL()}, env...)
	return Watch(cmd)
}

// Watch starts a bot's command, and takes its standard error.
func Watch(cmd *exec.Cmd) (*Process, error) {
	p := &Process{cmd: cmd, exited: make(chan struct{})}
	cmd.Stderr = &p.log
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		p.err = p.cmd.Wait()
		close(p.exited)
	}()
	return p, nil
}

// PID is the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Log is what the process has written to standard error.
func (p *Process) Log() string { return p.log.String() }

var (
	readyLine    = regexp.MustCompile(`msg=ready\b`)
	tilesLine    = regexp.MustCompile(`msg="tiles are ready" codebreaker=true minesweeper=true`)
	endpointLine = regexp.MustCompile(`for=interactions address=(\S+)\n`)
)

// Ready waits until the bot says that it takes interactions, and returns the
// URL of its HTTP endpoint, if it has one.
func (p *Process) Ready(ctx context.Context) (endpoint string, err error) {
	if err := p.awaitLine(ctx, readyLine); err != nil {
		return "", err
	}
	if match := endpointLine.FindStringSubmatch(p.Log()); match != nil {
		endpoint = "http://" + match[1]
	}
	return endpoint, nil
}

// AwaitTiles waits until the bot draws both games in tiles.
func (p *Process) AwaitTiles(ctx context.Context) error { return p.awaitLine(ctx, tilesLine) }

func (p *Process) awaitLine(ctx context.Context, line *regexp.Regexp) error {
	for !line.MatchString(p.Log()) {
		select {
		case <-time.After(5 * time.Millisecond):
		case <-p.exited:
			return errors.Join(fmt.Errorf("the bot ended before it logged %s:\n%s", line, p.Log()), p.err)
		case <-ctx.Done():
			return fmt.Errorf("the bot has not logged %s: %w\n%s", line, ctx.Err(), p.Log())
		}
	}
	return nil
}

// Kill sends SIGKILL and waits. It fails if the process had ended by itself.
func (p *Process) Kill() error { return p.end(os.Kill) }

// Stop sends SIGTERM and waits. It fails unless the process then ends well.
func (p *Process) Stop() error { return p.endWell(syscall.SIGTERM) }

// Interrupt is Stop by Ctrl-C.
func (p *Process) Interrupt() error { return p.endWell(os.Interrupt) }

func (p *Process) endWell(signal os.Signal) error {
	err := p.end(signal)
	return errors.Join(err, p.err)
}

// stopWithin is many times what an orderly stop takes.
const stopWithin = 2 * time.Minute

func (p *Process) end(signal os.Signal) error {
	err := p.cmd.Process.Signal(signal)
	select {
	case <-p.exited:
		return err
	case <-time.After(stopWithin):
		_ = p.cmd.Process.Kill() // it may have ended just now
		<-p.exited
		return fmt.Errorf("the bot did not stop:\n%s", p.Log())
	}
}

// maxLog bounds the log of a bot that fails on every press.
const maxLog = 4 << 20

// Output is a program's output, which can be read while it is written.
type Output struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *Output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.text.Write(p[:min(len(p), maxLog-o.text.Len())])
	return len(p), nil
}

func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}
