package containertree_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/broad"
	ct "example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

var phaseConstructors = map[string]func() broad.Phase{
	"containertree": func() broad.Phase { return ct.New() },
	"sweep":         func() broad.Phase { return ct.NewSweep() },
}

func forEachPhase(t *testing.T, test func(*testing.T, func() broad.Phase)) {
	for name, newPhase := range phaseConstructors {
		t.Run(name, func(t *testing.T) { test(t, newPhase) })
	}
}

func TestPhasePassesConformanceSuite(t *testing.T) { forEachPhase(t, conformance.Run) }

// A vertical stack is the worst case for a sweep on x,
// and reversing it is the worst case for insertion sort.
func TestPhaseBulkChangesAreNotQuadratic(t *testing.T) {
	const n = 5000
	tower := make([]geom.AABB, n)
	ids := make([]int, n)
	for i := range tower {
		tower[i] = geom.Box(0, float32(-i), 0, 1, float32(1-i), 1)
		ids[i] = i
	}
	forEachPhase(t, func(t *testing.T, newPhase func() broad.Phase) {
		p := newPhase()
		assertLinearWork := func(operation string, pairs int) {
			before := p.Work()
			assert.Len(t, p.Pairs(nil), pairs, operation)
			assert.Less(t, p.Work().Since(before).Total(), 100*n, operation)
		}
		require.NoError(t, broad.Load(p, tower))
		assertLinearWork("loading", n-1)
		slices.Reverse(tower)
		require.NoError(t, broad.Move(p, tower, ids))
		assertLinearWork("reversing", n-1)
		for _, id := range ids {
			require.NoError(t, p.Remove(id))
		}
		assertLinearWork("emptying", 0)
	})
}

func TestPhaseRefitsTreeAfterSceneTranslation(t *testing.T) {
	boxes := scene.Boxes(scene.Level, 4000, 1)
	p := ct.New()
	boxes[0] = boxes[0].Translate(geom.V(1e20, 0, 0))
	require.NoError(t, broad.Load(p, boxes))
	first := p.Tree().Config()
	assert.Equal(t, 3, first.TreeDepth)
	assert.InDelta(t, 11, first.ContainerLength, 1, "one outlier does not enlarge the leaves")

	for id, box := range boxes {
		require.NoError(t, p.Update(id, box.Translate(geom.V(0, 0, 5000))))
	}
	assert.InDelta(t, first.Origin[geom.Z]+5000, p.Tree().Config().Origin[geom.Z], 1)
	require.NoError(t, p.Validate())
}

func TestPhaseDoesNotAllocateInSteadyState(t *testing.T) {
	s := scene.Generate(scene.Level, 1500, 1, 1)
	moved := s.Moved(1)
	forEachPhase(t, func(t *testing.T, newPhase func() broad.Phase) {
		p := newPhase()
		pairs, err := s.Play(p, 1)
		require.NoError(t, err)
		runFrames := func() {
			for _, frame := range s.Frames {
				require.NoError(t, broad.Move(p, frame, moved))
				pairs = p.Pairs(pairs[:0])
			}
		}
		runFrames() // warm-up: grows the buffers to their final capacity
		assert.Zero(t, conformance.CountAllocations(func() {
			for range 3 {
				runFrames()
			}
		}))
	})
}
