//go:build linux

package faults

import (
	"errors"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"pegmine/internal/e2e/process"
	"pegmine/internal/player"
	"pegmine/internal/standin"
)

var fileFaults = []fault{
	{"the database is removed", disturb("", os.Remove)},
	{"the database is moved", disturb("", moveAside)},
	{"the database is replaced", disturb("", replace)},
	{"the log is removed", disturb("-wal", os.Remove)},
	{"the log is moved", disturb("-wal", moveAside)},
	{"the log is replaced", disturb("-wal", replace)},
}

func moveAside(file string) error { return os.Rename(file, file+".moved") }

func replace(file string) error {
	return errors.Join(os.WriteFile(file+".other", nil, 0o600), os.Rename(file+".other", file))
}

var (
	monitoringLine = regexp.MustCompile(`for=monitoring address=(\S+)`)
	rescuedLine    = regexp.MustCompile(`rescued into (\S+):`)
)

// disturb harms one of the database's files while moves are under way, and then
// does as the log says.
func disturb(suffix string, harm func(file string) error) func(*ordeal) {
	return func(o *ordeal) {
		o.wantReadiness(http.StatusOK)
		o.peeking.Lock()
		defer o.peeking.Unlock()
		o.must(harm(o.database + suffix))

		newcomer := o.discord.Client(standin.User{}, standin.Place{})
		reply, err := newcomer.Do(o.deadline(), standin.Run("codebreaker", nil))
		if outcome := process.Judge(reply, err); outcome == player.Shown || outcome == player.Unanswered {
			o.t.Fatalf("a new game was %s, and should have been refused", outcome)
		}
		o.wantReadiness(http.StatusServiceUnavailable)
		o.end(o.bot, (*process.Process).Stop)

		log := o.bot.Log()
		rescued := rescuedLine.FindAllStringSubmatch(log, -1)
		if len(rescued) != 1 || strings.Count(log, `cause="`+o.database+suffix+" was ") != 1 {
			o.t.Fatal("the log should give the cause and the rescued file, once each")
		}
		restore := exec.CommandContext(o.deadline(), binary, "restore", rescued[0][1])
		restore.Env = []string{"PEGMINE_DATABASE=" + o.database}
		if out, err := restore.CombinedOutput(); err != nil {
			o.t.Fatalf("restore: %v\n%s", err, out)
		}
		o.start()
	}
}

// wantReadiness asks until /readyz gives a status, since it keeps an answer for a moment.
func (o *ordeal) wantReadiness(status int) {
	url := "http://" + monitoringLine.FindStringSubmatch(o.bot.Log())[1] + "/readyz"
	for ctx := o.deadline(); ; time.Sleep(20 * time.Millisecond) {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		o.must(err)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			o.t.Fatalf("/readyz never gave %d: %v", status, err)
		}
		if o.must(response.Body.Close()); response.StatusCode == status {
			return
		}
	}
}
