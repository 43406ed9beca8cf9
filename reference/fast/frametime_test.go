package fast_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/fast"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/timing"
)

// In the cost model, one comparison equals the eight tests of a node, and one moving box equals five comparisons.
func TestMaxFrameCostIsUnderTwiceTheMedian(t *testing.T) {
	skipIfShort(t)
	const n, frameCount = 10_000, 100
	for name, s := range map[string]scene.Scene{
		"uniform":     scene.Generate(scene.Uniform, n, frameCount, 3),
		"level":       scene.Generate(scene.Level, n, frameCount, 3),
		"sleepy":      scene.Generate(scene.Sleepy, n, frameCount, 3),
		"round robin": scene.GenerateRoundRobin(n, frameCount, 10, 3),
	} {
		run, err := timing.Play(fast.New(1), s, nil)
		require.NoError(t, err)
		var costs []float64
		comparisonCount := 0
		for f, work := range run.FrameWork {
			costs = append(costs, float64(work.Tests/8+work.Comparisons+5*len(s.Moved(f+1))))
			comparisonCount += work.Comparisons
		}
		assert.Positive(t, comparisonCount, "scene %s must include a rebuild", name)
		assert.Less(t, slices.Max(costs), 2*timing.ComputeMedian(costs), name)
	}
}

func TestSleepPolicyLimitsCostOfIntermittentMotion(t *testing.T) {
	skipIfShort(t)
	const n, frameCount = 5000, 150
	measureCost := func(s scene.Scene) float64 {
		run, err := timing.Play(fast.New(1), s, nil)
		require.NoError(t, err)
		total := 0
		for _, work := range run.FrameWork {
			total += work.Tests/8 + work.Comparisons
		}
		return float64(total)
	}
	assert.Less(t, measureCost(scene.GenerateIntermittent(n, frameCount, 3)), 1.1*measureCost(scene.Generate(scene.Uniform, n, frameCount, 3)))
}

func TestSleepingResumesAfterMotionStops(t *testing.T) {
	s := scene.GenerateIntermittent(2000, 30, 3)
	p := fast.New(1)
	_, err := s.Play(p, 30)
	require.NoError(t, err)
	countFrameTests := func() int {
		before := p.Work()
		p.Pairs(nil)
		return p.Work().Since(before).Tests
	}
	awakeTestCount := countFrameTests()
	for range 100 {
		p.Pairs(nil)
	}
	assert.Less(t, countFrameTests(), awakeTestCount/20)
}

func TestPairsSkipsStaticAgainstStaticTests(t *testing.T) {
	p := fast.New(1)
	for id := range 5000 {
		require.NoError(t, p.InsertWith(id, geom.Box(0, 0, 0, 1, 1, 1), broad.Filter{Static: true}))
	}
	assert.Empty(t, p.Pairs(nil))
	require.NoError(t, p.Update(7, geom.Box(0, 0, 0, 2, 2, 2)))
	assert.Empty(t, p.Pairs(nil))
	assert.Zero(t, p.Work().Tests)
}

func TestChangesSkipsCachedPairs(t *testing.T) {
	p := newLoadedPhase(t, 1, scene.Boxes(scene.Clustered, 5000, 1))
	begun, _ := p.Changes(nil, nil)
	p.Changes(nil, nil)
	require.NoError(t, p.Update(0, geom.AABB{}))
	assert.Less(t, measureWork(p, func() { p.Changes(nil, nil) }), len(begun)/10)
}

func TestPairsAllocatesUnderTwiceTheOutputSize(t *testing.T) {
	skipIfShort(t)
	const n = 4000
	p := newLoadedPhase(t, 1, make([]geom.AABB, n))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	pairs := p.Pairs([]geom.Pair{{A: -2, B: -1}})
	runtime.ReadMemStats(&after)
	require.Len(t, pairs, 1+n*(n-1)/2)
	assert.Equal(t, geom.Pair{A: -2, B: -1}, pairs[0])
	assert.Less(t, int(after.TotalAlloc-before.TotalAlloc), 2*16*len(pairs), "total bytes allocated, including garbage")
}

func TestStaticInsertionsDoNotDelayDynamicRebuild(t *testing.T) {
	const n, frameCount = 2000, 120
	s := scene.Generate(scene.Uniform, n, frameCount, 1)
	p := newLoadedPhase(t, 1, s.Frames[0])
	var testCounts []int
	for f := 1; f <= frameCount; f++ {
		require.NoError(t, p.Move(s.Frames[f], s.Moved(f)))
		require.NoError(t, p.InsertWith(n+f%2, geom.AABB{}, broad.Filter{Static: true}))
		before := p.Work()
		p.Pairs(nil)
		testCounts = append(testCounts, p.Work().Since(before).Tests)
		require.NoError(t, p.Remove(n+f%2))
	}
	assert.Less(t, slices.Max(testCounts), 3*testCounts[0])
}
