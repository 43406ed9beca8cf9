package traceworker

import (
	"io"
	"os"
	"reflect"
	"strings"

	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/trace"
)

const (
	recordedStepsPerEnd = 1000 // the steps recorded at each end of a long window
	maxRecordedDepth    = 100  // the call depth recorded for an unbounded recursion
	maxRecordedOutput   = 32 << 10
)

// A recording captures the steps of a window, and ends the worker after the last.
type recording struct {
	recorder *steptrace.Recorder
	window   Window
	outcome  steptrace.Outcome // overrides the recorder's if it is set
	message  string

	stdout            *os.File // a regular file, so it can be read back
	outputOffset      int64
	outputLength      int64
	recordedStepCount int
}

func newRecording(options steptrace.Options, window Window) (*recording, *steptrace.Recorder) {
	r := &recording{window: window, stdout: os.Stdout}
	length := window.End - window.Start
	options.SkippedSteps, options.ExpectedStepCount, options.StepLimit = window.Start, length, length
	options.HeadSteps, options.TailSteps = recordedStepsPerEnd, recordedStepsPerEnd
	if window.StopReason == steptrace.AtDepthLimit {
		options.DepthLimit, options.ExpectedStepCount = maxRecordedDepth, 0
	}
	options.IsOpaque = func(typ reflect.Type) bool {
		return typ == reflect.TypeFor[harness.T]() || typ == reflect.TypeFor[trace.Meter]()
	}
	options.OnStep = r.captureOutput
	options.OnStop = func(steptrace.StopReason) { harness.Exit() }
	r.recorder = steptrace.NewRecorder(options)
	return r, r.recorder
}

// captureOutput copies what the answer has printed since the previous step into the trace. It enables
// os.Stdout only for the steps that are kept, so that a loop cannot reach the worker's output limit.
func (r *recording) captureOutput(steptrace.LiveStep) int {
	r.recordedStepCount++
	end, _ := r.stdout.Seek(0, io.SeekEnd) // without a position, the trace has no output
	if r.recordedStepCount > 1 && end > r.outputOffset {
		copiedCount, _ := io.Copy(r.recorder, io.NewSectionReader(r.stdout, r.outputOffset, end-r.outputOffset))
		r.outputLength += copiedCount
	}
	r.outputOffset, os.Stdout = end, r.stdout
	isBeforeGap := r.recordedStepCount == recordedStepsPerEnd && r.window.End-r.window.Start > 2*recordedStepsPerEnd
	if isBeforeGap || r.outputLength > maxRecordedOutput {
		os.Stdout = nil
	}
	return 0
}

func (r *recording) ObserveCall() {}

func (r *recording) ObserveFailure(failure harness.Failure) {
	if r.recorder.GetStepCount() < r.window.End-r.window.Start {
		return
	}
	if _, value, isPanic := strings.Cut(failure.Message, "panicked: "); isPanic {
		r.outcome, r.message = steptrace.Panicked, value
	}
	harness.Exit()
}

// ReplaceResult returns a result whose reply is the recorded trace.
func (r *recording) ReplaceResult(harness.Result) harness.Result {
	trace := r.recorder.BuildTrace()
	switch steps := trace.Steps; {
	case r.outcome != "":
		trace.Outcome, trace.Message = r.outcome, r.message
	case trace.Outcome == steptrace.Returned && len(steps) > 0 && steps[len(steps)-1].Kind != steptrace.ReturnStep:
		trace.Outcome, trace.Message = steptrace.Stopped, "the case failed before the call returned"
	}
	return newReply(trace)
}
