package harness

import (
	"math"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// isolateScheduler sets up the preconditions of [waitUntilBlocked], and returns a function that
// restores the previous settings.
//
// The runtime documents its goroutine counts as approximate: other processors change their run queues
// while it counts. With GOMAXPROCS = 1 the reader occupies the only processor. The garbage collector is
// disabled because a goroutine that waits for it is counted as blocked.
func isolateScheduler() (restore func()) {
	processorCount := runtime.GOMAXPROCS(1)
	gcPercent := debug.SetGCPercent(-1)
	memoryLimit := debug.SetMemoryLimit(math.MaxInt64)
	runtime.GC() // completes any cycle in progress
	return func() {
		debug.SetMemoryLimit(memoryLimit)
		debug.SetGCPercent(gcPercent)
		runtime.GOMAXPROCS(processorCount)
	}
}

// waitUntilBlocked returns when no goroutine except the caller is runnable or writing output. That
// state is stable, since a blocked goroutine needs another to wake it. backgroundSyscallCount is the
// number of goroutines, such as the signal handler, that are permanently in a system call.
//
// The caller may be preempted between the two reads of a sample, so consecutive samples must agree.
func waitUntilBlocked(backgroundSyscallCount uint64) {
	const requiredSampleCount = 2
	for idleSampleCount := 0; idleSampleCount < requiredSampleCount; {
		runtime.Gosched()
		switch runnableCount, syscallCount := countActiveGoroutines(); {
		case runnableCount > 0:
			idleSampleCount = 0
		case syscallCount > backgroundSyscallCount || isAnyGoroutineWriting():
			idleSampleCount = 0
			time.Sleep(time.Millisecond) // spinning would charge a slow reader's delay to the CPU limit
		default:
			idleSampleCount++
		}
	}
}

// countActiveGoroutines returns the number of goroutines that are ready to run, and the number that are
// in a system call. Neither includes the caller.
func countActiveGoroutines() (runnableCount, syscallCount uint64) {
	samples := []metrics.Sample{
		{Name: "/sched/goroutines/runnable:goroutines"},
		{Name: "/sched/goroutines/not-in-go:goroutines"},
	}
	metrics.Read(samples)
	return samples[0].Value.Uint64(), samples[1].Value.Uint64()
}

// isAnyGoroutineWriting reports whether the goroutine profile has a call of [os.File.Write], which is
// the only system call available to an answer. [countActiveGoroutines] omits a goroutine that has left
// the system call but is not yet in a run queue, and one that waits for a non-blocking file.
func isAnyGoroutineWriting() bool {
	var records []runtime.StackRecord
	count, isComplete := runtime.NumGoroutine(), false
	for !isComplete {
		records = make([]runtime.StackRecord, count)
		count, isComplete = runtime.GoroutineProfile(records)
	}
	writeEntry := reflect.ValueOf((*os.File).Write).Pointer()
	writeName := runtime.FuncForPC(writeEntry).Name()
	for i := range count {
		for _, returnAddress := range records[i].Stack() {
			if runtime.FuncForPC(returnAddress-1).Name() == writeName {
				return true
			}
		}
	}
	return false
}
