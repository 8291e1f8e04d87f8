package config

import (
	"os"
	"strings"
	"testing"

	encoding "golang.org/x/text/encoding/unicode"
)

// inFolder moves the test into a new folder that holds the given files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestDotenvAsPeopleSaveIt(t *testing.T) {
	const path = `C:\new games\bot.db`
	plain := "DISCORD_TOKEN=" + secret + "\nPEGMINE_DATABASE=" + path + "\n"
	utf16, err := encoding.UTF16(encoding.LittleEndian, encoding.UseBOM).NewEncoder().String(plain)
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"plain":            plain,
		"Notepad":          "\ufeff" + strings.TrimSpace(strings.ReplaceAll(plain, "\n", "\r\n")),
		"PowerShell's >":   utf16,
		"shell":            "export DISCORD_TOKEN=\"" + secret + "\" # costs $5\nexport PEGMINE_DATABASE='" + path + "'",
		"Windows's shells": "$env:DISCORD_TOKEN = \"" + secret + "\"\nset PEGMINE_DATABASE=" + path,
		"spaces and case":  "  discord_token\u00a0= “" + secret + "” \n\tPEGMINE_DATABASE : " + path + " # one # two",
		"placeholders":     "DISCORD_TOKEN=old\n#DISCORD_TOKEN=older\n" + plain + "PEGMINE_LOG_LEVEL= # info\nPEGMINE_TILES=",
		"others' lines":    "[bot]\nmy-key=\"open\nKEY='a\nb'\nDISCORD_TOKEN_OLD=$(x)\n" + plain + "stray words",
	} {
		t.Run(name, func(t *testing.T) {
			inFolder(t, map[string]string{".env": content})
			want := Default()
			want.Token, want.Database = secret, path
			if got, err := Load("", nil); err != nil || differences(want, got) != "" {
				t.Errorf("%v %s", err, differences(want, got))
			}
		})
	}
}

func TestDotenvIsBetweenTheFileAndRealVariables(t *testing.T) {
	inFolder(t, map[string]string{
		".env":       "PEGMINE_CONFIG=other.yaml\nDISCORD_TOKEN=${UNREAD}\nPEGMINE_DATABASE='pa$S.db'\nPEGMINE_LOG_FORMAT=text",
		"other.yaml": "database: file.db\ntiles: off",
	})
	got, err := Load("", []string{"DISCORD_TOKEN_FILE=token", "PEGMINE_LOG_FORMAT=json", "PEGMINE_DATABASE="})
	want := Default()
	want.TokenFile, want.Database, want.LogFormat, want.NoTiles = "token", "pa$S.db", LogJSON, true
	if err != nil || differences(want, got) != "" {
		t.Errorf("%v %s", err, differences(want, got))
	}
}

func TestDotenvMistakesNameTheLineAndNoSecret(t *testing.T) {
	for line, want := range map[string]string{
		`DISCORD_TOKEN="` + secret:                           `line 2: "DISCORD_TOKEN" cannot be read`,
		`DISCORD_TOKEN=""` + secret:                          `line 2: "DISCORD_TOKEN" cannot be read`,
		`DISCORD_TOKEN ` + secret:                            `line 2: "DISCORD_TOKEN" has no =`,
		`DISCORD_TOKEN=<` + secret + `>`:                     "line 2: DISCORD_TOKEN holds a space",
		`PEGMINE_DATABSE=` + secret:                          "did you mean PEGMINE_DATABASE?",
		`PEGMINE_DATABASE=postgres://u:a$` + secret + `@h/d`: "in single quotes",
		`PEGMINE_DATABASE="C:\bots\games.db"`:                "in single quotes",
		"DISCORD_TOKEN=\x00" + secret:                        "cannot read .env",
	} {
		inFolder(t, map[string]string{".env": "# settings\n" + line})
		_, err := Load("", nil)
		wantRefusal(t, err, want)
	}
}

func TestDotenvKeysThatAreNotSettingsStopNothing(t *testing.T) {
	inFolder(t, map[string]string{".env": "PEGMINE_IMAGE=${REGISTRY}/pegmine\nPEGMINE_TEST_SEED=\"open\nPEGMINE_" + secret})
	if c, err := Load("", nil); err != nil || c.Dotenv || strings.Join(c.Ignored, " ") != "PEGMINE_IMAGE" {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestWhatIsNotADotenvFile(t *testing.T) {
	inFolder(t, map[string]string{".env.txt": "DISCORD_TOKEN=" + secret})
	if err := os.Mkdir(".env", 0o700); err != nil {
		t.Fatal(err)
	}
	c, err := Load("", nil)
	if err != nil {
		t.Fatal(err)
	}
	_, err = c.BotToken()
	wantRefusal(t, err, "rename it to .env")
}
