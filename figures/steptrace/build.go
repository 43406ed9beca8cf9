package steptrace

import (
	"maps"
	"slices"
)

// BuildTrace returns the steps recorded so far. It may be called from any goroutine, also
// while [Recorder.Run] is blocked.
func (r *Recorder) BuildTrace() *Trace {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.outputMutex.Lock()
	defer r.outputMutex.Unlock()
	b := traceBuilder{
		recorder: r,
		trace:    &Trace{Frames: make([]Frame, 1), Values: make([]Value, 1), Output: string(r.output), Outcome: r.outcome, Message: r.message},
		frameIDs: map[*Call]FrameID{},
		valueIDs: map[ValueID]ValueID{0: 0},
		scopes:   map[FrameID]ValueID{},
	}
	oldest := r.tailCount % max(len(r.tail), 1)
	for _, next := range slices.Concat(r.head, r.tail[oldest:], r.tail[:oldest]) {
		b.addStep(next)
	}
	return b.trace
}

// A traceBuilder converts snapshots to differences, and keeps only the frames and values
// that they refer to.
type traceBuilder struct {
	recorder   *Recorder
	trace      *Trace
	frameIDs   map[*Call]FrameID
	valueIDs   map[ValueID]ValueID // from the recorder's ids to the trace's
	scopes     map[FrameID]ValueID // the latest scope of each frame, by the recorder's id
	goroutines []*goroutine        // in order of first step
	previous   snapshot
}

func (b *traceBuilder) addStep(next snapshot) {
	step := next.Step
	step.Frame = b.addFrame(next.call)
	step.Results = b.addValue(step.Results)
	step.OmittedStepCount = next.number - b.previous.number - 1
	step.Scopes, step.Objects = map[FrameID]ValueID{}, map[ObjectID]ValueID{}
	if next.IsPartial {
		next.scopes = []ValueID{b.internPartialScope(next)}
	}
	frame := step.Frame
	for _, scope := range next.scopes {
		if b.scopes[frame] != scope {
			b.scopes[frame] = scope
			step.Scopes[frame] = b.addValue(scope)
		}
		frame = b.trace.Frames[frame].Parent
	}
	for _, object := range slices.Sorted(maps.Keys(next.objects)) {
		if value := next.objects[object]; value != b.previous.objects[object] {
			step.Objects[object] = b.addValue(value)
		}
	}
	for object := range b.previous.objects {
		if next.objects[object] == 0 {
			step.Objects[object] = 0
		}
	}
	b.trace.Steps = append(b.trace.Steps, step)
	b.trace.OmittedSteps += step.OmittedStepCount
	b.previous = next
}

func (b *traceBuilder) internPartialScope(next snapshot) ValueID {
	table := b.recorder.snapshotter.valueTable
	scope := Value{Kind: StructValue, Names: next.names}
	for _, text := range next.texts {
		scope.Children = append(scope.Children, table.internText(text))
	}
	return table.internValue(scope)
}

func (b *traceBuilder) addFrame(c *Call) FrameID {
	if id, exists := b.frameIDs[c]; exists || c == nil {
		return id
	}
	frame := Frame{
		Function:  c.function.Name,
		Parent:    b.addFrame(c.parent),
		File:      b.addFile(c.function.File),
		FirstLine: c.function.FirstLine,
		LastLine:  c.function.LastLine,
		CallLine:  c.callLine,
		Goroutine: b.numberGoroutine(c.goroutine),
	}
	if frame.Parent != 0 {
		frame.Depth = b.trace.Frames[frame.Parent].Depth + 1
	}
	b.frameIDs[c] = FrameID(len(b.trace.Frames))
	b.trace.Frames = append(b.trace.Frames, frame)
	return b.frameIDs[c]
}

func (b *traceBuilder) numberGoroutine(g *goroutine) int {
	if !slices.Contains(b.goroutines, g) {
		b.goroutines = append(b.goroutines, g)
	}
	return slices.Index(b.goroutines, g)
}

func (b *traceBuilder) addFile(name string) int {
	if index := slices.IndexFunc(b.trace.Files, func(file File) bool { return file.Name == name }); index >= 0 {
		return index
	}
	file := File{Name: name}
	if readSource := b.recorder.options.ReadSource; readSource != nil {
		file.Source = readSource(name)
	}
	b.trace.Files = append(b.trace.Files, file)
	return len(b.trace.Files) - 1
}

func (b *traceBuilder) addValue(recorded ValueID) ValueID {
	if id, exists := b.valueIDs[recorded]; exists {
		return id
	}
	value := b.recorder.snapshotter.values[recorded]
	value.Children = slices.Clone(value.Children)
	for index, child := range value.Children {
		value.Children[index] = b.addValue(child)
	}
	b.valueIDs[recorded] = ValueID(len(b.trace.Values))
	b.trace.Values = append(b.trace.Values, value)
	return b.valueIDs[recorded]
}
