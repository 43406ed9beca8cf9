package containerfig

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

var viewBoxPattern = regexp.MustCompile(`viewBox='[^']*'`)

func TestStepViewsDrawVariablesAtConstantSize(t *testing.T) {
	intervals := newContainer(scene.Letters()).Intervals(geom.X) // A C B D E F
	entities := listEntities(intervals)
	config := containertree.Config{ContainerLength: 8, TreeDepth: 1}
	tree, sleepingTree := Plant(config, containertree.Entities(scene.Letters(), true)), Plant(config, containertree.Entities(scene.Letters(), false))
	layout, err := containertree.NewLayout(containertree.Config{ContainerLength: 16, TreeDepth: 3})
	require.NoError(t, err)
	box := geom.Box(20, 0, 70, 42, 1, 90) // the corners' paths are 33 and 38

	firstSweep := drawSweep(intervals, geom.X, sweepVariables{})
	firstSort := drawSort(intervals, nil)
	firstLocate := drawLocate(layout, box, locateVariables{depth: 3})
	firstMove := drawMove(tree, moveVariables{})
	for _, tc := range []struct {
		name            string
		firstStep, step figures.Figure
		expectedTexts   []string
	}{
		{
			"sweep prunes A", firstSweep,
			drawSweep(intervals, geom.X, sweepVariables{current: entities[3], earlier: entities[0], open: entities[:3]}),
			[]string{">current<", ">earlier<", "open: A, C, B"},
		},
		{
			"predecessor is the sentinel", firstSort,
			drawSort(intervals, map[string]containertree.Interval{"predecessor": {}, "marker": intervals[0], "unsortedLink": intervals[1]}),
			[]string{">predecessor<", ">marker<"},
		},
		{
			"unsortedLink is unlinked", firstSort,
			drawSort(intervals[1:], map[string]containertree.Interval{"marker": intervals[1], "unsortedLink": intervals[0]}),
			[]string{"in no list: A"},
		},
		{
			"only a is shifted", firstLocate,
			drawLocate(layout, box, locateVariables{paths: []int{8, 38}, depth: 3}),
			[]string{"a: , , 1, 0, 0, 0", "b: 1, 0, 0, 1, 1, 0"},
		},
		{
			"paths are equal", firstLocate,
			drawLocate(layout, box, locateVariables{paths: []int{2, 2}, depth: 1}),
			[]string{">a, b<"},
		},
		{
			"containers hold copies, and an insertion is deferred", firstMove,
			drawMove(sleepingTree, moveVariables{entity: entities[3], labels: map[int][]string{0: {"c"}}, deferredInserts: entities[3:4]}),
			[]string{">c<", "deferredInserts: D"},
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			svg := tc.step.SVG()
			for _, expected := range tc.expectedTexts {
				assert.Contains(t, svg, expected)
			}
			require.Regexp(t, viewBoxPattern, svg)
			assert.Equal(t, viewBoxPattern.FindString(tc.firstStep.SVG()), viewBoxPattern.FindString(svg))
		})
	}
}
