// Package conformance is the contract test suite that every [broad.Phase] must
// pass.
package conformance

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// Run tests the structures that newPhase creates against the contract of
// [broad.Phase].
func Run(t *testing.T, newPhase func() broad.Phase) {
	t.Run("edge-case scenes", func(t *testing.T) {
		for _, s := range NewEdgeCaseScenes() {
			t.Run(s.Name, func(t *testing.T) { testSceneMatchesOracle(t, newPhase(), s) })
		}
	})
	t.Run("moving scenes", func(t *testing.T) {
		for _, kind := range scene.Kinds() {
			t.Run(string(kind), func(t *testing.T) { testSceneMatchesOracle(t, newPhase(), scene.Generate(kind, 1200, 4, 7)) })
		}
	})
	t.Run("invalid calls change nothing", func(t *testing.T) { testRejectsInvalidCalls(t, newPhase()) })
	if p, ok := newPhase().(broad.Caster); ok {
		t.Run("invalid casts", func(t *testing.T) { testRejectsInvalidCasts(t, p) })
	}
	t.Run("appends to dst", func(t *testing.T) { testAppendsToDst(t, newPhase()) })
	t.Run("observer", func(t *testing.T) { testReportsSteps(t, newPhase()) })
	t.Run("cost is independent of move distance", func(t *testing.T) { testLongMoveCost(t, newPhase()) })
	t.Run("random calls match the oracle", func(t *testing.T) { testRandomCallsMatchOracle(t, newPhase) })
}

// testSceneMatchesOracle compares the pairs, and a sample of box queries and ray
// casts, with brute force in every frame of s.
func testSceneMatchesOracle(t *testing.T, p broad.Phase, s scene.Scene) {
	require.NoError(t, broad.Load(p, s.Frames[0]))
	for f, frame := range s.Frames {
		if f > 0 {
			require.NoError(t, broad.Move(p, frame, s.Moved(f)))
		}
		requireSamePairs(t, p.Pairs(nil), brute.Pairs(frame))
		require.NoError(t, p.Validate(), "frame %d", f)
		oracle := brute.New()
		require.NoError(t, broad.Load(oracle, frame))
		for i := 0; i < len(frame); i += 1 + len(frame)/8 {
			requireSameQueryResult(t, p, oracle, frame[i])
			direction := frame[len(frame)-1-i].Centre().Scale(0.5).Sub(frame[i].Centre().Scale(0.5))
			ray := broad.Ray(frame[i].Centre(), direction, math.Inf(1))
			ray.Skip = []int{i}
			requireSameFirstHit(t, p, oracle, ray)
		}
	}
}

func requireSamePairs(t require.TestingT, actual, expected []geom.Pair) {
	missing, extra := geom.DiffPairs(actual, expected)
	require.Empty(t, missing[:min(len(missing), 10)], "%d of %d pairs are missing", len(missing), len(expected))
	require.Empty(t, extra[:min(len(extra), 10)], "%d pairs are extra or repeated", len(extra))
}

func requireSameQueryResult(t require.TestingT, p, oracle broad.Phase, box geom.AABB) {
	actual, err := p.Query(box, nil)
	require.NoError(t, err)
	expected, err := oracle.Query(box, nil)
	require.NoError(t, err)
	require.Equal(t, slices.Sorted(slices.Values(expected)), slices.Sorted(slices.Values(actual)), "query %v", box)
}

func testRejectsInvalidCalls(t *testing.T, p broad.Phase) {
	boxes := scene.Letters()
	require.NoError(t, broad.Load(p, boxes))
	requireRejected := func(err, cause error) {
		t.Helper()
		require.ErrorIs(t, err, cause)
		require.NoError(t, p.Validate())
		requireSamePairs(t, p.Pairs(nil), brute.Pairs(boxes))
	}
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for axis := range 3 {
		for _, interval := range [][2]float32{{nan, 1}, {0, nan}, {-inf, 1}, {0, inf}, {inf, inf}, {2, 1}} {
			invalid := boxes[0]
			invalid.Min[axis], invalid.Max[axis] = interval[0], interval[1]
			requireRejected(p.Insert(9, invalid), geom.ErrBadBox)
			requireRejected(p.Update(1, invalid), geom.ErrBadBox)
			_, err := p.Query(invalid, nil)
			requireRejected(err, geom.ErrBadBox)
		}
	}
	requireRejected(p.Insert(2, boxes[0]), broad.ErrRepeatedID)
	for _, id := range []int{-1, broad.MaxID + 1, math.MaxInt} {
		requireRejected(p.Insert(id, boxes[0]), broad.ErrIDRange)
	}
	for _, id := range []int{-1, 9, math.MaxInt} {
		requireRejected(p.Update(id, boxes[0]), broad.ErrUnknownID)
		requireRejected(p.Remove(id), broad.ErrUnknownID)
	}

	// The first id of each Move would separate A from B, so a partial update is detected.
	frame := append(slices.Clone(boxes), boxes[0])
	frame[0] = boxes[0].Translate(geom.V(0, 50, 0))
	frame[3].Min[0] = nan
	requireRejected(broad.Move(p, frame, []int{0, 3}), geom.ErrBadBox)
	for _, id := range []int{-1, len(frame), math.MaxInt} {
		requireRejected(broad.Move(p, frame, []int{0, id}), broad.ErrIDRange)
	}
	requireRejected(broad.Move(p, frame[:1], []int{0, 1}), broad.ErrIDRange)
	if _, ok := p.(broad.Holder); ok {
		requireRejected(broad.Move(p, frame, []int{0, len(boxes)}), broad.ErrUnknownID)
	}
}

func testAppendsToDst(t *testing.T, p broad.Phase) {
	existing := geom.Pair{A: 70, B: 71}
	assert.Equal(t, []geom.Pair{existing}, p.Pairs([]geom.Pair{existing}), "with no boxes")
	require.NoError(t, broad.Load(p, scene.Letters()[:2]))
	for range 2 {
		pairs := p.Pairs([]geom.Pair{existing})
		assert.Equal(t, []geom.Pair{existing, {A: 0, B: 1}}, pairs)
		clear(pairs) // the caller owns the result
	}
	hits, err := p.Query(geom.Box(1, 0, 1, 1, 0, 1), []int{70})
	require.NoError(t, err)
	assert.Equal(t, []int{70, 0}, hits)
}

// testReportsSteps checks that the observed Hit steps equal the returned pairs.
func testReportsSteps(t *testing.T, p broad.Phase) {
	var steps trace.Recorder
	p.Observe(steps.Record)
	for id, box := range scene.Letters() {
		require.NoError(t, p.Insert(10*id+3, box))
	}
	pairs := p.Pairs(nil)
	require.Len(t, pairs, 3)
	requireSamePairs(t, slices.Compact(geom.SortPairs(steps.Pairs(trace.Hit))), pairs)
	assert.GreaterOrEqual(t, p.Work().Tests, len(pairs))

	p.Observe(nil)
	stepCount := len(steps.Steps)
	require.NoError(t, p.Remove(3))
	p.Pairs(nil)
	assert.Len(t, steps.Steps, stepCount, "after Observe(nil)")
}

// testLongMoveCost checks that the operation count of a frame is bounded
// independently of the distance that a box moves.
func testLongMoveCost(t *testing.T, p broad.Phase) {
	boxes := scene.Boxes(scene.Uniform, 100, 3)
	require.NoError(t, broad.Load(p, boxes))
	p.Pairs(nil)
	for _, distance := range []float32{1e3, 1e6, 1e12} {
		before := p.Work()
		require.NoError(t, p.Update(0, boxes[0].Translate(geom.V(distance, 0, -distance))))
		p.Pairs(nil)
		assert.Less(t, p.Work().Since(before).Total(), 4*len(boxes)*len(boxes), "distance %g", distance)
	}
}
