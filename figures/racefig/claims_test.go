package racefig

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/scene"
)

// The notebooks state these conclusions from the operation counts, so the test fails if tuning a
// structure invalidates one.
func TestWorkRatiosMatchNotebookClaims(t *testing.T) {
	type workload struct {
		name string
		kind scene.Kind
	}
	tracks := map[scene.Kind]*Track{}
	measureCost := func(rng workload) float64 {
		if tracks[rng.kind] == nil {
			tracks[rng.kind] = Make(rng.kind, 4000, 3)
		}
		return computeFrameWork(nil, tracks[rng.kind].Run(rng.name))
	}
	for _, c := range []struct {
		costlier, cheaper workload
		minRatio          float64
	}{
		{workload{"sectors", scene.Tower}, workload{"sectors", scene.Uniform}, 3},
		{workload{"sweep", scene.Heap}, workload{"sweep", scene.Tower}, 5},
		{workload{"sweep", scene.Level}, workload{"containertree", scene.Level}, 2},
		{workload{"containertree", scene.Islands}, workload{"sweep", scene.Islands}, 0.9},
		{workload{"aabbtree", Shuffled}, workload{"aabbtree", scene.Uniform}, 1.8},
		{workload{"aabbtree", scene.Rods}, workload{"aabbtree", scene.Uniform}, 10},
		{workload{"grid", scene.Uniform}, workload{"aabbtree", scene.Uniform}, 10},
		{workload{"grid", scene.Uniform}, workload{"grid", Shuffled}, 0.99},
		{workload{"fast", scene.Uniform}, workload{"aabbtree", scene.Uniform}, 1},
		{workload{"fast", scene.Uniform}, workload{"fast", scene.Sleepy}, 2},
		{workload{"fast", Shuffled}, workload{"fast", scene.Uniform}, 2},
		{workload{"fast", Shuffled}, workload{"aabbtree", Shuffled}, 3},
		{workload{"no branches", scene.Giants}, workload{"bounds of eight", scene.Giants}, 10},
		{workload{"keep the order", Shuffled}, workload{"fast", Shuffled}, 3},
	} {
		assert.Greater(t, measureCost(c.costlier), c.minRatio*measureCost(c.cheaper), "%v against %g times %v", c.costlier, c.minRatio, c.cheaper)
	}
}

func TestBreakEvenSizesAgainstBruteForce(t *testing.T) {
	forwardOffsets := func(name string, kind scene.Kind, n int) bool {
		return figures.SteadyWork(name, scene.Generate(kind, n, 1, 1)).Total() < n*(n-1)/2
	}
	assert.True(t, forwardOffsets("sectors", scene.Uniform, 20) && forwardOffsets("aabbtree", scene.Uniform, 20))
	assert.False(t, forwardOffsets("grid", scene.Uniform, 250))
	assert.True(t, forwardOffsets("grid", scene.Uniform, 350))
	for n := 10; n <= 400; n += 10 {
		assert.False(t, forwardOffsets("sweep", scene.Rods, n), n)
	}
}

func TestMoodsWorkMatchesNotebookClaims(t *testing.T) {
	track := newMixedMotionTrack()
	const movingFrame, firstStaticFrame, lateStaticFrame, shuffledFrame = sleepStartFrame - 2, sleepStartFrame, shuffleStartFrame - 2, lastMotionFrame - 1
	grid, tree, fast := track.measureFrameWork("grid"), track.measureFrameWork("aabbtree"), track.measureFrameWork("fast")
	assert.InEpsilon(t, slices.Min(grid), slices.Max(grid), 0.15, "the grid ignores the motion")
	assert.Less(t, tree[firstStaticFrame], 0.8*tree[movingFrame], "the tree's work drops immediately")
	assert.Greater(t, fast[firstStaticFrame], 0.8*fast[movingFrame], "fast has not reached its sleep threshold")
	assert.Less(t, slices.Max(fast[:lateStaticFrame]), 1.3*fast[movingFrame], "no frame of fast is expensive before the shuffling starts")
	assert.Less(t, fast[lateStaticFrame], fast[movingFrame]/4)
	assert.Greater(t, tree[shuffledFrame], 2*tree[movingFrame])
	assert.Greater(t, fast[shuffledFrame], 2*fast[movingFrame])
	assert.Equal(t, lastMotionFrame, Moods("fast").Len())
}
