package variants_test

import (
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
	"example.com/broadphase/reference/variants"
)

func TestLE2_GridLossesDependOnScaleAndCellSize(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	const pairs, root2 = 20000, math.Sqrt2
	for _, row := range []struct {
		shape              variants.GridShape
		scale, cellSize    float64
		unreached, skipped bool
	}{
		{variants.GridBalls, root2, 3 * root2, false, false},
		{variants.GridMixedBalls, root2, 3 * root2, false, false},
		{variants.GridBalls, root2, 2 + root2, false, false},
		{variants.GridBalls, root2, 2 * root2, false, true},
		{variants.GridBalls, 1, 3, true, false},
		{variants.GridBalls, 1, 2, true, true},
		{variants.GridCubes, root2, 3 * root2, true, false},
		{variants.GridCubes, 2, 4, false, false},
		{variants.GridMixedCubes, 2, 4, false, false},
		{variants.GridBoxes, root2, 3 * root2, true, false},
		{variants.GridBoxes, 2, 6, true, false},
	} {
		tally, err := variants.GridLosses(row.shape, row.scale, row.cellSize, pairs)
		require.NoError(t, err)
		t.Logf("%v: %v, %d saved", row, tally, tally.Saved)
		assert.Equal(t, row.unreached, tally.Unreached > 0, "%v", row)
		assert.Equal(t, row.skipped, tally.Skipped > 0, "%v", row)
		assert.Zero(t, tally.Repeated)
		assert.Positive(t, tally.Saved)
	}
	_, err := variants.GridLosses(variants.GridCubes, 2, 3.9, pairs)
	assert.ErrorIs(t, err, grid.ErrCellSize, "below 2sR an object touches three cells in a row")
}

func TestLE3_LeGrandRulesMissPairsOfUnscaledBalls(t *testing.T) {
	tally, err := variants.GridLosses(variants.GridBalls, 1, 2*math.Sqrt2, 10000)
	require.NoError(t, err)
	assert.Positive(t, tally.Unreached)
	assert.Positive(t, tally.Skipped)
}

func TestLE3_GridMissesMinimalCounterexamples(t *testing.T) {
	ball := func(x, y, z float64) grid.Footprint { return grid.Footprint{Centre: grid.Point{x, y, z}, Radius: 1} }
	box := func(x, y, halfX, halfY, halfZ float64) grid.Footprint {
		return grid.Footprint{Centre: grid.Point{x, y, 5}, Half: [3]float64{halfX, halfY, halfZ}}
	}
	unreached, skipped := variants.GridTally{Unreached: 1}, variants.GridTally{Skipped: 1}
	for _, row := range []struct {
		name            string
		a, b            grid.Footprint
		scale, cellSize float64
		expected        variants.GridTally
		safeScale       float64 // a scale that finds the pair with cell size 10, or 0
	}{
		{"no scaling", ball(8.8, 9.9, 5), ball(10.1, 11.2, 5), 1, 10, unreached, math.Sqrt2},
		{"√2 is tight", ball(8.61, 9.999, 5), ball(10.001, 11.39, 5), 1.38, 10, unreached, math.Sqrt2},
		{"cell type aliasing", ball(2.9, 1.5, 1.5), ball(4.7, 1.5, 1.5), math.Sqrt2, 3, skipped, math.Sqrt2},
		{"cubes", box(8.4, 9.9, 1, 1, 1), box(10.1, 11.6, 1, 1, 1), math.Sqrt2, 10, unreached, 2},
		{"crossing rods", box(9.5, 9.5, 1.5, 0.1, 0.1), box(10.5, 10.5, 0.1, 1.5, 0.1), 2, 10, unreached, 0},
	} {
		t.Run(row.name, func(t *testing.T) {
			var lost, found variants.GridTally
			require.NoError(t, lost.Try(row.a, row.b, row.scale, row.cellSize))
			assert.Equal(t, row.expected, lost)
			if row.safeScale > 0 {
				require.NoError(t, found.Try(row.a, row.b, row.safeScale, 10))
				assert.Equal(t, 1, found.Once)
			}
		})
	}
}

func buildGrid(t *testing.T, boxes []geom.AABB, footprint func(geom.AABB) grid.Footprint) *grid.Grid {
	var footprints []grid.Footprint
	for _, b := range boxes {
		footprints = append(footprints, footprint(b))
	}
	g := grid.NewGrid(grid.CellSize(footprints), 2)
	require.NoError(t, g.Build(footprints))
	return g
}

func TestLE3_GridIsExactWithEnclosingFootprints(t *testing.T) {
	boxes := scene.Boxes(scene.Clustered, 1500, 1)
	expected := brute.Pairs(boxes)
	for name, footprint := range map[string]func(geom.AABB) grid.Footprint{
		"bounding sphere": func(b geom.AABB) grid.Footprint {
			diagonal := math.Hypot(b.Extent(geom.X), math.Hypot(b.Extent(geom.Y), b.Extent(geom.Z)))
			return grid.Footprint{Centre: grid.Cube(b, 0).Centre, Radius: math.Sqrt2 * diagonal / 2}
		},
		"bounding cube": func(b geom.AABB) grid.Footprint { return grid.Cube(b, 2) },
	} {
		assert.Equal(t, expected, geom.SortPairs(buildGrid(t, boxes, footprint).Pairs(grid.Overlapping(boxes), nil)), name)
	}

	g := buildGrid(t, boxes, func(b geom.AABB) grid.Footprint { return variants.NewScaledBoxFootprint(b, 1) })
	assert.Less(t, len(g.Pairs(grid.Overlapping(boxes), nil)), len(expected), "unscaled boxes lose pairs to the home-cell rule")
	paper := grid.NewLiuYang(g.Edge, 2)
	require.NoError(t, paper.Build(boxes))
	assert.Equal(t, expected, geom.SortPairs(paper.Pairs(grid.Overlapping(boxes), nil)), "but none in the paper's method")
}

func TestLE5_UnmaskedHashCollides(t *testing.T) {
	assert.Equal(t, grid.Cell{1, 2, 3}.Hash(), variants.GridUnmaskedHash(grid.Cell{1, 2, 3}))
	assert.Equal(t, grid.Unused, variants.GridUnmaskedHash(grid.Cell{3, 4, -1}))
	for _, c := range []grid.Cell{{0, 0, 256}, {0, 1, 0}, {0, 1, 256}} {
		assert.Equal(t, grid.Hash(0x000100), variants.GridUnmaskedHash(c))
	}
}

// Object 0 overlaps object 1 in one cell and object 2 in the next, which makes four
// updates. A worker sleeps between the load and the store of object 0's counter.
// Under synctest the clock advances only when all goroutines are blocked, so two
// concurrent workers deterministically load the same value.
func TestLC4_CountInPassesPreventsLostUpdate(t *testing.T) {
	ball := func(x float64) grid.Footprint { return grid.Footprint{Centre: grid.Point{x, 5, 5}, Radius: 1} }
	g := grid.NewGrid(10, 2)
	require.NoError(t, g.Build([]grid.Footprint{ball(9.5), ball(8), ball(11.25)}))
	pause := func(object int) {
		if object == 0 {
			time.Sleep(time.Second)
		}
	}
	synctest.Test(t, func(t *testing.T) {
		assert.Equal(t, 3, variants.CountConcurrently(g, pause), "one update of object 0 overwrites the other")
		assert.Equal(t, 4, variants.CountInPasses(g, pause))
	})
}

func TestGridCountInPassesLosesNoUpdateInClusteredScene(t *testing.T) {
	g := buildGrid(t, scene.Boxes(scene.Clustered, 300, 1), func(b geom.AABB) grid.Footprint { return grid.Cube(b, 2) })
	expected := 2 * len(g.Pairs(func(_, _ int) bool { return true }, nil))
	assert.Equal(t, expected, variants.GridCountInPasses(g))
	g.Observe(func(trace.Step) {})
	assert.Equal(t, expected, variants.GridCountAtOnce(g), "an observed grid has one worker, and so no race")
}

func TestLE10_GridSampledAllowsTunnelling(t *testing.T) {
	part := grid.Motion{Box: geom.Box(0, 0, 0, 1, 1, 1), By: geom.V(8, 0, 0)}
	wall := grid.Motion{Box: geom.Box(2.25, -5, -5, 2.5, 5, 5)}
	for steps, expected := range map[int]bool{1: false, 2: false, 3: false, 4: true} {
		assert.Equal(t, expected, variants.GridSampled(part, wall, steps), "%d steps", steps)
	}
}
