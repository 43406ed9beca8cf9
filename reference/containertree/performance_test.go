package containertree_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/brute"
	ct "example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
)

// newLevelTree returns a tree of 10,000 entities on flat ground, 5% of them active.
func newLevelTree(t testing.TB) *ct.ContainerTree {
	return newTestTree(t, ct.DefaultConfig(), ct.Level(10000, 256, 0.05, 1)...)
}

// newFrameStepper returns a function that simulates one frame at 60 Hz. The time
// step is negated in alternate seconds, so that the entities stay in the level.
func newFrameStepper(t testing.TB, tree *ct.ContainerTree) func() {
	var pairs ct.PairSet
	frame := 0
	return func() {
		require.NoError(t, tree.MoveEntities(float32(1-frame/60%2*2)/60))
		frame++
		pairs.Clear()
		tree.GetOverlappingBoundingBoxes(&pairs)
		pairs.Pairs()
	}
}

func TestTreeDoesNotAllocateInSteadyState(t *testing.T) {
	tree := newTestTree(t, ct.DefaultConfig(), ct.Level(600, 64, 0.2, 1)...)
	step := newFrameStepper(t, tree)
	var ids []int
	runFrames := func() {
		for range 120 {
			step()
			require.NoError(t, tree.InitSearch(geom.Box(10, 0, 10, 20, 1, 20), false))
			ids, _ = tree.ReadSearch(ids[:0])
		}
	}
	runFrames() // warm-up: grows the buffers to their final capacity
	assert.Zero(t, conformance.CountAllocations(func() {
		for range 5 {
			runFrames()
		}
	}))
}

func TestSearchWithSmallBoxVisitsUnderFivePercent(t *testing.T) {
	tree := newLevelTree(t)
	maxVisits := 0
	for x := float32(0); x <= 256; x += 8 { // the corners, edge midpoints and centres of the leaves
		for z := float32(0); z <= 256; z += 8 {
			before := tree.Work()
			searchBox(t, tree, geom.Around(geom.V(x, 1, z), geom.V(2, 2, 2)), false)
			maxVisits = max(maxVisits, tree.Work().Since(before).Visits)
		}
	}
	t.Logf("at most %d visits", maxVisits)
	assert.Less(t, maxVisits, 10000/20)
}

// BenchmarkLevelFrame compares one frame of the tree, including motion, with
// brute-force pair finding without motion.
func BenchmarkLevelFrame(b *testing.B) {
	b.Run("tree", func(b *testing.B) {
		step := newFrameStepper(b, newLevelTree(b))
		for b.Loop() {
			step()
		}
	})
	b.Run("brute", func(b *testing.B) {
		boxes := collectBoxes(newLevelTree(b).Entities())
		for b.Loop() {
			brute.Pairs(boxes)
		}
	})
	b.Run("brute, active against all", func(b *testing.B) {
		entities := newLevelTree(b).Entities()
		for b.Loop() {
			findActivePairsByBruteForce(entities)
		}
	})
}
