// Package traceworker is the worker that records the failing call of a case, for an answer that has
// been instrumented.
//
// A case calls the answer many times, and which call is reported is known only after shrinking. Cases
// are deterministic, so the worker runs twice: the windowFinder counts steps and finds the [Window] of the
// reported failure, and the recording captures the steps in that window.
package traceworker

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"sync"

	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/internal/harness"
)

const (
	cpuLimitFactor = 8          // the factor by which the CPU limit grows for instrumented code
	callStepLimit  = 10_000_000 // one call with more steps counts as an endless loop
	depthLimit     = 10_000     // deeper recursion counts as endless
)

// A Request is the JSON on a worker's standard input.
type Request struct {
	// The outcome of the case when it was graded. Only an aborted case has limits on steps and depth,
	// since an answer that finished may legitimately exceed them.
	WasAborted   bool
	PanicMessage string // set if a panic on one of the answer's own goroutines ended the process

	IsSequential bool    // see [steptrace.Options]
	Window       *Window // nil for the windowFinder, which replies with a *Window; otherwise the reply is a steptrace.Trace
}

// A Window is the range of steps that led to a failure.
type Window struct {
	Start, End int                  // the numbers of steps of the run before the window, and at its end
	Message    string               // the failure's message
	StopReason steptrace.StopReason // 0 unless the windowFinder stopped the answer
}

// Serve runs a case of table as the [Request] on standard input specifies, and exits.
func Serve(table func() []harness.Case) {
	var request Request
	if err := json.NewDecoder(os.Stdin).Decode(&request); err != nil {
		fmt.Fprintln(os.Stderr, "traceworker:", err)
		os.Exit(harness.ExitSystemError)
	}
	options := steptrace.Options{IsSequential: request.IsSequential, DepthLimit: math.MaxInt, StopsAtPanic: request.PanicMessage != ""}
	var observer harness.Observer
	var recorder *steptrace.Recorder
	if request.Window == nil {
		observer, recorder = newWindowFinder(options, request)
	} else {
		observer, recorder = newRecording(options, *request.Window)
	}
	os.Stdout = nil // discards what earlier calls print
	recorder.Run(func() { harness.ServeObserved(observer, cpuLimitFactor, table) })
}

// A windowFinder finds the window of each failure.
//
// A window starts with the first call of the answer after the latest [harness.T.Call]. A call of a
// method or a closure depends on earlier calls, so its window extends back to the latest call of a
// plain function, such as a project's New.
type windowFinder struct {
	recorder     *steptrace.Recorder
	panicMessage string

	mutex                 sync.Mutex
	isAfterCall           bool // the answer has not been called since the latest T.Call
	startStepIndex        int
	lastFunctionStepIndex int
	stopReason            steptrace.StopReason
	windowByMessage       map[string]*Window // of the latest failure with that message
}

func newWindowFinder(options steptrace.Options, request Request) (*windowFinder, *steptrace.Recorder) {
	s := &windowFinder{panicMessage: request.PanicMessage, windowByMessage: map[string]*Window{}}
	options.HeadSteps, options.ExpectedStepCount = -1, math.MaxInt // keep no step
	if request.WasAborted {
		options.CallStepLimit, options.DepthLimit = callStepLimit, depthLimit
	}
	options.OnOutermostCall, options.OnStop = s.observeAnswerCall, s.abortCase
	s.recorder = steptrace.NewRecorder(options)
	return s, s.recorder
}

func (s *windowFinder) ObserveCall() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.isAfterCall = true
}

func (s *windowFinder) observeAnswerCall(function steptrace.Function, stepCount int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if isPlainFunction := !strings.Contains(function.Name, "."); isPlainFunction {
		s.lastFunctionStepIndex = stepCount
	}
	if s.isAfterCall {
		s.startStepIndex, s.isAfterCall = s.lastFunctionStepIndex, false
	}
}

func (s *windowFinder) abortCase(reason steptrace.StopReason) {
	s.mutex.Lock()
	s.stopReason = reason
	s.mutex.Unlock()
	switch reason {
	case steptrace.AtStepLimit:
		harness.Abort(fmt.Sprintf("was still running after %d million steps: is there an endless loop?", callStepLimit/1_000_000))
	case steptrace.AtDepthLimit:
		harness.Abort(fmt.Sprintf("was stopped at %d nested calls: is there a recursion that never reaches its base case?", depthLimit))
	case steptrace.AtPanic:
		harness.Abort(s.panicMessage)
	}
}

func (s *windowFinder) ObserveFailure(failure harness.Failure) {
	end := s.recorder.GetStepCount()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.windowByMessage[failure.Message] = &Window{Start: s.startStepIndex, End: end, Message: failure.Message, StopReason: s.stopReason}
}

// ReplaceResult replies with the window of the reported failure, or with null if the case passed.
func (s *windowFinder) ReplaceResult(result harness.Result) harness.Result {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return newReply(s.windowByMessage[result.Failure.Message])
}

func newReply[V Window | steptrace.Trace](value *V) harness.Result {
	reply, _ := json.Marshal(value) // these types always encode
	return harness.Result{Passed: true, Reply: reply}
}
