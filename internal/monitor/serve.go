package monitor

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const (
	// probeTimeout is as long as a move could wait and still be answered.
	probeTimeout   = 2 * time.Second
	requestTimeout = 10 * time.Second
)

// Check is one condition of readiness.
type Check struct {
	// Name is all that /readyz shows of a failure; the cause goes to the log.
	Name  string
	Probe func(context.Context) error
}

// SetChecks says what /readyz tests. With none, as while the bot starts or
// stops, it is not ready.
func (m *Monitor) SetChecks(checks ...Check) { m.checks.Store(&checks) }

// Serve answers on l until ctx ends, and then returns nil. It closes l.
func (m *Monitor) Serve(ctx context.Context, l net.Listener, log *slog.Logger) error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		// Requests that overlap share a probe, so that they cannot crowd out moves.
		_, err, _ := m.probes.Do("", func() (any, error) { return nil, m.probe(ctx, log) })
		if err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ready")
	})
	server := &http.Server{
		Handler:        mux,
		ReadTimeout:    requestTimeout,
		WriteTimeout:   requestTimeout,
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: 16 << 10,
		ErrorLog:       slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	defer server.Close()
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(l); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serve monitoring: %w", err)
	}
	return nil
}

func (m *Monitor) probe(ctx context.Context, log *slog.Logger) error {
	checks := m.checks.Load()
	if checks == nil || len(*checks) == 0 {
		return errors.New("not ready: starting or stopping")
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	var failed []string
	for _, check := range *checks {
		if err := check.Probe(ctx); err != nil {
			log.Warn("not ready", "check", check.Name, "error", err)
			failed = append(failed, check.Name)
		}
	}
	if failed != nil {
		return errors.New("not ready: " + strings.Join(failed, ", "))
	}
	return nil
}
