package containertree_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	ct "example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
)

func assertBoxesClose(t *testing.T, expected, actual geom.AABB) {
	t.Helper()
	assert.InDeltaSlice(t, append(expected.Min[:], expected.Max[:]...), append(actual.Min[:], actual.Max[:]...), 1e-3)
}

func TestBE3_MoveEntitiesMovesOnceAndUpdatesActiveList(t *testing.T) {
	e := ct.NewEntity(0, newFlatBox(13, 15, 1, 2), true)
	inactive := ct.NewEntity(1, newFlatBox(1, 2, 1, 2), false)
	e.Velocity = geom.V(2, 0, 0)
	inactive.Velocity = geom.V(2, 0, 0)
	tree := newTestTree(t, ct.DefaultConfig(), e, inactive)
	for _, expected := range []string{
		"node 21: A[15,17]*\nnode 85: B[1,2]\nactive list: A[15,17]*",
		"node 85: B[1,2]\nnode 86: A[17,19]*\nactive list:", // moves to a leaf that is processed later
	} {
		require.NoError(t, tree.MoveEntities(1))
		assert.Equal(t, expected, tree.Dump())
	}
}

func TestMoveEntitiesUpdatesBoxAndNodeOnRotation(t *testing.T) {
	plank := ct.NewEntity(0, newFlatBox(13, 15, 4, 12), true)
	plank.Spin = geom.V(0, math.Pi/2, 0)
	tree := newTestTree(t, ct.DefaultConfig(), plank)
	require.NoError(t, tree.MoveEntities(1))
	assertBoxesClose(t, newFlatBox(10, 18, 7, 9), plank.Box())
	assert.Equal(t, 21, plank.Node())
	for range 3000 {
		require.NoError(t, tree.MoveEntities(0.001))
	}
	assertBoxesClose(t, newFlatBox(13, 15, 4, 12), plank.Box()) // after a full rotation the AABB has not grown

	require.NoError(t, tree.MoveEntities(1))
	plank.Spin = geom.V(math.Pi/2, 0, 0) // about the world x axis, not the local one
	require.NoError(t, tree.MoveEntities(1))
	assertBoxesClose(t, geom.Box(10, -0.5, 7.5, 18, 1.5, 8.5), plank.Box())
}

func TestMoveEntitiesIsAtomicOnError(t *testing.T) {
	entities := ct.Level(50, 64, 1, 1)
	tree := newTestTree(t, ct.DefaultConfig(), entities...)
	before := tree.Dump()
	require.ErrorIs(t, tree.MoveEntities(float32(math.NaN())), geom.ErrBadBox)
	entities[49].Velocity[geom.X] = math.MaxFloat32
	require.ErrorIs(t, tree.MoveEntities(2), geom.ErrBadBox)
	assert.Equal(t, before, tree.Dump())
	assert.NoError(t, tree.Debug())
}

func TestBC9_MoveEntitiesIsQuadraticWhenOrderReverses(t *testing.T) {
	const n = 200
	var entities []*ct.Entity
	for id := range n {
		x := 1 + float32(id)/16
		entities = append(entities, ct.NewEntity(id, newFlatBox(x, x, 1, 2), true))
		entities[id].Velocity[geom.X] = 16 - 2*x // reverses the x order within the leaf
	}
	tree := newTestTree(t, ct.DefaultConfig(), entities...)
	before := tree.Work()
	require.NoError(t, tree.MoveEntities(1))
	assert.Greater(t, tree.Work().Since(before).Comparisons, n*(n-1)/2)
}

func TestBE14_MoveEntityAndRemoveEntityAreLocal(t *testing.T) {
	for _, active := range []bool{false, true} {
		e := ct.NewEntity(9999, newFlatBox(15, 17, 15, 19), active)
		tree := newTestTree(t, ct.DefaultConfig(), append(ct.Level(3000, 256, 0.05, 1), e)...)
		for _, x := range []float32{17, 200, 1e6} {
			before := tree.Work()
			require.NoError(t, tree.MoveEntity(e, geom.V(x, 0.5, 16), geom.V(0, math.Pi/2, 0)))
			assert.Less(t, tree.Work().Since(before).Total(), 500)
			assertBoxesClose(t, newFlatBox(x-2, x+2, 15, 17), e.Box())
			require.NoError(t, tree.Debug())
		}
		require.NoError(t, tree.RemoveEntity(e))
		require.NoError(t, tree.Debug())
		assert.Len(t, tree.Entities(), 3000)
		require.NoError(t, tree.InsertEntity(e))
	}
}
