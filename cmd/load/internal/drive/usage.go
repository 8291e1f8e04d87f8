package drive

import (
	"fmt"
	"os"
	"strings"
	"time"

	"pegmine/internal/e2e/process"
)

// tick is the unit of times in /proc, whatever the kernel's own.
const tick = 10 * time.Millisecond

// scanProc reads values from a process's file, after the last place where a marker stands.
func scanProc(pid int, file, marker, format string, into ...any) error {
	data, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
	if err == nil {
		text := string(data)
		_, err = fmt.Sscanf(text[max(0, strings.LastIndex(text, marker)):], marker+format, into...)
	}
	if err != nil {
		return fmt.Errorf("cannot measure the bot, which takes Linux and a live process: %w", err)
	}
	return nil
}

func cpuTime(pid int) (time.Duration, error) {
	var skipped string
	var user, system int64
	const before = 11 // fields between the name and utime
	var into []any
	for range before {
		into = append(into, &skipped)
	}
	err := scanProc(pid, "stat", ")", strings.Repeat(" %s", before)+" %d %d", append(into, &user, &system)...)
	return time.Duration(user+system) * tick, err
}

// machineTime is how long the cores have been busy, all told, and how long a virtual
// machine's host has kept them waiting.
func machineTime() (busy, stolen time.Duration, err error) {
	data, err := os.ReadFile("/proc/stat")
	if err != nil {
		return 0, 0, err
	}
	var user, nice, system, idle, disk, hard, soft, steal int64
	_, err = fmt.Sscanf(string(data), "cpu %d %d %d %d %d %d %d %d", &user, &nice, &system, &idle, &disk, &hard, &soft, &steal)
	return time.Duration(user+nice+system+hard+soft) * tick, time.Duration(steal) * tick, err
}

// Usage is the CPU time, in user and system mode, of the bot, of this process and of the whole machine.
// Stolen is what a virtual machine's host has withheld.
type Usage struct{ CPU, PlayersCPU, MachineCPU, Stolen time.Duration }

func (l *Load) bots() []*process.Process { return append([]*process.Process{l.Bot}, l.Replicas...) }

func (l *Load) usage() (u Usage, err error) {
	for _, bot := range l.bots() {
		used, err := cpuTime(bot.PID())
		if err != nil {
			return u, err
		}
		u.CPU += used
	}
	if u.PlayersCPU, err = cpuTime(os.Getpid()); err == nil {
		u.MachineCPU, u.Stolen, err = machineTime()
	}
	return u, err
}

// Megabytes are of 1,000,000 bytes.
type Megabytes float64

func (m Megabytes) String() string { return fmt.Sprintf("%.1f MB", float64(m)) }

// Resident is the bot's resident memory now, and the most that it has been.
func (l *Load) Resident() (now, peak Megabytes, err error) {
	for _, bot := range l.bots() {
		n, p, err := resident(bot.PID())
		if err != nil {
			return 0, 0, err
		}
		now, peak = now+n, peak+p
	}
	return now, peak, nil
}

func resident(pid int) (now, peak Megabytes, err error) {
	if err = scanProc(pid, "status", "VmRSS:", " %f", &now); err == nil {
		err = scanProc(pid, "status", "VmHWM:", " %f", &peak)
	}
	const kibibyte = 1024 / 1e6
	return now * kibibyte, peak * kibibyte, err
}
