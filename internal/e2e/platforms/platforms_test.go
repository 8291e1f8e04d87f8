//go:build linux

// Package platforms runs the programs that packaging/release.sh built, each
// through a game, a crash, a backup and a restore.
package platforms

import (
	"context"
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/internal/e2e/process"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/standintest"
)

const (
	releaseVariable = "PEGMINE_TEST_RELEASE"
	// patience allows for an emulator on a busy machine.
	patience = 3 * time.Minute
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// released finds the one file of the release that matches.
func released(t *testing.T, pattern string) string {
	t.Helper()
	folder := os.Getenv(releaseVariable)
	if folder == "" {
		t.Skipf("skipping the released programs: run packaging/release.sh, and set %s to the full path of dist", releaseVariable)
	}
	files, err := filepath.Glob(filepath.Join(folder, pattern))
	must(t, err)
	if len(files) == 0 {
		t.Skipf("skipping a released program: %s has no %s", releaseVariable, pattern)
	}
	if len(files) > 1 {
		t.Fatalf("keep one release in %s: %v", folder, files)
	}
	return files[0]
}

func tool(t *testing.T, name, debianPackage string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("skipping a released program: %s is missing (Debian's %s)", name, debianPackage)
	}
	return path
}

func TestLinux(t *testing.T) {
	for arch, emulator := range map[string]string{"amd64": "qemu-x86_64", "arm64": "qemu-aarch64"} {
		t.Run(arch, func(t *testing.T) {
			deb, root := released(t, "pegmine_*_"+arch+".deb"), t.TempDir()
			must(t, exec.CommandContext(t.Context(), tool(t, "dpkg-deb", "dpkg"), "--extract", deb, root).Run())
			m := machine{t: t, command: []string{filepath.Join(root, "usr/bin/pegmine")}}
			binary, err := elf.Open(m.command[0])
			must(t, err)
			defer binary.Close()
			if slices.ContainsFunc(binary.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
				t.Error("the program needs the system's C library")
			}
			if arch != runtime.GOARCH {
				m.command = slices.Insert(m.command, 0, tool(t, emulator, "qemu-user"))
			}
			m.firstDay("linux/" + arch)
		})
	}
}

func TestWindows(t *testing.T) {
	exe, prefix := released(t, "pegmine-*-windows-amd64.exe"), t.TempDir()
	m := machine{t: t, command: []string{tool(t, "wine", "wine and wine64"), exe}}
	// Without the override, Wine offers to download .NET and a browser.
	m.env = []string{"WINEPREFIX=" + prefix, "HOME=" + prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=", "LANG=C.UTF-8", "PATH=" + os.Getenv("PATH")}
	server := func(flag string) {
		cmd := exec.CommandContext(context.Background(), tool(t, "wineserver", "wine"), flag)
		cmd.Env = m.env
		must(t, cmd.Run())
	}
	// Started apart, Wine's own processes do not hold on to the bot's output.
	server("--persistent")
	defer server("--kill")
	boot := exec.CommandContext(t.Context(), m.command[0], "wineboot", "--init")
	boot.Env = m.env
	must(t, boot.Run())
	supplyRandom(t, filepath.Join(prefix, "drive_c/windows/system32/bcryptprimitives.dll"))
	m.firstDay("windows/amd64")
}

// supplyRandom adds a library of Windows 10 that every Go program needs, and Debian 12's Wine lacks.
func supplyRandom(t *testing.T, dll string) {
	t.Helper()
	if _, err := os.Stat(dll); err == nil {
		return
	}
	cmd := exec.CommandContext(t.Context(), tool(t, "x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32"), "-shared", "-o", dll, "-xc", "-")
	cmd.Stdin = strings.NewReader(`#include <windows.h>
		#include <ntsecapi.h>
		__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }`)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

// machine runs one released program in a folder of its own, with no variables but env.
type machine struct {
	t            *testing.T
	command, env []string
	folder       string
}

func (m *machine) program(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(m.t.Context(), patience)
	m.t.Cleanup(cancel)
	m.t.Log(time.Now().Format(time.TimeOnly), "pegmine", args)
	cmd := exec.CommandContext(ctx, m.command[0], slices.Concat(m.command[1:], args)...)
	cmd.Dir, cmd.Env = m.folder, append([]string{}, m.env...)
	return cmd
}

func (m *machine) run(status int, want string, args ...string) {
	m.t.Helper()
	cmd := m.program(args...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status || !strings.Contains(string(out), want) {
		m.t.Fatalf("pegmine %v: want status %d and %q, got %v and:\n%s", args, status, want, err, out)
	}
}

func (m *machine) start() *process.Process {
	m.t.Helper()
	bot, err := process.Watch(m.program())
	must(m.t, err)
	_, err = bot.Ready(m.t.Context())
	must(m.t, err)
	return bot
}

func (m *machine) end(bot *process.Process, how func(*process.Process) error) {
	m.t.Helper()
	if err := how(bot); err != nil || strings.Contains(bot.Log(), "level=ERROR") {
		m.t.Fatalf("the bot ended with %v, and logged:\n%s", err, bot.Log())
	}
}

func (m *machine) firstDay(platform string) {
	t := m.t
	discord := standintest.Start(t, standin.Options{AnswerWindow: patience})
	m.folder = filepath.Join(t.TempDir(), "Zoë's bot #1")
	must(t, os.Mkdir(m.folder, 0o700))
	// A name in the URL makes the program look it up. The simulated player is quick, and reads Unicode.
	settings := fmt.Sprintf("DISCORD_TOKEN=%s\r\nPEGMINE_DISCORD_API_URL=%s\r\nPEGMINE_LIMITS_CLICKS_PER_SECOND=0\r\nPEGMINE_TILES=off\r\n",
		discord.Token(), strings.Replace(discord.URL(), "127.0.0.1", "localhost", 1))
	must(t, os.WriteFile(filepath.Join(m.folder, ".env"), []byte(settings), 0o600))
	m.run(0, platform, "version")

	bot := m.start()
	p := player.New(t, discord.Client(standin.User{Username: "ann"}, standin.Place{}))
	minefield := p.Run("minesweeper", "level", "beginner").Shows().Last()
	p.Run("codebreaker", "level", "hard").Shows()
	p.Run("guess", "pegs", "1 1 1 1 1").Shows("Row 2 of")
	m.run(0, "Saved and verified", "backup", "backup.db")
	m.run(1, "never overwritten", "backup", "backup.db")
	m.run(1, "is in use", "restore", "backup.db")
	p.Run("guess", "pegs", "2 2 2 2 2").Shows("Row 3 of")
	m.end(bot, (*process.Process).Kill)

	bot = m.start()
	p.Run("codebreaker").Shows("Row 3 of")
	p.Solve(player.Buttons).Ends(engine.Won)
	user := fmt.Sprint(p.User().ID)
	m.run(0, "Saved everything", "export", user)
	m.run(0, "Deleted everything", "erase", user)
	p.Run("codebreaker").Shows("Row 1 of")
	m.end(bot, (*process.Process).Interrupt)

	m.run(0, "is kept as", "restore", "backup.db")
	m.run(0, "up to date", "check")
	bot = m.start()
	p.Message = minefield // it was erased, and is in the backup
	p.Solve(player.Buttons)
	m.end(bot, (*process.Process).Interrupt)
	for _, pattern := range []string{"*partial*", "*-wal", "*-shm"} {
		if left, _ := filepath.Glob(filepath.Join(m.folder, pattern)); len(left) > 0 {
			t.Errorf("files were left behind: %v", left)
		}
	}
}
