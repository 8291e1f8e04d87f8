package monitor_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"pegmine/internal/monitor"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// serve returns a function that fetches a path, as "status body".
func serve(t *testing.T, m *monitor.Monitor) func(path string) string {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	stopped := make(chan error)
	go func() { stopped <- m.Serve(t.Context(), l, slog.New(slog.DiscardHandler)) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	return func(path string) string {
		response, err := http.Get("http://" + l.Addr().String() + path)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprintf("%d %s", response.StatusCode, body)
	}
}

func TestReadiness(t *testing.T) {
	m := monitor.New("test")
	get := serve(t, m)
	want := func(ready string) {
		t.Helper()
		if got := get("/readyz") + get("/healthz"); got != ready+"\n200 ok\n" {
			t.Errorf("got %q, want %q and good health", got, ready)
		}
	}
	live := monitor.Check{Name: "gateway", Probe: func(context.Context) error { return nil }}

	want("503 not ready: starting or stopping")
	m.SetChecks(live)
	want("200 ready")
	m.SetChecks(live, monitor.Check{Name: "database", Probe: func(context.Context) error { return errors.New("a private detail") }})
	want("503 not ready: database")
	m.SetChecks(monitor.Check{Name: "stuck", Probe: func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }})
	want("503 not ready: stuck")
	m.SetChecks()
	want("503 not ready: starting or stopping")
}

func TestMetrics(t *testing.T) {
	m := monitor.New("1.2.3")
	m.Interaction("button", "answered", 40*time.Millisecond)
	m.Interaction("button", "expired", 4*time.Second)
	m.Reconnect()
	var written strings.Builder
	log := m.CountErrors(slog.New(slog.NewTextHandler(&written, nil)))
	log.Warn("not counted")
	log.Error("counted")
	log.With("game", 7).WithGroup("g").Error("counted too")
	if got := written.String(); strings.Count(got, "\n") != 3 || !strings.Contains(got, "game=7") {
		t.Errorf("the log reads %q", got)
	}

	metrics := serve(t, m)("/metrics")
	for _, line := range []string{
		`pegmine_build_info{version="1.2.3"} 1`,
		`pegmine_interactions_total{kind="button",outcome="answered"} 1`,
		`pegmine_interaction_latency_seconds_bucket{kind="button",le="0.05"} 1`,
		`pegmine_interaction_latency_seconds_count{kind="button"} 2`,
		`pegmine_errors_total 2`,
		`pegmine_gateway_reconnects_total 1`,
	} {
		if !strings.Contains(metrics, line+"\n") {
			t.Errorf("no line %s", line)
		}
	}
}
