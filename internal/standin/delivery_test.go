package standin_test

import (
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/endpoint"
)

// replica is an HTTP endpoint that passes on what it hears.
type replica struct {
	*httptest.Server
	heard chan string
}

// behaviour says how a replica treats what is not a PING.
type behaviour struct {
	status            int
	contentType, body string
}

var (
	later  = behaviour{status: http.StatusAccepted}
	pong   = behaviour{status: http.StatusOK, contentType: "application/json; charset=utf-8", body: `{"type":1}`}
	inline = behaviour{status: http.StatusOK, contentType: "application/json", body: callback(chat.NewMessage, hello)}
)

func (b *bot) serve(handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewUnstartedServer(handler)
	server.Config.SetKeepAlivesEnabled(false) // so that a closed replica refuses at once
	server.Start()
	b.t.Cleanup(server.Close)
	return server
}

func (b *bot) signed(r *http.Request) bool {
	return discordgo.VerifyInteraction(r, ed25519.PublicKey(must(hex.DecodeString(b.PublicKey()))))
}

func (how behaviour) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", how.contentType)
	w.WriteHeader(how.status)
	fmt.Fprint(w, how.body)
}

func (b *bot) replica(how behaviour) replica {
	heard := make(chan string, 100)
	return replica{b.serve(func(w http.ResponseWriter, r *http.Request) {
		signed := b.signed(r)
		body, _ := io.ReadAll(r.Body) // a test may end in the middle of a delivery
		switch {
		case !signed:
			w.WriteHeader(http.StatusUnauthorized)
		case at(string(body), "type") == "1":
			pong.write(w)
		default:
			heard <- string(body)
			how.write(w)
		}
	}), heard}
}

// listen has interactions delivered to the test, which answers through the callback route.
func (b *bot) listen() <-chan string {
	r := b.replica(later)
	ok(b.t, b.UseEndpoints(b.t.Context(), r.URL))
	return r.heard
}

func TestEndpointMustPassThePortalsTest(t *testing.T) {
	b := newBot(t, standin.Options{})
	for _, handler := range []http.HandlerFunc{
		func(w http.ResponseWriter, _ *http.Request) { pong.write(w) },
		func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) },
	} {
		equal(t, b.UseEndpoints(t.Context(), b.serve(handler).URL) != nil, true)
		b.found(check.Endpoint)
	}
	saved := func() string { return at(b.request("GET", "/applications/@me", "").body, "interactions_endpoint_url") }
	equal(t, saved(), "null")
	good := b.replica(inline)
	ok(t, b.UseEndpoints(t.Context(), good.URL))
	ok(t, b.WaitReady(t.Context()))
	equal(t, saved(), strconv.Quote(good.URL))
}

func TestSignings(t *testing.T) {
	b := newBot(t, standin.Options{})
	b.Clock().Freeze()
	b.Clock().Set(time.Unix(2_000_000_000, 0))
	echo := b.serve(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "%v %s", b.signed(r), r.Header.Get("X-Signature-Timestamp"))
	})
	for signing, want := range map[endpoint.Signing]string{
		endpoint.Genuine: "true 2000000000", endpoint.Forged: "false 2000000000",
		endpoint.Unsigned: "false ", endpoint.Stale: "true 1999996400",
	} {
		equal(t, string(must(b.Ping(t.Context(), echo.URL, signing)).Body), want)
	}
}

func TestBadResponsesFromAnEndpoint(t *testing.T) {
	b := newBot(t, standin.Options{})
	for how, want := range map[behaviour]check.Kind{
		{status: 500}:             check.Endpoint,
		{status: 204}:             check.Endpoint,
		{status: 202, body: "ok"}: check.Endpoint,
		{status: 200, contentType: "text/plain", body: inline.body}:                        check.Endpoint,
		{status: 200, contentType: "multipart/form-data; boundary=x", body: "--x--"}:       check.Endpoint,
		{status: 200, contentType: "application/json", body: callback(chat.Update, hello)}: check.IllegalCallback,
	} {
		ok(t, b.UseEndpoints(t.Context(), b.replica(how).URL))
		_, err := b.ann.Do(t.Context(), play)
		equal(t, err != nil, true)
		b.found(want)
	}
}

func TestReplicasShareTheLoadAndADeadOneIsPassedOver(t *testing.T) {
	b := newBot(t, standin.Options{})
	one, two := b.replica(inline), b.replica(inline)
	ok(t, b.UseEndpoints(t.Context(), one.URL, two.URL))
	do := func(n int) {
		for range n {
			equal(t, must(b.ann.Do(t.Context(), play)).Message.Content, "hello")
		}
	}
	do(40)
	share := len(two.heard)
	equal(t, share > 0 && share < 40, true)
	one.Close()
	do(20)
	equal(t, len(two.heard), share+20)
	two.Close()
	_, err := b.ann.Do(t.Context(), play)
	is(t, err, standin.ErrNoAnswer)
}

func TestEachDeliveryExcusesOneAnswer(t *testing.T) {
	b := newBot(t, standin.Options{})
	one, two := b.replica(later), b.replica(later)
	ok(t, b.UseEndpoints(t.Context(), one.URL, two.URL))
	b.DeliverTwice(true)
	call := b.exchange(b.ann, play, chat.NewMessage, hello).Call
	equal(t, <-one.heard, <-two.heard)
	b.answer(call, chat.NewMessage, hello).is(400, 40060)
	b.DeliverTwice(false)
	call.Redeliver()
	b.answer(call, chat.NewMessage, hello).is(400, 40060)
	b.found()
	b.answer(call, chat.NewMessage, hello).is(400, 40060)
	b.found(check.DoubleAnswer)
	equal(t, texts(b.ann), []string{"hello"})
}

func TestGatewayDelivery(t *testing.T) {
	b := newBot(t, standin.Options{})
	url := must(strconv.Unquote(at(b.request("GET", "/gateway/bot", "").body, "url")))
	ws, resp, err := websocket.DefaultDialer.Dial(url+"?v=10&encoding=json", nil)
	ok(t, err)
	defer resp.Body.Close()
	defer ws.Close()
	next := func(path string) string {
		_, data, err := ws.ReadMessage()
		ok(t, err)
		return at(string(data), path)
	}
	hears := func(calls ...*standin.Call) {
		t.Helper()
		for _, call := range calls {
			equal(t, next("d.token"), strconv.Quote(call.Token()))
		}
	}
	ok(t, ws.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"op":2,"d":{"token":%q,"intents":0,"properties":{}}}`, b.Token())))
	equal(t, []string{next("op"), next("t")}, []string{"10", `"READY"`})

	b.Hold()
	first, second := must(b.ann.Send(play)), must(b.ann.Send(play))
	b.Gateway().RequestHeartbeat()
	equal(t, next("op"), "1")
	b.Release()
	hears(first, second)

	overHTTP := b.listen()
	must(b.ann.Send(play))
	<-overHTTP
	ok(t, b.UseEndpoints(t.Context()))
	b.DeliverTwice(true)
	doubled := must(b.ann.Send(play))
	hears(doubled, doubled)
}
