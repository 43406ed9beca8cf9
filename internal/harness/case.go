// Package harness provides the types, assertions and input generators for an exercise's table of test
// cases, and the worker that runs one case.
//
// Each case runs in its own process, so a crash or a hang fails only that case. Package runner starts
// those processes. This package is linked for every check, so it has few imports.
package harness

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// A Case is one test case in an exercise's table. All cases have equal weight.
type Case struct {
	Name string        // a sentence that states the tested property
	Run  func(t *T)    // generates its inputs, since every process rebuilds the table
	CPU  time.Duration // the CPU time limit; zero means DefaultCPU
}

// A Failure describes why a case failed.
type Failure struct {
	Message  string
	Stack    string // a Go traceback, after a panic or an exceeded limit
	Picture  Picture
	RowIndex int // the index of the failing row among those that [AppendRow] added to the case
}

// T is the state of a running case. It is safe for concurrent use.
type T struct {
	seed          uint64
	usedSeed      atomic.Bool // the case called Seed
	needsCounters atomic.Bool // the case called Statements in a build without counters
	skipShrinking bool        // the failure is not displayed, so Shrink stops at the first one

	mu              sync.Mutex
	callFormat      string // the arguments of the last Call
	callArgs        []any
	picture         Picture
	rowIndex        int
	failure         *Failure
	reply           []byte
	smallestFailure *Failure // the failure on the smallest input that Shrink has tried
}

// Seed returns the seed for random inputs. It is the same in every run,
// unless an instructor sets a private one.
func (t *T) Seed() uint64 {
	t.usedSeed.Store(true)
	return t.seed
}

// Rand returns a new random number generator seeded with [T.Seed].
func (t *T) Rand() *rand.Rand { return rand.New(rand.NewPCG(t.Seed(), 0)) }

// Call describes the call that the case is about to make, with args and a format such as "Overlap(%v,
// %v)". It is formatted only if that call fails, panics or hangs.
func (t *T) Call(format string, args ...any) {
	observer.ObserveCall()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.callFormat, t.callArgs = format, args
}

// Show attaches p to any subsequent failure.
func (t *T) Show(p Picture) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.picture = p
}

// SetReply sets the data that is returned to the parent process if the case passes.
func (t *T) SetReply(data []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.reply = data
}

// Failf fails the case and stops the calling goroutine.
// The message continues the last [T.Call]: "= 3, expected 4".
func (t *T) Failf(format string, args ...any) {
	t.recordFailure(formatMessage(format, args...), "")
	runtime.Goexit()
}

// recordFailure stores a failure with message and stack, unless one is already stored, and returns the
// stored one.
func (t *T) recordFailure(message, stack string) *Failure {
	failure, isNew := t.storeFailure(message, stack)
	if isNew {
		observer.ObserveFailure(*failure)
	}
	return failure
}

func (t *T) storeFailure(message, stack string) (failure *Failure, isNew bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if isNew = t.failure == nil; isNew {
		message = truncateText(message)
		if t.callFormat != "" {
			message = truncateText(formatMessage(t.callFormat, t.callArgs...)) + " " + message
		}
		t.failure = &Failure{message, stack, t.picture, t.rowIndex}
	}
	return t.failure, isNew
}

// captureFailure runs f on a new goroutine and returns its failure, or nil. It clears t.failure, so
// that t can be reused.
func (t *T) captureFailure(f func()) *Failure {
	done := make(chan struct{})
	go func() {
		defer close(done)
		hasReturned := false
		defer func() {
			if p := recover(); p != nil {
				t.recordFailure(fmt.Sprintf("panicked: %v", p), string(debug.Stack()))
			} else if !hasReturned {
				t.recordFailure("stopped without returning", string(debug.Stack()))
			}
		}()
		f()
		hasReturned = true
	}()
	<-done
	t.mu.Lock()
	defer t.mu.Unlock()
	failure := t.failure
	t.failure = nil
	return failure
}

// truncateText limits s to maxRunes runes, to bound the size of a report.
func truncateText(s string) string {
	const maxRunes = 1500
	if prefix := fmt.Sprintf("%.*s", maxRunes, s); len(prefix) < len(s) {
		return prefix + "…"
	}
	return s
}
