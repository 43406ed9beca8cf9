package aabbtree_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

func TestPhaseConformsToContract(t *testing.T) {
	conformance.Run(t, func() broad.Phase { return aabbtree.New() })
}

func TestPhaseMaintainsTreeQuality(t *testing.T) {
	drift := scene.Generate(scene.Uniform, 1000, 200, 1)
	few, shrink := scene.Still("a few travel far", drift.Frames[0]), scene.Scene{Name: "large boxes shrink apart"}
	for _, frame := range drift.Frames[1:] {
		few.Frames = append(few.Frames, slices.Concat(frame[:30], drift.Frames[0][30:]))
	}
	shrink.Frames = [][]geom.AABB{slices.Repeat([]geom.AABB{geom.Bounds(drift.Frames[0])}, 1000), drift.Frames[0]}
	shuffle := scene.Scene{Name: "everything jumps", Frames: [][]geom.AABB{drift.Frames[0], scene.Boxes(scene.Uniform, 1000, 2)}}
	for _, s := range []scene.Scene{drift, few, shrink, shuffle} {
		p := aabbtree.New()
		require.NoError(t, broad.Load(p, s.Frames[0]))
		p.Tree()
		for f := 1; f < len(s.Frames); f++ {
			require.NoError(t, broad.Move(p, s.Frames[f], s.Moved(f)))
			if tree := p.Tree(); f%20 == 1 {
				assert.Less(t, tree.VisitsPerQuery(), 2*mustBuild(t, s.Frames[f]).VisitsPerQuery(), "%s, frame %d", s.Name, f)
			}
		}
	}
}

func TestPhaseIsNotQuadraticOnSortedOrFlatBoxes(t *testing.T) {
	measureWork := func(boxes []geom.AABB, queryAfterInsert bool) float64 {
		p := aabbtree.New()
		for id, box := range boxes {
			require.NoError(t, p.Insert(id, box))
			if queryAfterInsert {
				_, err := p.Query(box, nil)
				require.NoError(t, err)
			}
		}
		require.Len(t, p.Pairs(nil), len(boxes)-1)
		return float64(p.Work().Total())
	}
	for _, height := range []float32{0, 1} {
		small, large := newSortedBoxes(1000, 1, height), newSortedBoxes(10_000, 1, height)
		assert.Less(t, measureWork(large, false)/measureWork(small, false), 15.0, "a load is n log n")
		assert.Less(t, measureWork(large, true)/measureWork(small, true), 45.0, "a query after each insertion is about n^1.5")
	}
}

func TestPhaseDoesNotAllocateInSteadyState(t *testing.T) {
	p := aabbtree.New()
	var frame func()
	load := func() { frame = newPingPongPlayer(t, p, scene.Generate(scene.Uniform, 500, 60, 1)) }
	assert.Positive(t, conformance.CountAllocations(load), "the first build's allocations are counted")

	before := p.Work()
	assert.Zero(t, conformance.CountAllocations(func() {
		for range 200 {
			frame()
		}
	}))
	assert.Positive(t, p.Work().Since(before).Comparisons, "the frames included a rebuild")
}

// newPingPongPlayer returns a function that replays the next frame of s, reversing
// direction at both ends.
func newPingPongPlayer(t testing.TB, p broad.Phase, s scene.Scene) func() {
	pairs, err := s.Play(p, 0)
	require.NoError(t, err)
	pairs = make([]geom.Pair, 0, 2*len(pairs))
	ids, last, tick := s.Moved(1), len(s.Frames)-1, 0
	return func() {
		tick = (tick + 1) % (2 * last)
		if err := broad.Move(p, s.Frames[min(tick, 2*last-tick)], ids); err != nil {
			t.Fatal(err)
		}
		pairs = p.Pairs(pairs[:0])
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, kind := range []scene.Kind{scene.Uniform, scene.Level} {
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", kind, n), func(b *testing.B) {
				frame := newPingPongPlayer(b, aabbtree.New(), scene.Generate(kind, n, 40, 1))
				b.ReportAllocs()
				for b.Loop() {
					frame()
				}
			})
		}
	}
}
