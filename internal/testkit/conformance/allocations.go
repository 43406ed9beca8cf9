package conformance

import (
	"runtime"
	"slices"
	"strings"
)

// CountAllocations counts the heap allocations that code in reference/ makes
// during f.
//
// [testing.AllocsPerRun] rounds its mean down, and includes the nondeterministic
// allocations of the runtime's own goroutines. The heap profile has the stack
// trace of each allocation, so those can be excluded.
func CountAllocations(f func()) int64 {
	previousRate := runtime.MemProfileRate
	defer func() { runtime.MemProfileRate = previousRate }()
	runtime.MemProfileRate = 1 // records every allocation instead of a sample
	before := readAllocationCount()
	f()
	return readAllocationCount() - before
}

func readAllocationCount() (total int64) {
	runtime.GC() // publishes recent allocations to the profile
	var records []runtime.MemProfileRecord
	n, complete := runtime.MemProfile(nil, true)
	for !complete {
		records = make([]runtime.MemProfileRecord, 2*n)
		n, complete = runtime.MemProfile(records, true)
	}
	for _, r := range records[:n] {
		if isReferenceAllocation(r.Stack()) {
			total += r.AllocObjects
		}
	}
	return total
}

// runtimeCacheFunctions allocate nondeterministically: on a randomly sampled type
// assertion, or when a goroutine blocks or needs a thread.
var runtimeCacheFunctions = []string{"runtime.buildTypeAssertCache", "runtime.buildInterfaceSwitchCache", "runtime.acquireSudog", "runtime.allocm"}

func isReferenceAllocation(stack []uintptr) bool {
	frames := runtime.CallersFrames(stack)
	for {
		frame, more := frames.Next()
		if slices.Contains(runtimeCacheFunctions, frame.Function) {
			return false
		}
		if strings.Contains(frame.Function, "/reference/") && !strings.HasSuffix(frame.File, "_test.go") {
			return true
		}
		if !more {
			return false
		}
	}
}
