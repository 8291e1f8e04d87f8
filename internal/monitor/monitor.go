// Package monitor counts what the bot does, and serves /healthz, /readyz and
// Prometheus's /metrics on a listener that it is given.
package monitor

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/singleflight"
)

// Monitor holds one bot's metrics and readiness. It is safe for concurrent use.
type Monitor struct {
	registry     *prometheus.Registry
	interactions *prometheus.CounterVec
	latency      *prometheus.HistogramVec
	errors       prometheus.Counter
	reconnects   prometheus.Counter

	checks atomic.Pointer[[]Check]
	probes singleflight.Group
}

// New returns a monitor that is not ready until SetChecks is called.
func New(version string) *Monitor {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGauge(prometheus.GaugeOpts{
		Name: "pegmine_build_info", Help: "The running version, as a label.",
		ConstLabels: prometheus.Labels{"version": version},
	}).Set(1)
	return &Monitor{
		registry: registry,
		interactions: add.NewCounterVec(prometheus.CounterOpts{
			Name: "pegmine_interactions_total", Help: "Interactions received, by what became of them.",
		}, []string{"kind", "outcome"}),
		latency: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "pegmine_interaction_latency_seconds", Help: "Time from an interaction's creation at Discord to its outcome.",
			Buckets: []float64{.01, .025, .05, .1, .25, .5, 1, 2, 3}, // Discord gives up at 3 s
		}, []string{"kind"}),
		errors: add.NewCounter(prometheus.CounterOpts{
			Name: "pegmine_errors_total", Help: "Log records at the error level.",
		}),
		reconnects: add.NewCounter(prometheus.CounterOpts{
			Name: "pegmine_gateway_reconnects_total", Help: "Times that a shard lost its connection or failed to make one.",
		}),
	}
}

// Interaction records one interaction. Kind and outcome become labels, so each
// must come from a short, fixed list.
func (m *Monitor) Interaction(kind, outcome string, latency time.Duration) {
	m.interactions.WithLabelValues(kind, outcome).Inc()
	m.latency.WithLabelValues(kind).Observe(max(0, latency.Seconds()))
}

// Reconnect records that a shard is going to connect again.
func (m *Monitor) Reconnect() { m.reconnects.Inc() }

// CountErrors returns a logger that writes to log and counts its errors.
func (m *Monitor) CountErrors(log *slog.Logger) *slog.Logger {
	return slog.New(slog.NewMultiHandler(log.Handler(), errorCounter{m.errors}))
}

type errorCounter struct{ count prometheus.Counter }

func (errorCounter) Enabled(_ context.Context, l slog.Level) bool { return l >= slog.LevelError }
func (c errorCounter) WithAttrs([]slog.Attr) slog.Handler         { return c }
func (c errorCounter) WithGroup(string) slog.Handler              { return c }

func (c errorCounter) Handle(context.Context, slog.Record) error {
	c.count.Inc()
	return nil
}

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
