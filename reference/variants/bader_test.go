package variants_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/variants"
)

func newBaderTree(t *testing.T, entities []*containertree.Entity) *containertree.ContainerTree {
	tree, err := containertree.NewContainerTree(containertree.DefaultConfig())
	require.NoError(t, err)
	for _, e := range entities {
		require.NoError(t, tree.InsertEntity(e))
	}
	return tree
}

func findBaderPairs(tree *containertree.ContainerTree) []geom.Pair {
	var pairs containertree.PairSet
	tree.GetOverlappingBoundingBoxes(&pairs)
	return pairs.Pairs()
}

func TestBE2_CaseThreeMustIncludeActiveEntities(t *testing.T) {
	entities := containertree.Entities([]geom.AABB{geom.Box(15, 0, 1, 17, 1, 2), geom.Box(13, 0, 1, 15.5, 1, 2)}, true)
	tree, expected := newBaderTree(t, entities), []geom.Pair{{A: 0, B: 1}}
	assert.Equal(t, []int{21, 85}, []int{entities[0].Node(), entities[1].Node()})
	assert.Equal(t, expected, findBaderPairs(tree))
	assert.Empty(t, variants.BaderRestingOnlyPairs(tree))
	require.NoError(t, tree.ToggleActive(entities[1]))
	assert.Equal(t, expected, variants.BaderRestingOnlyPairs(tree))
}

func TestBE3_FrozenActiveListGivesMissingAndExtraPairs(t *testing.T) {
	newEntities := func() []*containertree.Entity {
		entering := containertree.NewEntity(0, geom.Box(13, 0, 1, 15, 1, 2), true)
		leaving := containertree.NewEntity(2, geom.Box(15, 0, 8, 17, 1, 9), true)
		entering.Velocity, leaving.Velocity = geom.V(2, 0, 0), geom.V(2, 0, 0)
		return []*containertree.Entity{entering, containertree.NewEntity(1, geom.Box(16.5, 0, 1, 18, 1, 2), false), leaving}
	}
	tree := newBaderTree(t, newEntities())
	frozen := variants.NewBaderFrozenTree(tree.Layout, newEntities())
	require.NoError(t, tree.MoveEntities(1))
	require.NoError(t, frozen.MoveEntities(1))
	assert.Equal(t, []geom.Pair{{A: 0, B: 1}}, findBaderPairs(tree))
	assert.Equal(t, []geom.Pair{{A: 2, B: 2}}, frozen.Pairs())
}

func TestBaderFrozenTreeIsCorrectBeforeFirstMove(t *testing.T) {
	tree := newBaderTree(t, containertree.Level(500, 64, 0.3, 1))
	assert.Equal(t, findBaderPairs(tree), variants.NewBaderFrozenTree(tree.Layout, containertree.Level(500, 64, 0.3, 1)).Pairs())
}

func TestBE5_StubSearchIsCorrectAndScansAllNodes(t *testing.T) {
	tree, box := newBaderTree(t, containertree.Level(2000, 256, 0.05, 1)), geom.Box(60, 0, 60, 75, 1, 75)
	require.NoError(t, tree.InitSearch(box, false))
	expected, err := tree.ReadSearch(nil)
	require.NoError(t, err)
	require.NotEmpty(t, expected)
	before := tree.Work()
	actual, err := variants.BaderStubSearch(tree, box)
	require.NoError(t, err)
	assert.ElementsMatch(t, expected, actual)
	assert.Equal(t, 2000, tree.Work().Since(before).Tests)
}

func TestBE7_TableMustNotIncludeTheOffset(t *testing.T) {
	layout := newBaderTree(t, nil).Layout
	wrong := 0
	for last := range 256 {
		for first := range last {
			if r := (containertree.QuadRange{First: first, Last: last}); variants.BaderNodeNumber(layout, r) != layout.GetNodeNumber(r) {
				wrong++
			}
		}
	}
	assert.Equal(t, 24846, wrong, "of 32,640")
	assert.Equal(t, 10, variants.BaderNodeNumber(layout, containertree.QuadRange{First: 0, Last: 17}), "the lowest common ancestor of leaves 85 and 88 is 21")
}
