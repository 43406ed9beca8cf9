package harness

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// The resource limits of one case. The time limit is CPU time, so system load does not affect a score.
// The model solution should use less than 5% of each limit.
const (
	DefaultCPU     = time.Second
	MaxMemoryBytes = 256 << 20
	maxStackBytes  = 32 << 20
)

var (
	cpuLimit           atomic.Int64 // a time.Duration
	memoryLimitMessage = fmt.Sprintf("used more than %d MB of memory: does a slice grow in an endless loop?", MaxMemoryBytes>>20)
)

func enforceLimits() {
	debug.SetMaxStack(maxStackBytes)
	debug.SetMemoryLimit(MaxMemoryBytes / 4) // collect garbage before it counts towards the limit
	cpuLimit.Store(int64(DefaultCPU))
	go runWatchdog()
}

// runWatchdog polls the process, and aborts the case on an exceeded limit or a deadlock.
func runWatchdog() {
	for tick := 1; ; tick++ {
		time.Sleep(10 * time.Millisecond)
		limit := time.Duration(cpuLimit.Load())
		switch {
		case getCPUTime() > limit*cpuLimitFactor:
			abortCase(fmt.Sprintf("was still running after %v of CPU time: is there an endless loop?", limit))
		case getPeakMemory() > MaxMemoryBytes:
			abortCase(memoryLimitMessage)
		case tick%20 == 0 && isDeadlocked():
			abortCase("is deadlocked: every goroutine is waiting for another")
		}
	}
}

func abortCase(message string) {
	writeResultAndExit(Result{Failure: *currentCase.selectSmallestFailure(currentCase.recordFailure(message, dumpGoroutines())), WasAborted: true})
}

// getPeakMemory returns the high-water mark of the heap and the stacks, in bytes. It is monotonic, so
// the result does not depend on when the watchdog polls.
func getPeakMemory() (total uint64) {
	var samples []metrics.Sample
	for _, class := range []string{"objects", "unused", "free", "released", "stacks"} {
		samples = append(samples, metrics.Sample{Name: "/memory/classes/heap/" + class + ":bytes"})
	}
	metrics.Read(samples)
	for _, s := range samples {
		total += s.Value.Uint64()
	}
	return total
}

const maxTracebackBytes = 1 << 20

func dumpGoroutines() string {
	buf := make([]byte, maxTracebackBytes)
	return string(buf[:runtime.Stack(buf, true)])
}

// isDeadlocked reports whether every goroutine except the caller is blocked on a channel or a lock.
// The watchdog goroutine disables the runtime's own deadlock detection.
func isDeadlocked() bool {
	runnableCount, _ := countActiveGoroutines()
	return runnableCount == 0 && isDeadlockTraceback(dumpGoroutines())
}

// isDeadlockTraceback reports whether traceback shows every goroutine after the first, the caller, in a
// state that only another goroutine can end. Go does not specify the format, so any unrecognised text
// returns false. A deadlocked case then fails at the wall-clock timeout, with the same score.
func isDeadlockTraceback(traceback string) bool {
	stacks := strings.Split(traceback, "\n\ngoroutine ")[1:]
	if len(traceback) == maxTracebackBytes && len(stacks) > 0 {
		stacks = stacks[:len(stacks)-1] // truncated
	}
	blockedStates := []string{"chan ", "select", "sync.", "coroutine"}
	for _, stack := range stacks {
		_, state, _ := strings.Cut(stack, " [")
		if !slices.ContainsFunc(blockedStates, func(prefix string) bool { return strings.HasPrefix(state, prefix) }) {
			return false
		}
	}
	return len(stacks) > 0
}
