package grid_test

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync"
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

func mustBuildGrid(t require.TestingT, boxes []geom.AABB, workerCount int) *grid.Grid {
	cubes := grid.Cubes(boxes, 2)
	g := grid.NewGrid(grid.CellSize(cubes), workerCount)
	require.NoError(t, g.Build(cubes))
	require.NoError(t, g.Validate())
	return g
}

func TestSerialMatchesBruteForce(t *testing.T) {
	var s grid.Serial
	checkPairs := func(t require.TestingT, boxes []geom.AABB) {
		pairs, err := s.Pairs(boxes, nil)
		require.NoError(t, err)
		require.Equal(t, brute.Pairs(boxes), geom.SortPairs(pairs))
	}
	for _, hard := range conformance.NewEdgeCaseScenes() {
		checkPairs(t, hard.Frames[0])
	}
	conformance.Check(t, func(t *rapid.T) { checkPairs(t, rapid.SliceOf(conformance.AnyBox()).Draw(t, "boxes")) })
	_, err := s.Pairs([]geom.AABB{geom.Box(1, 0, 0, 0, 0, 0)}, nil)
	assert.ErrorIs(t, err, geom.ErrBadBox)
}

func TestLE11_SameCellPairIsOnlyCandidate(t *testing.T) {
	g := mustBuildGrid(t, []geom.AABB{geom.Box(0, 0, 0, 1, 1, 1), geom.Box(2, 2, 2, 3, 3, 3)}, 1)
	assert.Equal(t, []geom.Pair{{A: 0, B: 1}}, g.Pairs(func(_, _ int) bool { return true }, nil))

	rods := []geom.AABB{geom.Box(0, 0, 0, 8, 0.1, 0.1), geom.Box(7, 0, 0, 15, 0.1, 0.1)}
	var s grid.Serial
	pairs, err := s.Pairs(rods, nil)
	require.NoError(t, err)
	assert.Len(t, pairs, 1)
	assert.Greater(t, s.Edge, 8.0, "a cell must exceed the extent, however small the volume")
}

func TestLC1_LC2_FillPadsToEightSlots(t *testing.T) {
	g := mustBuildGrid(t, scene.Boxes(scene.Uniform, 500, 1), 3)
	counts := map[int]bool{}
	for object, slots := range slices.Collect(slices.Chunk(g.Slots, grid.Types)) {
		used := bits.OnesCount8(g.Controls[object].Touches)
		counts[used] = true
		for i, e := range slots {
			assert.Equal(t, i >= used, e.Hash() == 0xFFFFFFFF)
			assert.Equal(t, i > 0, e.Phantom())
		}
	}
	assert.Equal(t, map[int]bool{1: true, 2: true, 4: true, 8: true}, counts)
	assert.Equal(t, g.Entries, slices.Sorted(slices.Values(g.Slots))[:len(g.Entries)], "unused slots sort last")
}

func TestLC3_HashPacksCoordinatesAndPreservesType(t *testing.T) {
	assert.Equal(t, grid.Hash(0x010203), grid.Cell{1, 2, 3}.Hash())
	assert.Equal(t, grid.Hash(0x0304FF), grid.Cell{3, 4, -1}.Hash())
	assert.Equal(t, grid.Cell{-1, 0, 1}, grid.CellOf(grid.Point{-0.5, 0, 2}, 2))
	assert.NotEqual(t, grid.Cell{0, 0, 0}.Hash(), grid.Cell{0, 0, 256}.Hash())
	conformance.Check(t, func(t *rapid.T) {
		c := grid.Cell(rapid.SliceOfN(rapid.Int64Range(-1<<60, 1<<60), 3, 3).Draw(t, "cell"))
		require.Less(t, c.Hash(), grid.Hash(1<<31))
		require.Equal(t, c.Type(), c.Hash().Type())
		require.Equal(t, grid.Cell{c[0] & 7, c[1] & 7, c[2] & 7}.Hash(), c.Hash()&0x070707)
	})
}

func TestLC4_CellsOfOneTypeHaveDisjointObjects(t *testing.T) {
	g := mustBuildGrid(t, scene.Boxes(scene.Clustered, 1000, 1), 2)
	for _, cells := range g.Cells {
		require.NotEmpty(t, cells)
		seen := map[int]bool{}
		for _, c := range cells {
			for _, e := range g.Run(c) {
				require.False(t, seen[e.Object()])
				seen[e.Object()] = true
			}
		}
	}
}

// The callback writes to both objects without a lock, so the race detector fails
// the test if two goroutines of a pass share an object. Its result
// depends on the order of an object's contacts, so that is checked as well.
func TestLC4_PairsCallbackNeedsNoLock(t *testing.T) {
	boxes := scene.Boxes(scene.Clustered, 2000, 1)
	applyResponses := func(workerCount int) []int {
		state := make([]int, len(boxes))
		mustBuildGrid(t, boxes, workerCount).Pairs(func(a, b int) bool {
			state[a], state[b] = 3*state[b]+a, 5*state[a]+b
			return false
		}, nil)
		return state
	}
	expected := applyResponses(1)
	for _, workerCount := range []int{2, 5, 64} {
		assert.Equal(t, expected, applyResponses(workerCount), "%d workers", workerCount)
	}
}

// The callbacks of two cells wait at a barrier, so serial execution would deadlock.
func TestPassSearchesCellsConcurrently(t *testing.T) {
	firstBox := geom.Box(1, 1, 1, 2, 2, 2)
	secondBox := geom.Box(7, 1, 1, 8, 2, 2)
	var barrier sync.WaitGroup
	barrier.Add(2)
	pairs := mustBuildGrid(t, []geom.AABB{firstBox, firstBox, secondBox, secondBox}, 2).Pass(0, func(_, _ int) bool {
		barrier.Done()
		barrier.Wait()
		return true
	}, nil)
	assert.Equal(t, []geom.Pair{{A: 0, B: 1}, {A: 2, B: 3}}, pairs)
}

func TestLE2_GridPairsTestsEachPairOnce(t *testing.T) {
	boxes := scene.Boxes(scene.Uniform, 600, 1)
	serial := mustBuildGrid(t, boxes, 1)
	var steps trace.Recorder
	serial.Observe(steps.Record)
	expected := serial.Pairs(grid.Overlapping(boxes), nil)
	assert.Equal(t, brute.Pairs(boxes), geom.SortPairs(slices.Clone(expected)))

	tested := geom.SortPairs(slices.Concat(steps.Pairs(trace.Hit), steps.Pairs(trace.Miss)))
	assert.Len(t, slices.Compact(tested), serial.Work().Tests, "no pair is tested twice")
	candidates := 0
	for _, c := range slices.Concat(serial.Cells[:]...) {
		candidates += c.Homes*(c.Homes-1)/2 + c.Homes*c.Phantoms
	}
	assert.Equal(t, candidates, serial.Work().Tests+len(steps.Pairs(grid.Skipped)))

	for _, workerCount := range []int{2, 3, 1000} {
		g := mustBuildGrid(t, boxes, workerCount)
		assert.Equal(t, expected, g.Pairs(grid.Overlapping(boxes), nil))
		assert.Equal(t, serial.Work(), g.Work())
	}
}

func TestLE9_LC10_TestCountIsIndependentOfSortAlgorithm(t *testing.T) {
	boxes := scene.Boxes(scene.Uniform, 1000, 1)
	g := mustBuildGrid(t, boxes, 2)
	other := mustBuildGrid(t, boxes, 2)
	other.Compact()
	slices.Sort(other.Entries)
	other.FindCells()
	assert.Equal(t, g.Pairs(grid.Overlapping(boxes), nil), other.Pairs(grid.Overlapping(boxes), nil))
	assert.Equal(t, g.Work().Tests, other.Work().Tests)

	var s grid.Serial
	_, err := s.Pairs(boxes, nil)
	require.NoError(t, err)
	assert.Less(t, g.Work().Tests, 1000*999/2/10, "far fewer checks than brute force")
	assert.Greater(t, g.Work().Tests, s.Work().Tests, "but with doubled cubes, more than the serial grid")
}

func TestFillRejectsInvalidCellSize(t *testing.T) {
	for _, cellSize := range []float64{0, -1, math.NaN(), math.Inf(1), 3} {
		g := mustBuildGrid(t, scene.Letters(), 2)
		g.Edge = cellSize
		require.ErrorIs(t, g.Build(grid.Cubes(scene.Letters(), 2)), grid.ErrCellSize, "edge %g", cellSize)
		assert.Empty(t, g.Pairs(grid.Overlapping(scene.Letters()), nil))
		assert.NoError(t, g.Validate())
	}
	assert.ErrorIs(t, grid.NewGrid(10, 1).Build(grid.Cubes(scene.Letters(), -2)), grid.ErrCellSize)
}

func TestValidateDetectsCorruption(t *testing.T) {
	for expected, corrupt := range map[string]func(*grid.Grid){
		"out of order":       func(g *grid.Grid) { g.Entries[0], g.Entries[1] = g.Entries[1], g.Entries[0] },
		"index out of range": func(g *grid.Grid) { g.Controls = g.Controls[:2] },
		"home type":          func(g *grid.Grid) { g.Controls[0].Home ^= 1 },
		"control bits":       func(g *grid.Grid) { g.Controls[0].Touches = 0 },
		"collision cells":    func(g *grid.Grid) { g.Cells[0] = nil },
	} {
		g := mustBuildGrid(t, scene.Letters(), 1)
		corrupt(g)
		assert.ErrorContains(t, g.Validate(), expected)
	}
}

func Example() {
	boxes := scene.Letters()
	g := grid.NewGrid(10, 2)
	if err := g.Build(grid.Squares(boxes, 2)); err != nil {
		panic(err)
	}
	fmt.Println(scene.Spell(g.Pairs(grid.Overlapping(boxes), nil)))
	// Output: [AB CD DE]
}
