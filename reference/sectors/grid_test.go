package sectors_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/sectors"
	"example.com/broadphase/reference/trace"
)

var nan, inf = float32(math.NaN()), float32(math.Inf(1))

// appendNodes appends n new nodes, numbered from 0, to list k.
func appendNodes(g *sectors.CameraAlignedCollisionGrid, k, n int) []sectors.CollisionObject {
	nodes := make([]sectors.CollisionObject, n)
	for id := range nodes {
		nodes[id].SetTypeAndID(sectors.Asteroid, id)
		g.UpdateCollisionList(&nodes[id], k)
	}
	return nodes
}

func TestSC1_SectorReturnsOctantIndex(t *testing.T) {
	planes := geom.V(10, 20, 30)
	for expected, side := range []geom.Vec3{{1, 1, 1}, {1, -1, 1}, {1, 1, -1}, {1, -1, -1}, {-1, 1, 1}, {-1, -1, 1}, {-1, 1, -1}, {-1, -1, -1}} {
		assert.Equal(t, expected, sectors.Sector(planes.Add(side), planes))
		assert.Equal(t, expected, sectors.Sector(planes.Add(side.Max(geom.Vec3{})), planes), "on a plane is low")
	}
}

func TestSC2_VisitPairsVisitsEachPairOnceInOrder(t *testing.T) {
	for n := range 41 {
		var g sectors.CameraAlignedCollisionGrid
		appendNodes(&g, 3, n)
		var actual []geom.Pair
		g.VisitPairs(func(a, b *sectors.CollisionObject, k int) {
			assert.Equal(t, 3, k)
			actual = append(actual, geom.Pair{A: a.ObjectID, B: b.ObjectID})
		})
		assert.Equal(t, brute.Pairs(make([]geom.AABB, n)), actual)
	}
}

func TestSC3_UpdateCollisionListLinksPreviousTail(t *testing.T) {
	var g sectors.CameraAlignedCollisionGrid
	var steps trace.Recorder
	g.Observe(steps.Record)
	nodes := appendNodes(&g, 5, 4)
	assert.Equal(t, []trace.Step{
		{Kind: sectors.AppendFirst, A: 0, B: trace.None, Place: 5},
		{Kind: sectors.AppendSecond, A: 1, B: 0, Place: 5},
		{Kind: sectors.AppendLater, A: 2, B: 1, Place: 5},
		{Kind: sectors.AppendLater, A: 3, B: 2, Place: 5},
	}, steps.Steps)
	for i := range 3 {
		assert.Same(t, &nodes[i+1], nodes[i].Next)
	}
	assert.NoError(t, g.Validate())
}

func TestSE3_PlaneOffsetsAreSeededAndUniform(t *testing.T) {
	g := sectors.NewGrid(1)
	sameSeed := sectors.NewGrid(1)
	other := sectors.NewGrid(2)
	var quarters [3][4]int
	for range 8000 {
		for _, grid := range []*sectors.CameraAlignedCollisionGrid{g, sameSeed, other} {
			grid.ResetAllCollisionAreas()
		}
		require.Equal(t, g.ActualGridVariance, sameSeed.ActualGridVariance)
		require.NotEqual(t, g.ActualGridVariance, other.ActualGridVariance)
		for axis, offset := range g.ActualGridVariance {
			require.InDelta(t, 0, offset, 10)
			quarters[axis][min(3, int(offset+10)/5)]++
		}
	}
	for _, counts := range quarters {
		assert.InDeltaSlice(t, []int{2000, 2000, 2000, 2000}, counts[:], 150)
	}
}

func TestSetGridVarianceAmountRejectsInvalidAmount(t *testing.T) {
	g := sectors.NewGrid(1)
	for _, amount := range []float32{-1, nan, inf} {
		assert.ErrorContains(t, g.SetGridVarianceAmount(amount), "finite distance")
		assert.EqualValues(t, 10, g.GridVarianceAmount)
	}
}

func TestFindActualCollisionAreaIsNoOpWithoutGrid(t *testing.T) {
	var a sectors.CameraAlignedCollisionArea
	a.FindActualCollisionArea(geom.V(-1, -1, -1))
	a.FindActualCollisionAreaAndUpdateCollisionList(geom.V(-1, -1, -1))
	assert.Zero(t, a)
}

func TestSE4_SectorMapsNaNToLowSide(t *testing.T) {
	assert.Equal(t, 7, sectors.Sector(geom.V(nan, nan, nan), geom.Vec3{}))
	assert.Equal(t, 4, sectors.Sector(geom.V(nan, 1, 1), geom.Vec3{}), "one NaN sets only its own bit")
}

func TestSE4_ValidateDetectsDuplicateAppend(t *testing.T) {
	for k, expected := range []string{"list 0 has a cycle", "list 1 shares object 1 with list 0"} {
		var g sectors.CameraAlignedCollisionGrid
		g.UpdateCollisionList(&appendNodes(&g, 0, 3)[1], k)
		assert.ErrorContains(t, g.Validate(), expected)
	}
}

func TestValidateDetectsCorruptList(t *testing.T) {
	type grid = sectors.CameraAlignedCollisionGrid
	for expected, corrupt := range map[string]func(g *grid){
		"the last node is object 1, but the tail is object 2": func(g *grid) { g.Head[0].Next.Reset() },
		"the last node is object 2, but the tail is object 0": func(g *grid) { g.Tail[0] = g.Head[0] },
		"the last node is object 2, but the tail is nil":      func(g *grid) { g.Tail[0] = nil },
		"the last node is nil, but the tail is object 2":      func(g *grid) { g.Head[0] = nil },
		"has a count of 4, but a length of 3":                 func(g *grid) { g.NumObjects[0]++ },
	} {
		var g grid
		appendNodes(&g, 0, 3)
		corrupt(&g)
		assert.ErrorContains(t, g.Validate(), expected)
	}
}
