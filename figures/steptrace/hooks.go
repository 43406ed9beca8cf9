package steptrace

import (
	"bytes"
	"runtime"
)

// A Function identifies an instrumented function.
type Function struct {
	Name      string // such as "Tree.Insert", or "Tree.Insert.func1" for a function literal
	File      string
	FirstLine int
	LastLine  int
}

// A Call is a running call of an instrumented function. The methods of a nil Call do
// nothing.
//
// In every hook, names is a space-separated list of the variables in scope, and addresses
// holds a pointer to each.
type Call struct {
	recorder  *Recorder
	goroutine *goroutine
	function  Function
	caller    *Call // the innermost instrumented call at entry, recorded or not
	parent    *Call // caller, if it is recorded
	callLine  int
	depth     int // the number of instrumented callers

	isRecorded    bool
	isSteppedOver bool // the function or one of its callers matches Options.StepOver
	isReturning   bool
	isAfterStep   bool // the latest hook was Step
	line          int
	names         string
	addresses     []any
}

// A goroutine is the recorder's state for one goroutine.
type goroutine struct {
	current     *Call
	isUnwinding bool // the latest step was a PanicStep
}

// Enter records the entry to a function. It returns nil if no recorder is running.
func Enter(function, file string, firstLine, lastLine int, names string, addresses ...any) *Call {
	r := activeRecorder.Load()
	if r == nil || r.isInCallback.Load() {
		return nil
	}
	goroutineID := r.identifyGoroutine()
	if owner := r.snapshotOwner.Load(); owner != nil && owner == r.findGoroutine(goroutineID) {
		return nil // the recorder has called a String method
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.isFinished {
		return nil
	}
	c := r.pushCall(r.findGoroutine(goroutineID), Function{function, file, firstLine, lastLine})
	c.setPosition(firstLine, names, addresses)
	r.recordStep(c, CallStep, "", nil)
	return c
}

// Step records that the statement at line is about to run.
func (c *Call) Step(line int, names string, addresses ...any) {
	if c != nil {
		c.moveToLine(line, names, addresses, false)
	}
}

// Iterate records an iteration of the loop whose header is at line, unless the previous
// step of the call already shows that line. It returns true, so that it can be a part of the
// loop's condition.
func (c *Call) Iterate(line int, names string, addresses ...any) bool {
	if c != nil {
		c.moveToLine(line, names, addresses, true)
	}
	return true
}

func (c *Call) moveToLine(line int, names string, addresses []any, isIteration bool) {
	if !c.lockRecorder() {
		return
	}
	defer c.recorder.mutex.Unlock()
	isRepeated := isIteration && c.isAfterStep && c.line == line
	c.setPosition(line, names, addresses)
	c.isAfterStep = !isIteration
	c.goroutine.current = c // differs in the body of a loop over an iterator function
	if !isRepeated {
		c.recorder.recordStep(c, LineStep, "", nil)
	}
}

// setPosition copies addresses, so that a hook's caller can keep that slice on its stack.
func (c *Call) setPosition(line int, names string, addresses []any) {
	c.line, c.names = line, names
	c.addresses = append(c.addresses[:0], addresses...)
}

// Return notes that the function returns normally at line. Its results have been
// evaluated, and its deferred calls have yet to run.
func (c *Call) Return(line int, names string, addresses ...any) {
	if c.lockRecorder() {
		defer c.recorder.mutex.Unlock()
		c.setPosition(line, names, addresses)
		c.isReturning = true
	}
}

// Exit records the end of the call. It must be the function's first deferred call. An
// unnamed result is "_" in resultNames.
func (c *Call) Exit(resultNames string, resultAddresses ...any) {
	if !c.lockRecorder() {
		return
	}
	defer c.recorder.mutex.Unlock()
	defer c.recorder.popCall(c)
	if c.isReturning {
		c.recorder.recordStep(c, ReturnStep, resultNames, resultAddresses)
		return
	}
	c.recorder.recordStep(c, PanicStep, "", nil)
	if c.caller == nil && c.recorder.options.StopsAtPanic && c.recorder.stepCount > 0 {
		c.recorder.stopRun("a panic ended the program", AtPanic)
	}
}

// lockRecorder locks the recorder's mutex if the call's run is still being recorded, and
// reports whether it did.
func (c *Call) lockRecorder() bool {
	if c == nil {
		return false
	}
	c.recorder.mutex.Lock()
	if c.recorder.isFinished {
		c.recorder.mutex.Unlock()
		return false
	}
	return true
}

// identifyGoroutine returns the id of the calling goroutine. Reading the id takes a stack
// trace, so it is skipped until the number of goroutines has changed.
func (r *Recorder) identifyGoroutine() string {
	if r.options.IsSequential || !r.hasGoroutines.Load() && runtime.NumGoroutine() == r.initialGoroutineCount {
		return r.mainGoroutineID
	}
	id := readGoroutineID()
	if id != r.mainGoroutineID {
		r.hasGoroutines.Store(true)
	}
	return id
}

// readGoroutineID parses the first line of a stack trace, "goroutine 7 [running]:".
func readGoroutineID() string {
	var buffer [32]byte
	return string(bytes.Fields(buffer[:runtime.Stack(buffer[:], false)])[1])
}

func (r *Recorder) findGoroutine(id string) *goroutine {
	if id == r.mainGoroutineID {
		return &r.mainGoroutine
	}
	state, _ := r.otherGoroutines.LoadOrStore(id, &goroutine{})
	return state.(*goroutine)
}
