package main

import (
	"maps"
	"net"
	"os"
	"regexp"
	"strconv"
	"testing"
	"time"

	"pegmine/internal/playground/pagetest"
)

var demoAddress = regexp.MustCompile(`The playground is at (http://127\.0\.0\.1:\d+/)\n`)

// startDemo runs the demo until it prints its address.
func (o operator) startDemo() (p *process, address string) {
	o.t.Helper()
	p = o.spawn("demo")
	for {
		if m := demoAddress.FindStringSubmatch(p.stdout.String()); m != nil {
			return p, m[1]
		}
		select {
		case <-p.exited:
			o.t.Fatalf("the demo ended without an address:\n%s%s", &p.stdout, &p.stderr)
		case <-time.After(5 * time.Millisecond):
		}
	}
}

func TestTheDemoNeedsNoTokenAndLeavesNothingBehind(t *testing.T) {
	o, temporary := newOperator(t), t.TempDir()
	o.env = []string{asProgram + "=1", "GORACE=atexit_sleep_ms=0", "GOCOVERDIR=" + os.Getenv("GOCOVERDIR"), "TMPDIR=" + temporary}
	demo, _ := o.startDemo()
	if during, err := os.ReadDir(temporary); err != nil || len(during) != 1 {
		t.Errorf("while it runs, the temporary folder has %v (%v), want the demo's own", during, err)
	}
	demo.stop()
	if after, err := os.ReadDir(temporary); err != nil || len(after) != 0 || len(o.files()) != 0 {
		t.Errorf("it left %v (%v) in the temporary folder, and %d files in its own", after, err, len(o.files()))
	}
	if log := demo.stderr.String(); log != "" {
		t.Errorf("it complained:\n%s", log)
	}
}

func TestTheDemoPlaysAndPostsAndLeavesTheRealBotAlone(t *testing.T) {
	o := newOperator(t).with("PEGMINE_DATABASE=pegmine.db", "TMPDIR="+t.TempDir())
	chromium := pagetest.Start(t)
	bot := o.start()
	o.board()
	o.guess("1 1 1")
	bot.stop()
	o.write("config.yaml", "not even: [settings\n")
	files, registrations := o.files(), o.discord.Overwrites()

	_, address := o.startDemo()
	tab := chromium.Open(t, address, pagetest.Desktop)
	tab.Press(".example:first-child", "/codebreaker")
	tab.Command("/guess 2 2 2")
	o.wantIn(tab.Text(".message:last-child"), "Row 2 of")
	tab.Press("#showcase", "")
	tab.WaitText(".message", "Simulated")
	tab.WaitText("#holders", "@ChampionSimulated")
	tab.Press("#skip-day", "")
	tab.WaitText(".message:nth-child(2)", "Yesterday")
	if !maps.Equal(files, o.files()) || o.discord.Overwrites() != registrations {
		t.Error("the demo used the real database or the real token")
	}
}

func TestTheDemoNamesATakenPort(t *testing.T) {
	o := newOperator(t)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	port := strconv.Itoa(taken.Addr().(*net.TCPAddr).Port)
	o.wantIn(o.fails(exitFailure, "demo", "--port", port), port, "choose another --port")
}
