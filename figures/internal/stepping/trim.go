package stepping

import (
	"maps"
	"slices"

	"example.com/broadphase/figures/steptrace"
)

// TrimWrapper removes the steps of an outermost function that consists of one call, such as
// func() { tree.Insert(6, box) }, so that trace starts in the callee. The wrapper stays on the call stack.
func TrimWrapper(trace *steptrace.Trace) {
	steps := trace.Steps
	if len(steps) < 4 || steps[1].Frame != steps[0].Frame || trace.Frames[steps[2].Frame].Parent != steps[0].Frame {
		return
	}
	wrapper, last := steps[0].Frame, steps[len(steps)-1]
	isOutsideCallee := func(step steptrace.Step) bool {
		parent := trace.Frames[step.Frame].Parent
		return parent == 0 || parent == wrapper && step.Frame != steps[2].Frame
	}
	if slices.ContainsFunc(steps[2:len(steps)-1], isOutsideCallee) {
		return
	}
	// A step stores differences, so the new first step needs the whole state.
	for index, state := range trace.States() {
		if index == 2 {
			steps[2].Scopes, steps[2].Objects = maps.Clone(state.Scopes), maps.Clone(state.Objects)
			break
		}
	}
	// The wrapper's last step stays if it shows an assignment or new output, or has a long run's last picture.
	previous := steps[len(steps)-2]
	if last.Frame == wrapper && last.Scopes[wrapper] == 0 && last.OutputLength == previous.OutputLength &&
		last.Kind == previous.Kind && trace.OmittedSteps == 0 {
		steps = steps[:len(steps)-1]
	}
	trace.Steps = steps[2:]
}
