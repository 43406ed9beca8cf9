// Package steptrace records a run of instrumented Go code as a [Trace]: one step for each
// statement, with the call stack, the variables in scope and the objects that they point
// to. The stepper of package figures displays a trace.
//
// Instrumented code calls [Enter] and the methods of [Call]. The calls do nothing unless a
// [Recorder] is running.
package steptrace

import (
	"iter"
	"maps"
)

// A Trace is a recorded run. It holds no reference to the program's memory, and can be
// encoded as JSON.
type Trace struct {
	Files  []File  `json:"files"`
	Frames []Frame `json:"frames"` // indexed by FrameID; element 0 is unused
	Values []Value `json:"values"` // indexed by ValueID; element 0 is unused
	Steps  []Step  `json:"steps"`

	Output       string  `json:"output,omitempty"`       // what the run printed
	Outcome      Outcome `json:"outcome"`                // how the run ended
	Message      string  `json:"message,omitempty"`      // the panic value, or why the run was stopped
	OmittedSteps int     `json:"omittedSteps,omitempty"` // the sum of every Step.OmittedStepCount
}

// An Outcome says how a run ended.
type Outcome string

// The outcomes of a run.
const (
	Returned Outcome = "returned"
	Panicked Outcome = "panicked"
	Stopped  Outcome = "stopped" // by Options.StepLimit or Options.DepthLimit
)

// A File is a source file without instrumentation.
type File struct {
	Name   string `json:"name"`
	Source string `json:"source"`
}

// A FrameID is an index in [Trace.Frames]. Zero means no frame.
type FrameID int

// A Frame is one call of a function. The chain of parents is the call stack.
type Frame struct {
	Function  string  `json:"function"` // such as "Tree.Insert" or "Tree.Insert.func1"
	File      int     `json:"file"`     // an index in Trace.Files
	FirstLine int     `json:"firstLine"`
	LastLine  int     `json:"lastLine"`
	Parent    FrameID `json:"parent,omitempty"`
	CallLine  int     `json:"callLine,omitempty"`  // the line of Parent that made the call
	Depth     int     `json:"depth,omitempty"`     // the number of ancestors
	Goroutine int     `json:"goroutine,omitempty"` // 0 for the goroutine of the first step, then 1, 2, …
}

// A StepKind says which event a step records.
type StepKind string

// The kinds of step.
const (
	LineStep   StepKind = ""       // the statement on the line is about to run
	CallStep   StepKind = "call"   // the function has been entered
	ReturnStep StepKind = "return" // the function returns Step.Results
	PanicStep  StepKind = "panic"  // a panic has ended the function at the line
)

// A Step is one event of a run. Scopes and Objects hold only the differences from the
// previous step; [Trace.States] accumulates them.
type Step struct {
	Kind  StepKind `json:"kind,omitempty"`
	Frame FrameID  `json:"frame"`
	Line  int      `json:"line"`

	// Scopes maps a frame to its variables: a StructValue with one child for each.
	Scopes map[FrameID]ValueID `json:"scopes,omitempty"`
	// Objects maps a heap object to its content, or to 0 if it is no longer reachable.
	Objects map[ObjectID]ValueID `json:"objects,omitempty"`
	// Results is a StructValue with one child for each result of a ReturnStep, or 0.
	Results ValueID `json:"results,omitempty"`

	OutputLength     int  `json:"outputLength,omitempty"`  // the bytes of Trace.Output printed so far
	OmittedStepCount int  `json:"omittedBefore,omitempty"` // the steps omitted directly before this one
	Figure           int  `json:"figure,omitempty"`        // the result of Options.OnStep, or 0 if it was not called
	IsPartial        bool `json:"isPartial,omitempty"`     // only the numbers, booleans and strings of Frame were recorded
}

// A State is the memory of the program at one step.
type State struct {
	Scopes  map[FrameID]ValueID // includes frames that have returned
	Objects map[ObjectID]ValueID
}

// States yields each step's index and state. The state's maps are reused between steps.
func (t *Trace) States() iter.Seq2[int, State] {
	return func(yield func(int, State) bool) {
		state := State{Scopes: map[FrameID]ValueID{}, Objects: map[ObjectID]ValueID{}}
		for index, step := range t.Steps {
			maps.Copy(state.Scopes, step.Scopes)
			for object, value := range step.Objects {
				state.Objects[object] = value
				if value == 0 {
					delete(state.Objects, object)
				}
			}
			if !yield(index, state) {
				return
			}
		}
	}
}

// ListStack returns frame and its ancestors, innermost first.
func (t *Trace) ListStack(frame FrameID) []FrameID {
	var stack []FrameID
	for ; frame != 0; frame = t.Frames[frame].Parent {
		stack = append(stack, frame)
	}
	return stack
}
