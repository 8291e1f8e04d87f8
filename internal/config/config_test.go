package config

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	encoding "golang.org/x/text/encoding/unicode"
)

// secret has the length and alphabet of a token, and stands for passwords too.
const secret = "S3cr3tS3cr3tS3cr3tS3cr3t.S3cr3t.S3cr3t_S3cr3t-S3cr3tS3cr3tS3cr3t"

var full = `discord:
  token: ` + secret + `
  api_url: http://127.0.0.1:8080/api
database: données/games.db
privacy_policy_url: https://example.org/privacy#bot
tiles: off
limits:
  clicks_per_second: 2.5 # a comment
log:
  level: debug
  format: json
monitoring:
  address: 9090
shards:
  count: 8
  range: 2-4
interactions:
  public_key: ` + strings.Repeat("01", 32) + "\n"

var fullConfig = Config{
	Token: secret, APIURL: "http://127.0.0.1:8080/api", Database: "données/games.db",
	PrivacyPolicyURL: "https://example.org/privacy#bot", NoTiles: true, ClicksPerSecond: 2.5,
	LogLevel: slog.LevelDebug, LogFormat: LogJSON, MonitoringAddress: "127.0.0.1:9090",
	ShardCount: 8, Shards: []int{2, 3, 4}, PublicKey: bytes.Repeat([]byte{1}, 32),
}

func save(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "saved")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t *testing.T, content string, environ ...string) Config {
	t.Helper()
	c, err := Load(save(t, content), environ)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func differences(want, got Config) string {
	return cmp.Diff(want, got, cmpopts.IgnoreFields(Config{}, "File", "Dotenv"))
}

func wantRefusal(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil {
		t.Fatalf("accepted; want an error with %q", want)
	}
	if got := err.Error(); !strings.Contains(got, want) || strings.Contains(got, "\n") || strings.Contains(strings.ToLower(got), "s3cr3t") {
		t.Errorf("got %q; want one line with %q and no secret", got, want)
	}
}

func utf16(order encoding.Endianness) func(string) string {
	return func(s string) string {
		out, _ := encoding.UTF16(order, encoding.UseBOM).NewEncoder().String(s)
		return out
	}
}

func replace(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

var encodings = map[string]func(string) string{
	"clean":            replace(),
	"BOM":              func(s string) string { return "\ufeff" + s },
	"CRLF":             replace("\n", "\r\n"),
	"CR":               replace("\n", "\r"),
	"UTF-16LE":         utf16(encoding.LittleEndian),
	"UTF-16BE":         utf16(encoding.BigEndian),
	"no last line end": func(s string) string { return strings.TrimSuffix(s, "\n") },
}

func TestExampleFile(t *testing.T) {
	data, err := os.ReadFile("../../config.example.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if diff := differences(Default(), load(t, string(data))); diff != "" {
		t.Errorf("the example does not show the defaults:\n%s", diff)
	}
	// Each key stands under the name of its variable.
	documented, section := map[string]string{}, ""
	keyLine := regexp.MustCompile(`^( *)(\w+):(.*)`)
	lines := strings.Split(string(data), "\n")
	for i, line := range lines {
		switch m := keyLine.FindStringSubmatch(line); {
		case m == nil:
		case m[3] == "":
			section = m[2] + "."
		case m[1] == "":
			documented[m[2]] = strings.Trim(lines[i-1], " #")
		default:
			documented[section+m[2]] = strings.Trim(lines[i-1], " #")
		}
	}
	known := map[string]string{}
	for _, s := range settings {
		known[s.key] = s.variable
	}
	if diff := cmp.Diff(known, documented); diff != "" {
		t.Error(diff)
	}
}

func TestFileAsPeopleSaveIt(t *testing.T) {
	edits := map[string]func(string) string{
		"tabs":               replace("\n  ", "\n\t"),
		"tab after colon":    replace(": ", ":\t"),
		"no-break spaces":    replace("\n  ", "\n\u00a0\u00a0", ": ", ":\u00a0"),
		"trailing spaces":    replace("\n", " \t\n"),
		"blank lines":        replace("\n", "\n\n"),
		"letter case":        replace("discord:", "Discord:", "token:", "TOKEN:", "debug", "DEBUG", "json", "JSON", "http:", "HTTP:"),
		"other separators":   replace("api_url", "apiUrl", "clicks_per_second", "clicks-per-second"),
		"dotted key":         replace("monitoring:\n  ", "monitoring."),
		"variable as key":    replace("database:", "PEGMINE_DATABASE:"),
		"section twice":      replace("  format:", "log:\n  format:"),
		"space before colon": replace("level:", "level :"),
		"value on next line": replace("token: ", "token:\n    "),
		"block value":        replace("token: ", "token: >\n    "),
		"quoted token":       replace(secret, `" Bot `+secret+` "`),
		"curly quotes":       replace(secret, "“"+secret+"”"),
		"decimal comma":      replace("2.5", "2,5"),
		"dash in range":      replace("2-4", "2 – 4"),
		"API version":        replace("/api", "/api/v10/"),
		"document marks":     func(s string) string { return "%YAML 1.2\n---\n" + s + "...\n" },
		"Markdown fence":     func(s string) string { return "```yaml\n" + s + "```\n" },
		"full width":         replace("debug", "ｄｅｂｕｇ", "9090", "９０９０", "2.5", "２．５"),
		"full stop":          replace("json", "json.", "count: 8", "count: 8."),
		"Latin-1 comment":    func(s string) string { return "# r\xe9glages\n" + s },
	}
	for _, group := range []map[string]func(string) string{encodings, edits} {
		for name, edit := range group {
			t.Run(name, func(t *testing.T) {
				if diff := differences(fullConfig, load(t, edit(full))); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
	for _, empty := range []string{"", "\n", "# nothing\n", "---\n", "log:\ndatabase:\n", "{}"} {
		if diff := differences(Default(), load(t, empty)); diff != "" {
			t.Errorf("%q: %s", empty, diff)
		}
	}
}

func TestTokenAsPeoplePasteIt(t *testing.T) {
	for _, form := range []string{"T", " T\n", `"T"`, "'T'", "Bot T", "bot  T", `"Bot T"`, `Bot "T"`, "“T”", "T\u200b", "DISCORD_TOKEN=T", `export DISCORD_TOKEN="Bot T"`} {
		at := strings.LastIndex(form, "T")
		pasted := form[:at] + secret + form[at+1:]
		environs := [][]string{{"DISCORD_TOKEN=" + pasted}, {"discord_token=" + pasted}}
		for _, encode := range encodings {
			environs = append(environs, []string{"DISCORD_TOKEN_FILE=" + save(t, encode(pasted+"\n"))})
		}
		for _, environ := range environs {
			if got, err := load(t, "", environ...).BotToken(); got != secret {
				t.Errorf("%q in %q: got %q, %v", form, environ, got, err)
			}
		}
	}
}

func TestTokenRefusals(t *testing.T) {
	for file, want := range map[string]string{
		"":                                  "set DISCORD_TOKEN",
		"missing":                           `"missing": no such file`,
		secret:                              "looks like a secret",
		t.TempDir():                         "is a directory",
		save(t, "\n"):                       "is empty",
		save(t, secret+"\n"+secret):         "no token has",
		save(t, strings.Repeat("x", 1<<20)): "64 KiB",
	} {
		_, err := load(t, "", "DISCORD_TOKEN_FILE="+file).BotToken()
		wantRefusal(t, err, want)
	}
}

func TestEnvironmentWins(t *testing.T) {
	want := fullConfig
	want.Token, want.TokenFile = "", "/run/secrets/token"
	want.Database, want.ClicksPerSecond, want.MonitoringAddress = "postgres://u:P@h/d", 0, ""
	want.Ignored = []string{"PEGMINE_SERVICE_HOST"}
	got := load(t, strings.Replace(full, secret, "<your token>", 1),
		"DISCORD_TOKEN_FILE=/run/secrets/token", `PEGMINE_DATABASE="Postgres://u:P@h/d"`+"\r", "pegmine_database=other",
		"PEGMINE_LIMITS_CLICKS_PER_SECOND=0", "PEGMINE_MONITORING_ADDRESS=off", "PEGMINE_LOG_LEVEL=",
		"PEGMINE_SERVICE_HOST=x", "PEGMINE_TEST_POSTGRES=x", "HOME=/")
	if diff := differences(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestWhichFileIsRead(t *testing.T) {
	t.Chdir(t.TempDir())
	check := func(want, flag string, environ ...string) {
		t.Helper()
		if c, err := Load(flag, environ); err != nil || c.Database != want {
			t.Errorf("got %q, %v; want %q", c.Database, err, want)
		}
	}
	check("pegmine.db", "")
	if err := os.WriteFile("config.yaml", []byte("database: found"), 0o600); err != nil {
		t.Fatal(err)
	}
	variable := "PEGMINE_CONFIG=" + save(t, "database: variable")
	check("found", "")
	check("variable", "", variable)
	check("flag", save(t, "database: flag"), variable)
	_, err := Load("", []string{"PEGMINE_CONFIG=absent.yaml"})
	wantRefusal(t, err, `"absent.yaml": no such file`)
}

func TestAddressesAndPaths(t *testing.T) {
	for text, want := range map[string]string{
		"9090": "127.0.0.1:9090", ":9090": ":9090", "0.0.0.0:80": "0.0.0.0:80", `"[::1]:0"`: "[::1]:0", "localhost:1": "localhost:1", "0": "", "Off": "", "false": "",
	} {
		if got := load(t, "interactions:\n  address: "+text).InteractionsAddress; got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
	t.Setenv("HOME", "/home/op")
	for text, want := range map[string]string{`~/a.db`: "/home/op/a.db", `C:\new\a.db`: `C:\new\a.db`, "007": "007", "my games.db": "my games.db"} {
		if got := load(t, "database: "+text).Database; got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

// In these files and variables, SECRET stands for the secret.
var badFiles = map[string]string{
	"\n# note\ndatabse: x":                          `line 3: unknown key "databse": did you mean database?`,
	"limits:\n  click_per_sec: 1":                   `line 2: unknown key "click_per_sec": did you mean limits.clicks_per_second?`,
	"token: SECRET":                                 `did you mean discord.token? Write "token:" indented under "discord:"`,
	"discord:\n  bot_token: SECRET":                 "did you mean discord.token?",
	"logging:\n  level: info":                       "did you mean log?",
	"interactions:\n  adress: 1":                    "did you mean interactions.address?",
	"log:\n  database: x":                           "without indenting",
	"wallpaper: blue":                               "config.example.yaml lists",
	"SECRET: x":                                     "line 1: unknown key on this line",
	"SECRET":                                        "line 1: this is not a setting",
	"DISCORD_TOKEN=SECRET":                          "line 1: this is not a setting",
	"- SECRET":                                      "line 1: this is not a setting",
	"discord:\n  token:SECRET":                      "line 2: discord is a section",
	"discord:\n  token:SECRET\n  api_url: x":        "line 2: ",
	"discord:\n  token: \"SECRET\n":                 "line 2: a quoted value cannot be read",
	"discord:\n  token: SECRET: x":                  "line 2: this is not valid YAML",
	"discord:\n  token: SECRET\n api_url: x":        "line 3: ",
	"discord:\n  token: *SECRET":                    "line 2: YAML anchors",
	"discord:\n  token: [SECRET]":                   "line 2: discord.token takes one value",
	"discord:\n  token: <SECRET>":                   "line 2: discord.token holds",
	"discord:\n  token: ${DISCORD_TOKEN}":           "not expanded",
	"discord:\n  token: a\n  Token: SECRET":         "line 3: discord.token was already set on line 2",
	"discord:\n  token: SECRET\n  token_file: x":    "line 3: discord.token_file is set and so",
	"database: a.db\n  token:SECRET":                "line 1: database runs on",
	"database: \"C:\\new\\a.db\"":                   "single quotes",
	"database: \"C:\\pegmine\\a.db\"":               "single ones",
	"database: donn\xe9es.db":                       "line 1: database is not valid Unicode",
	"database: mysql://u:SECRET@h/d":                "not a database that Pegmine knows",
	"database: postgres:/u:SECRET@h/d":              "not a database that Pegmine knows",
	"database: host=h password=SECRET":              "not a database that Pegmine knows",
	"log:\n  level: loud":                           `line 2: log.level cannot be "loud": use debug, info, warn or error`,
	"tiles: SECRET":                                 "tiles cannot be this value",
	"log:\n  format: SECRET":                        "log.format cannot be this value",
	"limits:\n  clicks_per_second: -1":              `cannot be "-1"`,
	"limits:\n  clicks_per_second: .nan":            "give a number",
	"limits:\n  clicks_per_second: 1,000":           "give a number",
	"monitoring:\n  address: 70000":                 "up to 65535",
	"monitoring:\n  address: http://localhost:80":   "give a port",
	"shards:\n  range: 0-3":                         "line 2: shards.range needs a fixed number",
	"shards:\n  count: 4\n  range: 0-4":             "use shards 0 to 3",
	"shards:\n  count: 4\n  range: 3-1":             `cannot be "3-1"`,
	"shards:\n  range: 0-999999999":                 "the highest is",
	"shards.count: 2\ninteractions.address: 80":     "line 1: shards.count is for the gateway",
	"interactions:\n  public_key: SECRET":           "64 hexadecimal digits",
	"discord:\n  api_url: https://u:SECRET@h/api":   "no password",
	"discord:\n  api_url: discord.com":              "write it like https://",
	"privacy_policy_url: javascript:alert(1)":       "write it like https://",
	"d\x00a\x00t\x00a\x00":                          "byte-order mark",
	"PK\x03\x04\x00\x00":                            "not text",
	"a: &a [x, x]\nb: &b [*a, *a]\nc: [*b, *b]\n":   "line 1: YAML anchors",
	"log:\n  level:\n    deeper:\n      still: x\n": "line 2: log.level takes one value",
}

func TestRefusals(t *testing.T) {
	for content, want := range badFiles {
		t.Run(content, func(t *testing.T) {
			_, err := Load(save(t, strings.ReplaceAll(content, "SECRET", secret)), nil)
			wantRefusal(t, err, want)
		})
	}
	for variable, want := range map[string]string{
		"PEGMINE_DATABSE=x":            "did you mean PEGMINE_DATABASE?",
		"PEGMINE_DATABASE_URL=SECRET":  "did you mean PEGMINE_DATABASE?",
		"PEGMINE_DISCORD_TOKEN=SECRET": "did you mean DISCORD_TOKEN?",
		"PEGMINE_SHARDS_COUNT=many":    `PEGMINE_SHARDS_COUNT cannot be "many"`,
		`DISCORD_TOKEN="SECRET`:        "DISCORD_TOKEN holds a space, a stray quote",
		"DISCORD_TOKEN=Bot ":           "DISCORD_TOKEN is empty", //nolint:gocritic // the space is what is tested
	} {
		_, err := Load(save(t, ""), []string{strings.ReplaceAll(variable, "SECRET", secret)})
		wantRefusal(t, err, want)
	}
}

func TestHugeFilesAreRefusedCheaply(t *testing.T) {
	fill := func(piece string) string { return strings.Repeat(piece, (maxFileSize-16)/len(piece)) }
	for _, c := range []struct{ content, want string }{
		{strings.Repeat("# padding\n", 1<<20), "64 KiB"},
		{fill("["), "nested too deeply"},
		{fill("{a: "), "nested too deeply"},
		{fill("- "), "nested too deeply"},
		{fill("a: b\n"), "too many entries"},
		{strings.Repeat("[", 499) + strings.Repeat("]", 499), "not a setting"},
		{fill("k") + ": x", "unknown key"},
		{"database: " + fill("x"), "4096 bytes"},
	} {
		path := save(t, c.content)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Load(path, nil)
		runtime.ReadMemStats(&after)
		wantRefusal(t, err, c.want)
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 32 {
			t.Errorf("refusing %.20q took %d MiB", c.content, used)
		}
	}
}
