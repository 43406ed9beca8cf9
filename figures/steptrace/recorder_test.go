package steptrace_test

import (
	"container/list"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/sectors"

	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/reference/geom"
)

// The functions of this file call the hooks as instrumented code does.

type node struct {
	key  int
	next *node
}

// String would not return on a cycle.
func (n *node) String() string { return fmt.Sprint(n.key, " ", n.next) }

type recursiveList []recursiveList

// recordValue returns a trace with one variable, and the state of its only step.
func recordValue[V any](value V) (*steptrace.Trace, steptrace.Step) {
	trace := steptrace.Record(func() { steptrace.Enter("f", "f.go", 1, 2, "v", &value) }, steptrace.Options{})
	return trace, trace.Steps[0]
}

func formatRecorded[V any](value V) string {
	trace, step := recordValue(value)
	return trace.FormatValue(trace.Values[step.Scopes[step.Frame]].Children[0])
}

// countTo takes limit+2 steps.
func countTo(limit int, list []int) {
	call := steptrace.Enter("countTo", "f.go", 1, 4, "")
	defer call.Exit("")
	for i := range limit {
		call.Step(2, "i list", &i, &list)
	}
	call.Return(4, "")
}

func recurse(depth int) {
	call := steptrace.Enter("recurse", "f.go", 5, 8, "depth", &depth)
	defer call.Exit("")
	if depth > 0 {
		call.Step(6, "depth", &depth)
		recurse(depth - 1)
	} else {
		countTo(1, nil)
	}
	call.Return(8, "depth", &depth)
}

func TestValuesAreReadable(t *testing.T) {
	cycle := recursiveList{nil}
	cycle[0] = cycle
	for _, test := range []struct{ actual, expected string }{
		{formatRecorded(float32(0.1)), "0.1"},
		{formatRecorded("a\n"), `"a\n"`},
		{formatRecorded(geom.V(1, 2, 3)), "(1, 2, 3)"},
		{formatRecorded(struct{ box geom.AABB }{geom.Box(0, 0, 0, 1, 2, 3)}), "{box: x[0,1] y[0,2] z[0,3]}"},
		{formatRecorded([]geom.Pair{{A: 1, B: 2}}), "[(1,2)]"},
		{formatRecorded([]int(nil)), "nil"},
		{formatRecorded(make([]int, 1000)), "[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, … 988 more]"},
		{formatRecorded(map[int]bool{10: true, 9: false}), "{9: false, 10: true}"},
		{formatRecorded(struct{ byName map[string]any }{map[string]any{"a": node{key: 1}}}), `{byName: {"a": {key: 1, next: nil}}}`},
		{formatRecorded(errors.New("no box")), "no box"},
		{formatRecorded(new(sync.Mutex)), "*Mutex"},
		{formatRecorded(countTo), "func"},
		{formatRecorded(cycle), "[[[[[[[[[…]]]]]]]]]"},
	} {
		assert.Equal(t, test.expected, test.actual)
	}
}

func TestPointersShowDistinctObjectNames(t *testing.T) {
	first, second := &sectors.CollisionObject{ObjectID: 7}, &sectors.CollisionObject{ObjectID: 7}
	assert.Equal(t, "[→object 7, →object 7@2, →object 7, nil]", formatRecorded([]*sectors.CollisionObject{first, second, first, nil}))
}

func TestStandardListOmitsSentinel(t *testing.T) {
	keys := list.New()
	keys.PushBack(7)
	keys.PushBack(8)
	trace, step := recordValue(keys)
	require.Len(t, step.Objects, 3)
	assert.Equal(t, "{Len: 2, Front: →Element@2, Back: →Element@3}", trace.FormatValue(step.Objects[1]))
	assert.Equal(t, "{Value: 7, Next: →Element@3, Prev: nil}", trace.FormatValue(step.Objects[2]))
}

func TestPointerCycleBecomesHeapGraph(t *testing.T) {
	first := &node{key: 1}
	first.next = &node{key: 2, next: first}
	trace, step := recordValue(first)
	require.Len(t, step.Objects, 2)
	assert.Equal(t, "{key: 1, next: →node@2}", trace.FormatValue(step.Objects[1]))
	assert.Equal(t, "{key: 2, next: →node@1}", trace.FormatValue(step.Objects[2]))
}

func TestStepsHoldCopiesAsDifferences(t *testing.T) {
	recorder := steptrace.NewRecorder(steptrace.Options{ReadSource: func(file string) string { return "text of " + file }})
	recorder.Run(func() {
		head := &node{key: 1, next: &node{key: 2}}
		call := steptrace.Enter("f", "f.go", 1, 9, "head", &head)
		head.next.key = 3
		call.Step(2, "head", &head)
		fmt.Fprint(recorder, "printed")
		head.next = nil
		call.Step(3, "head", &head)
	})
	encoded, err := json.Marshal(recorder.BuildTrace())
	require.NoError(t, err)
	var trace steptrace.Trace
	require.NoError(t, json.Unmarshal(encoded, &trace))

	assert.Equal(t, []steptrace.File{{Name: "f.go", Source: "text of f.go"}}, trace.Files)
	assert.Equal(t, "{key: 2, next: nil}", trace.FormatValue(trace.Steps[0].Objects[2]))
	assert.Equal(t, "{key: 3, next: nil}", trace.FormatValue(trace.Steps[1].Objects[2]))
	assert.Len(t, trace.Steps[1].Objects, 1)
	assert.Empty(t, trace.Steps[1].Scopes)
	var objectCounts, outputLengths []int
	for index, state := range trace.States() {
		objectCounts = append(objectCounts, len(state.Objects))
		outputLengths = append(outputLengths, trace.Steps[index].OutputLength)
	}
	assert.Equal(t, []int{2, 2, 1}, objectCounts)
	assert.Equal(t, []int{0, 0, 7}, outputLengths)
}

func TestLongRunKeepsStartAndEnd(t *testing.T) {
	for _, test := range []struct {
		name                     string
		limit, expectedStepCount int
		expectedScope            string
	}{
		{"within the budget", 100, 0, "{i: 99, list: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, … 52 more]}"},
		{"beyond the budget", 10_000, 0, "{i: 9999, list: …}"},
		{"of known length", 10_000, 10_002, "{i: 9999, list: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, … 52 more]}"},
	} {
		t.Run(test.name, func(t *testing.T) {
			options := steptrace.Options{HeadSteps: 4, TailSteps: 3, ExpectedStepCount: test.expectedStepCount}
			trace := steptrace.Record(func() { countTo(test.limit, make([]int, 64)) }, options)
			require.Len(t, trace.Steps, 7)
			assert.Equal(t, test.limit-5, trace.OmittedSteps)
			assert.Equal(t, test.limit-5, trace.Steps[4].OmittedStepCount)
			assert.Equal(t, test.expectedScope, trace.FormatValue(trace.Steps[5].Scopes[1]))
			assert.Equal(t, steptrace.ReturnStep, trace.Steps[6].Kind)
			assert.False(t, trace.Steps[6].IsPartial)
		})
	}
}

func TestOptionsSelectSteps(t *testing.T) {
	isCountTo := func(function steptrace.Function) bool { return function.Name == "countTo" }
	for _, test := range []struct {
		name            string
		options         steptrace.Options
		expectedLines   []int
		expectedOutcome steptrace.Outcome
	}{
		{"defaults", steptrace.Options{}, []int{5, 6, 5, 1, 2, 4, 8, 8}, steptrace.Returned},
		{"StartAt", steptrace.Options{StartAt: isCountTo}, []int{1, 2, 4}, steptrace.Returned},
		{"StepOver", steptrace.Options{StepOver: isCountTo}, []int{5, 6, 5, 8, 8}, steptrace.Returned},
		{"SkippedSteps", steptrace.Options{SkippedSteps: 5}, []int{4, 8, 8}, steptrace.Returned},
		{"StepLimit", steptrace.Options{StepLimit: 2}, []int{5, 6}, steptrace.Stopped},
		{"StepLimit that is not exceeded", steptrace.Options{StepLimit: 8}, []int{5, 6, 5, 1, 2, 4, 8, 8}, steptrace.Returned},
		{"CallStepLimit", steptrace.Options{CallStepLimit: 4}, []int{5, 6, 5, 1}, steptrace.Stopped},
		{"DepthLimit", steptrace.Options{DepthLimit: 2}, []int{5, 6, 5}, steptrace.Stopped},
	} {
		trace := steptrace.Record(func() { recurse(1) }, test.options)
		var lines []int
		for _, step := range trace.Steps {
			lines = append(lines, step.Line)
		}
		assert.Equal(t, test.expectedLines, lines, test.name)
		assert.Equal(t, test.expectedOutcome, trace.Outcome, test.name)
	}
}

func TestOnStepSeesLiveVariablesWithRecordingSuspended(t *testing.T) {
	trace := steptrace.Record(func() { recurse(1) }, steptrace.Options{OnStep: func(step steptrace.LiveStep) int {
		countTo(5, nil)
		outermost := step.Stack[len(step.Stack)-1].Variables[0]
		return 10*len(step.Stack) + int(reflect.ValueOf(outermost.Address).Elem().Int())
	}})
	var figures []int
	for _, step := range trace.Steps {
		figures = append(figures, step.Figure)
	}
	assert.Equal(t, []int{11, 11, 21, 31, 31, 31, 21, 11}, figures)
}
