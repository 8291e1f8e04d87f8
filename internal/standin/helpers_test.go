package standin_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/standintest"
)

// png is as much of a picture as the stand-in looks at.
const png = "\x89PNG\r\n\x1a\n"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func ok(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func equal[T any](tb testing.TB, got, want T) {
	tb.Helper()
	if diff := gocmp.Diff(want, got); diff != "" {
		tb.Errorf("-want +got:\n%s", diff)
	}
}

func texts(c *standin.Client) []string {
	var all []string
	for _, m := range c.History() {
		all = append(all, m.Text())
	}
	return all
}

func is(tb testing.TB, err, want error) {
	tb.Helper()
	if !errors.Is(err, want) {
		tb.Errorf("got %v, want %v", err, want)
	}
}

const (
	quiet        = `"allowed_mentions":{"parse":[]}`
	hello        = `{"content":"hello",` + quiet + `}`
	secret       = `{"content":"secret","flags":64,` + quiet + `}`
	commandsPath = "/applications/1100000000000000001/commands"
	controls     = `{"content":"game",` + quiet + `,"components":[
		{"type":1,"components":[
			{"type":2,"style":1,"label":"Go","custom_id":"go"},
			{"type":2,"style":1,"label":"Off","custom_id":"off","disabled":true},
			{"type":2,"style":5,"label":"Site","url":"https://example.com"}]},
		{"type":1,"components":[{"type":3,"custom_id":"menu","options":[{"label":"A","value":"a"},{"label":"B","value":"b"}]}]}]}`
	form = `{"custom_id":"form","title":"Cells","components":[
		{"type":1,"components":[{"type":4,"style":1,"label":"Cells","custom_id":"cells","max_length":3}]}]}`
	commands = `[
		{"name":"play","description":"Play","name_localizations":{"uk":"грати"},"contexts":[0,1,2],"integration_types":[0,1],"options":[
			{"type":3,"name":"level","description":"Level","choices":[{"name":"Easy","name_localizations":{"uk":"Легко"},"value":"easy"}]},
			{"type":4,"name":"size","description":"Size","min_value":1,"max_value":9,"autocomplete":true},
			{"type":3,"name":"cell","description":"Cell","max_length":3},
			{"type":5,"name":"private","description":"Private"},
			{"type":6,"name":"rival","description":"Rival"}]},
		{"name":"admin","description":"Admin","contexts":[0],"default_member_permissions":"32","options":[
			{"type":1,"name":"erase","description":"Erase","options":[{"type":3,"name":"what","description":"What","required":true}]}]}]`
)

var play = standin.Run("play", nil)

// bot lets a test act as the bot, one request at a time.
type bot struct {
	*standin.Server
	t   *testing.T
	ann *standin.Client
}

func newBot(t *testing.T, opts standin.Options) *bot {
	t.Helper()
	b := &bot{Server: standintest.Start(t, opts), t: t}
	b.ann = b.Client(standin.User{Username: "ann"}, standin.Place{})
	b.request("PUT", commandsPath, commands).is(200, 0)
	return b
}

type response struct {
	t      *testing.T
	status int
	header http.Header
	body   string
}

func (b *bot) newRequest(method, path, body string) *http.Request {
	req := must(http.NewRequestWithContext(b.t.Context(), method, b.URL()+"/v10"+path, strings.NewReader(body)))
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("User-Agent", "DiscordBot (https://example.com, 1)")
	if !strings.HasPrefix(path, "/interactions") && !strings.HasPrefix(path, "/webhooks") {
		req.Header.Set("Authorization", "Bot "+b.Token())
	}
	return req
}

// client makes a new connection each time, or else it would quietly repeat a request that was cut.
var client = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

func (b *bot) try(req *http.Request) (response, error) {
	resp, err := client.Do(req)
	if err != nil {
		return response{}, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	return response{b.t, resp.StatusCode, resp.Header, string(body)}, err
}

func (b *bot) request(method, path, body string) response {
	return must(b.try(b.newRequest(method, path, body)))
}

// is requires an HTTP status and Discord's error code, which is 0 on success.
func (r response) is(status, code int) response {
	r.t.Helper()
	var refusal struct{ Code int }
	_ = json.Unmarshal([]byte(r.body), &refusal) // a success has no code
	if r.status != status || refusal.Code != code {
		r.t.Fatalf("got %d %.500s, want %d with code %d", r.status, r.body, status, code)
	}
	return r
}

// at returns the JSON at a dotted path, or "" if there is none.
func at(body, path string) string {
	for key := range strings.SplitSeq(path, ".") {
		var object map[string]json.RawMessage
		_ = json.Unmarshal([]byte(body), &object) // what is no object has no members
		body = string(object[key])
	}
	return body
}

func callbackPath(c *standin.Call) string {
	return fmt.Sprintf("/interactions/%d/%s/callback", c.ID(), c.Token())
}

func callback(kind chat.CallbackType, data string) string {
	return fmt.Sprintf(`{"type":%d,"data":%s}`, kind, cmp.Or(data, "{}"))
}

func (b *bot) answer(c *standin.Call, kind chat.CallbackType, data string) response {
	return b.request("POST", callbackPath(c), callback(kind, data))
}

func (b *bot) followUp(c *standin.Call, body string) response {
	return b.request("POST", fmt.Sprintf("/webhooks/%d/%s", standin.AppID, c.Token()), body)
}

func (b *bot) message(method string, c *standin.Call, name, body string) response {
	return b.request(method, fmt.Sprintf("/webhooks/%d/%s/messages/%s", standin.AppID, c.Token(), name), body)
}

// exchange has a user act and the bot answer.
func (b *bot) exchange(user *standin.Client, action standin.Action, kind chat.CallbackType, data string) standin.Reply {
	b.t.Helper()
	call := must(user.Send(action))
	b.answer(call, kind, data).is(204, 0)
	return must(call.Answer(b.t.Context()))
}

// found requires exactly these faults since the last call.
func (b *bot) found(want ...check.Kind) {
	b.t.Helper()
	var got []check.Kind
	for _, fault := range b.TakeFaults() {
		got = append(got, fault.Kind)
	}
	equal(b.t, got, want)
}

func press(m chat.Message, face string) standin.Action {
	button, _ := m.Button(face)
	return standin.Press(m, button)
}
