package vm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/goplus/ixgo"
)

// A task is the cancellation scope of one [Machine.Call] and all goroutines that the call starts.
type task struct {
	machine     *Machine // nil if no [Machine.Call] started the task
	isCancelled atomic.Bool
	ctx         context.Context // cancelled when isCancelled is set
	cancel      context.CancelFunc
	// goroutineCount is the number of goroutines that are executing the task's code, or a
	// compiled call from it.
	goroutineCount atomic.Int64

	mu              sync.Mutex
	err             error
	hasCallReturned bool // if set, no caller will read err
}

func newTask() *task {
	t := &task{}
	t.ctx, t.cancel = context.WithCancel(context.Background())
	return t
}

// startGoroutine runs f on a new goroutine of the task, and returns a channel that is
// closed when f has returned.
func (t *task) startGoroutine(f func()) (finished <-chan struct{}) {
	done := make(chan struct{})
	t.goroutineCount.Add(1)
	go func() {
		defer close(done)
		defer t.goroutineCount.Add(-1)
		state := attachGoroutine(t)
		defer func() { state.reportPanic(recover()) }()
		f()
	}()
	return done
}

// waitForGoroutines reports whether all goroutines of the task return within [StopTimeout].
func (t *task) waitForGoroutines() bool {
	for deadline := time.Now().Add(StopTimeout); t.goroutineCount.Load() > 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// cancelWithError stops the task's goroutines. Only the err of the first call is reported.
func (t *task) cancelWithError(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.isCancelled.Swap(true) {
		return
	}
	t.err = err
	t.cancel()
	if t.hasCallReturned {
		fmt.Fprintf(os.Stderr, "A goroutine of an earlier cell failed: %v\n", err)
	}
}

func (t *task) collectResult() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.hasCallReturned = true
	return t.err
}

// A goroutineState is the goroutine-local state of a goroutine that runs interpreted code.
// It is stored as the profiler label, so a new goroutine inherits its parent's state.
type goroutineState struct {
	_               []string // an empty label set, for the profiler to read
	goroutineID     uint64
	task            *task
	trace           *traceState // nil unless the goroutine runs instrumented code
	inheritedTrace  *traceState // trace, even while a call of the recorder suspends it; for new goroutines
	pollCount       uint
	deferringFrame  *frame // the frame whose deferred call is about to start
	stackTrace      []StackFrame
	lastTracedFrame *frame // the outermost native caller frame that stackTrace covers
}

func getGoroutineState() *goroutineState { return (*goroutineState)(getProfLabel()) }

// attachGoroutine gives the current goroutine a new state that belongs to task.
func attachGoroutine(task *task) *goroutineState {
	t := &goroutineState{goroutineID: ixgo.GoroutineID(), task: task}
	setProfLabel(unsafe.Pointer(t))
	return t
}

// StopTimeout is how long [Machine.Call] waits for the goroutines of a cancelled task to return.
// Only tests change it.
var StopTimeout = time.Second

// ErrStillRunning is joined to the cancellation cause if compiled code is still running
// after [StopTimeout].
var ErrStillRunning = errors.New("a call into compiled code is still running, because it cannot be interrupted")

// Call runs f, which may call interpreted functions. A panic in f, or in a goroutine that
// f starts, is returned as a *[Panic]. If ctx is cancelled first, Call stops all these
// goroutines and returns the cause. Compiled code other than brute force runs until it
// next returns to interpreted code; see [ErrStillRunning].
func (m *Machine) Call(ctx context.Context, f func()) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	task := newTask()
	task.machine = m
	select {
	case <-task.startGoroutine(f):
		if ctx.Err() == nil {
			return task.collectResult()
		}
	case <-task.ctx.Done():
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		task.cancelWithError(context.Cause(ctx))
	}
	if !task.waitForGoroutines() && ctx.Err() != nil {
		return errors.Join(task.collectResult(), ErrStillRunning)
	}
	return task.collectResult()
}

// An unwindSignal is a panic value that unwinds the stack. Interpreted code cannot recover
// it.
type unwindSignal string

const (
	signalStop   unwindSignal = "stopped"
	signalGoexit unwindSignal = "runtime.Goexit"
)

// reportPanic cancels the task with a [Panic], unless the recovered value r is nil or an
// [unwindSignal].
func (t *goroutineState) reportPanic(r any) {
	if _, ok := r.(unwindSignal); !ok && r != nil {
		t.task.cancelWithError(&Panic{Message: "panic: " + formatPanicValue(r), Stack: t.stackTrace})
	}
}

func formatPanicValue(r any) string {
	if err, ok := r.(error); ok {
		return fmt.Sprint(err) // fmt recovers from a panic in the Error method
	}
	return fmt.Sprint(r)
}

// pollCancellation is a safepoint: it unwinds the goroutine's stack if the task is
// cancelled.
func (t *goroutineState) pollCancellation(fr *frame) {
	if t.pollCount++; t.pollCount%pollsPerPeriodicCheck == 0 {
		t.runPeriodicChecks(fr)
	}
	if t.task.isCancelled.Load() {
		unwindStack(fr, maxUnwindDeferFrames)
	}
}

// maxUnwindDeferFrames is the number of innermost frames that run their deferred calls,
// and so release their locks, when a task is cancelled. ixgo's unwinding time is cubic in
// this number.
const maxUnwindDeferFrames = 50

func unwindStack(fr *frame, deferFrameCount int) {
	for ; fr != nil; fr = fr.caller {
		if deferFrameCount--; deferFrameCount < 0 {
			fr.deferList = nil
		}
	}
	panic(signalStop)
}

// ErrStackOverflow cancels a task with unbounded recursion. The runtime would terminate
// the process at a stack size of 1 GB.
var ErrStackOverflow = errors.New("stack overflow: the calls are nested too deeply. Does a recursion lack its base case? Your variables are kept")

const (
	pollsPerPeriodicCheck = 256
	maxNativeStackDepth   = 100_000 // in frames
)

// getStackSizeThreshold returns the total size in bytes of all goroutine stacks above
// which the current stack's depth is checked.
func getStackSizeThreshold() uint64 {
	if runtime.GOARCH == "wasm" {
		return 48 << 20
	}
	return 200 << 20
}

func (t *goroutineState) runPeriodicChecks(fr *frame) {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched() // wasm has no preemption, and yielding also unwinds the engine's small call stack
	}
	if t.pollCount%(16*pollsPerPeriodicCheck) != 0 {
		return
	}
	stacks := []metrics.Sample{{Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(stacks)
	if stacks[0].Value.Uint64() > getStackSizeThreshold() && runtime.Callers(maxNativeStackDepth, make([]uintptr, 1)) > 0 {
		t.task.cancelWithError(&Panic{Message: ErrStackOverflow.Error(), Stack: appendCallers(nil, fr), cause: ErrStackOverflow})
		unwindStack(fr, 0)
	}
}

// enterFromNative runs the frame fr of a function that compiled code or a go statement has
// called. On a goroutine that has no other recovery handler, a panic cancels the task and
// does not propagate.
func enterFromNative(fr *frame, start instruction) {
	root, parent := fr.caller, getGoroutineState()
	t := parent
	if t == nil {
		t = attachGoroutine(newTask())
		t.task.hasCallReturned = true
	} else if t.goroutineID != ixgo.GoroutineID() {
		t = attachGoroutine(parent.task)
		t.setTrace(parent.inheritedTrace)
	}
	if t != parent {
		t.task.goroutineCount.Add(1)
		defer t.task.goroutineCount.Add(-1)
	}
	ok := false
	defer func() {
		if !ok {
			t.extendStackTrace(root, fr)
		}
		if t != parent {
			if t.reportPanic(recover()); !ok {
				clear(fr.registers[:fr.function.fn.Signature.Results().Len()])
				fr.pc, fr.deferList = pcReturned, nil
			}
			setProfLabel(unsafe.Pointer(parent))
		}
	}()
	if t.deferringFrame != nil {
		fr.caller, t.deferringFrame = t.deferringFrame, nil // recover must find the deferring frame as its caller
		root = nil
	} else {
		t.stackTrace, t.lastTracedFrame = nil, nil
	}
	t.pollCancellation(nil)
	start(fr)
	runFrame(fr)
	t.pollCancellation(nil) // compiled code may have recovered the unwindSignal
	ok = true
}

// getGoroutinePanicChannel returns the channel on which ixgo reports panics in goroutines
// that start in compiled functions. The panics are logged to standard error.
var getGoroutinePanicChannel = sync.OnceValue(func() chan ixgo.PanicError {
	c := make(chan ixgo.PanicError)
	go func() {
		setProfLabel(nil)
		for p := range c {
			if _, ok := p.Value.(unwindSignal); !ok {
				fmt.Fprintln(os.Stderr, "A goroutine failed: panic:", formatPanicValue(p.Value))
			}
		}
	}()
	return c
})

func guardGoStatements(ctx *ixgo.Context, in *ixgo.Interp) {
	ctx.RunContext = context.Background()
	*getUnexportedField(in, "cherror").Addr().Interface().(*chan ixgo.PanicError) = getGoroutinePanicChannel()
}
