package variants_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/variants"
)

func TestXE6_StaleFlagDescentChangesOnlyTopology(t *testing.T) {
	boxes := scene.Boxes(scene.Uniform, 2000, 1)
	for i := 0; i < len(boxes); i += 100 { // the flag goes stale only where a leaf is much larger than its sibling subtree
		boxes[i] = geom.Around(boxes[i].Centre(), geom.V(8, 8, 8))
	}
	stale, clean := aabbtree.NewTree(), aabbtree.NewTree()
	needless := 0
	for i, box := range boxes {
		n, err := variants.InsertWithStaleFlag(stale, i, box)
		require.NoError(t, err)
		require.NoError(t, clean.Insert(i, box))
		if needless += n; needless == 0 {
			require.True(t, slices.Equal(clean.Nodes, stale.Nodes), "the trees agree until a flag goes stale")
		}
	}
	t.Log(needless, "needless rotations")
	assert.Positive(t, needless)
	assert.Less(t, needless, len(boxes)/50)
	assert.NotEqual(t, clean.Stats(), stale.Stats())
	require.NoError(t, stale.Validate())
	assert.Equal(t, brute.Pairs(boxes), geom.SortPairs(stale.Pairs(nil)))
}
