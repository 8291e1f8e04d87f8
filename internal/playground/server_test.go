package playground_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
)

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	t.Parallel()
	bot := startToy(t)
	own := must(url.Parse(bot.page.URL()))
	if own.Hostname() != "127.0.0.1" {
		t.Fatalf("the page is at %s", own)
	}
	const socket = "socket?player=ann&place=club&locale=de"
	for _, c := range []struct {
		name, path, host string
		header           map[string]string
		want             int
	}{
		{"the page", "", "", nil, 200},
		{"by the name localhost", "", "localhost:" + own.Port(), nil, 200},
		{"a link from elsewhere", "", "", map[string]string{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200},
		{"another host", "", "rebound.test:" + own.Port(), nil, 403},
		{"a host that starts alike", "", "localhost.test:" + own.Port(), nil, 403},
		{"no port", "", "127.0.0.1", nil, 403},
		{"a frame", "", "", map[string]string{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"}, 403},
		{"a script tag on another port", "js/main.js", "", map[string]string{"Sec-Fetch-Site": "same-site"}, 403},
		{"another origin", "world.json", "", map[string]string{"Origin": "http://other.test"}, 403},
		{"a socket from another port", socket, "", map[string]string{"Origin": "http://127.0.0.1:1"}, 403},
		{"a socket from a sandbox", socket, "", map[string]string{"Origin": "null"}, 403},
		{"the linter's files", "package.json", "", nil, 404},
	} {
		req := must(http.NewRequestWithContext(t.Context(), http.MethodGet, own.String()+c.path, nil))
		req.Host = c.host
		for name, value := range c.header {
			req.Header.Set(name, value)
		}
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			t.Fatal(err)
		}
		resp.Body.Close()
		if resp.StatusCode != c.want {
			t.Errorf("%s: status %d, want %d", c.name, resp.StatusCode, c.want)
		}
		policy := resp.Header.Get("Content-Security-Policy")
		if c.want == 200 && (!strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe")) {
			t.Errorf("%s: the policy is %q", c.name, policy)
		}
	}
}

func dial(t *testing.T, bot *toy, query string) (*websocket.Conn, int) {
	t.Helper()
	conn, resp, err := new(websocket.Dialer).DialContext(t.Context(), "ws"+strings.TrimPrefix(bot.page.URL(), "http")+"socket?"+query, nil)
	if resp == nil {
		t.Fatal(err)
	}
	resp.Body.Close()
	if conn != nil {
		t.Cleanup(func() { conn.Close() })
	}
	return conn, resp.StatusCode
}

func TestUnknownSeatsAreRefused(t *testing.T) {
	t.Parallel()
	bot := startToy(t)
	for _, query := range []string{"", "player=robot&place=club&locale=de", "player=ann&place=moon&locale=de", "player=ann&place=club&locale=xx"} {
		if _, status := dial(t, bot, query); status != http.StatusBadRequest {
			t.Errorf("%q: status %d, want 400", query, status)
		}
	}
}

type frame struct {
	Messages []struct{ Content string }
	Outcome  *struct{ Message, Error string }
}

// ask returns the outcome's message id and error, and the last content that arrived before it.
func ask(t *testing.T, conn *websocket.Conn, request string) (id, problem, content string) {
	t.Helper()
	if err := conn.WriteMessage(websocket.TextMessage, []byte(request)); err != nil {
		t.Fatal(err)
	}
	for {
		var f frame
		if err := conn.ReadJSON(&f); err != nil {
			t.Fatal(err)
		}
		for _, m := range f.Messages {
			content = m.Content
		}
		if f.Outcome != nil {
			return f.Outcome.Message, f.Outcome.Error, content
		}
	}
}

func TestRequestsOnTheSocket(t *testing.T) {
	t.Parallel()
	conn, _ := dial(t, startToy(t), "player=ann&place=club&locale=en-US")
	id, _, _ := ask(t, conn, `{"kind":"run","command":"panel"}`)
	on := `,"message":"` + id + `"}`
	for _, c := range []struct{ request, content, problem string }{
		{`{"kind":"press","customId":"A1:7"` + on, "pressed A1", ""},
		// A quick hand presses a button that the answer to its last press has already replaced.
		{`{"kind":"press","customId":"B2:7"` + on, "pressed B2", ""},
		{`{"kind":"press","customId":"off"` + on, "", "disabled"},
		{`{"kind":"press","customId":"A1:7","version":99` + on, "", "no longer on show"},
		{`{"kind":"dismiss"` + on, "", "only a private message"},
		{`{"kind":"submit","values":["x"]}`, "", "modal"},
		{`{"kind":"run","command":"admin reset"}`, "", "not offered"},
		{`{"kind":"dance"}`, "", "no request of kind"},
	} {
		_, problem, content := ask(t, conn, c.request)
		if content != c.content || !strings.Contains(problem, c.problem) || (problem == "") != (c.problem == "") {
			t.Errorf("%s gave %q and the error %q, want %q and %q", c.request, content, problem, c.content, c.problem)
		}
	}

	_ = conn.WriteJSON(map[string]string{"kind": strings.Repeat("x", 1<<20)}) // the socket may close part way
	if _, _, err := conn.ReadMessage(); err == nil {
		t.Error("a request of a megabyte was answered")
	}
}
