package steptrace

import (
	"cmp"
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
)

// Options configure a [Recorder]. The zero value records every instrumented function.
type Options struct {
	// HeadSteps and TailSteps are the numbers of steps that are kept at the start and at the
	// end of a long run. The defaults are 2,000 and 200.
	HeadSteps, TailSteps int
	// ExpectedStepCount is the [Recorder.GetStepCount] of an identical earlier run, if there
	// was one. Without it, the last steps of a very long run are partial.
	ExpectedStepCount int
	// SkippedSteps is the number of steps at the start of the run that are neither recorded
	// nor counted.
	SkippedSteps int
	// StepLimit stops the run after that number of steps, and CallStepLimit after that number
	// since an outermost call last began. Zero means no limit.
	StepLimit, CallStepLimit int
	// DepthLimit stops the run when calls are nested more deeply. The default is 10,000.
	DepthLimit int
	// StopsAtPanic stops the run when a panic ends an outermost call.
	StopsAtPanic bool
	// IsSequential promises that no two goroutines run instrumented code at the same time.
	// All calls then share one stack.
	IsSequential bool

	// StartAt, if set, restricts the trace to the calls that it accepts and their callees.
	// It is called at each entry to a function whose caller is not recorded.
	StartAt func(Function) bool
	// StepOver, if set, excludes the calls that it accepts and their callees.
	StepOver func(Function) bool
	// IsOpaque, if set, selects types whose values are shown only as the type's name.
	IsOpaque func(reflect.Type) bool
	// ReadSource returns the text of the file that is named in a [Function].
	ReadSource func(file string) string

	// OnStep, if set, is called with recording suspended, and its result is stored in
	// [Step.Figure]. It is called for each of the first HeadSteps steps. After those, it is
	// called when an outermost call ends, where a panic starts, and for the last TailSteps
	// steps before ExpectedStepCount. It must not modify the variables.
	OnStep func(LiveStep) int
	// OnOutermostCall, if set, is called before the first step of a call without a recorded
	// caller, with the number of steps so far. It must not call the recorder.
	OnOutermostCall func(function Function, stepCount int)
	// OnStop, if set, is called when a limit is reached, before the run is unwound. It may
	// call [Recorder.BuildTrace].
	OnStop func(StopReason)
}

// A StopReason says why a recorder stopped a run.
type StopReason int

// The reasons for stopping a run.
const (
	AtStepLimit StopReason = iota + 1
	AtDepthLimit
	AtPanic
)

// A LiveStep gives [Options.OnStep] access to the running program.
type LiveStep struct {
	Kind         StepKind
	Stack        []LiveFrame // innermost first, at most 16 frames
	IsConcurrent bool        // another goroutine may be modifying the variables
}

// A LiveFrame is a frame of the running program.
type LiveFrame struct {
	Function  Function
	Line      int
	Variables []LiveVariable
}

// A LiveVariable is a variable of the running program.
type LiveVariable struct {
	Name    string
	Address any // a pointer to the variable
}

const (
	maxCopiedFrames = 16      // the innermost frames whose variables are copied at each step
	maxOutputLength = 1 << 16 // in bytes
	tailValueBudget = 500_000 // the values copied after the head before steps become partial
)

// activeRecorder is the recorder that [Enter] reports to.
var activeRecorder atomic.Pointer[Recorder]

// A Recorder records one run. Only one recorder is active at a time: while a nested one
// runs, it receives the new calls.
type Recorder struct {
	options               Options
	mainGoroutineID       string
	initialGoroutineCount int
	hasGoroutines         atomic.Bool
	isInCallback          atomic.Bool
	snapshotOwner         atomic.Pointer[goroutine] // the goroutine that is copying values
	otherGoroutines       sync.Map                  // id → *goroutine

	outputMutex sync.Mutex
	output      []byte

	mutex              sync.Mutex // guards the fields below, and every Call and goroutine
	mainGoroutine      goroutine
	busyGoroutineCount int // the goroutines that are inside an instrumented function
	snapshotter        snapshotter
	splitNames         map[string][]string
	stepCount          int        // negative during Options.SkippedSteps
	outermostCallStart int        // stepCount when an outermost call last began
	head, tail         []snapshot // tail is a ring buffer
	tailCount          int        // the number of snapshots ever added to tail
	headValueCount     int        // snapshotter.copiedCount at the end of the head
	isFinished         bool
	outcome            Outcome
	message            string
}

// A snapshot is a step with its whole state.
type snapshot struct {
	Step
	number  int // counts from 1, including omitted steps
	call    *Call
	scopes  []ValueID // of call and its ancestors
	objects map[ObjectID]ValueID
	names   []string // of a partial step's variables
	texts   []string
}

// stopSignal is the panic value that ends a run at a limit.
type stopSignal struct{}

// NewRecorder returns a recorder for one call of [Recorder.Run].
func NewRecorder(options Options) *Recorder {
	options.HeadSteps = cmp.Or(options.HeadSteps, 2000)
	options.TailSteps = cmp.Or(options.TailSteps, 200)
	options.DepthLimit = cmp.Or(options.DepthLimit, 10_000)
	return &Recorder{
		options:    options,
		outcome:    Returned,
		stepCount:  -options.SkippedSteps,
		splitNames: map[string][]string{},
		snapshotter: snapshotter{
			valueTable: newValueTable(),
			isOpaque:   options.IsOpaque,
			types:      map[reflect.Type]*typeInfo{},
			objectIDs:  map[objectKey]ObjectID{},
			objects:    map[ObjectID]ValueID{},
		},
	}
}

// Run records run. If run panics, Run recovers and returns the panic value.
func (r *Recorder) Run(run func()) (panicValue any) {
	r.mainGoroutineID, r.initialGoroutineCount = readGoroutineID(), runtime.NumGoroutine()
	defer activeRecorder.Store(activeRecorder.Swap(r))
	defer func() {
		panicValue = recover()
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.isFinished = true
		if r.outcome == Stopped {
			panicValue = nil
		} else if panicValue != nil {
			r.outcome, r.message = Panicked, fmt.Sprint(panicValue)
		}
	}()
	run()
	return nil
}

// Write appends text to the trace's output, of which the first 64 KiB are kept.
func (r *Recorder) Write(text []byte) (int, error) {
	r.outputMutex.Lock()
	defer r.outputMutex.Unlock()
	r.output = append(r.output, text[:min(len(text), maxOutputLength-len(r.output))]...)
	return len(text), nil
}

// GetStepCount returns the number of steps so far, including omitted ones.
func (r *Recorder) GetStepCount() int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.stepCount
}

func (r *Recorder) pushCall(g *goroutine, function Function) *Call {
	c := &Call{recorder: r, goroutine: g, function: function, caller: g.current}
	if c.caller == nil {
		r.busyGoroutineCount++
	} else {
		c.depth, c.isSteppedOver = c.caller.depth+1, c.caller.isSteppedOver
		if c.caller.isRecorded {
			c.parent, c.callLine = c.caller, c.caller.line
		}
	}
	g.current = c
	c.isSteppedOver = r.options.StepOver != nil && r.options.StepOver(function) || c.isSteppedOver // StepOver sees every call
	c.isRecorded = !c.isSteppedOver && (c.parent != nil || r.options.StartAt == nil || r.options.StartAt(function))
	if c.isRecorded && c.parent == nil {
		r.outermostCallStart = r.stepCount
		if r.options.OnOutermostCall != nil {
			r.options.OnOutermostCall(function, r.stepCount)
		}
	}
	if c.depth >= r.options.DepthLimit && r.stepCount >= 0 {
		r.stopRun(fmt.Sprintf("the run was stopped at %d nested calls", r.options.DepthLimit), AtDepthLimit)
	}
	return c
}

func (r *Recorder) popCall(c *Call) {
	c.goroutine.current = c.caller
	c.addresses = nil
	if c.caller == nil {
		r.busyGoroutineCount--
	}
}

func (r *Recorder) stopRun(message string, reason StopReason) {
	if r.outcome == Stopped {
		return
	}
	r.outcome, r.message = Stopped, message
	if r.options.OnStop != nil {
		r.mutex.Unlock()
		defer r.mutex.Lock()
		r.options.OnStop(reason)
	}
}

func (r *Recorder) isAtStepLimit() bool {
	runLimit, callLimit := r.options.StepLimit, r.options.CallStepLimit
	return runLimit > 0 && r.stepCount >= runLimit || callLimit > 0 && r.stepCount-r.outermostCallStart >= callLimit
}

// recordStep adds a step of c. After a limit has been reached, it instead unwinds the
// calling goroutine.
func (r *Recorder) recordStep(c *Call, kind StepKind, resultNames string, resultAddresses []any) {
	if c.isRecorded && r.isAtStepLimit() {
		r.stopRun(fmt.Sprintf("the run was stopped after %d steps", r.stepCount), AtStepLimit)
	}
	if r.outcome == Stopped {
		switch {
		case kind == ReturnStep || kind == PanicStep:
			return
		case c.goroutine == &r.mainGoroutine:
			panic(stopSignal{})
		}
		runtime.Goexit()
	}
	if !c.isRecorded {
		return
	}
	r.stepCount++
	isLandmark := kind == ReturnStep && c.parent == nil || kind == PanicStep && !c.goroutine.isUnwinding
	c.goroutine.isUnwinding = kind == PanicStep
	isInHead := r.stepCount <= r.options.HeadSteps
	stepsLeft := r.options.ExpectedStepCount - r.stepCount
	if r.stepCount <= 0 || !isInHead && stepsLeft >= r.options.TailSteps {
		return
	}
	next := snapshot{Step: Step{Kind: kind, Line: c.line}, number: r.stepCount, call: c}
	isKept := isInHead || stepsLeft >= 0
	budgetUsed := (r.snapshotter.copiedCount - r.headValueCount) / tailValueBudget
	if isKept || budgetUsed == 0 || isLandmark && budgetUsed == 1 {
		r.copyState(&next, resultNames, resultAddresses)
	} else {
		r.copyScalars(&next)
	}
	if r.options.OnStep != nil && (isKept || isLandmark && !next.IsPartial) {
		next.Figure = r.callOnStep(c, kind)
	}
	r.outputMutex.Lock()
	next.OutputLength = len(r.output)
	r.outputMutex.Unlock()
	r.storeSnapshot(next, isInHead)
}

func (r *Recorder) storeSnapshot(next snapshot, isInHead bool) {
	if isInHead {
		r.head = append(r.head, next)
		r.headValueCount = r.snapshotter.copiedCount
		return
	}
	if len(r.tail) < r.options.TailSteps {
		r.tail = append(r.tail, next)
	} else {
		r.tail[r.tailCount%len(r.tail)] = next
	}
	r.tailCount++
}

func (r *Recorder) copyState(next *snapshot, resultNames string, resultAddresses []any) {
	r.snapshotOwner.Store(next.call.goroutine)
	defer r.snapshotOwner.Store(nil)
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	r.snapshotter.isConcurrent = r.busyGoroutineCount > 1
	for c := next.call; c != nil && len(next.scopes) < maxCopiedFrames; c = c.parent {
		next.scopes = append(next.scopes, r.snapshotter.copyVariables(r.listNames(c.names), c.addresses))
	}
	if len(resultAddresses) > 0 {
		next.Results = r.snapshotter.copyVariables(r.listNames(resultNames), resultAddresses)
	}
	next.objects = r.snapshotter.copyObjects()
}

// copyScalars makes next a partial step, whose cost does not depend on the heap's size.
func (r *Recorder) copyScalars(next *snapshot) {
	next.IsPartial = true
	next.names = r.listNames(next.call.names)
	next.texts = make([]string, len(next.names))
	for index, address := range next.call.addresses {
		text, _ := formatScalar(reflect.ValueOf(address).Elem())
		next.texts[index] = cmp.Or(text, notRecorded)
	}
}

func (r *Recorder) callOnStep(c *Call, kind StepKind) int {
	live := LiveStep{Kind: kind, IsConcurrent: r.busyGoroutineCount > 1}
	for ; c != nil && len(live.Stack) < maxCopiedFrames; c = c.parent {
		frame := LiveFrame{Function: c.function, Line: c.line}
		for index, address := range c.addresses {
			frame.Variables = append(frame.Variables, LiveVariable{r.listNames(c.names)[index], address})
		}
		live.Stack = append(live.Stack, frame)
	}
	r.isInCallback.Store(true)
	defer r.isInCallback.Store(false)
	return r.options.OnStep(live)
}

// listNames splits a hook's list of names. The name "_" becomes empty.
func (r *Recorder) listNames(names string) []string {
	list, exists := r.splitNames[names]
	if !exists {
		for name := range strings.FieldsSeq(names) {
			if name == "_" {
				name = ""
			}
			list = append(list, name)
		}
		r.splitNames[names] = list
	}
	return list
}
