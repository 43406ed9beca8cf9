package grid_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

func TestPhasePassesConformanceSuite(t *testing.T) {
	conformance.Run(t, func() broad.Phase { return grid.New(2) })
}

func newLoadedPhase(t testing.TB, threadCount int, boxes []geom.AABB) *grid.Phase {
	p := grid.New(threadCount)
	require.NoError(t, broad.Load(p, boxes))
	return p
}

func TestPhaseIsIndependentOfThreadCount(t *testing.T) {
	for _, kind := range []scene.Kind{scene.Uniform, scene.Mixed} {
		boxes := scene.Boxes(kind, 5000, 1)
		serial := newLoadedPhase(t, 1, boxes)
		expected := serial.Pairs(nil)
		for _, threadCount := range []int{0, 2, 3, 1 << 30} {
			p := newLoadedPhase(t, threadCount, boxes)
			assert.Equal(t, expected, p.Pairs(nil), "%s on %d threads", kind, threadCount)
			assert.Equal(t, serial.Work(), p.Work())
		}
		if !testing.Short() {
			assert.Equal(t, brute.Pairs(boxes), geom.SortPairs(expected))
		}
	}
}

// The observer has no lock, so the race detector checks that it needs none.
func TestObserverStepOrderIsIndependentOfThreadCount(t *testing.T) {
	boxes := scene.Boxes(scene.Mixed, 4000, 1)
	hashSteps := func(threadCount int) (sum int) {
		p := newLoadedPhase(t, threadCount, boxes)
		p.Observe(func(s trace.Step) { sum = 31*sum + 7*s.A + 3*s.B + s.Place + len(s.Kind) })
		p.Pairs(nil)
		return sum
	}
	assert.NotZero(t, hashSteps(1))
	assert.Equal(t, hashSteps(1), hashSteps(4))
}

func TestPairsIsSubquadraticOnDegenerateScenes(t *testing.T) {
	rowScene := func(step geom.Vec3, half float32) func(int) []geom.AABB {
		return func(n int) (boxes []geom.AABB) {
			for i := range n {
				boxes = append(boxes, geom.Around(step.Scale(float32(i)), geom.V(half, half, half)))
			}
			return boxes
		}
	}
	uniformSceneWith := func(box geom.AABB) func(int) []geom.AABB {
		return func(n int) []geom.AABB { return append(scene.Boxes(scene.Uniform, n, 1), box) }
	}
	for name, boxes := range map[string]func(int) []geom.AABB{
		"one huge box":          uniformSceneWith(geom.Box(-1e30, -1e30, -1e30, 1e30, 1e30, 1e30)),
		"one large box":         uniformSceneWith(geom.Box(0, 0, 0, 40, 40, 40)),
		"one far box":           uniformSceneWith(geom.Box(1e30, 0, 0, 1e30, 1, 1)),
		"a long row":            rowScene(geom.V(1, 0, 0), 0.5),
		"a long diagonal":       rowScene(geom.V(1, -1, 1), 0.5),
		"boxes 256 cells apart": rowScene(geom.V(0, 0, 256*6), 1),
		"points":                rowScene(geom.V(1, 2, 3), 0),
		"points beyond int64":   rowScene(geom.V(1e25, 0, 0), 0),
	} {
		t.Run(name, func(t *testing.T) {
			const n = 8000
			p := newLoadedPhase(t, 2, boxes(n))
			p.Pairs(nil)
			assert.Less(t, p.Work().Tests, 100*n)
		})
	}
}

func TestPairsHasFewHashCollisionsInWideScene(t *testing.T) {
	var boxes []geom.AABB
	for i := range 20000 {
		boxes = append(boxes, geom.Around(geom.V(float32(20*i), 1, 1), geom.V(0.5, 0.5, 0.5)))
	}
	p := newLoadedPhase(t, 1, boxes)
	assert.Empty(t, p.Pairs(nil))
	assert.Less(t, p.Work().Tests, len(boxes)/10)
}

func TestQueryUsesGridAfterPairs(t *testing.T) {
	boxes := scene.Boxes(scene.Uniform, 5000, 1)
	p := newLoadedPhase(t, 1, boxes)
	p.Pairs(nil)
	before := p.Work()
	hits, err := p.Query(boxes[0], nil)
	require.NoError(t, err)
	assert.Contains(t, hits, 0)
	assert.Less(t, p.Work().Since(before).Total(), 200)
}

func TestPairsDoesNotAllocatePerBoxInSteadyState(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	for _, threadCount := range []int{1, 2} {
		for _, n := range []int{4000, 40000} {
			p := newLoadedPhase(t, threadCount, scene.Boxes(scene.Uniform, n, 1))
			pairs := p.Pairs(nil)
			// The remaining allocations are goroutines and closures: a few per barrier.
			assert.Less(t, testing.AllocsPerRun(2, func() { pairs = p.Pairs(pairs[:0]) }), 600.0, "%d boxes, %d threads", n, threadCount)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, kind := range []scene.Kind{scene.Uniform, scene.Level, scene.Mixed} {
		for _, n := range []int{10_000, 100_000} {
			for _, threadCount := range []int{1, 2} {
				b.Run(fmt.Sprintf("%s/%d/threads=%d", kind, n, threadCount), func(b *testing.B) {
					p := newLoadedPhase(b, threadCount, scene.Boxes(kind, n, 1))
					pairs := p.Pairs(nil)
					b.ReportAllocs()
					for b.Loop() {
						pairs = p.Pairs(pairs[:0])
					}
				})
			}
		}
	}
}

// A pair in the result occupies 16 bytes.
func TestPairsAllocatesLessThanResultSizeOnCoincidentBoxes(t *testing.T) {
	const stackSize, expected = 1000, 1000 * 999
	p := newLoadedPhase(t, 2, slices.Repeat([]geom.AABB{geom.Box(0, 0, 0, 1, 1, 1), geom.Box(50, 0, 0, 51, 1, 1)}, stackSize))
	pairs := make([]geom.Pair, 0, expected)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	pairs = p.Pairs(pairs)
	runtime.ReadMemStats(&after)
	assert.Equal(t, expected, len(pairs))
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(10*expected))
}
