package figures_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	f "example.com/broadphase/figures"
	"example.com/broadphase/figures/steptrace"
)

// sumSource is the source of which sumKeys and getKey are the instrumented form.
const sumSource = `// sumKeys has </script><b id="injected"> in a comment.
func sumKeys(node *listNode, count int) (total int) {
	for range count {
		total += getKey(node)
		node = node.next
	}
	return total
}

func getKey(node *listNode) int {
	return node.key
}`

type listNode struct {
	key  int
	name string
	next *listNode
}

func sumKeys(node *listNode, count int) (total int) {
	const names = "node count total"
	call := steptrace.Enter("sumKeys", "sum.go", 2, 8, names, &node, &count, &total)
	defer call.Exit("total", &total)
	for range count {
		call.Step(4, names, &node, &count, &total)
		total += getKey(node)
		call.Step(5, names, &node, &count, &total)
		node = node.next
	}
	call.Step(7, names, &node, &count, &total)
	call.Return(7, names, &node, &count, &total)
	return total
}

func getKey(node *listNode) (key int) {
	call := steptrace.Enter("getKey", "sum.go", 10, 12, "node", &node)
	defer call.Exit("_", &key)
	call.Step(11, "node", &node)
	key = node.key
	call.Return(11, "node", &node)
	return key
}

// newList returns a list with the keys 1 to length.
func newList(length int) (head *listNode) {
	for key := length; key > 0; key-- {
		head = &listNode{key, "<img>", head}
	}
	return head
}

func newRing() *listNode {
	head := newList(2)
	head.next.next = head
	return head
}

func newSumStepper(head *listNode, count int) *f.Stepper {
	options := steptrace.Options{HeadSteps: 30, TailSteps: 10, StepLimit: 500, ReadSource: func(string) string { return sumSource }}
	return f.NewStepper("Sum", steptrace.Record(func() { sumKeys(head, count) }, options))
}

func TestStepperDescribesOutcome(t *testing.T) {
	for expected, stepper := range map[string]*f.Stepper{
		"Step 18 of 18: sumKeys, line 7 of sum.go. At the end, sumKeys returns 6.":                      newSumStepper(newList(3), 3),
		"Step 10 of 11: getKey, line 11 of sum.go. The run ends in a panic: runtime error: invalid mem": newSumStepper(newList(1), 2),
		"after 500 steps. The trace keeps the start and the end of the run, and omits 460 steps.":       newSumStepper(newRing(), 1000),
	} {
		assert.Contains(t, stepper.String(), expected)
	}
}

func TestStepperHTMLIsDeterministicAndEscaped(t *testing.T) {
	formatHTML := func() string { return newSumStepper(newList(3), 3).Title("<b>").Fact("<b>", "<b>").HTML() }
	html := formatHTML()
	assert.Equal(t, html, formatHTML())
	assert.NotContains(t, html, `<b id`)
	assert.Equal(t, 1, strings.Count(html, "<b>"), "only the element around the fact's name")
	assert.Equal(t, 2, strings.Count(html, "</script>"), "only those of the data and the code")
	assert.Contains(t, html, "►   7      return total", "a static step shows its code")
}

func TestStepThroughAppliesOptions(t *testing.T) {
	call := func() { assert.Equal(t, 6, sumKeys(newList(3), 3)) }
	assert.Equal(t, 18, f.StepThrough("", call).Len())
	assert.Equal(t, 9, f.StepThrough("", call, f.StepOver("getKey")).Len())
	assert.Equal(t, 18, f.StepThrough("", call, f.StepOver("Key")).Len(), "a name must match whole")
	assert.Contains(t, f.StepThrough("", call, f.StartAt("getKey")).String(), "Step 9 of 9: getKey")
	assert.PanicsWithError(t, `figures: StepThrough: the call did not reach a function of StartAt, ["other"]`, func() { f.StepThrough("", call, f.StartAt("other")) })
	assert.Panics(t, func() { f.StepThrough("", func() {}) }, "a trace without steps")
}

func TestStepThroughWarnsOfUnmatchedNames(t *testing.T) {
	call := func() { sumKeys(newList(3), 3) }
	assert.Contains(t, f.StepThrough("", call, f.StepOver("getkey")).String(), `"getkey" in StepOver or StartAt matches no function`)
	assert.Contains(t, f.StepThrough("", call, f.StartAt("getKey", "sumKey")).String(), `"sumKey" in StepOver or StartAt matches no function`)
	assert.NotContains(t, f.StepThrough("", call, f.StartAt("sumKeys"), f.StepOver("getKey")).String(), "Warning")

	callReference := func() { steptrace.Enter("Tree.Insert", "reference/aabbtree/insert.go", 1, 1, "").Exit("") }
	assert.NotContains(t, f.StepThrough("", callReference, f.StepOver("Refit")).String(), "Warning", "Refit is declared, but not called")
	assert.Contains(t, f.StepThrough("", callReference, f.StepOver("refitt")).String(), "Warning")
}

func TestStepThroughOmitsWrapperOfOneCall(t *testing.T) {
	for callCount, expectedLength := range map[int]int{1: 18, 2: 2*18 + 3} {
		stepper := f.StepThrough("", func() {
			call := steptrace.Enter("wrapper", "cell", 1, 1, "")
			defer call.Exit("")
			call.Step(1, "")
			for range callCount {
				sumKeys(newList(3), 3)
			}
			call.Return(1, "")
		})
		assert.Equal(t, expectedLength, stepper.Len())
	}
}

func TestViewIsDrawnOnlyAfterItsInputsChange(t *testing.T) {
	watched := map[string][]int{"a": {0}, "b": nil}
	var drawn []string
	view := f.NewView(func(scope *f.Scope) f.Figure {
		drawn = append(drawn, fmt.Sprint(watched["a"], scope.Labels("total", "count as n", "missing")))
		return f.NewTree()
	}, watched, newRing())
	f.StepThrough("", func() {
		sumKeys(newList(3), 2)
		watched["a"][0]++
		getKey(newList(1))
		watched["a"][0]++
		getKey(newList(1))
	}, view)
	assert.Equal(t, []string{"[0] [{0 total} {2 n}]", "[0] [{1 total} {2 n}]", "[0] [{2 n} {3 total}]", "[1] []", "[2] []"}, drawn)
}

func TestScopeResolvesPaths(t *testing.T) {
	head, isChecked := newList(1), false
	f.StepThrough("", func() { sumKeys(head, 1) }, f.NewView(func(scope *f.Scope) f.Figure {
		if scope.Function() == "getKey" {
			isChecked = true
			assert.Equal(t, []f.Label{{Index: 1, Text: "key, count"}}, scope.Labels("node.key", "sumKeys:count", "getKey:count", "node"))
			assert.Equal(t, "<img>", scope.Value("node.name"))
			assert.Nil(t, scope.Value("node.next.key"), "a path through nil")
			assert.Nil(t, scope.Value("node.other"))
			assert.Equal(t, "node, outer", scope.Names(head, "node", "sumKeys:node as outer", "node.next", "count"))
			_, isInteger := scope.Int("node.name")
			assert.False(t, isInteger)
		}
		return f.NewTree()
	}))
	require.True(t, isChecked)
}

func TestStepThroughKeepsTraceWhenViewPanics(t *testing.T) {
	stepper := f.StepThrough("", func() { sumKeys(newList(3), 3) }, f.NewView(func(scope *f.Scope) f.Figure {
		return f.NewCells().Row("", fmt.Sprint("key ", scope.Value("node").(*listNode).key))
	}))
	assert.Equal(t, 18, stepper.Len())
	assert.Regexp(t, "key 3.*The view cannot draw this step", stepper.SVG())
}

func TestVariableLabelsDoNotResizeFigure(t *testing.T) {
	for name, draw := range map[string]func([]f.Label) f.Figure{
		"tree": func(labels []f.Label) f.Figure {
			return f.NewTree().Node(0, -1, "a", f.Plain).Node(1, 0, "b", f.Plain).Node(2, 0, "c", f.Plain).Variables(labels)
		},
		"cells": func(labels []f.Label) f.Figure { return f.NewCells().Row("", "a", "b", "c").Variables(labels) },
	} {
		labelled := draw([]f.Label{{Index: -1, Text: "outside"}, {Index: 0, Text: "larger"}, {Index: 1, Text: "remaining"}, {Index: 9, Text: "outside"}}).SVG()
		header, _, _ := strings.Cut(draw(nil).SVG(), ">")
		assert.Contains(t, labelled, header, name)
		assert.Contains(t, labelled, ">remaining<", name)
		assert.NotContains(t, labelled, "outside", name)
	}
}
