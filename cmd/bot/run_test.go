package main

import (
	"encoding/json"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"pegmine/internal/standin"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/gateway"
	"pegmine/internal/standin/rest"
	"pegmine/internal/testdb"
)

func TestAFailedStartNamesTheCauseAndTheCure(t *testing.T) {
	o := newOperator(t)
	o.write("typo.yaml", "log:\n  levl: debug\n")
	o.write("notes.txt", "not a database, though long enough to be taken for one")
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for _, c := range []struct {
		env         string
		status      int
		cause, cure string
	}{
		{"DISCORD_TOKEN=", exitSettings, "no token", "set DISCORD_TOKEN"},
		{"DISCORD_TOKEN=s3cr3t", exitSettings, "token was rejected", "Reset Token"},
		{"PEGMINE_CONFIG=typo.yaml", exitSettings, `typo.yaml line 2: unknown key "levl"`, "did you mean log.level?"},
		{"PEGMINE_CONFIG=absent.yaml", exitSettings, "absent.yaml", "config.example.yaml"},
		{"PEGMINE_LOG_LEVEL=loud", exitSettings, `PEGMINE_LOG_LEVEL cannot be "loud"`, "use debug"},
		{"PEGMINE_DATABASE=mysql://bot:s3cr3t@db/games", exitSettings, "PEGMINE_DATABASE", "postgres://"},
		{"PEGMINE_DATABASE=absent/games.db", exitFailure, "absent", "create"},
		{"PEGMINE_DATABASE=.", exitFailure, "folder", "file"},
		{"PEGMINE_DATABASE=notes.txt", exitFailure, "notes.txt", "not a"},
		{"PEGMINE_MONITORING_ADDRESS=" + taken.Addr().String(), exitFailure, "monitoring port", "change monitoring.address"},
		{"PEGMINE_INTERACTIONS_ADDRESS=" + taken.Addr().String(), exitFailure, "interactions port", "change interactions.address"},
	} {
		o.wantIn(o.with(c.env).fails(c.status), c.cause, c.cure)
	}
	if faults := o.discord.TakeFaults(check.Unauthorized); len(faults) != 1 {
		t.Errorf("the wrong token was tried %d times", len(faults))
	}
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	o := newOperator(t)
	o.start().stop()
	db := testdb.SQL(t, filepath.Join(o.folder, "pegmine.db"))
	if _, err := db.Exec("INSERT INTO pegmine_migrations (version_id, is_applied) VALUES (9999, TRUE)"); err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	before := o.files()
	o.wantIn(o.fails(exitFailure), "newer release", "upgrade Pegmine")
	if !maps.Equal(before, o.files()) {
		t.Error("the database was changed")
	}
}

func TestAFirstStartPrintsTheInviteAndARestartLosesNothing(t *testing.T) {
	o := newOperator(t)
	bot := o.start()
	board := o.guess("1 1 1")
	bot.stop()
	o.wantIn(bot.stdout.String(), "to a server: https://discord.com/oauth2/authorize?client_id="+standin.AppID.String(), "to your account: https://")

	o.start()
	o.wantBoard(board)
}

func TestSIGTERMLetsAnAcceptedMoveFinish(t *testing.T) {
	o := newOperator(t)
	bot := o.start()
	o.board()
	// The stand-in takes this answer but asks for it again, so the move is under way for a while.
	o.discord.FailREST(rest.Outage{Failure: rest.RateLimit, Calls: 1, Path: "/callback", RetryAfter: 300 * time.Millisecond, Applied: true})
	reply, err := o.player().Do(o.ctx, standin.Run("guess", standin.Args{"pegs": "1 1 1 1"}))
	if err != nil {
		t.Fatal(err)
	}
	bot.stop()
	if reply.Call.Attempts() != 2 {
		t.Errorf("it left before sending the answer again:\n%s", &bot.stderr)
	}
}

func TestAStartThatWaitsForDiscordStopsWhenTold(t *testing.T) {
	o := newOperator(t)
	o.discord.FailREST(rest.Outage{Failure: rest.ServerError, Calls: -1})
	bot := o.spawn()
	bot.logged("trying again")
	bot.stop()
}

func TestATokenResetEndsTheBot(t *testing.T) {
	o := newOperator(t)
	bot := o.start()
	o.discord.Gateway().CloseWith(gateway.AuthenticationFailed)
	bot.wantExit(exitSettings)
	bot.logged(`\npegmine: .*4004.*Reset Token.*\n$`)
}

func TestTooFewFixedShardsAskForNoRestart(t *testing.T) {
	o := newOperator(t).with("PEGMINE_SHARDS_COUNT=1")
	o.discord.Gateway().Spoil(1, gateway.Handshake{Close: gateway.ShardingRequired})
	o.wantIn(o.fails(exitSettings), "4011", "raise the shard count")
}

func TestRefusedCommandsAskForNoRestart(t *testing.T) {
	o := newOperator(t)
	o.discord.FailREST(rest.Outage{Failure: rest.ServerError, Status: 400, Method: "PUT", Calls: -1})
	o.wantIn(o.fails(exitSettings), "register the commands")
}

func TestTheOperatorIsToldThatDotenvWasRead(t *testing.T) {
	o := newOperator(t)
	o.write(".env", "PEGMINE_DATABASE=other.db")
	o.write("named.yaml", "tiles: off")
	check := o.spawn("check", "--config", "named.yaml")
	check.wantExit(0)
	o.wantIn(check.stdout.String(), "named.yaml and the environment, with .env")
	bot := o.start("--config", "named.yaml")
	bot.logged(`read from \.env`)
	bot.stop()
}

func TestSettingsAndTheTokenComeFromFiles(t *testing.T) {
	o := newOperator(t).with("DISCORD_TOKEN=")
	o.write("config.yaml", "discord:\n  token_file: token\ndatabase: games.db\nlog:\n  format: json\n  level: debug\n")
	o.wantIn(o.fails(exitSettings), `token file "token"`, "DISCORD_TOKEN_FILE")
	o.write("token", o.discord.Token()+"\r\n")
	bot := o.start()
	o.board()
	bot.stop()
	if _, ok := o.files()["games.db"]; !ok {
		t.Error("games.db was not created")
	}
	for line := range strings.Lines(bot.stderr.String()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("this log line is not JSON: %s", line)
		}
	}
}

// ports counts the TCP sockets on which the process listens.
func (p *process) ports() (n int) {
	p.t.Helper()
	proc := "/proc/" + strconv.Itoa(p.cmd.Process.Pid)
	fds, err := os.ReadDir(proc + "/fd")
	if err != nil {
		p.t.Skip("skipping the count of open ports, which needs Linux's /proc")
	}
	held := map[string]bool{}
	for _, fd := range fds {
		target, _ := os.Readlink(proc + "/fd/" + fd.Name()) // it may have been closed meanwhile
		held[target] = true
	}
	for _, table := range []string{"/net/tcp", "/net/tcp6"} {
		text, _ := os.ReadFile(proc + table) // IPv6 may be off
		for line := range strings.Lines(string(text)) {
			const state, inode, listening = 3, 9, "0A"
			if f := strings.Fields(line); f[state] == listening && held["socket:["+f[inode]+"]"] {
				n++
			}
		}
	}
	return n
}

func TestNoPortIsOpenedUnlessAskedFor(t *testing.T) {
	o := newOperator(t)
	for want, env := range []string{"", "PEGMINE_MONITORING_ADDRESS=127.0.0.1:0"} {
		bot := o.with(env).start()
		if got := bot.ports(); got != want {
			t.Errorf("with %q it listens on %d ports", env, got)
		}
		bot.stop()
	}
}

// await waits until a page has a status and a text.
func (o operator) await(url string, status int, text string) {
	o.t.Helper()
	for ; ; time.Sleep(10 * time.Millisecond) {
		resp, err := http.Get(url)
		if err != nil {
			o.t.Fatal(err)
		}
		body, err := io.ReadAll(resp.Body)
		resp.Body.Close()
		if err == nil && resp.StatusCode == status && strings.Contains(string(body), text) {
			return
		}
		if o.ctx.Err() != nil {
			o.t.Fatalf("%s still gives %d %s; want %d with %q", url, resp.StatusCode, body, status, text)
		}
	}
}

func TestMonitoringFollowsTheGatewayAndCountsPlay(t *testing.T) {
	o := newOperator(t).with("PEGMINE_MONITORING_ADDRESS=127.0.0.1:0")
	base := "http://" + o.start().logged(`for=monitoring address=(\S+)`)
	o.await(base+"/readyz", http.StatusOK, "ready")
	o.board()
	o.await(base+"/metrics", http.StatusOK, `pegmine_interaction_latency_seconds_count{kind="command"} 1`)
	o.await(base+"/metrics", http.StatusOK, `pegmine_interactions_total{kind="command",outcome="answered"} 1`)

	o.discord.Gateway().Spoil(1, gateway.Handshake{NoReady: true})
	o.discord.Gateway().Drop()
	o.await(base+"/readyz", http.StatusServiceUnavailable, "gateway")
	o.await(base+"/healthz", http.StatusOK, "ok")
	o.await(base+"/metrics", http.StatusOK, "pegmine_gateway_reconnects_total 1")
	if err := o.discord.Gateway().Wait(o.ctx, func(s gateway.Stats) bool { return s.Resumes == 1 }); err != nil {
		t.Fatal(err)
	}
	o.discord.Gateway().Drop()
	o.await(base+"/readyz", http.StatusOK, "ready")
}

func TestReadinessFollowsTheDatabase(t *testing.T) {
	relay := testdb.NewRelay(t, testdb.Postgres(t))
	o := newOperator(t).with("PEGMINE_MONITORING_ADDRESS=127.0.0.1:0", "PEGMINE_DATABASE="+relay.URL)
	base := "http://" + o.start().logged(`for=monitoring address=(\S+)`)
	relay.Cut()
	o.await(base+"/readyz", http.StatusServiceUnavailable, "database")
	relay.Restore()
	o.await(base+"/readyz", http.StatusOK, "ready")
}

func TestAnEndpointTakesThePlaceOfTheGateway(t *testing.T) {
	o := newOperator(t)
	overHTTP := o.with("PEGMINE_INTERACTIONS_ADDRESS=127.0.0.1:0")
	o.wantIn(overHTTP.findings(exitFailure), "FIX delivery", "no Interactions Endpoint URL")
	bot := overHTTP.start()
	if err := o.discord.UseEndpoints(o.ctx, "http://"+bot.logged(`for=interactions address=(\S+)`)); err != nil {
		t.Fatal(err)
	}
	o.guess("1 1 1")
	o.wantIn(overHTTP.findings(0), "over HTTP")
	o.wantIn(overHTTP.with("PEGMINE_INTERACTIONS_PUBLIC_KEY="+strings.Repeat("ab", 32)).findings(exitFailure), "not this application's")
	o.wantIn(o.findings(exitFailure), "the gateway gets nothing")
	bot.stop()
	if stats := o.discord.Gateway().Stats(); stats.Connections != 0 {
		t.Errorf("it used the gateway: %+v", stats)
	}
}

func TestARangeOfShardsReachesTheGateway(t *testing.T) {
	o := newOperator(t)
	o.with("PEGMINE_SHARDS_COUNT=3", "PEGMINE_SHARDS_RANGE=2").start().logged("shard=2 shards=3")
	if stats := o.discord.Gateway().Stats(); stats.Identifies != 1 {
		t.Errorf("%+v, want one Identify", stats)
	}
}

func (o operator) findings(status int) string {
	o.t.Helper()
	p := o.spawn("check")
	p.wantExit(status)
	return p.stdout.String()
}

func TestCheckSaysWhatToFixAndChangesNothing(t *testing.T) {
	o := newOperator(t)
	o.wantIn(o.findings(0), "ok  database", "client_id=", "start the bot")
	if files := o.files(); len(files) > 0 || o.discord.Overwrites() > 0 || o.discord.Gateway().Stats().Connections > 0 {
		t.Error("a check before the first start changed something")
	}

	bot := o.start()
	o.guess("1 1 1")
	o.wantIn(o.findings(0), "registered and up to date")
	bot.stop()
	before := o.files()
	o.findings(0)
	if !maps.Equal(before, o.files()) || o.discord.Overwrites() != 1 {
		t.Error("the check changed something")
	}

	o.wantIn(o.with("DISCORD_TOKEN=s3cr3t", "PEGMINE_DATABASE=absent/games.db").findings(exitFailure), "FIX database", "FIX token")
	o.discord.TakeFaults(check.Unauthorized)
}

func TestHelpAndVersionNeedNoSettings(t *testing.T) {
	o := newOperator(t).with("DISCORD_TOKEN=", "PEGMINE_LOG_LEVEL=loud")
	for _, arg := range []string{"--help", "-h", "help"} {
		o.wantIn(o.succeeds(arg), "Usage: pegmine", "DISCORD_TOKEN", "check", "backup", "restore", "--config")
	}
	o.wantIn(o.succeeds("help", "backup"), "Usage: pegmine backup <file>")
	for _, arg := range []string{"version", "--version"} {
		o.wantIn(o.succeeds(arg), versionLine()+"\n")
	}
	if files := o.files(); len(files) > 0 {
		t.Error("a file was created")
	}
}

func TestABadCommandLineIsRefused(t *testing.T) {
	o := newOperator(t)
	const token = "s3cr3ts3cr3ts3cr3ts3cr3t.s3cr3t.s3cr3ts3cr3ts3cr3ts3cr3t"
	for want, args := range map[string][]string{
		`did you mean "backup"`: {"bakup", "file"},
		"<file>":                {"backup"},
		"unknown flag":          {"--token=" + token},
		"looks like a secret":   {token},
		"the path of a file":    {"backup", "postgres://bot:s3cr3t@db/games"},
		"Copy User ID":          {"erase", "ann"},
	} {
		o.wantIn(o.fails(exitUsage, args...), want, "--help")
	}
}

func TestABuildWithoutCgoSaysWhatItNeeds(t *testing.T) {
	t.Parallel()
	// Only this package, since the rest would have to be compiled afresh.
	build := exec.CommandContext(t.Context(), "go", "build", "pegmine/store/internal/sqlitefile")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOFLAGS=")
	if out, err := build.CombinedOutput(); err == nil || !strings.Contains(string(out), "install gcc and set CGO_ENABLED=1") {
		t.Errorf("got %v: %s", err, out)
	}
}
