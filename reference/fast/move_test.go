package fast_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/fast"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

func TestMoveMatchesIndividualUpdates(t *testing.T) {
	s := scene.Generate(scene.Uniform, parallelBoxCount, 7, 1)
	allIDs := s.Moved(1)
	reversedIDs := slices.Clone(allIDs)
	slices.Reverse(reversedIDs)
	p := fast.New(2)
	oracle := aabbtree.New()
	for _, world := range []broad.Phase{p, oracle} {
		_, err := s.Play(world, 0)
		require.NoError(t, err)
	}
	for f, ids := range [][]int{allIDs[100:], allIDs[100:], allIDs, reversedIDs, slices.Concat(allIDs, allIDs), allIDs[:3], nil} {
		require.NoError(t, p.Move(s.Frames[f+1], ids))
		require.NoError(t, broad.Move(oracle, s.Frames[f+1], ids))
		missing, extra := geom.DiffPairs(p.Pairs(nil), oracle.Pairs(nil))
		require.Zero(t, len(missing)+len(extra), "frame %d", f+1)
		require.NoError(t, p.Validate())
	}

	invalidFrame := slices.Clone(s.Frames[0])
	invalidFrame[parallelBoxCount-5] = geom.Box(1, 0, 0, 0, 0, 0)
	assert.ErrorIs(t, p.Move(invalidFrame, allIDs), geom.ErrBadBox)
	require.NoError(t, p.Remove(7))
	assert.ErrorIs(t, p.Move(s.Frames[1], allIDs), broad.ErrUnknownID)
	assert.NoError(t, p.Validate())
}
