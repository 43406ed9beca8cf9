package sectors_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/sectors"
	"example.com/broadphase/reference/trace"
)

func TestPhasePassesConformanceSuite(t *testing.T) {
	conformance.Run(t, func() broad.Phase { return sectors.New() })
}

func newExactGrid(boxes []geom.AABB, planes geom.Vec3) *sectors.ExactGrid {
	ids := make([]int, len(boxes))
	for i := range ids {
		ids[i] = i
	}
	var e sectors.ExactGrid
	e.Build(ids, boxes, planes)
	return &e
}

func TestSE5_ExactGridMatchesBruteForceForAnyPlanes(t *testing.T) {
	conformance.Check(t, func(t *rapid.T) {
		boxes := rapid.SliceOfN(conformance.AnyBox(), 0, 30).Draw(t, "boxes")
		e := newExactGrid(boxes, conformance.AnyBox().Draw(t, "planes").Min)
		require.NoError(t, e.Validate())

		var tested, linked []geom.Pair
		e.VisitPairs(func(a, b *sectors.CollisionObject, _ int) {
			linked = append(linked, geom.Pair{A: a.ObjectID, B: b.ObjectID})
		})
		e.Observe(func(s trace.Step) {
			if s.Kind == trace.Hit || s.Kind == trace.Miss {
				tested = append(tested, geom.Pair{A: s.A, B: s.B})
			}
		})
		require.Equal(t, brute.Pairs(boxes), geom.SortPairs(e.Pairs(nil)))
		require.Equal(t, linked, tested, "the tests follow the lists")
	})
}

func TestExactGridTraversesLinkedLists(t *testing.T) {
	box := geom.Box(1, 1, 1, 2, 2, 2)
	e := newExactGrid([]geom.AABB{box, box, box}, geom.Vec3{})
	require.Len(t, e.Pairs(nil), 3)

	e.Head[0].Next.Reset() // unlinks the third node
	assert.Equal(t, []geom.Pair{{A: 0, B: 1}}, e.Pairs(nil))
	assert.Equal(t, []int{0, 1}, e.Query(box, nil))
}

func TestSE5_ExactGridReportsPairInEightListsOnce(t *testing.T) {
	e := newExactGrid([]geom.AABB{geom.Box(-1, -1, -1, 1, 1, 1), geom.Box(-2, -2, -2, 2, 2, 2)}, geom.Vec3{})
	var steps trace.Recorder
	e.Observe(steps.Record)
	assert.Equal(t, []geom.Pair{{A: 0, B: 1}}, e.Pairs(nil))
	assert.Len(t, steps.Pairs(trace.Hit), 8)
	assert.Len(t, steps.Pairs(sectors.Repeat), 7)
}

func TestFitPlanesNeverExceedsBruteForceTestCount(t *testing.T) {
	conformance.Check(t, func(t *rapid.T) {
		boxes := rapid.SliceOfN(conformance.AnyBox(), 0, 40).Draw(t, "boxes")
		e := newExactGrid(boxes, sectors.FitPlanes(boxes))
		e.Pairs(nil)
		require.LessOrEqual(t, e.Work().Tests, len(boxes)*(len(boxes)-1)/2)
	})
}

func TestFitPlanesHandlesOffsetSceneWithOutlier(t *testing.T) {
	boxes := scene.Boxes(scene.Uniform, 2000, 1)
	for i := range boxes {
		boxes[i] = boxes[i].Translate(geom.V(500, -900, 70))
	}
	boxes[0] = boxes[0].Translate(geom.V(1e30, 1e30, 1e30))
	p := sectors.New()
	require.NoError(t, broad.Load(p, boxes))
	p.Pairs(nil)
	assert.Less(t, p.Work().Tests, 2000*1999/2/6)
}

func TestPhaseDoesNotAllocateInSteadyState(t *testing.T) {
	s := scene.Generate(scene.Uniform, 300, 1, 1)
	p := sectors.New()
	pairs, err := s.Play(p, 1)
	require.NoError(t, err)
	moved := s.Moved(1)
	runFrame := func() {
		err = broad.Move(p, s.Frames[1], moved)
		pairs = p.Pairs(pairs[:0])
	}
	runFrame() // warm-up: grows the buffers to their final capacity
	assert.Zero(t, conformance.CountAllocations(func() {
		for range 5 {
			runFrame()
		}
	}))
	assert.NoError(t, err)
}

func BenchmarkFrame(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		boxes := scene.Boxes(scene.Uniform, n, 1)
		for name, p := range map[string]broad.Phase{"brute": brute.New(), "sectors": sectors.New()} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				require.NoError(b, broad.Load(p, boxes))
				var pairs []geom.Pair
				for b.Loop() {
					require.NoError(b, p.Update(0, boxes[0]))
					pairs = p.Pairs(pairs[:0])
				}
			})
		}
	}
}
