package drive

import (
	"math"
	"slices"
	"time"

	"pegmine/internal/player"
)

// Result is what a stretch of presses came to.
type Result struct {
	Outcomes map[player.Outcome]int
	// Pictures counts the answers that had one.
	Pictures int
	Usage
	Elapsed   time.Duration
	latencies []time.Duration
}

// Add takes in another stretch.
func (r *Result) Add(other Result) {
	if r.Outcomes == nil {
		r.Outcomes = map[player.Outcome]int{}
	}
	for outcome, n := range other.Outcomes {
		r.Outcomes[outcome] += n
	}
	r.Pictures += other.Pictures
	r.Usage = Usage{r.CPU + other.CPU, r.PlayersCPU + other.PlayersCPU, r.MachineCPU + other.MachineCPU, r.Stolen + other.Stolen}
	r.Elapsed += other.Elapsed
	r.latencies = append(r.latencies, other.latencies...)
}

// Count takes in one press that was timed elsewhere.
func (r *Result) Count(outcome player.Outcome, latency time.Duration) {
	r.Add(Result{Outcomes: map[player.Outcome]int{outcome: 1}, latencies: []time.Duration{latency}})
}

// Presses counts every step, typed ones too.
func (r Result) Presses() (n int) {
	for _, count := range r.Outcomes {
		n += count
	}
	return n
}

// Failed counts the presses that were not carried out.
func (r Result) Failed() int { return r.Presses() - r.Outcomes[player.Shown] }

// PerPress is the CPU time of one press.
func (r Result) PerPress() time.Duration { return r.CPU / time.Duration(max(1, r.Presses())) }

// Latency is the time within which a share of the answers came, counted from
// when their presses were due.
func (r Result) Latency(share float64) time.Duration {
	if len(r.latencies) == 0 {
		return 0
	}
	slices.Sort(r.latencies)
	return r.latencies[int(math.Ceil(share*float64(len(r.latencies))))-1]
}

// Cores is how many cores were kept busy by so much CPU time.
func (r Result) Cores(used time.Duration) float64 { return used.Seconds() / r.Elapsed.Seconds() }
