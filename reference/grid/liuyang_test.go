package grid_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

func mustBuildLiuYang(t require.TestingT, boxes []geom.AABB, factor float64, workerCount int) *grid.LiuYang {
	g := grid.NewLiuYang(factor*grid.Widest(boxes), workerCount)
	require.NoError(t, g.Build(boxes))
	require.NoError(t, g.Validate())
	return g
}

func TestLE4_LiuYangMatchesBruteForceForAnyCellFactor(t *testing.T) {
	checkPairs := func(t require.TestingT, boxes []geom.AABB) {
		expected := brute.Pairs(boxes)
		for _, factor := range []float64{1, math.Sqrt2, grid.CellFactor, 4} {
			actual := mustBuildLiuYang(t, boxes, factor, 2).Pairs(grid.Overlapping(boxes), nil)
			require.Equal(t, expected, geom.SortPairs(actual), "factor %g", factor)
		}
	}
	for _, hard := range conformance.NewEdgeCaseScenes() {
		checkPairs(t, hard.Frames[0])
	}
	for _, kind := range append(scene.Kinds(), scene.AwkwardKinds()...) {
		checkPairs(t, scene.Boxes(kind, 300, 1))
	}
	conformance.Check(t, func(t *rapid.T) { checkPairs(t, rapid.SliceOf(conformance.AnyBox()).Draw(t, "boxes")) })
}

func TestLE1_LiuYangTestsPairPerSharedCellAndReportsOnce(t *testing.T) {
	for name, c := range map[string]struct {
		a, b              geom.AABB
		expectedTestCount int
	}{
		"inside one cell":        {geom.Box(1, 1, 1, 3, 3, 3), geom.Box(2, 2, 2, 4, 4, 4), 1},
		"touching on a border":   {geom.Box(8, 1, 1, 10, 3, 3), geom.Box(10, 1, 1, 12, 3, 3), 1},
		"both round a corner":    {geom.Box(-1, -1, -1, 1, 1, 1), geom.Box(-2, -2, -2, 2, 2, 2), 8},
		"phantoms in their cell": {geom.Box(7, 1, 9, 11, 2, 9.5), geom.Box(10.5, 1, 8, 11, 2, 14), 1},
	} {
		boxes := []geom.AABB{c.a, c.b}
		g := grid.NewLiuYang(10, 1)
		require.NoError(t, g.Build(boxes), name)
		var steps trace.Recorder
		g.Observe(steps.Record)
		assert.Equal(t, []geom.Pair{{A: 0, B: 1}}, g.Pairs(grid.Overlapping(boxes), nil), name)
		assert.Equal(t, c.expectedTestCount, g.Work().Tests, name)
		assert.Len(t, steps.Pairs(grid.NotOwned), c.expectedTestCount-1, name)
	}
}

// The callback writes to both objects without a lock, so the race detector reports any sharing.
func TestLC4_LiuYangIsIndependentOfWorkerCount(t *testing.T) {
	boxes := scene.Boxes(scene.Clustered, 1000, 1)
	run := func(workerCount int) ([]geom.Pair, []int, trace.Work) {
		g := mustBuildLiuYang(t, boxes, grid.CellFactor, workerCount)
		state := make([]int, len(boxes))
		pairs := g.Pairs(func(a, b int) bool {
			state[a] = 3*state[b] + a
			state[b] = 5*state[a] + b
			return geom.Overlap(boxes[a], boxes[b])
		}, nil)
		return pairs, state, g.Work()
	}
	pairs, state, work := run(1)
	for _, workerCount := range []int{2, 5, 64} {
		actualPairs, actualState, actualWork := run(workerCount)
		assert.Equal(t, pairs, actualPairs)
		assert.Equal(t, state, actualState)
		assert.Equal(t, work, actualWork)
	}
}

func TestLiuYangBuildRejectsInvalidCellSizeOrBox(t *testing.T) {
	boxes := scene.Letters()
	for _, cellSize := range []float64{0, -1, math.NaN(), math.Inf(1), 2} {
		g := mustBuildLiuYang(t, boxes, 1, 2)
		g.Edge = cellSize
		require.ErrorIs(t, g.Build(boxes), grid.ErrCellSize, "edge %g", cellSize)
		assert.Empty(t, g.Pairs(grid.Overlapping(boxes), nil))
	}
	g := mustBuildLiuYang(t, boxes, 1, 2)
	require.ErrorIs(t, g.Build([]geom.AABB{geom.Box(1, 0, 0, 0, 0, 0)}), geom.ErrBadBox)
	assert.Empty(t, g.Pairs(grid.Overlapping(boxes), nil))
}

func ExampleLiuYang() {
	boxes := scene.Letters()
	g := grid.NewLiuYang(grid.CellFactor*grid.Widest(boxes), 2)
	if err := g.Build(boxes); err != nil {
		panic(err)
	}
	pairs := g.Pairs(grid.Overlapping(boxes), nil)
	fmt.Println(scene.Spell(geom.SortPairs(pairs)))
	// Output: [AB CD DE]
}
