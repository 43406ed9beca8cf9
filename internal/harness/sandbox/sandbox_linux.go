package sandbox

import (
	"fmt"
	"os"
	"syscall"
	"time"

	"github.com/landlock-lsm/go-landlock/landlock"

	"example.com/broadphase/internal/harness"
)

const (
	nobodyID     = 65534
	maxFileBytes = 8 << 20
)

func restrictProcess() {
	// The first timer initializes the runtime's poller, which needs file descriptors. That must precede
	// RLIMIT_NOFILE.
	time.NewTimer(time.Hour).Stop()

	// The watchdog cannot preempt a single large copy, so RLIMIT_AS makes the allocation fail.
	var pages uint64
	statm, _ := os.ReadFile("/proc/self/statm")
	if _, err := fmt.Sscan(string(statm), &pages); err == nil {
		setResourceLimit(syscall.RLIMIT_AS, pages*uint64(os.Getpagesize())+2*harness.MaxMemoryBytes)
	}

	// With an empty rule set, Landlock denies every access type that this kernel supports.
	if err := landlock.V11.BestEffort().Restrict(); err != nil {
		fmt.Fprintln(os.Stderr, "harness:", err)
		os.Exit(harness.ExitSystemError)
	}
	setResourceLimit(syscall.RLIMIT_NOFILE, 0) // no file or socket, even without Landlock
	setResourceLimit(syscall.RLIMIT_FSIZE, maxFileBytes)
	setResourceLimit(syscall.RLIMIT_CORE, 0)

	// Root could raise the limits again, so drop to nobodyID. These calls fail only if root lacks the
	// capabilities.
	if os.Geteuid() == 0 {
		_ = syscall.Setgroups(nil)
		_ = syscall.Setgid(nobodyID)
		_ = syscall.Setuid(nobodyID)
	}
}

// setResourceLimit sets the soft and hard limit of resource. It fails only if the hard limit is
// already lower.
func setResourceLimit(resource int, limit uint64) {
	_ = syscall.Setrlimit(resource, &syscall.Rlimit{Cur: limit, Max: limit})
}
