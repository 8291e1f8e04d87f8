package drive

import (
	"context"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// dataLimit is prlimit's option for RLIMIT_DATA, which needs no privilege, unlike a
// cgroup. It counts all private writable memory, whether it is resident or not.
func dataLimit(limit Megabytes) string { return fmt.Sprintf("--data=%.0f", float64(limit)*1e6) }

// Cap limits the bot's memory, and returns the limit that the kernel then reports.
func (l *Load) Cap(ctx context.Context, limit Megabytes) (set Megabytes, _ error) {
	if out, err := exec.CommandContext(ctx, "prlimit", "--pid", strconv.Itoa(l.Bot.PID()), dataLimit(limit)).CombinedOutput(); err != nil {
		return 0, fmt.Errorf("cannot cap the bot's memory, which takes util-linux's prlimit: %w\n%s", err, out)
	}
	err := scanProc(l.Bot.PID(), "limits", "Max data size", " %f", &set)
	return set / 1e6, err
}

// PeakOf runs a command under a cap, and returns the most resident memory that it was
// seen to have had. The figure that wait gives would include this process's own.
func PeakOf(ctx context.Context, limit Megabytes, env []string, command ...string) (peak Megabytes, _ error) {
	var out strings.Builder
	cmd := exec.CommandContext(ctx, "prlimit", append([]string{dataLimit(limit)}, command...)...)
	cmd.Env, cmd.Stdout, cmd.Stderr = env, &out, &out
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	for _, seen, err := resident(cmd.Process.Pid); err == nil; _, seen, err = resident(cmd.Process.Pid) {
		peak = max(peak, seen)
		time.Sleep(time.Millisecond)
	}
	if err := cmd.Wait(); err != nil {
		return 0, fmt.Errorf("%s: %w\n%s", command, err, &out)
	}
	return peak, nil
}
