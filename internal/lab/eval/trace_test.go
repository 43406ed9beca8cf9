package eval_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/reference/algorithms"
)

// tracePrelude declares record, which traces a call from a function of an earlier cell.
const tracePrelude = `
import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"sync"
	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/algorithms"
	"example.com/broadphase/reference/bitonic"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
	"example.com/broadphase/reference/sectors"
)
var lastTrace *steptrace.Trace
var options = steptrace.Options{HeadSteps: 100_000, StepLimit: 100_000}
func record(call func()) { lastTrace = steptrace.Record(call, options) }
func makeBoxes(n int) (boxes []geom.AABB) {
	for i := range n {
		x, y := float32(i*7%11), float32(i*5%7)
		boxes = append(boxes, geom.AABB{Min: geom.Vec3{x, y, 0}, Max: geom.Vec3{x + 3, y + 3, 1}})
	}
	return boxes
}
boxes := makeBoxes(12)`

func newTraceSession(t *testing.T, root string) *testSession {
	session := newTestSessionAt(t, root)
	session.mustRunCells(tracePrelude)
	return session
}

func (n *testSession) evaluate(expression string) any {
	values, err := n.Run(n.t.Context(), expression)
	require.NoError(n.t, err)
	return values[0]
}

// getLastTrace returns the trace of the latest call of record.
func (n *testSession) getLastTrace() *steptrace.Trace {
	return n.evaluate("lastTrace").(*steptrace.Trace)
}

// formatMemory formats everything that root reaches, including the aliasing of pointers, the
// identity of dynamic types, and the code addresses of functions.
func formatMemory(root any) string {
	var text strings.Builder
	pointerIndex := map[uintptr]int{}
	var visit func(v reflect.Value)
	visit = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Interface:
			if !v.IsNil() {
				fmt.Fprintf(&text, "%p\n", v.Elem().Type())
			}
			visit(v.Elem())
		case reflect.Pointer:
			if pointerIndex[v.Pointer()] == 0 {
				pointerIndex[v.Pointer()] = len(pointerIndex) + 1
				visit(v.Elem())
			}
			fmt.Fprintln(&text, "pointer", pointerIndex[v.Pointer()])
		case reflect.Struct:
			for field, value := range v.Fields() {
				fmt.Fprintln(&text, field.Name)
				visit(value)
			}
		case reflect.Slice, reflect.Array:
			for _, element := range v.Seq2() {
				visit(element)
			}
		case reflect.Map:
			for _, key := range slices.SortedFunc(v.Seq(), func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) }) {
				visit(key)
				visit(v.MapIndex(key))
			}
		case reflect.Chan: // only an address
		default:
			fmt.Fprintln(&text, v)
		}
	}
	visit(reflect.ValueOf(root))
	return text.String()
}

func listFunctionNames(trace *steptrace.Trace) (names []string) {
	for _, frame := range trace.Frames[1:] {
		names = append(names, frame.Function)
	}
	return names
}

// formatSteps lists the steps of trace as "function:line", with a suffix for a step other than a line.
func formatSteps(trace *steptrace.Trace) string {
	var steps []string
	for _, step := range trace.Steps {
		steps = append(steps, fmt.Sprint(trace.Frames[step.Frame].Function, ":", step.Line, step.Kind))
	}
	return strings.Join(steps, " ")
}

func TestRecordMatchesCompiledReference(t *testing.T) {
	const loadPhase = `broad.Load(s, boxes); s.Update(2, boxes[5]); s.Remove(3); result = s.Pairs(nil)`
	session := newTraceSession(t, testCourse.Root)
	for _, test := range []struct{ name, constructor, call, expectedFunctions string }{
		{"sectors", `sectors.New()`, loadPhase, "Load Phase.Pairs ExactGrid.Build Owner"},
		{
			"sector field", `func() *sectors.Field { f, _ := sectors.NewField(sectors.Scatter(sectors.Body{}, 8, 10, 1, 1), 1); return f }()`,
			`result = s.Frame(nil)`, "CameraAlignedCollisionGrid.UpdateCollisionList CameraAlignedCollisionGrid.VisitPairs",
		},
		{"containertree", `containertree.New()`, loadPhase, "Fit IntervalListContainer.SweepAndTest"},
		{
			"aabbtree", `aabbtree.NewTree()`,
			`s.Balance = aabbtree.ByVolume; for i, b := range makeBoxes(30) { s.Insert(i, b) }; s.UpdateFast(1, boxes[4]); s.Remove(2); result = s.Pairs(nil)`,
			"SplitLeaf Tree.RotateTree Tree.UpdateFast ByVolume allocateFromPool",
		},
		{"bitonic", `[]uint64{5, 3, 8, 1, 9, 2, 7, 4}`, `bitonic.ParallelSort(s, 2); bitonic.Merge(s)`, "Run Share Merge"},
		{"generic function", `[]grid.Entry{5, 3, 8, 1}`, `bitonic.Run(network, s, 1)`, "Run runComparators"},
		{"grid", `grid.New(3)`, loadPhase, "Grid.Fill Grid.Compact Grid.Sort Run Grid.Pass"},
	} {
		t.Run(test.name, func(t *testing.T) {
			session.t = t
			session.mustRunCells(`network := bitonic.NewNetwork(4)`, fmt.Sprintf(`
				var result any
				s := %[1]s
				func() { %[2]s }()
				expected := []any{s, result}
				s = %[1]s
				record(func() { %[2]s })`, test.constructor, test.call))
			trace := session.getLastTrace()
			assert.Equal(t, steptrace.Returned, trace.Outcome, trace.Message)
			assert.Equal(t, formatMemory(session.evaluate("expected")), formatMemory(session.evaluate("[]any{s, result}")))
			assert.Subset(t, listFunctionNames(trace), strings.Fields(test.expectedFunctions))
		})
	}
}

func TestRecordIsDeterministic(t *testing.T) {
	session := newTraceSession(t, testCourse.Root)
	var encodings [2]string
	for i := range encodings {
		session.mustRunCells(`p := grid.New(4); broad.Load(p, boxes[:4]); record(func() { p.Pairs(nil) })`)
		encoded, err := json.Marshal(session.getLastTrace())
		require.NoError(t, err)
		encodings[i] = string(encoded)
	}
	assert.True(t, encodings[0] == encodings[1], "the traces differ")
}

func TestRecordOrdersStepsOfCells(t *testing.T) {
	session := newTraceSession(t, testCourse.Root)
	output := session.mustRunCells(
		"func sum(n int) int {\nif n == 0 {\nreturn 0\n}\nreturn n + sum(n-1)\n}",
		"total := 0\nrecord(func() {\ntotal = sum(1)\nfmt.Println(total)\n})")
	trace := session.getLastTrace()
	assert.Equal(t, "cell.func1:2call cell.func1:3 sum:1call sum:2 sum:5 sum:1call sum:2 sum:3 sum:3return sum:5return cell.func1:4 cell.func1:5return", formatSteps(trace))
	assert.Empty(t, output, "the text is only in the trace")
	assert.Equal(t, "1\n", trace.Output)
	assert.Equal(t, "cell 2", trace.Files[1].Name)
	assert.Contains(t, trace.Files[1].Source, "func sum")
}

func TestRecordMatchesEveryCompiledAlgorithm(t *testing.T) {
	session := newTraceSession(t, testCourse.Root)
	session.mustRunCells(`options = steptrace.Options{HeadSteps: 10, ExpectedStepCount: 1 << 30}
		func run(p broad.Phase) []any {
			for id, box := range boxes { p.Insert(id, box) }
			p.Pairs(nil); p.Update(2, boxes[5]); p.Remove(3)
			ids, _ := p.Query(boxes[0], nil)
			return []any{p.Pairs(nil), ids, p.Work(), p.Validate(), errors.Is(p.Remove(3), broad.ErrUnknownID)}
		}`)
	for _, name := range algorithms.Names() {
		t.Run(name, func(t *testing.T) {
			session.t = t
			session.mustRunCells(fmt.Sprintf(`
				compiled, _ := algorithms.New(%[1]q, 1)
				traced, _ := algorithms.New(%[1]q, 1)
				expected := run(compiled)
				var actual []any
				record(func() { actual = run(traced) })`, name))
			assert.Equal(t, steptrace.Returned, session.getLastTrace().Outcome, session.getLastTrace().Message)
			assert.Equal(t, session.evaluate("expected"), session.evaluate("actual"))
			assert.Equal(t, formatMemory(session.evaluate("compiled")), formatMemory(session.evaluate("traced")))
		})
	}
}

func TestRecordMatchesCompiledSupportPackages(t *testing.T) {
	session := newTraceSession(t, testCourse.Root)
	session.mustRunCells(`options = steptrace.Options{HeadSteps: 10}
		import (
			"example.com/broadphase/reference/brute"
			"example.com/broadphase/reference/engines"
			"example.com/broadphase/reference/project"
			"example.com/broadphase/reference/scene"
			"example.com/broadphase/reference/timing"
			"example.com/broadphase/reference/trace"
			"example.com/broadphase/reference/variants"
		)
		func findPairs(p broad.Phase, _ error) []any { broad.Load(p, boxes[:4]); return []any{p.Pairs(nil), p} }
		adapter := project.Func(brute.Pairs)`)
	for _, test := range []struct{ expression, expectedFunction string }{
		{`brute.Pairs(boxes)`, "Pairs"},
		{`findPairs(engines.NewFatTree(1), nil)`, "NewFatTree"},
		{`project.RunsOwnQueries(adapter)`, "RunsOwnQueries"},
		{`scene.Generate(scene.Kinds()[0], 3, 1, 1)`, "Generate"},
		{`timing.ComputeMedian([]float64{3, 1, 2})`, "ComputeMedian"},
		{`trace.Letter(2)`, "Letter"},
		{`algorithms.Names()`, "Names"},
		{`variants.FitLattice(boxes)`, "FitLattice"},
	} {
		t.Run(test.expression, func(t *testing.T) {
			session.t = t
			session.mustRunCells(`var actual any; record(func() { actual = ` + test.expression + ` })`)
			assert.Contains(t, listFunctionNames(session.getLastTrace()), test.expectedFunction)
			assert.Equal(t, formatMemory(session.evaluate("[]any{"+test.expression+"}")), formatMemory(session.evaluate("[]any{actual}")))
		})
	}
	session.t = t
	session.mustRunCells(`record(func() { adapter = project.Func(brute.Pairs) })`)
	assert.Equal(t, false, session.evaluate("project.RunsOwnQueries(adapter)"), "a value of an unexported type has its compiled type")
}

func TestStepThroughDrawsTheSameFigureTwice(t *testing.T) {
	session := newTraceSession(t, testCourse.Root)
	const cell = `
		import "example.com/broadphase/figures"
		import "example.com/broadphase/figures/treefig"
		tree := treefig.Lopsided(false, false)
		figures.StepThrough("A rotation", func() { tree.RotateTree(treefig.Larger, true) }, treefig.TreeView(tree), figures.StepOver("Refit")).HTML()`
	first := session.evaluate(cell).(string)
	assert.True(t, strings.Contains(first, "Tree.RotateTree"), "the figure lacks the function")
	assert.True(t, first == session.evaluate(cell), "the figures differ")
}

func TestRecordEntersEachKindOfCall(t *testing.T) {
	session := newTraceSession(t, testCourse.Root)
	session.mustRunCells(`
		type node struct{ next *node }
		type byValue []int
		type wrapper struct{ broad.Phase }
		func (s byValue) Len() int { return len(s) }
		func (s byValue) Less(i, j int) bool { return s[i] < s[j] }
		func (s byValue) Swap(i, j int) { s[i], s[j] = s[j], s[i] }
		func identity[T any](x T) T { return x }
		func makeCounter() func() int { n := 0; return func() int { n++; return n } }
		func callLatest() { redeclared() }
		func redeclared() {}
		func overlapFirst() bool { return geom.Overlap(boxes[0], boxes[1]) }
		counter, tree, list := makeCounter(), aabbtree.NewTree(), &node{}
		insert := tree.Insert
		var phase broad.Phase = wrapper{aabbtree.New()}
		parallel := grid.NewGrid(4, 2)`,
		`func (n *node) grow() { n.next = &node{} }
		func redeclared() { identity(0) }`)
	for _, test := range []struct{ name, cell, expectedFunctions string }{
		{"method from a later cell", `record(func() { list.grow() })`, "node.grow"},
		{"method value", `record(list.grow)`, "node.grow"},
		{"redeclared function", `record(callLatest)`, "callLatest redeclared identity"},
		{"closure from an earlier cell", `record(func() { counter() })`, "makeCounter.func1"},
		{"callback from compiled code", `record(func() { sort.Sort(byValue{2, 1}) })`, "byValue.Less byValue.Swap"},
		{"iterator", `record(func() { for x := range slices.Values([]int{1}) { identity(x) } })`, "identity"},
		{"goroutine", `record(func() { var group sync.WaitGroup; group.Go(redeclared); group.Wait() })`, "redeclared identity"},
		{"method value of a compiled type", `record(func() { insert(0, boxes[0]) })`, "Tree.Insert"},
		{"embedded interface", `record(func() { phase.Insert(0, boxes[0]) })`, "Phase.Insert"},
		{"observer", `tree.Observe(func(s trace.Step) { identity(s) }); record(func() { tree.Insert(1, boxes[1]); tree.Pairs(nil) })`, "identity"},
		{"type that imports a generic function", `record(func() { parallel.Build(grid.Cubes(boxes[:2], 1)) })`, "Grid.Build Run"},
		{"direct call of geom", `record(func() { geom.Overlap(boxes[0], boxes[1]) })`, "Overlap"},
		{"superseded type", `type node struct{ key int }; record(func() { list.next = list; identity(node{}) })`, "identity"},
	} {
		t.Run(test.name, func(t *testing.T) {
			session.t = t
			session.mustRunCells(`import "example.com/broadphase/reference/trace"`, test.cell)
			assert.Equal(t, steptrace.Returned, session.getLastTrace().Outcome, session.getLastTrace().Message)
			assert.Subset(t, listFunctionNames(session.getLastTrace()), strings.Fields(test.expectedFunctions))
		})
	}
	session.t = t
	assert.Equal(t, 2, session.evaluate("counter()"), "the copy of a closure shares its free variables")
	session.mustRunCells(`record(func() { overlapFirst() })`)
	assert.Equal(t, []string{"cell.func1", "overlapFirst"}, listFunctionNames(session.getLastTrace()), "geom is stepped over")
}

func TestRecordInstrumentsNothingOutsideTheCall(t *testing.T) {
	session := newTraceSession(t, testCourse.Root)
	// Recorder.Run reports any instrumented code that runs, but instruments none.
	assert.Equal(t, "0\n", session.mustRunCells(`
		func double(n int) int { return 2 * n }
		var stored func(int) int
		tree := aabbtree.NewTree()
		record(func() { stored = double; tree.Balance = aabbtree.ByVolume; tree.Insert(0, boxes[0]) })
		recorder := steptrace.NewRecorder(steptrace.Options{})
		recorder.Run(func() { stored(double(1)); tree.Insert(1, boxes[1]); tree.Balance(boxes[0], boxes[1]) })
		recorder.GetStepCount()`))
}

func TestRecordKeepsStepsOfFailedCall(t *testing.T) {
	session := newTraceSession(t, testCourse.Root)
	session.mustRunCells(`options = steptrace.Options{HeadSteps: 50, TailSteps: 5, StepLimit: 30_000}`, `func recurse(n int) int { return recurse(n+1) }`)
	for _, test := range []struct {
		name, call       string
		expectedOutcome  steptrace.Outcome
		expectedMessage  string
		expectedFunction string
	}{
		{"panic in a cell", `_ = boxes[len(boxes)]`, steptrace.Panicked, "index out of range [12]", "cell.func1"},
		{"panic in the reference", `aabbtree.NewTree().Refit(99)`, steptrace.Panicked, "index out of range [99]", "Tree.Refit"},
		{"endless loop", `for {}`, steptrace.Stopped, "30000 steps", "cell.func1"},
		{"endless recursion", `recurse(0)`, steptrace.Stopped, "nested calls", "recurse"},
	} {
		t.Run(test.name, func(t *testing.T) {
			session.t = t
			session.mustRunCells("record(func() { " + test.call + " })")
			trace := session.getLastTrace()
			assert.Equal(t, test.expectedOutcome, trace.Outcome)
			assert.Contains(t, trace.Message, test.expectedMessage)
			assert.True(t, slices.Contains(listFunctionNames(trace), test.expectedFunction))
		})
	}
}

func TestRecordStopsWhenCancelled(t *testing.T) {
	session := newTraceSession(t, testCourse.Root)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	session.Declare("cancel", (func())(cancel))
	_, err := session.Run(ctx, `options.StepLimit = 0; isFinished := false; record(func() { cancel(); for {} }); isFinished = true`)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, false, session.evaluate("isFinished"))
	session.mustRunCells(`record(func() {})`)
	assert.Len(t, session.getLastTrace().Steps, 2)
}

func writeCourseFile(t *testing.T, root, name, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o644))
}

func TestRecordShowsLastSavedAnswer(t *testing.T) {
	const name = "exercises/01-boxes/count/count.go"
	root := t.TempDir()
	session := newTraceSession(t, root)
	var sources []string
	for i, statement := range []string{"c.N++", "c.N += 10"} {
		source := "package count\ntype Counter struct{ N int }\nfunc (c *Counter) Add() { " + statement + " }\nfunc Bind() func() { return func() {} }\n"
		sources = append(sources, source)
		writeCourseFile(t, root, name, source)
		if i == 0 {
			session.mustRunCells(`import "example.com/broadphase/exercises/01-boxes/count"; c, firstClosure := new(count.Counter), count.Bind()`)
		}
		session.mustRunCells(`record(func() { c.Add() })`)
		assert.Contains(t, session.getLastTrace().Files, steptrace.File{Name: name, Source: source})
	}
	assert.Equal(t, 11, session.evaluate("c.N"))
	session.mustRunCells(`record(firstClosure)`)
	assert.Equal(t, []steptrace.File{{Name: name, Source: sources[0]}}, session.getLastTrace().Files)
}

func TestRecordRejectsEditedReferenceFile(t *testing.T) {
	root := t.TempDir()
	session := newTraceSession(t, root)
	session.mustRunCells(`keys := []uint64{2, 1}; record(func() { bitonic.Sort([]uint64{2, 1}) })`)
	assert.Contains(t, session.getLastTrace().Files[1].Source, "package bitonic", "no file on disk is required")

	writeCourseFile(t, root, "reference/bitonic/sort.go", "package bitonic // edited")
	_, err := session.runCell(`record(func() { bitonic.Sort(keys) })`)
	require.ErrorContains(t, err, "reference/bitonic/sort.go has changed")
	require.ErrorContains(t, err, "Restart Kernel")
	assert.Equal(t, []uint64{1, 2}, session.evaluate("keys"), "the call ran to its end")
}
