package check_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/standintest"
)

func TestSchemas(t *testing.T) {
	file := os.Getenv(standintest.OpenAPIVariable)
	if file == "" {
		t.Skipf("%s is not set: skipping the check of bodies against Discord's OpenAPI file", standintest.OpenAPIVariable)
	}
	spec, err := check.LoadSpec(file)
	if err != nil {
		t.Fatal(err)
	}
	message := func(kind, members string) string { return `{"type":` + kind + `,"data":{` + members + `}}` }
	for shape, rules := range map[check.Shape][]rule{
		check.CallbackShape(chat.Pong): {{body: `{"type":1}`}, {check.Schema, "type", `{"type":2}`}, {check.Malformed, "", `{`}},
		check.CallbackShape(chat.NewMessage): {
			{body: message("4", quiet+row(aButton)+","+embed(`"image":{"url":"attachment://a.png"}`))},
			{check.Schema, "data.tts", message("4", `"tts":"yes"`)},
			{check.Schema, "data.embeds.0.timestamp", message("4", embed(`"timestamp":"yesterday"`))},
			{check.Schema, "data.embeds.0.url", message("4", embed(`"url":"nowhere"`))},
			{check.Schema, "data.allowed_mentions.parse.0", message("4", `"allowed_mentions":{"parse":["all"]}`)},
		},
		check.CallbackShape(chat.Update): {
			{body: message("7", `"attachments":[{"id":"0"}]`)},
			{check.Schema, "data.attachments.0.id", message("7", `"attachments":[{"id":0}]`)},
		},
		check.CallbackShape(chat.Suggest):   {{body: message("8", `"choices":[]`)}, {check.Schema, "", `{"type":8}`}},
		check.CallbackShape(chat.OpenModal): {{check.Schema, "data", message("9", `"title":"a"`)}},
		check.EditShape:                     {{body: `{"content":"a"}`}, {check.Schema, "flags", `{"flags":"64"}`}},
		check.FollowUpShape:                 {{body: `{"content":"a"}`}, {check.Schema, "tts", `{"tts":1}`}},
		check.CommandsShape: {
			{body: `[{"name":"a","description":"b","default_member_permissions":"32"}]`},
			{check.Schema, "0.dm_permission", `[{"name":"a","description":"b","dm_permission":"no"}]`},
		},
	} {
		judge(func(_ *testing.T, body string) []check.Fault { return spec.Check(shape, []byte(body)) }).rules(t, rules)
	}
}

func TestUnusableSpecIsNamed(t *testing.T) {
	for _, content := range []string{"not JSON", "{}"} {
		file := filepath.Join(t.TempDir(), "openapi.json")
		if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := check.LoadSpec(file); err == nil || !strings.Contains(err.Error(), file) {
			t.Errorf("loading %q gave %v", content, err)
		}
	}
}
