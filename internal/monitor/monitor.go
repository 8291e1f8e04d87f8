// Package monitor counts what the bot does, and serves /healthz, /readyz and
// Prometheus's /metrics on a listener that it is given.
package monitor

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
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
