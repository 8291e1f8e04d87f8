package discord_test

import (
	"bufio"
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"pegmine/internal/discord"
	"pegmine/internal/standin/endpoint"
)

func TestEndpointAnswersOnlyAGenuinePing(t *testing.T) {
	for _, skew := range []time.Duration{0, -time.Hour, time.Hour} {
		r := newRig(t, setup{})
		r.Clock().Advance(skew)
		url, _ := r.listen(r.PublicKey())
		for _, signing := range []endpoint.Signing{endpoint.Stale, endpoint.Forged, endpoint.Unsigned, endpoint.Genuine} {
			resp, err := r.Ping(r.ctx, url, signing)
			if genuine := signing == endpoint.Genuine; err != nil || resp.Pong() != genuine || !genuine && resp.Status != http.StatusUnauthorized {
				t.Errorf("skew %v, signing %d: got %d %q, %v", skew, signing, resp.Status, resp.Body, err)
			}
		}
		r.wantHandled()
	}
}

func TestEndpointRefusesABadKey(t *testing.T) {
	r := newRig(t, setup{})
	for _, key := range []string{"", "abcd", r.PublicKey() + "00", strings.Repeat("z", 64)} {
		_, err := discord.NewEndpoint(r.dispatcher, key)
		r.wantLine(err, "64 hex digits")
	}
}

// exchange sends raw bytes, and returns the status of the answer or 0 if the server hung up.
func (r *rig) exchange(url, request string) int {
	r.t.Helper()
	conn, err := net.Dial("tcp", strings.Trim(strings.TrimPrefix(url, "http:"), "/"))
	if err != nil {
		r.t.Fatal(err)
	}
	defer conn.Close()
	if err := conn.SetDeadline(time.Now().Add(patience)); err != nil {
		r.t.Fatal(err)
	}
	go func() { _, _ = io.WriteString(conn, request) }() // the server may refuse before reading it all
	reader := bufio.NewReader(conn)
	if _, err := reader.Peek(1); err == io.EOF {
		return 0
	}
	resp, err := http.ReadResponse(reader, nil)
	if err != nil {
		r.t.Fatal(err)
	}
	defer resp.Body.Close()
	return resp.StatusCode
}

const post = "POST / HTTP/1.1\r\nHost: bot\r\n"

func TestEndpointRefusesBadRequests(t *testing.T) {
	r := newRig(t, setup{})
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	url, _ := r.listen(hex.EncodeToString(key.Public().(ed25519.PublicKey)))
	signed := func(stamp, body string) string {
		return fmt.Sprintf("%sX-Signature-Timestamp: %s\r\nX-Signature-Ed25519: %x\r\nContent-Length: %d\r\n\r\n%s",
			post, stamp, ed25519.Sign(key, []byte(stamp+body)), len(body), body)
	}
	at := func(offset time.Duration) string { return strconv.FormatInt(time.Now().Add(offset).Unix(), 10) }
	move := func() string {
		return fmt.Sprintf(`{"id":"%d","token":"secret","type":2,"data":{"name":"move"}}`, r.Clock().NewID())
	}
	const huge = 1<<20 + 1
	for name, c := range map[string]struct {
		request string
		status  int
	}{
		"GET":                  {"GET / HTTP/1.1\r\nHost: bot\r\n\r\n", http.StatusMethodNotAllowed},
		"declared too large":   {post + "Content-Length: 9999999999\r\n\r\n", http.StatusRequestEntityTooLarge},
		"turns out too large":  {fmt.Sprintf("%sTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n", post, huge, strings.Repeat(" ", huge)), http.StatusRequestEntityTooLarge},
		"huge header":          {post + "X: " + strings.Repeat("a", 32<<10) + "\r\n\r\n", http.StatusRequestHeaderFieldsTooLarge},
		"short signature":      {post + "X-Signature-Timestamp: 1\r\nX-Signature-Ed25519: ab\r\n\r\n", http.StatusUnauthorized},
		"changed body":         {strings.Replace(signed(at(0), move()), "move", "evil", 1), http.StatusUnauthorized},
		"old":                  {signed(at(-10*time.Minute), move()), http.StatusUnauthorized},
		"from the future":      {signed(at(10*time.Minute), move()), http.StatusUnauthorized},
		"from the end of time": {signed("9223372036854775807", move()), http.StatusUnauthorized},
		"not a time":           {signed("now", move()), http.StatusUnauthorized},
		"not JSON":             {signed(at(0), "<html>"), http.StatusBadRequest},
		"no token":             {signed(at(0), `{"id":"1","type":2}`), http.StatusBadRequest},
	} {
		if status := r.exchange(url, c.request); status != c.status {
			t.Errorf("%s: status %d, want %d", name, status, c.status)
		}
	}
	r.wantHandled()
	if status := r.exchange(url, signed(at(0), move())); status != http.StatusOK {
		t.Errorf("a sound request got status %d", status)
	}
}

func TestEndpointHangsUpOnASlowRequest(t *testing.T) {
	r := newRig(t, setup{dispatcher: discord.DispatcherOptions{Window: 100 * time.Millisecond}})
	url, _ := r.listen(r.PublicKey())
	for _, unfinished := range []string{"", post, post + "Content-Length: 10\r\n\r\n{"} {
		if status := r.exchange(url, unfinished); status != 0 && status != http.StatusBadRequest {
			t.Errorf("%q got status %d", unfinished, status)
		}
	}
}

func TestEndpointSaysNothingForAnInteractionThatAnotherReplicaTook(t *testing.T) {
	r := newRig(t, setup{})
	r.serve()
	r.on("taken", always(discord.Response{}))
	call := r.send(r.ann, command("taken"))
	r.untilOutcome(discord.OutcomeSilent, 1)
	r.echo("next")
	if call.Attempts() != 0 {
		t.Error("it answered")
	}
}
