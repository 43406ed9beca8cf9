//go:build unix

package harness

import (
	"syscall"
	"time"
)

// getCPUTime returns the CPU time of this process, over all its threads.
func getCPUTime() time.Duration {
	var usage syscall.Rusage
	mustSucceed(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
