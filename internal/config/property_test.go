package config

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// parse is Load without the disk.
func parse(data string, environ ...string) (Config, error) {
	env, err := readEnvironment(environ)
	if err != nil {
		return Config{}, err
	}
	text, err := decode([]byte(data))
	if err != nil {
		return Config{}, err
	}
	values, err := parseFile("config.yaml", text)
	if err != nil {
		return Config{}, err
	}
	c := Default()
	return c, c.apply(merge(values, env.values))
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// However the same settings are spelt, and shared between the file and the
// environment, they mean the same.
func TestSpellingNeverChangesMeaning(t *testing.T) {
	values, err := parseFile("", full)
	if err != nil {
		t.Fatal(err)
	}
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		var file strings.Builder
		var environ []string
		for _, i := range r.Perm(len(settings)) {
			s := settings[i]
			text := fmt.Sprintf(pick(r, "%s", `"%s"`, "'%s'", "  %s  ", "“%s”"), values[s.key].text)
			if r.IntN(3) == 0 {
				environ = append(environ, s.variable+"="+text)
				text = "overridden"
			}
			if values[s.key].text == "" {
				continue
			}
			key := pick(r, strings.ToUpper, strings.ToLower, replace("_", "-"))(s.key)
			key = strings.Replace(key, ".", pick(r, ".", ":\n  ", ":\n\t", ": # note\n\n    "), 1)
			fmt.Fprintf(&file, "%s: %s%s\n", key, text, pick(r, "", " # it's a note", "\n"))
		}
		data := encodings[pick(r, slices.Sorted(maps.Keys(encodings))...)](file.String())
		got, err := parse(data, environ...)
		if diff := differences(fullConfig, got); err != nil || diff != "" {
			t.Fatalf("%s\n%q: %v\n%s", &file, environ, err, diff)
		}
	}
}

func TestOneSlipInAKeySuggestsThatKey(t *testing.T) {
	for _, s := range settings {
		for i := strings.Index(s.key, ".") + 1; i < len(s.key); i++ {
			for _, slip := range []string{s.key[:i] + s.key[i+1:], s.key[:i] + "x" + s.key[i:]} {
				if _, same := find(slip); !same {
					_, err := parse("\n" + strings.Replace(slip, ".", ":\n  ", 1) + ": 1")
					wantRefusal(t, err, "did you mean "+s.key+"?")
				}
			}
		}
	}
}

func TestDamagedFilesNeverShowSecrets(t *testing.T) {
	clean := strings.Replace(full, "données/games.db", "postgres://bot:S3cr3t@db/games", 1)
	r := rand.New(rand.NewPCG(2, 2))
	refused := 0
	for range 5000 {
		data := clean
		for range 1 + r.IntN(3) {
			at := r.IntN(len(data) / 2)
			data = data[:at] + pick(r, "", "", "\n", " ", ":", ": ", `"`, "'", "[", "{", "*", "&", "!", "- ", "? ", "|", "%", "@", "\t", `\`) + data[at+r.IntN(3):]
		}
		if _, err := parse(data); err != nil {
			refused++
			wantRefusal(t, err, "config.yaml line ")
		}
	}
	if refused < 1000 {
		t.Errorf("only %d damaged files were refused", refused)
	}
}

func FuzzSettings(f *testing.F) {
	for _, encode := range encodings {
		f.Add(encode(full), "PEGMINE_LOG_LEVEL=warn")
	}
	for content := range badFiles {
		f.Add(content, "DISCORD_TOKEN='Bot x'")
	}
	f.Fuzz(func(t *testing.T, data, variable string) {
		c, err := parse(data, variable)
		if err != nil {
			if message := err.Error(); strings.ContainsAny(message, "\r\n") || strings.Contains(message, secret) || len(message) > 400 {
				t.Fatalf("refused with %q", message)
			}
			return
		}
		if c.Database == "" || !(c.ClicksPerSecond >= 0) || len(c.Shards) > c.ShardCount || webURL(c.APIURL) == nil || strings.ContainsAny(c.Token, " \r\n") {
			t.Fatalf("accepted %+v", c)
		}
	})
}
