package gridfig_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/figures"
	"example.com/broadphase/figures/gridfig"
	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
	"example.com/broadphase/reference/scene"
)

// variables maps the name of each variable in scope to its address.
type variables map[string]any

func newPointer[T any](value T) *T { return &value }

// renderStep returns the HTML of a stepper that draws view while function is paused with scope.
func renderStep(view figures.View, function string, scope variables) string {
	names := strings.Join(slices.Sorted(maps.Keys(scope)), " ")
	var addresses []any
	for name := range strings.FieldsSeq(names) {
		addresses = append(addresses, scope[name])
	}
	return figures.StepThrough("", func() {
		call := steptrace.Enter(function, "test.go", 1, 3, names, addresses...)
		defer call.Exit("")
		call.Step(2, names, addresses...)
		call.Return(3, names, addresses...)
	}, view).HTML()
}

func TestViewsDescribeVariablesInScope(t *testing.T) {
	keys, boxes := []uint64{3, 2, 1, 4, 6, 8, 7, 5}, scene.Letters()
	g := grid.NewLiuYang(10, 1)
	require.NoError(t, g.Build(boxes))
	merge, fill, pass := gridfig.MergeView(keys), gridfig.FillView(&g.Grid, boxes), gridfig.PassView(&g.Grid, boxes)
	wall := grid.Motion{Box: geom.Box(4, 0, 0, 5, 1, 1)}
	moving := grid.Motion{Box: geom.Box(8, 0, 3, 9, 1, 4), By: geom.V(-10, 0, 0)}
	for _, c := range []struct {
		name, function string
		view           figures.View
		scope          variables
		expected       string
	}{
		{"merge without keys", "Merge", gridfig.MergeView(nil), nil, "There are no keys."},
		{"split of the upper half", "Split", merge,
			variables{"keys": newPointer(keys[4:]), "low": newPointer(keys[4:6]), "high": newPointer(keys[6:]), "i": newPointer(1)},
			"low is [6 8]. low[i] is at index 5. high is [7 5]. high[i] is at index 7."},
		{"merge ignores the halves of its caller", "Merge", merge,
			variables{"keys": newPointer(keys[:4]), "low": newPointer(keys[:4]), "high": newPointer(keys[4:])}, "keys is [3 2 1 4]."},
		{"merge of another array", "Merge", merge, variables{"keys": &[]uint64{9}}, "The keys are [3 2 1 4 6 8 7 5]."},
		{"fill without boxes", "Fill", gridfig.FillView(grid.NewGrid(10, 1), nil), nil, "The slots are"},
		{"fill at a phantom cell", "writeSlots", fill,
			variables{"object": newPointer(3), "home": &grid.Cell{0, 0, 1}, "c": &grid.Cell{1, 0, 0}},
			"object is D. c: cell 010000. home: cell 000001."},
		{"fill at the home cell", "writeSlots", fill,
			variables{"object": newPointer(0), "home": &grid.Cell{}, "c": &grid.Cell{}}, "object is A. home, c: cell 000000."},
		{"pass outside a cell", "Pairs", pass, nil, "1 row of cells"},
		{"pass before a test", "Candidates", pass,
			variables{"c": &g.Cells[5][0], "a": newPointer(3), "b": newPointer(4)}, "type 5: cell 010001. D and E are about to be tested."},
		{"pass after a test", "Candidates", pass,
			variables{"c": &g.Cells[1][0], "a": newPointer(4), "b": newPointer(5), "hit": newPointer(false)}, "type 1: cell 010000. E and F are apart."},
		{"outside Collide", "main", gridfig.CollideView(), nil, "first = 0, last = 1."},
		{"negative and zero velocities", "Collide", gridfig.CollideView(),
			variables{"a": &moving, "b": &wall, "first": newPointer(0.3), "last": newPointer(0.5)},
			"first = 0.3, last = 0.5. They overlap on x from 0.3 to 0.5. They overlap on y from 0 to 1. They never overlap on z."},
	} {
		t.Run(c.name, func(t *testing.T) {
			html := renderStep(c.view, c.function, c.scope)
			assert.True(t, strings.Contains(html, c.expected), "the HTML must contain %q", c.expected)
			assert.False(t, strings.Contains(html, "cannot draw"), "the view must not panic")
		})
	}
}
