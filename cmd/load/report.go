package main

import (
	"fmt"
	"time"

	"pegmine/cmd/load/internal/drive"
	"pegmine/internal/player"
)

// The targets, which are set for SQLite.
const (
	// targetTiles and targetPictures are shares of the floor's CPU.
	targetTiles, targetPictures                 = 0.6, 1.0
	targetP99                                   = 50 * time.Millisecond
	targetMemory                drive.Megabytes = 64
	// sameWithin is how much dearer or larger something may be and still count as the same.
	sameWithin = 1.1
)

const rowFormat = "  %-32s %9v %11v %9v %9v %9v %7v %10v %6v %7v\n"

func (b *bench) heading() {
	fmt.Fprintf(b.out, rowFormat, "", "presses", "CPU/press", "p50", "p99", "slowest", "failed", "resident", "cores", "stolen")
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1e3) }

// row prints a result with the subject's memory as it is now. The last two columns explain a
// slow tail: how many cores the whole machine used, and how many its host withheld.
func (b *bench) row(name string, s *subject, r drive.Result) error {
	resident, _, err := s.Resident()
	if err == nil {
		fmt.Fprintf(b.out, rowFormat, name, r.Presses(), fmt.Sprint(r.PerPress().Microseconds(), " µs"),
			milliseconds(r.Latency(0.5)), milliseconds(r.Latency(0.99)), milliseconds(r.Latency(1)), r.Failed(), resident,
			fmt.Sprintf("%.2f", r.Cores(r.MachineCPU)), fmt.Sprintf("%.2f", r.Cores(r.Stolen)))
	}
	return err
}

func (b *bench) note(format string, args ...any) { fmt.Fprintf(b.out, "  "+format+"\n", args...) }

// target prints a finding, and on SQLite whether it meets its target.
func (b *bench) target(met bool, format string, args ...any) {
	switch {
	case b.Postgres != "":
	case met:
		format = "met: " + format
	default:
		format = "MISSED: " + format
	}
	b.note(format, args...)
}

func ratio(r, base drive.Result) float64 { return float64(r.PerPress()) / float64(base.PerPress()) }

// prompt says that every press was carried out, and all but one in a hundred quickly.
func prompt(r drive.Result) bool { return r.Failed() == 0 && r.Latency(0.99) < targetP99 }

// unanswered counts the presses that got nothing within Discord's three seconds.
func unanswered(r drive.Result) int { return r.Outcomes[player.Unanswered] }
