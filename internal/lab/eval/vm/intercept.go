package vm

import (
	"errors"
	"fmt"
	"iter"
	"log"
	"sync"
	"time"

	"github.com/goplus/ixgo"
	"github.com/goplus/reflectx"
)

// interceptedFunctions maps compiled functions to the replacements that interpreted code
// calls instead. The originals would terminate the process, or block or run after the task
// is cancelled.
var interceptedFunctions = map[string]any{
	"os.Exit":        exitTask,
	"syscall.Exit":   exitTask,
	"log.Fatal":      func(v ...any) { log.Print(v...); exitTask(1) },
	"log.Fatalf":     func(format string, v ...any) { log.Printf(format, v...); exitTask(1) },
	"log.Fatalln":    func(v ...any) { log.Println(v...); exitTask(1) },
	"runtime.Goexit": func() { panic(signalGoexit) },
	"iter.pull":      pullSequence,
	"time.Sleep":     sleepInterruptibly,
	"time.AfterFunc": startTaskTimer,

	"example.com/broadphase/reference/brute.Pairs": findBrutePairs,

	"(*log.Logger).Fatal":   func(l *log.Logger, v ...any) { l.Print(v...); exitTask(1) },
	"(*log.Logger).Fatalf":  func(l *log.Logger, format string, v ...any) { l.Printf(format, v...); exitTask(1) },
	"(*log.Logger).Fatalln": func(l *log.Logger, v ...any) { l.Println(v...); exitTask(1) },

	// For a method of an interpreted type, the Method.Func that reflect returns is not
	// callable.
	"(*reflect.rtype).Method":       reflectx.MethodByIndex,
	"(*reflect.rtype).MethodByName": reflectx.MethodByName,

	"(*sync.WaitGroup).Wait":  func(wg *sync.WaitGroup) { waitInterruptibly(wg.Wait, func() {}) },
	"(*sync.Mutex).Lock":      func(m *sync.Mutex) { lockInterruptibly(m.TryLock, m.Lock, m.Unlock) },
	"(*sync.RWMutex).Lock":    func(m *sync.RWMutex) { lockInterruptibly(m.TryLock, m.Lock, m.Unlock) },
	"(*sync.RWMutex).RLock":   func(m *sync.RWMutex) { lockInterruptibly(m.TryRLock, m.RLock, m.RUnlock) },
	"(*sync.Mutex).Unlock":    func(m *sync.Mutex) { unlockOrAbort(m.TryLock, m.Unlock, m.Unlock, "unlock of unlocked mutex") },
	"(*sync.RWMutex).Unlock":  func(m *sync.RWMutex) { unlockOrAbort(m.TryRLock, m.RUnlock, m.Unlock, "Unlock of unlocked RWMutex") },
	"(*sync.RWMutex).RUnlock": func(m *sync.RWMutex) { unlockOrAbort(m.TryLock, m.Unlock, m.RUnlock, "RUnlock of unlocked RWMutex") },
}

func init() {
	for name, f := range interceptedFunctions {
		ixgo.RegisterExternal(name, f)
	}
}

// ErrExitSuccess is the result of a task that called os.Exit(0).
var ErrExitSuccess = errors.New("exit status 0")

func exitTask(code int) {
	if code == 0 {
		abortTask(ErrExitSuccess)
	}
	abortTask(fmt.Errorf("exit status %d", code))
}

func abortTask(err error) {
	if t := getGoroutineState(); t != nil {
		t.task.cancelWithError(err)
	}
	panic(signalStop)
}

// getTaskDoneChannel returns a channel that is closed when the current goroutine's task is
// cancelled.
func getTaskDoneChannel() <-chan struct{} {
	if t := getGoroutineState(); t != nil {
		return t.task.ctx.Done()
	}
	return nil
}

func sleepInterruptibly(d time.Duration) {
	select {
	case <-time.After(d):
	case <-getTaskDoneChannel():
		panic(signalStop)
	}
}

// startTaskTimer is [time.AfterFunc], except that f runs in the caller's task. A timer's
// goroutine does not inherit the profiler label.
func startTaskTimer(d time.Duration, f func()) *time.Timer {
	parent := getProfLabel()
	return time.AfterFunc(d, func() {
		setProfLabel(parent)
		f()
	})
}

// waitInterruptibly calls the blocking function wait. If the task is cancelled first, it
// unwinds the caller, and a background goroutine calls undo after wait returns.
func waitInterruptibly(wait, undo func()) {
	finished := make(chan any)
	done := getTaskDoneChannel()
	go func() {
		defer func() {
			r := recover()
			select {
			case finished <- r:
			case <-done:
				if r == nil {
					undo()
				}
			}
		}()
		wait()
	}()
	select {
	case r := <-finished:
		if r != nil {
			panic(r)
		}
	case <-done:
		panic(signalStop)
	}
}

func lockInterruptibly(tryLock func() bool, lock, unlock func()) {
	if !tryLock() {
		waitInterruptibly(lock, unlock)
	}
}

// unlockOrAbort calls release, unless tryLock shows that the mutex is not locked. In that
// case it aborts the task with message, where the runtime would terminate the process.
func unlockOrAbort(tryLock func() bool, undo, release func(), message string) {
	if tryLock() {
		undo()
		abortTask(errors.New("fatal error: sync: " + message))
	}
	release()
}

// pullSequence is [iter.Pull] on seq, with a coroutine that runs in its caller's task, and propagates
// panics to that caller.
func pullSequence(seq func(func(any) bool)) (next func() (any, bool), stop func()) {
	var caller *goroutineState
	var inner *goroutineState
	pullNext, pullStop := iter.Pull(func(yield func(any) bool) {
		inner = attachGoroutine(caller.task)
		inner.setTrace(caller.trace)
		seq(yield)
	})
	resume := func() {
		if caller = getGoroutineState(); inner != nil {
			inner.task = caller.task
			inner.setTrace(caller.trace)
		}
	}
	return func() (any, bool) { resume(); return pullNext() }, func() { resume(); pullStop() }
}
