package variants_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/sectors"
	"example.com/broadphase/reference/variants"
)

func TestSE1_SectorsByCentreMissesPairAcrossPlane(t *testing.T) {
	s := variants.NewSectorsByCentre(scene.Letters(), geom.V(12.5, 3, 7))
	assert.Equal(t, []string{"CD", "DE", "AB"}, scene.Spell(s.Frame()))
	s.Camera = geom.V(10.5, 3, 7)
	assert.Equal(t, []string{"CD", "AB"}, scene.Spell(s.Frame()))
}

func TestSC2_GuardedLoopVisitsEachPairOnce(t *testing.T) {
	for n := range 41 {
		s := variants.NewSectorsByCentre(make([]geom.AABB, n), geom.Vec3{})
		tested := s.Frame() // equal boxes, so every test is a hit
		assert.Len(t, tested, n*(n-1)/2)
		assert.Equal(t, tested, variants.SectorsGuardedLoop(s.Grid, 7))
	}
}

// While objects are appended in the same order each frame, every link, stale or
// not, leads to a later object. So a stale link can point into another list,
// but cannot form a cycle.
func TestSC4_CountedLoopIgnoresStaleLinks(t *testing.T) {
	conformance.Check(t, func(t *rapid.T) {
		boxes := rapid.SliceOfN(conformance.AnyBox(), 0, 20).Draw(t, "boxes")
		withoutReset := variants.NewSectorsByCentre(boxes, geom.Vec3{})
		withoutReset.Omit = 1
		for range 4 {
			withoutReset.Camera = conformance.AnyBox().Draw(t, "camera").Min
			require.Equal(t, variants.NewSectorsByCentre(boxes, withoutReset.Camera).Frame(), withoutReset.Frame())
			for id, area := range withoutReset.Areas {
				next := area.CollisionObject.Next
				require.True(t, next == nil || next.ObjectID > id)
			}
		}
	})
}

func TestSC4_StaleLinkCreatesCycleAfterReordering(t *testing.T) {
	var a, b sectors.CollisionObject
	var g sectors.CameraAlignedCollisionGrid
	for _, order := range [][]*sectors.CollisionObject{{&a, &b}, {&b, &a}} {
		g.ResetAllCollisionAreas()
		g.ResetAllCollisionLists()
		for _, o := range order {
			g.UpdateCollisionList(o, 0)
		}
	}
	assert.ErrorContains(t, g.Validate(), "list 0 has a cycle")
}

func TestSE4_BuildCorruptsListsIfResetIsOmitted(t *testing.T) {
	for omit, expected := range map[int]string{
		1: "list 5 shares object 4 with list 1",
		2: "list 2 has a count of 2, but a length of 1",
		3: "list 1 does not end at its tail",
	} {
		s := variants.NewSectorsByCentre(scene.Letters(), geom.V(12.5, 3, 7))
		s.Build()
		require.NoError(t, s.Grid.Validate())
		s.Omit, s.Camera = omit, geom.V(10.5, 3, 7)
		s.Build()
		assert.ErrorContains(t, s.Grid.Validate(), expected, "without step %d", omit)
	}
}

func TestSE4_GuardedLoopReportsSelfPairWithStaleCount(t *testing.T) {
	s := variants.NewSectorsByCentre(make([]geom.AABB, 2), geom.Vec3{})
	s.Omit = 2
	s.Build()
	s.Build()
	assert.Contains(t, variants.SectorsGuardedLoop(s.Grid, 7), geom.Pair{A: 1, B: 1})
}
